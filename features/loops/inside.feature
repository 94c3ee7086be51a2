Feature: Events inside an iteration
  What a repeated sub-process holds is armed for each iteration, and acts on that iteration alone.

  @id:iteration-signal-reaches-each @bpmn @BPMN:iteration-events
  Scenario: One signal releases the catch of every iteration that waits for it, and is not kept for the rest
    Given the process "race":
      | id       | element     | in     | trigger   | loop                | next     |
      | start    | start event |        |           |                     | runner   |
      | runner   | sub-process |        |           | 3 times in parallel | done     |
      | begin    | start event | runner |           |                     | warm-up  |
      | warm-up  | user task   | runner |           |                     | gun      |
      | gun      | catch event | runner | signal go |                     | run      |
      | run      | user task   | runner |           |                     | finished |
      | finished | end event   | runner |           |                     |          |
      | done     | end event   |        |           |                     |          |
    And an instance started
    When "warm-up" is completed
    And "warm-up" is completed
    And the signal "go" is broadcast
    And "warm-up" is completed
    Then the instance is waiting at "run", "run", "gun"

  @id:iteration-signal-not-for-next @bpmn @BPMN:iteration-events
  Scenario: The signal that ends one sequential iteration does not also end the next
    Given the process "race":
      | id       | element     | in   | trigger   | loop                | next     |
      | start    | start event |      |           |                     | heat     |
      | heat     | sub-process |      |           | 2 times in sequence | award    |
      | begin    | start event | heat |           |                     | gun      |
      | gun      | catch event | heat | signal go |                     | finished |
      | finished | end event   | heat |           |                     |          |
      | award    | user task   |      |           |                     | done     |
      | done     | end event   |      |           |                     |          |
    And an instance started
    When the signal "go" is broadcast
    Then the instance is waiting at "gun"
    When the signal "go" is broadcast
    Then the instance is waiting at "award"

  @id:iteration-condition-reads-item @bpmn @BPMN:iteration-events
  Scenario: The condition of each iteration reads that iteration's item
    Given the process "market":
      | id     | element     | in  | trigger            | loop                                 | next   |
      | start  | start event |     |                    |                                      | bid    |
      | bid    | sub-process |     |                    | for each limit in limits in parallel | done   |
      | begin  | start event | bid |                    |                                      | cheap  |
      | cheap  | catch event | bid | when price < limit |                                      | buy    |
      | buy    | user task   | bid |                    |                                      | bought |
      | bought | end event   | bid |                    |                                      |        |
      | done   | end event   |     |                    |                                      |        |
    And an instance started with limits = [10, 30, 20], price = 50
    When price is set to 25
    Then the instance is waiting at "cheap", "buy", "cheap"
    When price is set to 15
    Then the instance is waiting at "cheap", "buy", "buy"

  @id:iteration-timer-starts-anew @bpmn @BPMN:iteration-events
  Scenario: A timer inside counts from the start of its own iteration
    Given the process "paper":
      | id      | element               | in      | on     | trigger       | loop                | next    |
      | start   | start event           |         |        |               |                     | opinion |
      | opinion | sub-process           |         |        |               | 2 times in sequence | done    |
      | begin   | start event           | opinion |        |               |                     | review  |
      | review  | user task             | opinion |        |               |                     | given   |
      | late    | interrupting boundary |         | review | after 3 hours |                     | chase   |
      | chase   | user task             | opinion |        |               |                     | given   |
      | given   | end event             | opinion |        |               |                     |         |
      | done    | end event             |         |        |               |                     |         |
    And an instance started
    When 2 hours pass
    And "review" is completed
    And 2 hours pass
    Then the instance is waiting at "review"
    When 2 hours pass
    Then the instance is waiting at "chase"

  @id:iteration-boundary-inside @bpmn @BPMN:iteration-events
  Scenario: An error that is caught inside one iteration leaves the others alone
    Given the process "order":
      | id      | element               | in   | on   | trigger        | loop                | next    |
      | start   | start event           |      |      |                |                     | line    |
      | line    | sub-process           |      |      |                | 2 times in parallel | done    |
      | begin   | start event           | line |      |                |                     | pick    |
      | pick    | user task             | line |      |                |                     | picked  |
      | missing | interrupting boundary |      | pick | error sold-out |                     | reorder |
      | reorder | user task             | line |      |                |                     | picked  |
      | picked  | end event             | line |      |                |                     |         |
      | done    | end event             |      |      |                |                     |         |
    And an instance started
    When "pick" fails with the error "sold-out" in iteration 2
    Then the instance is waiting at "pick", "reorder"
    When "pick" is completed in iteration 1
    Then the instance is waiting at "reorder"

  @id:iteration-handler-interrupts-one @bpmn @BPMN:iteration-events @fault:activity-taken-for-iteration
  Scenario: An interrupting event sub-process cancels only the iteration whose error started it
    Given the process "order":
      | id        | element            | in       | trigger        | loop                | next      |
      | start     | start event        |          |                |                     | line      |
      | line      | sub-process        |          |                | 2 times in parallel | ship      |
      | begin     | start event        | line     |                |                     | pick      |
      | pick      | user task          | line     |                |                     | picked    |
      | picked    | end event          | line     |                |                     |           |
      | shortage  | event sub-process  | line     |                |                     |           |
      | missing   | interrupting start | shortage | error sold-out |                     | reorder   |
      | reorder   | user task          | shortage |                |                     | reordered |
      | reordered | end event          | shortage |                |                     |           |
      | ship      | user task          |          |                |                     | done      |
      | done      | end event          |          |                |                     |           |
    And an instance started
    When "pick" fails with the error "sold-out"
    Then the instance is waiting at "pick", "reorder"
    When "reorder" is completed
    Then the instance is waiting at "pick"
    When "pick" is completed
    Then the instance is waiting at "ship"

  @id:iteration-handler-then-next @bpmn @BPMN:iteration-events @fault:activity-taken-for-iteration
  Scenario Outline: After an interrupting event sub-process, the next iteration begins with its handler armed
    Given the process "order":
      | id       | element            | in       | trigger   | loop                | next   |
      | start    | start event        |          |           |                     | line   |
      | line     | sub-process        |          |           | 2 times in sequence | ship   |
      | begin    | start event        | line     |           |                     | pick   |
      | pick     | user task          | line     |           |                     | picked |
      | picked   | end event          | line     |           |                     |        |
      | skipping | event sub-process  | line     |           |                     |        |
      | skip     | interrupting start | skipping | <trigger> |                     | note   |
      | note     | user task          | skipping |           |                     | noted  |
      | noted    | end event          | skipping |           |                     |        |
      | ship     | user task          |          |           |                     | done   |
      | done     | end event          |          |           |                     |        |
    And an instance started with skipped = false
    When <occurs>
    Then the instance is waiting at "note"
    When skipped is set to false
    And "note" is completed
    Then the instance is waiting at "pick"
    When <occurs>
    And "note" is completed
    Then the instance is waiting at "ship"

    Examples:
      | case        | trigger      | occurs                         |
      | conditional | when skipped | skipped is set to true         |
      | signal      | signal skip  | the signal "skip" is broadcast |
      | message     | message skip | the message "skip" is sent     |
      | timer       | after 1 hour | 90 minutes pass                |

  @id:iteration-handler-for-each @bpmn @BPMN:iteration-events
  Scenario: A signal starts the event sub-process of each active iteration, which waits for its own
    Given the process "order":
      | id      | element                | in    | trigger      | loop                | next    |
      | start   | start event            |       |              |                     | line    |
      | line    | sub-process            |       |              | 3 times in parallel | ship    |
      | begin   | start event            | line  |              |                     | pick    |
      | pick    | user task              | line  |              |                     | picked  |
      | picked  | end event              | line  |              |                     |         |
      | audit   | event sub-process      | line  |              |                     |         |
      | asked   | non-interrupting start | audit | signal audit |                     | count   |
      | count   | user task              | audit |              |                     | counted |
      | counted | end event              | audit |              |                     |         |
      | ship    | user task              |       |              |                     | done    |
      | done    | end event              |       |              |                     |         |
    And an instance started
    When "pick" is completed
    And the signal "audit" is broadcast
    Then the instance is waiting at "pick", "pick", "count", "count"
    When "pick" is completed
    And "pick" is completed
    And "count" is completed
    Then the instance is waiting at "count"
    When "count" is completed
    Then the instance is waiting at "ship"

  @id:iteration-gateway-for-each @bpmn @BPMN:iteration-events
  Scenario: Each iteration has its own race at an event-based gateway
    Given the process "market":
      | id     | element             | in  | trigger            | loop                                 | next          |
      | start  | start event         |     |                    |                                      | bid           |
      | bid    | sub-process         |     |                    | for each limit in limits in parallel | done          |
      | begin  | start event         | bid |                    |                                      | race          |
      | race   | event-based gateway | bid |                    |                                      | cheap, closed |
      | cheap  | catch event         | bid | when price < limit |                                      | buy           |
      | closed | catch event         | bid | signal closing     |                                      | regret        |
      | buy    | user task           | bid |                    |                                      | over          |
      | regret | user task           | bid |                    |                                      | over          |
      | over   | end event           | bid |                    |                                      |               |
      | done   | end event           |     |                    |                                      |               |
    And an instance started with limits = [10, 30], price = 50
    When price is set to 25
    And the signal "closing" is broadcast
    Then the instance is waiting at "buy", "regret"

  @id:iteration-terminate-ends-one @bpmn @BPMN:iteration-events @fault:activity-taken-for-iteration
  Scenario: A terminate end event ends its own iteration, and no other
    Given the process "order":
      | id      | element             | in   | loop                | next       |
      | start   | start event         |      |                     | line       |
      | line    | sub-process         |      | 2 times in parallel | done       |
      | begin   | start event         | line |                     | fork       |
      | fork    | parallel gateway    | line |                     | pick, drop |
      | pick    | user task           | line |                     | picked     |
      | picked  | end event           | line |                     |            |
      | drop    | user task           | line |                     | dropped    |
      | dropped | terminate end event | line |                     |            |
      | done    | end event           |      |                     |            |
    And an instance started
    When "drop" is completed
    Then the instance is waiting at "pick", "drop"

  @id:iteration-terminated-then-next @ruling @RULING:terminated-iteration @RULING:terminated-sub-process
  Scenario: A terminated iteration counts as completed, and the next one begins
    Given the process "order":
      | id      | element             | in   | loop                                                       | next    |
      | start   | start event         |      |                                                            | line    |
      | line    | sub-process         |      | 3 times in sequence, until numberOfCompletedInstances == 2 | ship    |
      | begin   | start event         | line |                                                            | drop    |
      | drop    | user task           | line |                                                            | dropped |
      | dropped | terminate end event | line |                                                            |         |
      | ship    | user task           |      |                                                            | done    |
      | done    | end event           |      |                                                            |         |
    And an instance started
    When "drop" is completed
    Then the instance is waiting at "drop"
    When "drop" is completed
    Then the instance is waiting at "ship"

  @id:multi-terminated-from-outside @bpmn @BPMN:multi-instance
  Scenario: A terminate end event beside the activity ends all its iterations
    Given the process "order":
      | id      | element             | loop                | next       |
      | start   | start event         |                     | fork       |
      | fork    | parallel gateway    |                     | pick, drop |
      | pick    | user task           | 2 times in parallel | done       |
      | drop    | user task           |                     | dropped    |
      | dropped | terminate end event |                     |            |
      | done    | end event           |                     |            |
    And an instance started
    Then the instance is waiting at "pick", "pick", "drop"
    When "drop" is completed
    Then "pick" is not waiting
    And "pick" has not completed

  @id:iteration-ends-with-handler-unused @bpmn @BPMN:multi-instance
  Scenario: An iteration whose event sub-process never starts is followed by the next
    Given the process "order":
      | id      | element                | in    | trigger      | loop                | next    |
      | start   | start event            |       |              |                     | line    |
      | line    | sub-process            |       |              | 2 times in sequence | ship    |
      | begin   | start event            | line  |              |                     | pick    |
      | pick    | user task              | line  |              |                     | picked  |
      | picked  | end event              | line  |              |                     |         |
      | audit   | event sub-process      | line  |              |                     |         |
      | asked   | non-interrupting start | audit | signal audit |                     | counted |
      | counted | end event              | audit |              |                     |         |
      | ship    | user task              |       |              |                     | done    |
      | done    | end event              |       |              |                     |         |
    And an instance started
    When "pick" is completed
    Then the instance is waiting at "pick"
    When "pick" is completed
    Then the instance is waiting at "ship"

  @id:iteration-handler-starts-once @bpmn @BPMN:non-interrupting-event-sub-process
  Scenario: A condition starts the event sub-process of the one active iteration once
    Given the process "order":
      | id      | element                | in    | trigger    | loop                | next    |
      | start   | start event            |       |            |                     | line    |
      | line    | sub-process            |       |            | 2 times in sequence | done    |
      | begin   | start event            | line  |            |                     | pick    |
      | pick    | user task              | line  |            |                     | picked  |
      | picked  | end event              | line  |            |                     |         |
      | audit   | event sub-process      | line  |            |                     |         |
      | doubted | non-interrupting start | audit | when risky |                     | count   |
      | count   | user task              | audit |            |                     | counted |
      | counted | end event              | audit |            |                     |         |
      | done    | end event              |       |            |                     |         |
    And an instance started with risky = false
    When risky is set to true
    Then the instance is waiting at "pick", "count"
