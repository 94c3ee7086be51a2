Feature: What happens while compensation runs
  A handler is an activity like any other: it waits, commits, throws and can be cancelled.

  @id:compensation-handler-waits-for-trigger @bpmn @BPMN:compensation-event-sub-process
  Scenario Outline: A catch event in a compensation handler is armed when the handler reaches it
    Given the process "trip":
      | id      | element            | in     | trigger         | next    |
      | start   | start event        |        |                 | stay    |
      | stay    | sub-process        |        |                 | regret  |
      | open    | start event        | stay   |                 | hotel   |
      | hotel   | user task          | stay   |                 | close   |
      | close   | end event          | stay   |                 |         |
      | unwind  | event sub-process  | stay   |                 |         |
      | asked   | compensation start | unwind |                 | hold    |
      | hold    | catch event        | unwind | <trigger>       | unwound |
      | unwound | end event          | unwind |                 |         |
      | regret  | throw event        |        | compensate stay | inform  |
      | inform  | user task          |        |                 | done    |
      | done    | end event          |        |                 |         |
    And an instance started with repaid = false
    Then the instance is waiting at "hotel"
    When "hotel" is completed
    Then the instance is waiting at "hold"
    When <stimulus>
    Then the instance is waiting at "inform"

    Examples:
      | case        | trigger       | stimulus                         |
      | conditional | when repaid   | repaid is set to true            |
      | signal      | signal repaid | the signal "repaid" is broadcast |
      | timer       | after 1 hour  | 61 minutes pass                  |

  @id:compensation-interrupted-by-boundary @bpmn @BPMN:compensation
  Scenario Outline: A boundary around the throw cancels the handler that is running
    Given the process "trip":
      | id         | element               | in   | on    | trigger    | next       |
      | start      | start event           |      |       |            | stay       |
      | stay       | sub-process           |      |       |            | done       |
      | open       | start event           | stay |       |            | hotel      |
      | hotel      | task                  | stay |       |            | regret     |
      | on-hotel   | compensation boundary |      | hotel |            | undo-hotel |
      | undo-hotel | user task             | stay |       |            |            |
      | regret     | throw event           | stay |       | compensate | close      |
      | close      | end event             | stay |       |            |            |
      | abort      | interrupting boundary |      | stay  | <trigger>  | inform     |
      | inform     | user task             |      |       |            | done       |
      | done       | end event             |      |       |            |            |
    And an instance started with urgent = false
    Then the instance is waiting at "undo-hotel"
    When <stimulus>
    Then the instance is waiting at "inform"
    When "inform" is completed
    Then the instance has completed

    Examples:
      | case        | trigger       | stimulus                         |
      | conditional | when urgent   | urgent is set to true            |
      | signal      | signal urgent | the signal "urgent" is broadcast |
      | timer       | after 1 hour  | 61 minutes pass                  |

  @id:compensation-beside-signal @bpmn @BPMN:compensation
  Scenario: A signal starts an event sub-process beside a running compensation, which goes on
    Given the process "trip":
      | id         | element                | in   | on    | trigger      | next       |
      | start      | start event            |      |       |              | hotel      |
      | hotel      | task                   |      |       |              | regret     |
      | on-hotel   | compensation boundary  |      | hotel |              | undo-hotel |
      | undo-hotel | user task              |      |       |              |            |
      | regret     | throw event            |      |       | compensate   | inform     |
      | inform     | user task              |      |       |              | done       |
      | done       | end event              |      |       |              |            |
      | side       | event sub-process      |      |       |              |            |
      | heard      | non-interrupting start | side |       | signal query | answer     |
      | answer     | user task              | side |       |              | answered   |
      | answered   | end event              | side |       |              |            |
    And an instance started
    When the signal "query" is broadcast
    Then the instance is waiting at "undo-hotel", "answer"
    When "undo-hotel" is completed
    Then the instance is waiting at "inform", "answer"

  @id:compensation-does-not-rearm @bpmn @BPMN:compensation-event-sub-process
  Scenario: The boundary of a completed sub-process is not armed again while that is compensated
    Given the process "trip":
      | id      | element               | in     | on   | trigger         | next    |
      | start   | start event           |        |      |                 | stay    |
      | stay    | sub-process           |        |      |                 | regret  |
      | open    | start event           | stay   |      |                 | hotel   |
      | hotel   | user task             | stay   |      |                 | close   |
      | close   | end event             | stay   |      |                 |         |
      | unwind  | event sub-process     | stay   |      |                 |         |
      | asked   | compensation start    | unwind |      |                 | refund  |
      | refund  | user task             | unwind |      |                 | unwound |
      | unwound | end event             | unwind |      |                 |         |
      | abort   | interrupting boundary |        | stay | signal strike   | done    |
      | regret  | throw event           |        |      | compensate stay | done    |
      | done    | end event             |        |      |                 |         |
    And an instance started
    Then the instance is waiting at "hotel"
    When "hotel" is completed
    When the signal "strike" is broadcast
    Then "abort" has not fired
    And the instance is waiting at "refund"

  @id:compensation-commit-fires-condition @bpmn @BPMN:compensation
  Scenario: What a handler writes makes a condition true, and starts from the process's current data
    Given the process "trip":
      | id         | element               | on    | trigger         | script             | next           |
      | total      | property              |       |                 |                    |                |
      | start      | start event           |       |                 |                    | fork           |
      | fork       | parallel gateway      |       |                 |                    | hotel, settled |
      | hotel      | task                  |       |                 |                    | review         |
      | on-hotel   | compensation boundary | hotel |                 |                    | undo-hotel     |
      | undo-hotel | script task           |       |                 | total = total - 80 |                |
      | review     | user task             |       |                 |                    | regret         |
      | regret     | throw event           |       | compensate      |                    | inform         |
      | inform     | user task             |       |                 |                    | done           |
      | settled    | catch event           |       | when total < 50 |                    | archive        |
      | archive    | user task             |       |                 |                    | done           |
      | done       | end event             |       |                 |                    |                |
    And an instance started with total = 200
    When total is set to 100
    And "review" is completed
    Then total equals 20
    And the instance is waiting at "inform", "archive"

  @id:compensation-handler-throws-signal @bpmn @BPMN:compensation-event-sub-process
  Scenario: A signal that a handler throws reaches a catch on another branch
    Given the process "trip":
      | id      | element            | in     | trigger         | next       |
      | start   | start event        |        |                 | fork       |
      | fork    | parallel gateway   |        |                 | stay, hear |
      | stay    | sub-process        |        |                 | review     |
      | open    | start event        | stay   |                 | hotel      |
      | hotel   | task               | stay   |                 | close      |
      | close   | end event          | stay   |                 |            |
      | unwind  | event sub-process  | stay   |                 |            |
      | asked   | compensation start | unwind |                 | tell       |
      | tell    | throw event        | unwind | signal released | unwound    |
      | unwound | end event          | unwind |                 |            |
      | review  | user task          |        |                 | regret     |
      | regret  | throw event        |        | compensate stay | done       |
      | hear    | catch event        |        | signal released | resell     |
      | resell  | user task          |        |                 | done       |
      | done    | end event          |        |                 |            |
    And an instance started
    Then the instance is waiting at "review", "hear"
    And "tell" has not fired
    When "review" is completed
    Then the instance is waiting at "resell"

  @id:compensation-terminated @bpmn @BPMN:compensation
  Scenario: A terminate end event ends a running handler with its instance
    Given the process "trip":
      | id         | element               | on    | trigger    | next           |
      | start      | start event           |       |            | hotel          |
      | hotel      | task                  |       |            | fork           |
      | on-hotel   | compensation boundary | hotel |            | undo-hotel     |
      | undo-hotel | user task             |       |            |                |
      | fork       | parallel gateway      |       |            | regret, review |
      | regret     | throw event           |       | compensate | done           |
      | done       | end event             |       |            |                |
      | review     | user task             |       |            | stop           |
      | stop       | terminate end event   |       |            |                |
    And an instance started
    Then the instance is waiting at "undo-hotel", "review"
    When "review" is completed
    Then the instance has terminated
    And "undo-hotel" has not completed

  @id:compensation-handler-catches-own-error @bpmn @BPMN:compensation-event-sub-process
  Scenario: An error that is caught inside a handler does not end the compensation
    Given the process "trip":
      | id      | element               | in     | on     | trigger         | next    |
      | start   | start event           |        |        |                 | stay    |
      | stay    | sub-process           |        |        |                 | regret  |
      | open    | start event           | stay   |        |                 | hotel   |
      | hotel   | user task             | stay   |        |                 | close   |
      | close   | end event             | stay   |        |                 |         |
      | unwind  | event sub-process     | stay   |        |                 |         |
      | asked   | compensation start    | unwind |        |                 | refund  |
      | refund  | user task             | unwind |        |                 | unwound |
      | refused | interrupting boundary |        | refund | error closed    | voucher |
      | voucher | user task             | unwind |        |                 | unwound |
      | unwound | end event             | unwind |        |                 |         |
      | regret  | throw event           |        |        | compensate stay | inform  |
      | inform  | user task             |        |        |                 | done    |
      | done    | end event             |        |        |                 |         |
    And an instance started
    Then the instance is waiting at "hotel"
    When "hotel" is completed
    When "refund" fails with the error "closed"
    Then the instance is waiting at "voucher"
    When "voucher" is completed
    Then the instance is waiting at "inform"

  @id:compensation-error-climbs-from-throw @ruling @RULING:error-in-compensation
  Scenario: An error in a handler goes to a catcher around the throw
    Given the process "trip":
      | id         | element               | in   | on    | trigger      | next       |
      | start      | start event           |      |       |              | stay       |
      | stay       | sub-process           |      |       |              | done       |
      | open       | start event           | stay |       |              | hotel      |
      | hotel      | task                  | stay |       |              | regret     |
      | on-hotel   | compensation boundary |      | hotel |              | undo-hotel |
      | undo-hotel | user task             | stay |       |              |            |
      | regret     | throw event           | stay |       | compensate   | close      |
      | close      | end event             | stay |       |              |            |
      | failed     | interrupting boundary |      | stay  | error closed | inform     |
      | inform     | user task             |      |       |              | done       |
      | done       | end event             |      |       |              |            |
    And an instance started
    When "undo-hotel" fails with the error "closed"
    Then the instance is waiting at "inform"
    And "close" has not fired

  @id:compensation-error-passes-completed-scope @ruling @RULING:error-in-compensation
  Scenario: An error in a handler passes the boundary of the completed sub-process that holds the handler
    Given the process "trip":
      | id      | element               | in      | on      | trigger         | next    |
      | start   | start event           |         |         |                 | holiday |
      | holiday | sub-process           |         |         |                 | done    |
      | begin   | start event           | holiday |         |                 | stay    |
      | stay    | sub-process           | holiday |         |                 | regret  |
      | open    | start event           | stay    |         |                 | hotel   |
      | hotel   | task                  | stay    |         |                 | close   |
      | close   | end event             | stay    |         |                 |         |
      | unwind  | event sub-process     | stay    |         |                 |         |
      | asked   | compensation start    | unwind  |         |                 | refused |
      | refused | end event             | unwind  |         | error closed    |         |
      | inner   | interrupting boundary |         | stay    | error closed    | finish  |
      | regret  | throw event           | holiday |         | compensate stay | finish  |
      | finish  | end event             | holiday |         |                 |         |
      | outer   | interrupting boundary |         | holiday | error closed    | inform  |
      | inform  | user task             |         |         |                 | done    |
      | done    | end event             |         |         |                 |         |
    And an instance started
    Then the instance is waiting at "inform"
    And "inner" has not fired

  @id:compensation-escalation-climbs-from-throw @ruling @RULING:error-in-compensation
  Scenario: An escalation in a handler goes to a catcher around the throw, and the handler goes on
    Given the process "trip":
      | id         | element                   | in         | on    | trigger        | next       |
      | start      | start event               |            |       |                | stay       |
      | stay       | sub-process               |            |       |                | done       |
      | open       | start event               | stay       |       |                | hotel      |
      | hotel      | user task                 | stay       |       |                | regret     |
      | on-hotel   | compensation boundary     |            | hotel |                | undo-hotel |
      | undo-hotel | sub-process               | stay       |       |                |            |
      | begin      | start event               | undo-hotel |       |                | warn       |
      | warn       | throw event               | undo-hotel |       | escalation fee | refund     |
      | refund     | user task                 | undo-hotel |       |                | refunded   |
      | refunded   | end event                 | undo-hotel |       |                |            |
      | regret     | throw event               | stay       |       | compensate     | close      |
      | close      | end event                 | stay       |       |                |            |
      | costly     | non-interrupting boundary |            | stay  | escalation fee | inform     |
      | inform     | user task                 |            |       |                | done       |
      | done       | end event                 |            |       |                |            |
    And an instance started
    Then the instance is waiting at "hotel"
    When "hotel" is completed
    Then the instance is waiting at "refund", "inform"
    When "refund" is completed
    Then "stay" has completed once

  @id:compensation-cut-short-is-not-resumed @ruling @RULING:interrupted-compensation
  Scenario: What an interrupted throw had not yet undone is not there for the next throw
    Given the process "trip":
      | id          | element               | in     | on     | trigger        | next        |
      | start       | start event           |        |        |                | stay        |
      | stay        | sub-process           |        |        |                | done        |
      | open        | start event           | stay   |        |                | hotel       |
      | hotel       | task                  | stay   |        |                | fork        |
      | on-hotel    | compensation boundary |        | hotel  |                | undo-hotel  |
      | undo-hotel  | task                  | stay   |        |                |             |
      | fork        | parallel gateway      | stay   |        |                | flight, pay |
      | flight      | task                  | stay   |        |                | first       |
      | on-flight   | compensation boundary |        | flight |                | undo-flight |
      | undo-flight | user task             | stay   |        |                |             |
      | first       | throw event           | stay   |        | compensate     | close       |
      | pay         | user task             | stay   |        |                | close       |
      | close       | end event             | stay   |        |                |             |
      | rescue      | event sub-process     | stay   |        |                |             |
      | failed      | interrupting start    | rescue |        | error declined | second      |
      | second      | throw event           | rescue |        | compensate     | inform      |
      | inform      | user task             | rescue |        |                | rescued     |
      | rescued     | end event             | rescue |        |                |             |
      | done        | end event             |        |        |                |             |
    And an instance started
    Then the instance is waiting at "undo-flight", "pay"
    When "pay" fails with the error "declined"
    Then the instance is waiting at "inform"
    And "undo-hotel" has not completed

  @id:inclusive-join-after-compensable-sub-process @bpmn @BPMN:inclusive-join
  Scenario: A join does not wait for a completed sub-process that could still be compensated
    Given the process "trip":
      | id         | element               | in   | on    | next       |
      | start      | start event           |      |       | fork       |
      | fork       | parallel gateway      |      |       | stay, car  |
      | stay       | sub-process           |      |       | join       |
      | open       | start event           | stay |       | hotel      |
      | hotel      | task                  | stay |       | close      |
      | on-hotel   | compensation boundary |      | hotel | undo-hotel |
      | undo-hotel | task                  | stay |       |            |
      | close      | end event             | stay |       |            |
      | car        | user task             |      |       | join       |
      | join       | inclusive gateway     |      |       | pay        |
      | pay        | user task             |      |       | done       |
      | done       | end event             |      |       |            |
    And an instance started
    When "car" is completed
    Then the instance is waiting at "pay"
