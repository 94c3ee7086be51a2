Feature: Where the standard leaves escalations open

  @id:escalation-uncaught @ruling @RULING:uncaught-escalation
  Scenario: The thrower of an escalation that passes every catcher goes on
    Given the process "order":
      | id            | element               | in      | on      | trigger            | next        |
      | start         | start event           |         |         |                    | deliver     |
      | deliver       | sub-process           |         |         |                    | done        |
      | deliver-start | start event           | deliver |         |                    | pack        |
      | pack          | user task             | deliver |         |                    | report      |
      | report        | throw event           | deliver |         | escalation late    | ship        |
      | ship          | user task             | deliver |         |                    | deliver-end |
      | deliver-end   | end event             | deliver |         |                    |             |
      | broken        | interrupting boundary |         | deliver | escalation damaged | done        |
      | done          | end event             |         |         |                    |             |
    And an instance started
    When "pack" is completed
    Then the instance is waiting at "ship"

  @id:escalation-uncaught-at-end @ruling @RULING:uncaught-escalation
  Scenario: A process whose last token escalates to nobody completes
    Given the process "order":
      | id     | element     | trigger         | next   |
      | start  | start event |                 | pack   |
      | pack   | user task   |                 | report |
      | report | end event   | escalation late |        |
    And an instance started
    When "pack" is completed
    Then the instance has completed

  @id:escalation-code-before-catch-all @ruling @RULING:code-before-catch-all
  Scenario: A non-interrupting catch-all does not fire beside the boundary that names the code, and takes the rest
    Given the process "order":
      | id            | element                   | in      | on      | trigger            | next        |
      | start         | start event               |         |         |                    | deliver     |
      | deliver       | sub-process               |         |         |                    | done        |
      | deliver-start | start event               | deliver |         |                    | report      |
      | report        | throw event               | deliver |         | escalation late    | ship        |
      | ship          | user task                 | deliver |         |                    | alarm       |
      | alarm         | throw event               | deliver |         | escalation damaged | deliver-end |
      | deliver-end   | end event                 | deliver |         |                    |             |
      | anything      | non-interrupting boundary |         | deliver | escalation         | log         |
      | delayed       | non-interrupting boundary |         | deliver | escalation late    | inform      |
      | log           | user task                 |         |         |                    | done        |
      | inform        | user task                 |         |         |                    | done        |
      | done          | end event                 |         |         |                    |             |
    And an instance started
    Then the instance is waiting at "ship", "inform"
    When "ship" is completed
    Then the instance is waiting at "inform", "log"

  @id:escalation-two-handlers @ruling @RULING:equal-catchers
  Scenario: One escalation starts every non-interrupting handler that its scope has for it
    Given the process "order":
      | id         | element                | in     | trigger         | next       |
      | start      | start event            |        |                 | check      |
      | check      | user task              |        |                 | report     |
      | report     | throw event            |        | escalation late | ship       |
      | ship       | user task              |        |                 | done       |
      | notice     | event sub-process      |        |                 |            |
      | for-buyer  | non-interrupting start | notice | escalation late | inform     |
      | inform     | user task              | notice |                 | notice-end |
      | notice-end | end event              | notice |                 |            |
      | record     | event sub-process      |        |                 |            |
      | for-audit  | non-interrupting start | record | escalation late | log        |
      | log        | user task              | record |                 | record-end |
      | record-end | end event              | record |                 |            |
      | done       | end event              |        |                 |            |
    And an instance started
    Then the instance is waiting at "check"
    When "check" is completed
    Then the instance is waiting at "ship", "inform", "log"

  @id:escalation-absorbed @ruling @RULING:handler-absorbs-escalation
  Scenario: A non-interrupting handler keeps its escalation from the boundary until it throws it again
    Given the process "order":
      | id            | element                   | in      | on      | trigger         | next        |
      | start         | start event               |         |         |                 | deliver     |
      | deliver       | sub-process               |         |         |                 | done        |
      | deliver-start | start event               | deliver |         |                 | check       |
      | check         | user task                 | deliver |         |                 | report      |
      | report        | throw event               | deliver |         | escalation late | ship        |
      | ship          | user task                 | deliver |         |                 | deliver-end |
      | notice        | event sub-process         | deliver |         |                 |             |
      | inside        | non-interrupting start    | notice  |         | escalation late | inform      |
      | inform        | user task                 | notice  |         |                 | pass-on     |
      | pass-on       | end event                 | notice  |         | escalation late |             |
      | deliver-end   | end event                 | deliver |         |                 |             |
      | outside       | non-interrupting boundary |         | deliver | escalation late | log         |
      | log           | user task                 |         |         |                 | done        |
      | done          | end event                 |         |         |                 |             |
    And an instance started
    Then the instance is waiting at "check"
    When "check" is completed
    Then the instance is waiting at "ship", "inform"
    When "inform" is completed
    Then the instance is waiting at "ship", "log"

  @id:escalation-stops-next-node @ruling @RULING:catch-before-next-node
  Scenario: The task after a throw does not run if the catcher interrupts
    Given the process "order":
      | id            | element               | in      | on      | trigger         | next        |
      | start         | start event           |         |         |                 | deliver     |
      | deliver       | sub-process           |         |         |                 | done        |
      | deliver-start | start event           | deliver |         |                 | report      |
      | report        | throw event           | deliver |         | escalation late | stamp       |
      | stamp         | task                  | deliver |         |                 | ship        |
      | ship          | user task             | deliver |         |                 | deliver-end |
      | deliver-end   | end event             | deliver |         |                 |             |
      | delayed       | interrupting boundary |         | deliver | escalation late | refund      |
      | refund        | user task             |         |         |                 | done        |
      | done          | end event             |         |         |                 |             |
    And an instance started
    Then the instance is waiting at "refund"
    And "stamp" has not completed

  @id:escalation-in-error-handler @ruling @RULING:boundary-outlasts-handler
  Scenario: An error's handler escalates to a boundary of the sub-process that failed
    Given the process "order":
      | id           | element                   | in       | on  | trigger         | next         |
      | start        | start event               |          |     |                 | pay          |
      | pay          | sub-process               |          |     |                 | ship         |
      | pay-start    | start event               | pay      |     |                 | charge       |
      | charge       | user task                 | pay      |     |                 | refuse       |
      | refuse       | end event                 | pay      |     | error declined  |              |
      | fallback     | event sub-process         | pay      |     |                 |              |
      | unpaid       | interrupting start        | fallback |     | error declined  | report       |
      | report       | throw event               | fallback |     | escalation risk | invoice      |
      | invoice      | user task                 | fallback |     |                 | fallback-end |
      | fallback-end | end event                 | fallback |     |                 |              |
      | risky        | non-interrupting boundary |          | pay | escalation risk | inspect      |
      | inspect      | user task                 |          |     |                 | done         |
      | ship         | user task                 |          |     |                 | done         |
      | done         | end event                 |          |     |                 |              |
    And an instance started
    Then the instance is waiting at "charge"
    When "charge" is completed
    Then the instance is waiting at "invoice", "inspect"
    When "invoice" is completed
    Then the instance is waiting at "ship", "inspect"
