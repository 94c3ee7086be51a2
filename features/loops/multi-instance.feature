Feature: Multi-instance activities
  The number of iterations is fixed as the activity begins. One token leaves when all have completed.

  @id:multi-parallel @bpmn @BPMN:multi-instance
  Scenario: Parallel iterations all wait at once, and the token leaves after the last
    Given the process "paper":
      | id     | element     | loop                | next   |
      | start  | start event |                     | review |
      | review | user task   | 3 times in parallel | decide |
      | decide | user task   |                     | done   |
      | done   | end event   |                     |        |
    And an instance started
    Then the instance is waiting at "review", "review", "review"
    When "review" is completed
    And "review" is completed
    Then the instance is waiting at "review"
    When "review" is completed
    Then "review" has completed 3 times
    And the instance is waiting at "decide"

  @id:multi-sequential @bpmn @BPMN:multi-instance
  Scenario: A sequential iteration begins only when the one before has completed
    Given the process "paper":
      | id     | element     | loop                | next   |
      | start  | start event |                     | review |
      | review | user task   | 3 times in sequence | decide |
      | decide | user task   |                     | done   |
      | done   | end event   |                     |        |
    And an instance started
    Then the instance is waiting at "review"
    When "review" is completed
    And "review" is completed
    Then the instance is waiting at "review"
    When "review" is completed
    Then "review" has completed 3 times
    And the instance is waiting at "decide"

  @id:multi-cardinality-from-data @bpmn @BPMN:multi-instance
  Scenario: A cardinality is an expression, and each instance has its own value of it
    Given the process "paper":
      | id     | element     | loop                          | next   |
      | start  | start event |                               | review |
      | review | user task   | authors + 1 times in parallel | done   |
      | done   | end event   |                               |        |
    And an instance "solo" started with authors = 1
    And an instance "joint" started with authors = 3
    Then the instance "solo" is waiting at "review", "review"
    And the instance "joint" is waiting at "review", "review", "review", "review"

  @id:multi-by-collection @bpmn @BPMN:multi-instance
  Scenario: A collection gives one iteration for each item, also for items that are equal
    Given the process "order":
      | id    | element     | loop                               | next |
      | start | start event |                                    | pick |
      | pick  | user task   | for each item in items in parallel | done |
      | done  | end event   |                                    |      |
    And an instance started with items = ["tea", "jam", "tea"]
    Then the instance is waiting at "pick", "pick", "pick"

  @id:multi-without-waiting @bpmn @BPMN:multi-instance
  Scenario Outline: Iterations that complete at once still let only one token leave
    Given the process "order":
      | id    | element     | loop               | next  |
      | start | start event |                    | label |
      | label | task        | 4 times in <order> | ship  |
      | ship  | user task   |                    | done  |
      | done  | end event   |                    |       |
    And an instance started
    Then "label" has completed 4 times
    And the instance is waiting at "ship"

    Examples:
      | case       | order    |
      | parallel   | parallel |
      | sequential | sequence |

  @id:multi-count-is-fixed @bpmn @BPMN:multi-instance
  Scenario Outline: A change to the data after the activity has begun does not change the number of iterations
    Given the process "order":
      | id    | element     | loop   | next |
      | start | start event |        | pick |
      | pick  | user task   | <loop> | ship |
      | ship  | user task   |        | done |
      | done  | end event   |        |      |
    And an instance started with <before>
    When one commit sets <after>
    And "pick" is completed
    Then the instance is waiting at "pick"
    When "pick" is completed
    Then the instance is waiting at "ship"

    Examples:
      | case                | loop                               | before         | after             |
      | cardinality-raised  | boxes times in sequence            | boxes = 2      | boxes = 5         |
      | cardinality-lowered | boxes times in sequence            | boxes = 2      | boxes = 1         |
      | collection-grown    | for each item in items in sequence | items = [1, 2] | items = [1, 2, 3] |
      | parallel-grown      | for each item in items in parallel | items = [1, 2] | items = [1, 2, 3] |

  @id:multi-counted-again-on-return @bpmn @BPMN:multi-instance
  Scenario: A token that comes back counts the iterations anew
    Given the process "paper":
      | id      | element           | loop                        | next                                   |
      | start   | start event       |                             | merge                                  |
      | merge   | exclusive gateway |                             | review                                 |
      | review  | user task         | reviewers times in parallel | decide                                 |
      | decide  | user task         |                             | outcome                                |
      | outcome | exclusive gateway |                             | merge if reviewers > 0, done otherwise |
      | done    | end event         |                             |                                        |
    And an instance started with reviewers = 1
    When "review" is completed
    And "decide" is completed with reviewers = 2
    Then the instance is waiting at "review", "review"
    When "review" is completed
    Then the instance is waiting at "review"

  @id:multi-for-each-token @bpmn @BPMN:multi-instance
  Scenario: Two tokens at one activity each have their own iterations
    Given the process "paper":
      | id     | element           | loop                | next          |
      | start  | start event       |                     | fork          |
      | fork   | parallel gateway  |                     | merge, appeal |
      | appeal | user task         |                     | merge         |
      | merge  | exclusive gateway |                     | review        |
      | review | user task         | 2 times in parallel | decide        |
      | decide | user task         |                     | done          |
      | done   | end event         |                     |               |
    And an instance started
    When "review" is completed
    And "appeal" is completed
    Then the instance is waiting at "review", "review", "review"
    When "review" is completed
    Then the instance is waiting at "decide", "review", "review"

  @id:multi-empty @bpmn @BPMN:multi-instance @fault:empty-multi-instance-hangs
  Scenario Outline: With no iteration to run, the token goes on at once
    Given the process "order":
      | id    | element     | loop   | next |
      | start | start event |        | pick |
      | pick  | user task   | <loop> | ship |
      | ship  | user task   |        | done |
      | done  | end event   |        |      |
    And an instance started with <data>
    Then the instance is waiting at "ship"
    And "pick" has not completed

    Examples:
      | case                   | loop                               | data       |
      | parallel-collection    | for each item in items in parallel | items = [] |
      | sequential-collection  | for each item in items in sequence | items = [] |
      | parallel-cardinality   | boxes times in parallel            | boxes = 0  |
      | sequential-cardinality | boxes times in sequence            | boxes = 0  |

  @id:multi-empty-sub-process @bpmn @BPMN:multi-instance @fault:empty-multi-instance-hangs
  Scenario: A sub-process with no iteration runs nothing inside it, and leaves no boundary armed
    Given the process "order":
      | id     | element               | in   | on   | trigger      | loop                               | next   |
      | start  | start event           |      |      |              |                                    | line   |
      | line   | sub-process           |      |      |              | for each item in items in parallel | ship   |
      | begin  | start event           | line |      |              |                                    | pick   |
      | pick   | user task             | line |      |              |                                    | picked |
      | picked | end event             | line |      |              |                                    |        |
      | late   | interrupting boundary |      | line | after 1 hour |                                    | chase  |
      | chase  | user task             |      |      |              |                                    | done   |
      | ship   | user task             |      |      |              |                                    | done   |
      | done   | end event             |      |      |              |                                    |        |
    And an instance "empty" started with items = []
    And an instance "full" started with items = ["tea"]
    When 2 hours pass
    Then the instance "empty" is waiting at "ship"
    And the instance "full" is waiting at "chase"

  @id:multi-sequential-receive-task @bpmn @BPMN:multi-instance
  Scenario: One message completes one iteration of a sequential receive task
    Given the process "tender":
      | id     | element      | trigger       | loop                | next   |
      | start  | start event  |               |                     | listen |
      | listen | receive task | message offer | 2 times in sequence | award  |
      | award  | user task    |               |                     | done   |
      | done   | end event    |               |                     |        |
    And an instance started
    When the message "offer" is sent
    Then the instance is waiting at "listen"
    When the message "offer" is sent
    Then "listen" has completed twice
    And the instance is waiting at "award"

  @id:multi-parallel-receive-task @ruling @RULING:message-one-wait
  Scenario: One message completes one iteration of a parallel receive task
    Given the process "tender":
      | id     | element      | trigger       | loop                | next   |
      | start  | start event  |               |                     | listen |
      | listen | receive task | message offer | 2 times in parallel | award  |
      | award  | user task    |               |                     | done   |
      | done   | end event    |               |                     |        |
    And an instance started
    Then the instance is waiting at "listen", "listen"
    When the message "offer" is sent
    Then the instance is waiting at "listen"
    When the message "offer" is sent
    Then the instance is waiting at "award"

  @id:multi-count-falls-to-zero @bpmn @BPMN:multi-instance
  Scenario: Parallel iterations go on when the variable that gave their count becomes zero
    Given the process "order":
      | id    | element     | loop                    | next |
      | start | start event |                         | pick |
      | pick  | user task   | lines times in parallel | ship |
      | ship  | user task   |                         | done |
      | done  | end event   |                         |      |
    And an instance started with lines = 2
    When lines is set to 0
    And "pick" is completed
    Then the instance is waiting at "pick"
    When "pick" is completed
    Then the instance is waiting at "ship"
