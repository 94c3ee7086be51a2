Feature: Interrupting a sub-process
  A boundary that interrupts a sub-process cancels all it holds, and the normal exit is not taken.

  @id:interrupted-by-own-data @bpmn @BPMN:interrupting-boundary @BPMN:sub-process @SRD-048:FR-15
  @cell:conditional:interrupting-boundary @fault:both-exits
  Scenario: A sub-process whose own task makes its boundary true leaves by the boundary alone
    Given the process "order":
      | id     | element               | in   | on   | trigger          | next   |
      | total  | property              |      |      |                  |        |
      | start  | start event           |      |      |                  | work   |
      | work   | sub-process           |      |      |                  | ship   |
      | ship   | user task             |      |      |                  | done   |
      | done   | end event             |      |      |                  |        |
      | begin  | start event           | work |      |                  | price  |
      | price  | user task             | work |      |                  | pack   |
      | pack   | user task             | work |      |                  | finish |
      | finish | end event             | work |      |                  |        |
      | large  | interrupting boundary |      | work | when total > 100 | review |
      | review | user task             |      |      |                  | done   |
    And an instance started with total = 0
    When "price" is completed with total = 150
    Then the instance is waiting at "review"
    When "review" is completed
    Then the instance has completed
    And "done" has fired once

  @id:interrupted-by-own-signal @bpmn @BPMN:interrupting-boundary @BPMN:sub-process @BPMN:signal
  @cell:signal:interrupting-boundary @fault:both-exits
  Scenario: A sub-process that throws its own boundary's signal leaves by the boundary alone
    Given the process "order":
      | id       | element               | in   | on   | trigger       | next    |
      | start    | start event           |      |      |               | work    |
      | work     | sub-process           |      |      |               | ship    |
      | ship     | user task             |      |      |               | done    |
      | done     | end event             |      |      |               |         |
      | begin    | start event           | work |      |               | inspect |
      | inspect  | user task             | work |      |               | alert   |
      | alert    | throw event           | work |      | signal recall | pack    |
      | pack     | user task             | work |      |               | finish  |
      | finish   | end event             | work |      |               |         |
      | recalled | interrupting boundary |      | work | signal recall | unpack  |
      | unpack   | user task             |      |      |               | done    |
    And an instance started
    When "inspect" is completed
    Then the instance is waiting at "unpack"
    When "unpack" is completed
    Then the instance has completed
    And "done" has fired once

  @id:interrupted-with-branches @bpmn @BPMN:interrupting-boundary @BPMN:sub-process
  @cell:message:interrupting-boundary @fault:both-exits
  Scenario: A message cancels every branch of a sub-process, and a half-filled join
    Given the process "order":
      | id     | element               | in   | on   | trigger        | next              |
      | start  | start event           |      |      |                | work              |
      | work   | sub-process           |      |      |                | ship              |
      | ship   | user task             |      |      |                | done              |
      | done   | end event             |      |      |                |                   |
      | begin  | start event           | work |      |                | fork              |
      | fork   | parallel gateway      | work |      |                | pack, bill, label |
      | pack   | user task             | work |      |                | join              |
      | join   | parallel gateway      | work |      |                | finish            |
      | finish | end event             | work |      |                |                   |
      | bill   | user task             | work |      |                | join              |
      | label  | user task             | work |      |                | join              |
      | stop   | interrupting boundary |      | work | message cancel | refund            |
      | refund | user task             |      |      |                | done              |
    And an instance started
    When "bill" is completed
    And the message "cancel" is sent
    Then the instance is waiting at "refund"
    When "refund" is completed
    Then the instance has completed

  @id:interrupted-through-two-levels @bpmn @BPMN:interrupting-boundary @BPMN:sub-process
  @cell:timer:interrupting-boundary @fault:both-exits
  Scenario: A timer on the outer sub-process cancels the inner one, and neither leaves normally
    Given the process "order":
      | id       | element               | in    | on    | trigger      | next     |
      | start    | start event           |       |       |              | outer    |
      | outer    | sub-process           |       |       |              | ship     |
      | ship     | user task             |       |       |              | done     |
      | done     | end event             |       |       |              |          |
      | begin-o  | start event           | outer |       |              | inner    |
      | inner    | sub-process           | outer |       |              | label    |
      | label    | user task             | outer |       |              | end-o    |
      | end-o    | end event             | outer |       |              |          |
      | begin-i  | start event           | inner |       |              | pack     |
      | pack     | user task             | inner |       |              | end-i    |
      | end-i    | end event             | inner |       |              |          |
      | late     | interrupting boundary |       | outer | after 1 hour | escalate |
      | escalate | user task             |       |       |              | done     |
    And an instance started
    When 90 minutes pass
    Then the instance is waiting at "escalate"
    And "inner" has not completed
    And "outer" has not completed
    When "escalate" is completed
    Then the instance has completed

  @id:interrupted-inner-only @bpmn @BPMN:interrupting-boundary @BPMN:sub-process
  Scenario: A boundary on the inner sub-process leaves the outer one running
    Given the process "order":
      | id       | element               | in    | on    | trigger       | next        |
      | start    | start event           |       |       |               | outer       |
      | outer    | sub-process           |       |       |               | ship        |
      | ship     | user task             |       |       |               | done        |
      | done     | end event             |       |       |               |             |
      | begin-o  | start event           | outer |       |               | fork        |
      | fork     | parallel gateway      | outer |       |               | bill, inner |
      | bill     | user task             | outer |       |               | end-o       |
      | end-o    | end event             | outer |       |               |             |
      | inner    | sub-process           | outer |       |               | end-o       |
      | begin-i  | start event           | inner |       |               | pack        |
      | pack     | user task             | inner |       |               | end-i       |
      | end-i    | end event             | inner |       |               |             |
      | recalled | interrupting boundary | outer | inner | signal recall | unpack      |
      | unpack   | user task             | outer |       |               | end-o       |
    And an instance started
    When the signal "recall" is broadcast
    Then the instance is waiting at "bill", "unpack"
    When "bill" is completed
    And "unpack" is completed
    Then the instance is waiting at "ship"

  @id:interrupted-join-forgotten @bpmn @BPMN:interrupting-boundary @BPMN:sub-process @BPMN:sequence-flow
  Scenario: A token that waited at a join does not count on the next visit
    Given the process "order":
      | id        | element               | in   | on   | trigger        | next       |
      | start     | start event           |      |      |                | work       |
      | work      | sub-process           |      |      |                | ship       |
      | ship      | user task             |      |      |                | done       |
      | done      | end event             |      |      |                |            |
      | begin     | start event           | work |      |                | fork       |
      | fork      | parallel gateway      | work |      |                | pack, bill |
      | pack      | user task             | work |      |                | join       |
      | join      | parallel gateway      | work |      |                | label      |
      | label     | user task             | work |      |                | finish     |
      | finish    | end event             | work |      |                |            |
      | bill      | user task             | work |      |                | join       |
      | restarted | interrupting boundary |      | work | signal restart | work       |
    And an instance started
    When "bill" is completed
    And the signal "restart" is broadcast
    And "pack" is completed
    Then the instance is waiting at "bill"
    When "bill" is completed
    Then the instance is waiting at "label"

  @id:interrupted-handler-join @bpmn @BPMN:interrupting-event-sub-process @BPMN:sequence-flow
  Scenario: A token at a join does not hold up a scope that a handler has interrupted
    Given the process "order":
      | id       | element            | in      | trigger       | next       |
      | start    | start event        |         |               | fork       |
      | fork     | parallel gateway   |         |               | pack, bill |
      | pack     | user task          |         |               | join       |
      | join     | parallel gateway   |         |               | done       |
      | done     | end event          |         |               |            |
      | bill     | user task          |         |               | join       |
      | handler  | event sub-process  |         |               |            |
      | recalled | interrupting start | handler | signal recall | refund     |
      | refund   | user task          | handler |               | handled    |
      | handled  | end event          | handler |               |            |
    And an instance started
    When "bill" is completed
    And the signal "recall" is broadcast
    Then the instance is waiting at "refund"
    And "done" has not fired
    When "refund" is completed
    Then one of these holds:
      | the instance has completed  |
      | the instance has terminated |

  @id:interrupted-data-kept @bpmn @BPMN:interrupting-boundary @BPMN:sub-process
  Scenario: What an interrupted sub-process wrote to the process's data stays written
    Given the process "order":
      | id     | element               | in   | on   | trigger       | next                                  |
      | total  | property              |      |      |               |                                       |
      | start  | start event           |      |      |               | work                                  |
      | work   | sub-process           |      |      |               | done                                  |
      | done   | end event             |      |      |               |                                       |
      | begin  | start event           | work |      |               | price                                 |
      | price  | user task             | work |      |               | pack                                  |
      | pack   | user task             | work |      |               | finish                                |
      | finish | end event             | work |      |               |                                       |
      | stop   | interrupting boundary |      | work | signal recall | check                                 |
      | check  | exclusive gateway     |      |      |               | refund if total > 100, done otherwise |
      | refund | user task             |      |      |               | done                                  |
    And an instance started with total = 0
    When "price" is completed with total = 150
    And the signal "recall" is broadcast
    Then the instance is waiting at "refund"

  @id:interrupted-by-end-signal @bpmn @BPMN:interrupting-boundary @BPMN:sub-process @BPMN:signal
  Scenario: A sub-process whose last event throws its boundary's signal takes one exit, not both
    Given the process "order":
      | id       | element               | in   | on   | trigger       | next    |
      | start    | start event           |      |      |               | work    |
      | work     | sub-process           |      |      |               | ship    |
      | ship     | user task             |      |      |               | done    |
      | done     | end event             |      |      |               |         |
      | begin    | start event           | work |      |               | inspect |
      | inspect  | user task             | work |      |               | alert   |
      | alert    | end event             | work |      | signal recall |         |
      | recalled | interrupting boundary |      | work | signal recall | unpack  |
      | unpack   | user task             |      |      |               | done    |
    And an instance "own" started
    And an instance "other" started
    When "inspect" is completed in "own"
    Then one of these holds:
      | the instance "own" is waiting at "ship"   |
      | the instance "own" is waiting at "unpack" |
    And the instance "other" is waiting at "unpack"
