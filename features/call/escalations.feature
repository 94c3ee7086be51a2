Feature: Escalations that leave a called process
  The called process goes on, unless the catcher interrupts.

  @id:call-escalation-goes-on @bpmn @BPMN:call-propagation
  Scenario: A non-interrupting boundary fires for each escalation, and the call still completes
    Given the process "shipping":
      | id         | element     | trigger         | next       |
      | begin      | start event |                 | warn       |
      | warn       | throw event | escalation late | pack       |
      | pack       | user task   |                 | warn-again |
      | warn-again | throw event | escalation late | send       |
      | send       | user task   |                 | sent       |
      | sent       | end event   |                 |            |
    And the process "order":
      | id      | element                   | on   | trigger         | calls    | next   |
      | start   | start event               |      |                 |          | ship   |
      | ship    | call activity             |      |                 | shipping | bill   |
      | bill    | user task                 |      |                 |          | done   |
      | delayed | non-interrupting boundary | ship | escalation late |          | inform |
      | inform  | user task                 |      |                 |          | done   |
      | done    | end event                 |      |                 |          |        |
    And an instance of "order" started
    Then the instance is waiting at "inform"
    When "pack" is completed in "shipping#1"
    And "send" is completed in "shipping#1"
    Then the instance is waiting at "inform", "inform", "bill"

  @id:call-escalation-at-the-end @bpmn @BPMN:call-propagation
  Scenario: An escalation by the last end event is caught before the call completes
    Given the process "shipping":
      | id        | element     | trigger         | next      |
      | begin     | start event |                 | pack      |
      | pack      | user task   |                 | sent-late |
      | sent-late | end event   | escalation late |           |
    And the process "order":
      | id      | element                   | on   | trigger         | calls    | next   |
      | start   | start event               |      |                 |          | ship   |
      | ship    | call activity             |      |                 | shipping | bill   |
      | bill    | user task                 |      |                 |          | done   |
      | delayed | non-interrupting boundary | ship | escalation late |          | inform |
      | inform  | user task                 |      |                 |          | done   |
      | done    | end event                 |      |                 |          |        |
    And an instance of "order" started
    When "pack" is completed in "shipping#1"
    Then the instance "shipping#1" has completed
    And the instance is waiting at "inform", "bill"

  @id:call-escalation-interrupts-two @bpmn @BPMN:call-propagation @fault:error-does-not-climb
  Scenario: An interrupting boundary two calls up ends both called instances
    Given the process "packing":
      | id     | element     | trigger         | next   |
      | asked  | start event |                 | pack   |
      | pack   | user task   |                 | warn   |
      | warn   | throw event | escalation late | seal   |
      | seal   | user task   |                 | sealed |
      | sealed | end event   |                 |        |
    And the process "shipping":
      | id      | element       | calls   | next    |
      | begin   | start event   |         | prepare |
      | prepare | call activity | packing | sent    |
      | sent    | end event     |         |         |
    And the process "order":
      | id      | element               | on   | trigger         | calls    | next   |
      | start   | start event           |      |                 |          | ship   |
      | ship    | call activity         |      |                 | shipping | done   |
      | delayed | interrupting boundary | ship | escalation late |          | refund |
      | refund  | user task             |      |                 |          | done   |
      | done    | end event             |      |                 |          |        |
    And an instance of "order" started
    When "pack" is completed in "packing#1"
    Then the instance is waiting at "refund"
    And the instance "packing#1" has ended
    And the instance "shipping#1" has ended

  @id:call-escalation-to-handler @bpmn @BPMN:call-propagation @fault:error-does-not-climb
  Scenario: A non-interrupting event sub-process two calls up starts, and both called instances go on
    Given the process "packing":
      | id     | element     | trigger         | next   |
      | asked  | start event |                 | pack   |
      | pack   | user task   |                 | warn   |
      | warn   | throw event | escalation late | seal   |
      | seal   | user task   |                 | sealed |
      | sealed | end event   |                 |        |
    And the process "shipping":
      | id      | element       | calls   | next    |
      | begin   | start event   |         | prepare |
      | prepare | call activity | packing | sent    |
      | sent    | end event     |         |         |
    And the process "order":
      | id        | element                | in        | trigger         | calls    | next     |
      | start     | start event            |           |                 |          | ship     |
      | ship      | call activity          |           |                 | shipping | bill     |
      | bill      | user task              |           |                 |          | done     |
      | done      | end event              |           |                 |          |          |
      | informing | event sub-process      |           |                 |          |          |
      | delayed   | non-interrupting start | informing | escalation late |          | inform   |
      | inform    | user task              | informing |                 |          | informed |
      | informed  | end event              | informing |                 |          |          |
    And an instance of "order" started
    Then the instance is waiting at nothing
    When "pack" is completed in "packing#1"
    Then the instance is waiting at "inform"
    When "seal" is completed in "packing#1"
    Then the instance is waiting at "inform", "bill"

  @id:call-escalation-uncaught @ruling @RULING:uncaught-escalation
  Scenario: An escalation that no caller catches disturbs neither instance
    Given the process "shipping":
      | id     | element     | trigger         | next   |
      | begin  | start event |                 | warn   |
      | warn   | throw event | escalation late | pack   |
      | pack   | user task   |                 | packed |
      | packed | end event   |                 |        |
    And the process "order":
      | id      | element               | on   | trigger           | calls    | next |
      | start   | start event           |      |                   |          | ship |
      | ship    | call activity         |      |                   | shipping | bill |
      | bill    | user task             |      |                   |          | done |
      | damaged | interrupting boundary | ship | escalation broken |          | done |
      | done    | end event             |      |                   |          |      |
    And an instance of "order" started
    When "pack" is completed in "shipping#1"
    Then the instance is waiting at "bill"
