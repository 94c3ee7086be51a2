Feature: Escalations that an event sub-process catches

  @id:escalation-handler-beside-thrower @bpmn @BPMN:escalation @fault:handler-used-up
  Scenario: Each throw starts a run of a non-interrupting handler of the process
    Given the process "order":
      | id         | element                | in     | trigger         | next       |
      | start      | start event            |        |                 | check      |
      | check      | user task              |        |                 | warn       |
      | warn       | throw event            |        | escalation late | pack       |
      | pack       | user task              |        |                 | alarm      |
      | alarm      | throw event            |        | escalation late | ship       |
      | ship       | user task              |        |                 | done       |
      | notice     | event sub-process      |        |                 |            |
      | delayed    | non-interrupting start | notice | escalation late | inform     |
      | inform     | user task              | notice |                 | notice-end |
      | notice-end | end event              | notice |                 |            |
      | done       | end event              |        |                 |            |
    And an instance started
    Then the instance is waiting at "check"
    When "check" is completed
    Then the instance is waiting at "pack", "inform"
    When "pack" is completed
    Then the instance is waiting at "ship", "inform", "inform"

  @id:escalation-handler-after-last-token @bpmn @BPMN:escalation
  Scenario: A sub-process waits for the handler that its last token started
    Given the process "order":
      | id            | element                | in      | trigger         | next       |
      | start         | start event            |         |                 | deliver    |
      | deliver       | sub-process            |         |                 | bill       |
      | deliver-start | start event            | deliver |                 | pack       |
      | pack          | user task              | deliver |                 | report     |
      | report        | end event              | deliver | escalation late |            |
      | notice        | event sub-process      | deliver |                 |            |
      | delayed       | non-interrupting start | notice  | escalation late | inform     |
      | inform        | user task              | notice  |                 | notice-end |
      | notice-end    | end event              | notice  |                 |            |
      | bill          | user task              |         |                 | done       |
      | done          | end event              |         |                 |            |
    And an instance started
    Then the instance is waiting at "pack"
    When "pack" is completed
    Then the instance is waiting at "inform"
    When "inform" is completed
    Then the instance is waiting at "bill"

  @id:escalation-handler-interrupts @bpmn @BPMN:escalation @fault:work-left-behind
  Scenario: An interrupting handler that names no code takes an escalation from an inner scope, and all work with it
    Given the process "order":
      | id            | element            | in      | trigger         | next          |
      | start         | start event        |         |                 | fork          |
      | fork          | parallel gateway   |         |                 | deliver, bill |
      | deliver       | sub-process        |         |                 | done          |
      | deliver-start | start event        | deliver |                 | pack          |
      | pack          | user task          | deliver |                 | report        |
      | report        | throw event        | deliver | escalation late | ship          |
      | ship          | user task          | deliver |                 | deliver-end   |
      | deliver-end   | end event          | deliver |                 |               |
      | bill          | user task          |         |                 | done          |
      | closing       | event sub-process  |         |                 |               |
      | anything      | interrupting start | closing | escalation      | refund        |
      | refund        | user task          | closing |                 | closing-end   |
      | closing-end   | end event          | closing |                 |               |
      | done          | end event          |         |                 |               |
    And an instance started
    Then the instance is waiting at "pack", "bill"
    When "pack" is completed
    Then the instance is waiting at "refund"
    When "refund" is completed
    Then one of these holds:
      | the instance has completed  |
      | the instance has terminated |

  @id:escalation-handler-before-boundary @bpmn @BPMN:rethrow
  Scenario: An interrupting handler that does not escalate again keeps the escalation from the boundary
    Given the process "order":
      | id            | element               | in      | on      | trigger         | next        |
      | start         | start event           |         |         |                 | deliver     |
      | deliver       | sub-process           |         |         |                 | bill        |
      | deliver-start | start event           | deliver |         |                 | check       |
      | check         | user task             | deliver |         |                 | report      |
      | report        | throw event           | deliver |         | escalation late | ship        |
      | ship          | user task             | deliver |         |                 | deliver-end |
      | express       | event sub-process     | deliver |         |                 |             |
      | inside        | interrupting start    | express |         | escalation late | fly         |
      | fly           | user task             | express |         |                 | express-end |
      | express-end   | end event             | express |         |                 |             |
      | deliver-end   | end event             | deliver |         |                 |             |
      | outside       | interrupting boundary |         | deliver | escalation late | refund      |
      | bill          | user task             |         |         |                 | done        |
      | refund        | user task             |         |         |                 | done        |
      | done          | end event             |         |         |                 |             |
    And an instance started
    Then the instance is waiting at "check"
    When "check" is completed
    Then the instance is waiting at "fly"
    When "fly" is completed
    Then the instance is waiting at "bill"
    And "outside" has not fired

  @id:escalation-handler-throws-again @bpmn @BPMN:rethrow
  Scenario: An escalation that an interrupting handler throws again fires the boundary, and the handler goes on
    Given the process "order":
      | id            | element                   | in      | on      | trigger         | next        |
      | start         | start event               |         |         |                 | deliver     |
      | deliver       | sub-process               |         |         |                 | bill        |
      | deliver-start | start event               | deliver |         |                 | check       |
      | check         | user task                 | deliver |         |                 | report      |
      | report        | end event                 | deliver |         | escalation late |             |
      | express       | event sub-process         | deliver |         |                 |             |
      | inside        | interrupting start        | express |         | escalation late | book        |
      | book          | user task                 | express |         |                 | pass-on     |
      | pass-on       | throw event               | express |         | escalation late | fly         |
      | fly           | user task                 | express |         |                 | express-end |
      | express-end   | end event                 | express |         |                 |             |
      | outside       | non-interrupting boundary |         | deliver | escalation late | inform      |
      | bill          | user task                 |         |         |                 | done        |
      | inform        | user task                 |         |         |                 | done        |
      | done          | end event                 |         |         |                 |             |
    And an instance started
    Then the instance is waiting at "check"
    When "check" is completed
    Then the instance is waiting at "book"
    When "book" is completed
    Then the instance is waiting at "fly", "inform"
    When "fly" is completed
    Then the instance is waiting at "bill", "inform"

  @id:escalation-handler-not-restarted @bpmn @BPMN:escalation
  Scenario: What a non-interrupting handler throws again leaves its scope, and starts no other run of it
    Given the process "order":
      | id            | element                   | in      | on   | trigger         | next        |
      | start         | start event               |         |      |                 | sell        |
      | sell          | sub-process               |         |      |                 | done        |
      | sell-start    | start event               | sell    |      |                 | deliver     |
      | deliver       | sub-process               | sell    |      |                 | sell-end    |
      | deliver-start | start event               | deliver |      |                 | check       |
      | check         | user task                 | deliver |      |                 | report      |
      | report        | throw event               | deliver |      | escalation late | ship        |
      | ship          | user task                 | deliver |      |                 | deliver-end |
      | notice        | event sub-process         | deliver |      |                 |             |
      | inner         | non-interrupting start    | notice  |      | escalation late | inform      |
      | inform        | user task                 | notice  |      |                 | pass-on     |
      | pass-on       | end event                 | notice  |      | escalation late |             |
      | deliver-end   | end event                 | deliver |      |                 |             |
      | sell-end      | end event                 | sell    |      |                 |             |
      | outer         | non-interrupting boundary |         | sell | escalation late | log         |
      | log           | user task                 |         |      |                 | done        |
      | done          | end event                 |         |      |                 |             |
    And an instance started
    Then the instance is waiting at "check"
    When "check" is completed
    Then the instance is waiting at "ship", "inform"
    When "inform" is completed
    Then the instance is waiting at "ship", "log"
    And "inner" has fired once

  @id:escalation-to-neighbouring-handler @bpmn @BPMN:escalation
  Scenario: Another escalation from a non-interrupting handler starts the handler beside it
    Given the process "order":
      | id          | element                | in      | trigger         | next        |
      | start       | start event            |         |                 | check       |
      | check       | user task              |         |                 | warn        |
      | warn        | throw event            |         | escalation late | ship        |
      | ship        | user task              |         |                 | done        |
      | notice      | event sub-process      |         |                 |             |
      | delayed     | non-interrupting start | notice  | escalation late | inform      |
      | inform      | user task              | notice  |                 | alarm       |
      | alarm       | end event              | notice  | escalation lost |             |
      | closing     | event sub-process      |         |                 |             |
      | missing     | interrupting start     | closing | escalation lost | refund      |
      | refund      | user task              | closing |                 | closing-end |
      | closing-end | end event              | closing |                 |             |
      | done        | end event              |         |                 |             |
    And an instance started
    Then the instance is waiting at "check"
    When "check" is completed
    Then the instance is waiting at "ship", "inform"
    When "inform" is completed
    Then the instance is waiting at "refund"
    When "refund" is completed
    Then one of these holds:
      | the instance has completed  |
      | the instance has terminated |

  @id:escalation-handler-throws-error @bpmn @BPMN:escalation @BPMN:error @fault:work-left-behind
  Scenario: An error thrown in an escalation's handler takes away the thrower that had gone on
    Given the process "order":
      | id            | element                | in      | on      | trigger         | next        |
      | start         | start event            |         |         |                 | deliver     |
      | deliver       | sub-process            |         |         |                 | done        |
      | deliver-start | start event            | deliver |         |                 | check       |
      | check         | user task              | deliver |         |                 | report      |
      | report        | throw event            | deliver |         | escalation late | ship        |
      | ship          | user task              | deliver |         |                 | deliver-end |
      | notice        | event sub-process      | deliver |         |                 |             |
      | delayed       | non-interrupting start | notice  |         | escalation late | inform      |
      | inform        | user task              | notice  |         |                 | give-up     |
      | give-up       | end event              | notice  |         | error unwanted  |             |
      | deliver-end   | end event              | deliver |         |                 |             |
      | returned      | interrupting boundary  |         | deliver | error unwanted  | refund      |
      | refund        | user task              |         |         |                 | done        |
      | done          | end event              |         |         |                 |             |
    And an instance started
    Then the instance is waiting at "check"
    When "check" is completed
    Then the instance is waiting at "ship", "inform"
    When "inform" is completed
    Then the instance is waiting at "refund"
    When "refund" is completed
    Then the instance has completed
