Feature: Compensating a call

  @id:call-compensated @bpmn @BPMN:call @BPMN:compensation
  Scenario: A completed call is undone by the handler at its boundary, and an interrupted one is not
    Given the process "booking":
      | id       | element     | next     |
      | begin    | start event | reserve  |
      | reserve  | user task   | reserved |
      | reserved | end event   |          |
    And the process "trip":
      | id            | element               | on     | trigger      | calls   | next          |
      | start         | start event           |        |              |         | flight        |
      | flight        | call activity         |        |              | booking | hotel         |
      | on-flight     | compensation boundary | flight |              |         | refund-flight |
      | refund-flight | user task             |        |              |         |               |
      | hotel         | call activity         |        |              | booking | done          |
      | stop          | interrupting boundary | hotel  | message stop |         | regret        |
      | on-hotel      | compensation boundary | hotel  |              |         | refund-hotel  |
      | refund-hotel  | user task             |        |              |         |               |
      | regret        | throw event           |        | compensate   |         | inform        |
      | inform        | user task             |        |              |         | done          |
      | done          | end event             |        |              |         |               |
    And an instance of "trip" started
    When "reserve" is completed in "booking#1"
    And the message "stop" is sent
    And "refund-flight" is completed
    Then the instance is waiting at "inform"

  @id:call-as-compensation-handler @bpmn @BPMN:compensation-waiting
  Scenario: A throw waits for a handler that is a call
    Given the process "refund":
      | id     | element     | next   |
      | begin  | start event | repay  |
      | repay  | user task   | repaid |
      | repaid | end event   |        |
    And the process "trip":
      | id      | element               | on   | trigger    | calls  | next   |
      | start   | start event           |      |            |        | book   |
      | book    | task                  |      |            |        | regret |
      | on-book | compensation boundary | book |            |        | undo   |
      | undo    | call activity         |      |            | refund |        |
      | regret  | throw event           |      | compensate |        | inform |
      | inform  | user task             |      |            |        | done   |
      | done    | end event             |      |            |        |        |
    And an instance of "trip" started
    Then "inform" is not waiting
    When "repay" is completed in "refund#1"
    Then the instance is waiting at "inform"

  @id:call-compensation-stays-inside @bpmn @BPMN:call @BPMN:compensation
  Scenario: A throw in the called process undoes nothing of its caller
    Given the process "hotel":
      | id         | element               | on      | trigger    | next    |
      | begin      | start event           |         |            | reserve |
      | reserve    | task                  |         |            | regret  |
      | on-reserve | compensation boundary | reserve |            | release |
      | release    | task                  |         |            |         |
      | regret     | throw event           |         | compensate | over    |
      | over       | end event             |         |            |         |
    And the process "trip":
      | id        | element               | on     | calls | next   |
      | start     | start event           |        |       | flight |
      | flight    | task                  |        |       | stay   |
      | on-flight | compensation boundary | flight |       | refund |
      | refund    | user task             |        |       |        |
      | stay      | call activity         |        | hotel | inform |
      | inform    | user task             |        |       | done   |
      | done      | end event             |        |       |        |
    And an instance of "trip" started
    Then "release" has completed once in "hotel#1"
    And the instance is waiting at "inform"

  @id:call-compensation-stays-outside @ruling @RULING:callee-not-compensated
  Scenario: A throw in the caller runs no handler of the process that it called
    Given the process "hotel":
      | id         | element               | on      | next     |
      | begin      | start event           |         | reserve  |
      | reserve    | task                  |         | reserved |
      | on-reserve | compensation boundary | reserve | release  |
      | release    | task                  |         |          |
      | reserved   | end event             |         |          |
    And the process "trip":
      | id     | element       | trigger    | calls | next   |
      | start  | start event   |            |       | stay   |
      | stay   | call activity |            | hotel | regret |
      | regret | throw event   | compensate |       | inform |
      | inform | user task     |            |       | done   |
      | done   | end event     |            |       |        |
    And an instance of "trip" started
    Then the instance is waiting at "inform"
    And "release" has not completed in "hotel#1"
