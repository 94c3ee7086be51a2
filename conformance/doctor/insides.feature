Feature: Capabilities that are a field of `observe`
  After each of these, the field must be there and hold something.

  Scenario Outline: <capability>
    `observe` must give this field for each instance. Do not declare it if the engine does not tell.

    Given the process "probe":
      | id    | element     | trigger          | next |
      | start | start event |                  | wait |
      | wait  | catch event | when total > 100 | done |
      | done  | end event   |                  |      |
    And an instance started with total = 0
    When total is set to 50
    Then the instance is active

    Examples:
      | capability     |
      | facts          |
      | evaluations    |
      | commit-signals |

  Scenario: hub-waiters
    `observe` must give `waiters` beside `instances`. Do not declare it if the engine does not tell.

    Given the process "probe":
      | id    | element     | trigger   | next |
      | start | start event |           | wait |
      | wait  | catch event | signal go | done |
      | done  | end event   |           |      |
    And an instance started
    Then the instance is active
