Feature: Capabilities for timers that need a calendar, read data or start processes

  Scenario: calendar
    `reset` must set the clock to 2030-01-01T00:00:00Z. Do not declare this if the clock cannot be set.

    Given the process "probe":
      | id    | element     | trigger                 | next |
      | start | start event |                         | wait |
      | wait  | catch event | at 2030-01-05T09:00:00Z | done |
      | done  | end event   |                         |      |
    And an instance started
    When time passes until 2030-01-05T08:55:00Z
    Then the instance is waiting at "wait"
    When 10 minutes pass
    Then the instance has completed

  Scenario: the calendar's zone
    A date with no offset is in UTC, whatever the zone of the machine.

    The engine does not read a date with no offset as UTC. If it goes by the zone of its process, set that.

    Given the process "probe":
      | id    | element     | trigger                | next |
      | start | start event |                        | wait |
      | wait  | catch event | at 2030-01-05T09:00:00 | done |
      | done  | end event   |                        |      |
    * an instance started
    When time passes until 2030-01-05T08:55:00Z
    * the instance is waiting at "wait"
    When 10 minutes pass
    * the instance has completed

  Scenario: timer-expression
    A timer's expression arrives in the adapter's `dialect`. Declare this only if the engine evaluates it.

    Given the process "probe":
      | id    | element     | trigger                  | next |
      | start | start event |                          | wait |
      | wait  | catch event | after the value of delay | done |
      | done  | end event   |                          |      |
    And an instance started with delay = "PT1H"
    When 59 minutes pass
    Then the instance is waiting at "wait"
    When 2 minutes pass
    Then the instance has completed

  Scenario: timer-start
    `observe` must list an instance that a timer started with null as its `instance`, and with its start
    event under `completed`.

    The engine starts no process on a timer. Check that `advance` stops at deadlines that belong to no
    instance. If the engine leaves such timers to its host, run them and declare that as an assist.

    Given the process "probe":
      | id    | element     | trigger      | next |
      | start | start event | after 1 hour | work |
      | work  | user task   |              | done |
      | done  | end event   |              |      |
    When 59 minutes pass
    * the process "probe" has 0 instances
    When 2 minutes pass
    * the process "probe" has 1 instance
    Then the instance "probe#1" is waiting at "work"
    And "start" has completed once in "probe#1"
