Feature: Calling a global task
  It makes no instance: the call activity waits and completes as the task would.

  @id:call-global-task @bpmn @BPMN:global-task
  Scenario: A global task with nothing to do completes at each call
    Given the process "order":
      | id     | element       | calls | next   |
      | log    | global task   |       |        |
      | start  | start event   |       | opened |
      | opened | call activity | log   | review |
      | review | user task     |       | closed |
      | closed | call activity | log   | done   |
      | done   | end event     |       |        |
    And an instance started
    When "review" is completed
    Then "opened", "review", "closed" have completed in that order
    And the instance has completed

  @id:call-global-user-task @bpmn @BPMN:global-task
  Scenario: Two calls of a global user task from another file wait apart
    Given the global tasks:
      | id      | element          |
      | approve | global user task |
    And the process "order":
      | id    | element          | calls   | next         |
      | start | start event      |         | fork         |
      | fork  | parallel gateway |         | price, terms |
      | price | call activity    | approve | done         |
      | terms | call activity    | approve | done         |
      | done  | end event        |         |              |
    And an instance started
    Then the instance is waiting at "price", "terms"
    When "terms" is completed
    Then the instance is waiting at "price"

  @id:call-global-task-boundary @bpmn @BPMN:global-task
  Scenario: A boundary of the call withdraws the global user task
    Given the process "order":
      | id      | element               | on    | trigger     | calls   | next   |
      | approve | global user task      |       |             |         |        |
      | start   | start event           |       |             |         | price  |
      | price   | call activity         |       |             | approve | done   |
      | late    | interrupting boundary | price | after 1 day |         | remind |
      | remind  | user task             |       |             |         | done   |
      | done    | end event             |       |             |         |        |
    And an instance started
    Then the instance is waiting at "price"
    When 2 days pass
    Then the instance is waiting at "remind"

  @id:call-global-script-task @ruling @RULING:global-task-data
  Scenario: A global script task, deployed after its caller, works on the caller's variables
    Given the process "order":
      | id    | element       | calls  | loop                | next |
      | total | property      |        |                     |      |
      | start | start event   |        |                     | add  |
      | add   | call activity | double | 3 times in sequence | done |
      | done  | end event     |        |                     |      |
    And the global tasks:
      | id     | element            | script            |
      | double | global script task | total = total * 2 |
    And an instance started with total = 1
    Then total equals 8
