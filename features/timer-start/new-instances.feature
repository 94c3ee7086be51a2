Feature: Processes that start on a timer
  Each time that the timer of a start event fires, the engine starts a new instance there.
  The clock starts at 2030-01-01T00:00:00Z.

  @id:timer-start-date @bpmn @BPMN:timer-start @BPMN:timer-date
  Scenario: A process starts once, at its date
    Given the process "audit":
      | id      | element     | trigger                 | next    |
      | due     | start event | at 2030-01-03T09:00:00Z | inspect |
      | inspect | user task   |                         | done    |
      | done    | end event   |                         |         |
    When time passes until 2030-01-03T08:55:00Z
    Then the process "audit" has 0 instances
    When 10 minutes pass
    Then the instance "audit#1" is waiting at "inspect"
    When 1 week passes
    Then the process "audit" has 1 instance

  @id:timer-start-cycle @bpmn @BPMN:timer-start
  Scenario: A cycle starts an instance for each interval, beside those that still run, as often as it says
    Given the process "audit":
      | id      | element     | trigger               | next    |
      | due     | start event | every 1 hour, 2 times | inspect |
      | inspect | user task   |                       | done    |
      | done    | end event   |                       |         |
    When 65 minutes pass
    And 65 minutes pass
    And 65 minutes pass
    And 65 minutes pass
    Then the process "audit" has 2 instances
    And the instance "audit#1" is waiting at "inspect"
    And the instance "audit#2" is waiting at "inspect"

  @id:timer-start-outlives-instances @bpmn @BPMN:timer-start
  Scenario: A cycle goes on starting instances after one has terminated
    Given the process "audit":
      | id   | element             | trigger              | next |
      | due  | start event         | every 1 day, 2 times | stop |
      | stop | terminate end event |                      |      |
    When 25 hours pass
    And 25 hours pass
    Then the process "audit" has 2 instances
    And "stop" has fired once in "audit#2"

  @id:timer-start-two-processes @bpmn @BPMN:timer-start
  @fault:only-one-starter
  Scenario: Two processes that are due together get an instance each
    Given the process "audit":
      | id      | element     | trigger                 | next    |
      | due     | start event | at 2030-01-02T09:00:00Z | inspect |
      | inspect | user task   |                         | done    |
      | done    | end event   |                         |         |
    And the process "backup":
      | id    | element     | trigger                 | next |
      | night | start event | at 2030-01-02T09:00:00Z | copy |
      | copy  | user task   |                         | done |
      | done  | end event   |                         |      |
    When 2 days pass
    Then the instance "audit#1" is waiting at "inspect"
    And the instance "backup#1" is waiting at "copy"

  @id:timer-start-beside-plain-start @bpmn @BPMN:timer-start
  Scenario: An instance begins at the start event that made it, and at no other
    Given the process "audit":
      | id      | element     | trigger                 | next    |
      | asked   | start event |                         | scope   |
      | scope   | user task   |                         | done    |
      | due     | start event | at 2030-01-02T09:00:00Z | inspect |
      | inspect | user task   |                         | done    |
      | done    | end event   |                         |         |
    And an instance "requested" started
    When 2 days pass
    Then the process "audit" has 2 instances
    And the instance "requested" is waiting at "scope"
    And the instance "audit#1" is waiting at "inspect"

  @id:timer-start-throws-signal @bpmn @BPMN:timer-start @BPMN:signal
  Scenario: A process that a timer starts wakes another by a signal
    Given the process "closing":
      | id       | element     | trigger                 | next     |
      | evening  | start event | at 2030-01-01T18:00:00Z | announce |
      | announce | throw event | signal close            | said     |
      | said     | end event   |                         |          |
    And the process "shop":
      | id     | element     | trigger      | next   |
      | start  | start event |              | closed |
      | closed | catch event | signal close | done   |
      | done   | end event   |              |        |
    And an instance "branch" of "shop" started
    When 17 hours pass
    Then the instance "branch" is waiting at "closed"
    When 2 hours pass
    Then the instance "branch" has completed

  @id:timer-start-from-deployment @ruling @RULING:timer-start-from-deployment
  Scenario Outline: A start timer counts from when its process is deployed
    When 50 minutes pass
    Given the process "audit":
      | id      | element     | trigger | next    |
      | due     | start event | <timer> | inspect |
      | inspect | user task   |         | done    |
      | done    | end event   |         |         |
    When 55 minutes pass
    Then the process "audit" has 0 instances
    When 10 minutes pass
    Then the process "audit" has 1 instance

    Examples:
      | case     | timer        |
      | duration | after 1 hour |
      | cycle    | every 1 hour |

  @id:timer-start-past-date @ruling @RULING:past-date
  Scenario: A process whose date has passed starts as it is deployed, and only then
    Given the process "audit":
      | id      | element     | trigger                 | next    |
      | due     | start event | at 2020-06-01T09:00:00Z | inspect |
      | inspect | user task   |                         | done    |
      | done    | end event   |                         |         |
    Then the process "audit" has 1 instance
    When 1 day passes
    Then the process "audit" has 1 instance

  @id:timer-start-redeployed @ruling @RULING:redeployment
  Scenario: Deploying a process again replaces its start timer, and leaves its instances as they are
    Given the process "audit":
      | id      | element     | trigger      | next    |
      | due     | start event | every 1 hour | inspect |
      | inspect | user task   |              | done    |
      | done    | end event   |              |         |
    When 65 minutes pass
    Given the process "audit":
      | id      | element     | trigger                 | next    |
      | due     | start event | at 2030-01-01T05:00:00Z | inspect |
      | inspect | user task   |                         | done    |
      | done    | end event   |                         |         |
    When 3 hours pass
    Then the process "audit" has 1 instance
    When 1 hour passes
    Then the process "audit" has 2 instances
    And the instance "audit#1" is waiting at "inspect"
