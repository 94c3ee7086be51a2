Feature: Capabilities that are a kind of trigger or of data
  Each check is named for its capability, and asks for as little as shows that the adapter reaches it.

  Scenario: set
    The variables of `set` do not reach the instance, or `observe` reads a stale copy.

    Given the process "probe":
      | id    | element     | next |
      | start | start event | work |
      | work  | user task   | done |
      | done  | end event   |      |
    And an instance started with total = 0, other = 1
    When total is set to 150
    Then total equals 150
    And other equals 1

  Scenario: script
    The engine cannot run a script in this `dialect`, or its assignment does not reach the variables.

    Given the process "probe":
      | id    | element     | script            | next  |
      | start | start event |                   | raise |
      | raise | script task | total = total + 1 | work  |
      | work  | user task   |                   | done  |
      | done  | end event   |                   |       |
    And an instance started with total = 1
    Then total equals 2

  Scenario: conditional
    An event's condition is always true, or never. It may need another wrapping than a flow's does. If the
    engine evaluates only when asked, ask it after each write and declare that as an assist.

    Given the process "probe":
      | id    | element     | trigger          | next |
      | start | start event |                  | wait |
      | wait  | catch event | when total > 100 | done |
      | done  | end event   |                  |      |
    And an instance started with total = 0
    Then the instance is waiting at "wait"
    When total is set to 50
    Then the instance is waiting at "wait"
    When total is set to 150
    Then "wait" has fired once

  Scenario: conditional
    Given the process "probe":
      | id    | element          | trigger          | next       |
      | start | start event      |                  | fork       |
      | fork  | parallel gateway |                  | wait, work |
      | wait  | catch event      | when total > 100 | done       |
      | work  | user task        |                  | done       |
      | done  | end event        |                  |            |
    And an instance started with total = 0
    Then "wait" is waiting
    When "work" is completed with total = 150
    Then "wait" has fired once

  Scenario: dependencies
    A condition does not fire when the one path that it declares changes: check how `conf:dependencies`
    is handed to the engine.

    Given the process "probe":
      | id    | element     | trigger                             | next |
      | start | start event |                                     | wait |
      | wait  | catch event | when total > 100 depending on total | done |
      | done  | end event   |                                     |      |
    And an instance started with total = 0
    Then the instance is waiting at "wait"
    When total is set to 150
    Then "wait" has fired once

  Scenario: strict-types
    A condition that compares a text with a number must leave the instance in the state `failed`.

    Given the process "probe":
      | id    | element     | trigger          | next |
      | start | start event |                  | wait |
      | wait  | catch event | when total > 100 | done |
      | done  | end event   |                  |      |
    And conditions are strictly typed
    And an instance started with total = 0
    When total is set to "150"
    Then the instance has failed

  Scenario: document-order
    Of two boundaries with one condition, the first in the file must fire first.

    Given the process "probe":
      | id    | element                   | on   | trigger          | next |
      | start | start event               |      |                  | work |
      | work  | user task                 |      |                  | done |
      | upper | non-interrupting boundary | work | when total > 100 | done |
      | lower | non-interrupting boundary | work | when total > 100 | done |
      | done  | end event                 |      |                  |      |
    And watches armed together are armed in document order
    And an instance started with total = 0
    When total is set to 150
    Then "upper", "lower" have fired in that order

  Scenario: signal
    `signal` gives the name of a signal, and the engine may want the id of its element.

    Given the process "probe":
      | id    | element     | trigger   | next |
      | start | start event |           | wait |
      | wait  | catch event | signal go | done |
      | done  | end event   |           |      |
    And an instance started
    Then the instance is waiting at "wait"
    When the signal "go" is broadcast
    Then "wait" has fired once

  Scenario: signal-start
    `observe` must list the instances that the engine started by itself, with null as their `instance`.

    Given the process "probe":
      | id    | element     | trigger   | next |
      | start | start event | signal go | work |
      | work  | user task   |           | done |
      | done  | end event   |           |      |
    Then the process "probe" has 0 instances
    When the signal "go" is broadcast
    Then the instance "probe#1" is waiting at "work"

  Scenario: signal-end
    The engine does not run an end event that has a signal.

    Given the process "probe":
      | id    | element     | trigger   | next |
      | start | start event |           | done |
      | done  | end event   | signal go |      |
    And an instance started
    Then the instance has completed

  Scenario: message
    `message` gives the name of a message, and the engine may want the id of its element.

    Given the process "probe":
      | id    | element     | trigger    | next |
      | start | start event |            | wait |
      | wait  | catch event | message go | done |
      | done  | end event   |            |      |
    And an instance started
    Then the instance is waiting at "wait"
    When the message "go" is sent
    Then "wait" has fired once

  Scenario: timer
    The engine must read a clock that only `advance` moves, by the duration given, and must have run
    the timers that are due before the adapter replies.

    Given the process "probe":
      | id    | element     | trigger      | next |
      | start | start event |              | wait |
      | wait  | catch event | after 1 hour | done |
      | done  | end event   |              |      |
    And an instance started
    When 59 minutes pass
    Then the instance is waiting at "wait"
    When 2 minutes pass
    Then "wait" has fired once

  Scenario: repeating-timer
    A `timeCycle` does not fire even once when its first period is over.

    Given the process "probe":
      | id    | element                   | on   | trigger               | next  |
      | start | start event               |      |                       | work  |
      | work  | user task                 |      |                       | done  |
      | alert | non-interrupting boundary | work | every 1 hour, 3 times | noted |
      | noted | end event                 |      |                       |       |
      | done  | end event                 |      |                       |       |
    And an instance started
    Then "alert" has not fired
    When 61 minutes pass
    Then "alert" has fired between 1 and 3 times

  Scenario Outline: multiple-definitions
    An event with two definitions fires on neither.

    Given the process "probe":
      | id    | element               | on   | trigger            | next  |
      | start | start event           |      |                    | work  |
      | work  | user task             |      |                    | done  |
      | alert | interrupting boundary | work | <trigger>; <other> | noted |
      | noted | end event             |      |                    |       |
      | done  | end event             |      |                    |       |
    And an instance started with total = 0
    Then "alert" has not fired
    When <stimulus>
    Then "alert" has fired once

    Examples:
      | trigger          | other          | stimulus                     |
      | signal go        | signal other   | the signal "go" is broadcast |
      | signal other     | signal go      | the signal "go" is broadcast |
      | signal go        | message other  | the signal "go" is broadcast |
      | message go       | message other  | the message "go" is sent     |
      | when total > 100 | when total < 0 | total is set to 150          |
