Feature: Capabilities that are a kind of element
  Engines deviate with some triggers and not with others, so one trigger that works is enough.

  Scenario Outline: boundary
    No trigger fires a boundary, or `observe` does not list it under `completed`. It never belongs under `waiting`.

    Given the process "probe":
      | id    | element               | on   | trigger   | next  |
      | start | start event           |      |           | work  |
      | work  | user task             |      |           | done  |
      | alert | interrupting boundary | work | <trigger> | noted |
      | noted | end event             |      |           |       |
      | done  | end event             |      |           |       |
    And an instance started with total = 0
    Then the instance is waiting at "work"
    When <stimulus>
    Then "alert" has fired once
    And "work" has not completed

    Examples:
      | trigger          | stimulus                     |
      | signal go        | the signal "go" is broadcast |
      | message go       | the message "go" is sent     |
      | after 1 hour     | 61 minutes pass              |
      | when total > 100 | total is set to 150          |

  Scenario Outline: non-interrupting
    No trigger fires a non-interrupting boundary and leaves its activity waiting.

    Given the process "probe":
      | id    | element                   | on   | trigger   | next  |
      | start | start event               |      |           | work  |
      | work  | user task                 |      |           | done  |
      | alert | non-interrupting boundary | work | <trigger> | noted |
      | noted | end event                 |      |           |       |
      | done  | end event                 |      |           |       |
    And an instance started with total = 0
    When <stimulus>
    Then "alert" has fired once
    And the instance is waiting at "work"

    Examples:
      | trigger          | stimulus                     |
      | signal go        | the signal "go" is broadcast |
      | message go       | the message "go" is sent     |
      | after 1 hour     | 61 minutes pass              |
      | when total > 100 | total is set to 150          |

  Scenario Outline: event-gateway
    `waiting` must list the gateway and not its arms, and `completed` the arm that won.

    Given the process "probe":
      | id    | element             | trigger   | next        |
      | start | start event         |           | race        |
      | race  | event-based gateway |           | wins, loses |
      | wins  | catch event         | <trigger> | done        |
      | loses | catch event         | <other>   | done        |
      | done  | end event           |           |             |
    And an instance started with total = 0
    Then the instance is waiting at "race"
    When <stimulus>
    Then "wins" has fired once

    Examples:
      | trigger          | other          | stimulus                     |
      | signal go        | signal other   | the signal "go" is broadcast |
      | message go       | message other  | the message "go" is sent     |
      | after 1 hour     | after 9 hours  | 61 minutes pass              |
      | when total > 100 | when total < 0 | total is set to 150          |

  Scenario: sub-process
    `observe` and `complete` must look inside sub-processes. The sub-process itself is not listed as waiting.

    Given the process "probe":
      | id     | element     | in    | next   |
      | start  | start event |       | inner  |
      | inner  | sub-process |       | done   |
      | begin  | start event | inner | work   |
      | work   | user task   | inner | finish |
      | finish | end event   | inner |        |
      | done   | end event   |       |        |
    And an instance started
    Then the instance is waiting at "work"
    When "work" is completed
    Then "work", "inner" have completed in that order

  Scenario Outline: event-sub-process
    No trigger starts an event sub-process, or `observe` does not look inside one.

    Given the process "probe":
      | id      | element            | in      | trigger   | next    |
      | start   | start event        |         |           | work    |
      | work    | user task          |         |           | done    |
      | done    | end event          |         |           |         |
      | handler | event sub-process  |         |           |         |
      | alert   | interrupting start | handler | <trigger> | handle  |
      | handle  | user task          | handler |           | handled |
      | handled | end event          | handler |           |         |
    And an instance started with total = 0
    Then "handle" is not waiting
    When <stimulus>
    Then "handle" is waiting

    Examples:
      | trigger          | stimulus                     |
      | signal go        | the signal "go" is broadcast |
      | message go       | the message "go" is sent     |
      | after 1 hour     | 61 minutes pass              |
      | when total > 100 | total is set to 150          |

  Scenario: terminate
    After a terminate end event the state must be `terminated`, which many engines report as a normal end.

    Given the process "probe":
      | id    | element             | next |
      | start | start event         | work |
      | work  | user task           | stop |
      | stop  | terminate end event |      |
    And an instance started
    When "work" is completed
    Then the instance has terminated
