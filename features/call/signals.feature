Feature: Signals across a call
  A broadcast reaches a called instance as it reaches any other.

  @id:call-signal-reaches-all @bpmn @BPMN:call @BPMN:signal
  Scenario: One broadcast wakes the caller and the instance that it called
    Given the process "shipping":
      | id      | element     | trigger     | next    |
      | begin   | start event |             | cleared |
      | cleared | catch event | signal open | pack    |
      | pack    | user task   |             | packed  |
      | packed  | end event   |             |         |
    And the process "order":
      | id     | element          | trigger     | calls    | next         |
      | start  | start event      |             |          | fork         |
      | fork   | parallel gateway |             |          | ship, opened |
      | ship   | call activity    |             | shipping | done         |
      | opened | catch event      | signal open |          | bill         |
      | bill   | user task        |             |          | done         |
      | done   | end event        |             |          |              |
    And an instance of "order" started
    When the signal "open" is broadcast
    Then the instance is waiting at "bill"
    And the instance "shipping#1" is waiting at "pack"

  @id:call-signal-from-caller @bpmn @BPMN:call @BPMN:signal
  Scenario: A signal that the caller throws lets the called process complete
    Given the process "shipping":
      | id      | element     | trigger     | next    |
      | begin   | start event |             | cleared |
      | cleared | catch event | signal paid | sent    |
      | sent    | end event   |             |         |
    And the process "order":
      | id     | element          | trigger     | calls    | next         |
      | start  | start event      |             |          | fork         |
      | fork   | parallel gateway |             |          | ship, charge |
      | ship   | call activity    |             | shipping | file         |
      | file   | user task        |             |          | done         |
      | charge | user task        |             |          | tell         |
      | tell   | throw event      | signal paid |          | done         |
      | done   | end event        |             |          |              |
    And an instance of "order" started
    Then the instance is waiting at "charge"
    When "charge" is completed
    Then the instance is waiting at "file"

  @id:call-signal-from-callee @bpmn @BPMN:call-interruption @BPMN:signal
  Scenario: A signal that the called process throws interrupts its own call
    Given the process "shipping":
      | id      | element     | trigger         | next    |
      | begin   | start event |                 | count   |
      | count   | user task   |                 | tell    |
      | tell    | throw event | signal sold-out | reorder |
      | reorder | user task   |                 | sent    |
      | sent    | end event   |                 |         |
    And the process "order":
      | id     | element               | on   | trigger         | calls    | next   |
      | start  | start event           |      |                 |          | ship   |
      | ship   | call activity         |      |                 | shipping | done   |
      | short  | interrupting boundary | ship | signal sold-out |          | refund |
      | refund | user task             |      |                 |          | done   |
      | done   | end event             |      |                 |          |        |
    And an instance of "order" started
    When "count" is completed in "shipping#1"
    Then the instance is waiting at "refund"
    And the instance "shipping#1" has ended
