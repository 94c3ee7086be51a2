Feature: Repeating timers
  A cycle fires once per interval, as often as it says, for as long as it is armed.

  @id:cycle-bounded @bpmn @BPMN:timer @BPMN:non-interrupting-boundary
  @cell:timer:non-interrupting-boundary @aspect:again @fault:handler-used-up
  Scenario: A boundary with a cycle of three fires three times
    Given the process "order":
      | id    | element                   | on   | trigger               | next |
      | start | start event               |      |                       | pack |
      | pack  | user task                 |      |                       | done |
      | done  | end event                 |      |                       |      |
      | slow  | non-interrupting boundary | pack | every 1 hour, 3 times | done |
    And an instance started
    When 65 minutes pass
    Then "slow" has fired once
    When 65 minutes pass
    Then "slow" has fired twice
    When 65 minutes pass
    Then "slow" has fired 3 times
    When 3 hours pass
    Then "slow" has fired 3 times
    And the instance is waiting at "pack"

  @id:cycle-unbounded @bpmn @BPMN:timer @BPMN:non-interrupting-boundary
  @cell:timer:non-interrupting-boundary @aspect:again @aspect:withdrawn
  Scenario: A cycle without a count fires until its task completes
    Given the process "order":
      | id    | element                   | on   | trigger      | next |
      | start | start event               |      |              | pack |
      | pack  | user task                 |      |              | ship |
      | ship  | user task                 |      |              | done |
      | done  | end event                 |      |              |      |
      | slow  | non-interrupting boundary | pack | every 1 hour | done |
    And an instance started
    When 65 minutes pass
    And 65 minutes pass
    Then "slow" has fired twice
    When "pack" is completed
    And 3 hours pass
    Then "slow" has fired twice
    And the instance is waiting at "ship"

  @id:cycle-starts-handlers @bpmn @BPMN:timer @BPMN:non-interrupting-event-sub-process
  @cell:timer:non-interrupting-start @aspect:again @fault:handler-used-up
  Scenario: A cycle starts a run of its handler at each interval, though the last has not ended
    Given the process "order":
      | id      | element                | in      | trigger               | next    |
      | start   | start event            |         |                       | pack    |
      | pack    | user task              |         |                       | done    |
      | done    | end event              |         |                       |         |
      | handler | event sub-process      |         |                       |         |
      | slow    | non-interrupting start | handler | every 1 hour, 2 times | remind  |
      | remind  | user task              | handler |                       | handled |
      | handled | end event              | handler |                       |         |
    And an instance started
    When 65 minutes pass
    Then the instance is waiting at "pack", "remind"
    When 65 minutes pass
    Then the instance is waiting at "pack", "remind", "remind"
    When 65 minutes pass
    Then the instance is waiting at "pack", "remind", "remind"

  @id:cycle-first-fire @bpmn @BPMN:timer @BPMN:non-interrupting-boundary
  Scenario: A cycle of one fires after its interval, not at arming
    Given the process "order":
      | id    | element                   | on   | trigger               | next |
      | start | start event               |      |                       | pack |
      | pack  | user task                 |      |                       | done |
      | done  | end event                 |      |                       |      |
      | slow  | non-interrupting boundary | pack | every 1 hour, 1 times | done |
    And an instance started
    When 50 minutes pass
    Then "slow" has not fired
    When 20 minutes pass
    Then "slow" has fired once
    When 2 hours pass
    Then "slow" has fired once

  @id:cycle-catches-up @ruling @RULING:stepwise-clock
  Scenario: One long move of the clock gives a fire for each interval in it
    Given the process "order":
      | id    | element                   | on   | trigger      | next |
      | start | start event               |      |              | pack |
      | pack  | user task                 |      |              | done |
      | done  | end event                 |      |              |      |
      | slow  | non-interrupting boundary | pack | every 1 hour | done |
    And an instance started
    When 270 minutes pass
    Then "slow" has fired 4 times
    When 40 minutes pass
    Then "slow" has fired 5 times

  @id:cycle-interrupting @bpmn @BPMN:timer @BPMN:interrupting-boundary
  Scenario: A cycle on an interrupting boundary fires once
    Given the process "order":
      | id       | element               | on   | trigger               | next     |
      | start    | start event           |      |                       | pack     |
      | pack     | user task             |      |                       | done     |
      | done     | end event             |      |                       |          |
      | late     | interrupting boundary | pack | every 1 hour, 3 times | escalate |
      | escalate | user task             |      |                       | done     |
    And an instance started
    When 65 minutes pass
    Then the instance is waiting at "escalate"
    When 65 minutes pass
    Then the instance is waiting at "escalate"

  @id:cycle-count-restarts @bpmn @BPMN:timer @BPMN:non-interrupting-boundary
  @cell:timer:non-interrupting-boundary @aspect:re-entry
  Scenario: A cycle has its full count again on the next visit
    Given the process "order":
      | id    | element                   | on   | trigger               | next                          |
      | start | start event               |      |                       | pack                          |
      | pack  | user task                 |      |                       | more                          |
      | more  | exclusive gateway         |      |                       | pack if again, done otherwise |
      | done  | end event                 |      |                       |                               |
      | slow  | non-interrupting boundary | pack | every 1 hour, 2 times | done                          |
    And an instance started with again = true
    When 65 minutes pass
    Then "slow" has fired once
    When "pack" is completed
    And 65 minutes pass
    And 65 minutes pass
    Then "slow" has fired 3 times

  @id:cycle-drives-condition @bpmn @BPMN:timer @SRD-048:FR-15
  Scenario: Reminders are counted until a conditional boundary gives up
    Given the process "order":
      | id       | element                   | on   | trigger            | script                    | next     |
      | start    | start event               |      |                    |                           | pack     |
      | pack     | user task                 |      |                    |                           | done     |
      | done     | end event                 |      |                    |                           |          |
      | slow     | non-interrupting boundary | pack | every 1 hour       |                           | note     |
      | note     | script task               |      |                    | reminders = reminders + 1 | done     |
      | enough   | interrupting boundary     | pack | when reminders > 1 |                           | escalate |
      | escalate | user task                 |      |                    |                           | done     |
    And an instance started with reminders = 0
    When 65 minutes pass
    Then the instance is waiting at "pack"
    When 65 minutes pass
    Then the instance is waiting at "escalate"
    When 65 minutes pass
    Then reminders equals 2

  @id:cycle-token-outlives-host @bpmn @BPMN:timer @BPMN:non-interrupting-boundary @fuzzed
  Scenario: A token that a cycle has sent out goes on after the activity has completed
    Given the process "order":
      | id       | element                   | on   | trigger      | next     |
      | start    | start event               |      |              | pack     |
      | pack     | user task                 |      |              | done     |
      | done     | end event                 |      |              |          |
      | late     | non-interrupting boundary | pack | every 1 hour | remind   |
      | remind   | user task                 |      |              | reminded |
      | reminded | end event                 |      |              |          |
    And an instance started
    When 65 minutes pass
    And "pack" is completed
    Then the instance is waiting at "remind"
    When "remind" is completed
    Then "reminded" has fired once
    And the instance has completed

  @id:cycle-inside-sub-process @bpmn @BPMN:timer @BPMN:non-interrupting-boundary
  @fault:cycle-loses-interval
  Scenario: A cycle inside a sub-process keeps its interval after the first fire
    Given the process "order":
      | id         | element                   | in   | on   | trigger               | next     |
      | start      | start event               |      |      |                       | ship     |
      | ship       | sub-process               |      |      |                       | done     |
      | ship-start | start event               | ship |      |                       | pack     |
      | pack       | user task                 | ship |      |                       | ship-end |
      | ship-end   | end event                 | ship |      |                       |          |
      | slow       | non-interrupting boundary | ship | pack | every 1 hour, 3 times | reminded |
      | reminded   | end event                 | ship |      |                       |          |
      | done       | end event                 |      |      |                       |          |
    And an instance started
    When 65 minutes pass
    And 10 minutes pass
    Then "slow" has fired once
    When 55 minutes pass
    And 10 minutes pass
    Then "slow" has fired twice
    And the instance is waiting at "pack"

  @id:cycle-interrupting-start-once @bpmn @fuzzed @BPMN:interrupting-event-sub-process
  Scenario: An interrupting event sub-process on a cycle starts only once
    Given the process "order":
      | id      | element            | in      | trigger              | next    |
      | start   | start event        |         |                      | pack    |
      | pack    | user task          |         |                      | done    |
      | done    | end event          |         |                      |         |
      | handler | event sub-process  |         |                      |         |
      | late    | interrupting start | handler | every 1 day, 3 times | refund  |
      | refund  | user task          | handler |                      | handled |
      | handled | end event          | handler |                      |         |
    And an instance started
    When 50 hours pass
    Then "late" has fired once
    And the instance is waiting at "refund"
