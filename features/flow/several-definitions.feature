Feature: Several definitions on one event
  An event with several definitions is triggered by any one of them.

  @id:definitions-either-interrupts @bpmn @BPMN:multiple-definitions
  Scenario: Either trigger of a boundary interrupts, and the other is then withdrawn
    Given the process "order":
      | id      | element               | on   | trigger                       | next   |
      | start   | start event           |      |                               | pack   |
      | pack    | user task             |      |                               | done   |
      | done    | end event             |      |                               |        |
      | stopped | interrupting boundary | pack | signal recall; message cancel | unpack |
      | unpack  | user task             |      |                               | done   |
    And an instance "first" started
    And an instance "second" started
    When the message "cancel" is sent to "first"
    Then the instance "first" is waiting at "unpack"
    And the instance "second" is waiting at "pack"
    When the signal "recall" is broadcast
    Then the instance "first" is waiting at "unpack"
    And the instance "second" is waiting at "unpack"

  @id:definitions-each-fires @bpmn @BPMN:multiple-definitions
  Scenario: Each trigger of a non-interrupting boundary starts a token
    Given the process "order":
      | id     | element                   | on   | trigger                        | next   |
      | start  | start event               |      |                                | pack   |
      | pack   | user task                 |      |                                | done   |
      | done   | end event                 |      |                                |        |
      | asked  | non-interrupting boundary | pack | message question; after 1 hour | report |
      | report | user task                 |      |                                | done   |
    And an instance started
    When the message "question" is sent
    Then the instance is waiting at "pack", "report"
    When 90 minutes pass
    Then the instance is waiting at "pack", "report", "report"

  @id:definitions-signal-keeps-edge @srd @BPMN:multiple-definitions @SRD-048:FR-15
  Scenario: A fire by signal does not reset the condition on the same boundary
    Given the process "order":
      | id    | element                   | on   | trigger                         | next |
      | start | start event               |      |                                 | pack |
      | pack  | user task                 |      |                                 | done |
      | done  | end event                 |      |                                 |      |
      | alert | non-interrupting boundary | pack | when total > 100; signal status | done |
    And an instance started with total = 0
    When total is set to 150
    Then "alert" has fired once
    When the signal "status" is broadcast
    Then "alert" has fired twice
    When total is set to 200
    Then "alert" has fired twice

  @id:definitions-two-conditions-interrupt-once @bpmn @BPMN:multiple-definitions @SRD-048:FR-11
  Scenario: Two conditions of one boundary that become true together interrupt once
    Given the process "order":
      | id      | element               | on   | trigger                          | next   |
      | start   | start event           |      |                                  | pack   |
      | pack    | user task             |      |                                  | done   |
      | done    | end event             |      |                                  |        |
      | stopped | interrupting boundary | pack | when total > 100; when stock < 1 | review |
      | review  | user task             |      |                                  | done   |
    And an instance "both" started with total = 0, stock = 5
    When one commit sets total = 150, stock = 0 in "both"
    Then the instance "both" is waiting at "review"
    When an instance "single" is started with total = 0, stock = 5
    And stock is set to 0 in "single"
    Then the instance "single" is waiting at "review"

  @id:definitions-own-edges @srd @BPMN:multiple-definitions @SRD-048:FR-8
  Scenario: Two conditions of one boundary have an edge each
    Given the process "order":
      | id    | element                   | on   | trigger                          | next |
      | start | start event               |      |                                  | pack |
      | pack  | user task                 |      |                                  | done |
      | done  | end event                 |      |                                  |      |
      | alert | non-interrupting boundary | pack | when total > 100; when stock < 1 | done |
    And an instance started with total = 0, stock = 5
    When total is set to 150
    Then "alert" has fired once
    When stock is set to 0
    Then "alert" has fired twice

  @id:definitions-on-catch @bpmn @BPMN:multiple-definitions
  Scenario: A catch event goes on at the first of its triggers
    Given the process "order":
      | id    | element     | trigger                 | next  |
      | start | start event |                         | woken |
      | woken | catch event | signal go; after 1 hour | trade |
      | trade | user task   |                         | done  |
      | done  | end event   |                         |       |
    And an instance "timed" started
    Then the instance "timed" is waiting at "woken"
    When 90 minutes pass
    Then the instance "timed" is waiting at "trade"
    When an instance "signalled" is started
    And the signal "go" is broadcast
    Then the instance "timed" is waiting at "trade"
    And the instance "signalled" is waiting at "trade"

  @id:definitions-on-handler @bpmn @BPMN:multiple-definitions
  Scenario: An event sub-process starts on each of its triggers
    Given the process "order":
      | id      | element                | in      | trigger                         | next    |
      | start   | start event            |         |                                 | pack    |
      | pack    | user task              |         |                                 | done    |
      | done    | end event              |         |                                 |         |
      | handler | event sub-process      |         |                                 |         |
      | asked   | non-interrupting start | handler | signal status; message question | report  |
      | report  | user task              | handler |                                 | handled |
      | handled | end event              | handler |                                 |         |
    And an instance started
    When the message "question" is sent
    And the signal "status" is broadcast
    Then the instance is waiting at "pack", "report", "report"

  @id:definitions-all-thrown @bpmn @BPMN:multiple-definitions
  Scenario: A throw event with two signals throws both
    Given the process "order":
      | id       | element          | trigger                        | next                     |
      | start    | start event      |                                | fork                     |
      | fork     | parallel gateway |                                | decide, to-bill, to-pack |
      | decide   | user task        |                                | announce                 |
      | announce | throw event      | signal billing; signal packing | done                     |
      | done     | end event        |                                |                          |
      | to-bill  | catch event      | signal billing                 | bill                     |
      | bill     | user task        |                                | done                     |
      | to-pack  | catch event      | signal packing                 | pack                     |
      | pack     | user task        |                                | done                     |
    And an instance started
    When "decide" is completed
    Then the instance is waiting at "bill", "pack"

  @id:definitions-cycle-repeats @bpmn @BPMN:multiple-definitions @fuzzed
  Scenario: A cycle fires though its boundary has another trigger too
    Given the process "order":
      | id     | element                   | on   | trigger                                 | next   |
      | start  | start event               |      |                                         | pack   |
      | pack   | user task                 |      |                                         | done   |
      | done   | end event                 |      |                                         |        |
      | asked  | non-interrupting boundary | pack | message question; every 1 hour, 2 times | report |
      | report | user task                 |      |                                         | done   |
    And an instance started
    When 65 minutes pass
    Then the instance is waiting at "pack", "report"
    When 65 minutes pass
    Then the instance is waiting at "pack", "report", "report"
