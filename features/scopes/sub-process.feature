Feature: Embedded sub-processes
  A sub-process completes when no token is left in it. Each entry is a scope of its own.

  @id:sub-process-runs-through @bpmn @BPMN:sub-process
  Scenario: A sub-process with nothing to wait for completes before what follows it
    Given the process "order":
      | id     | element     | in   | next   |
      | start  | start event |      | work   |
      | work   | sub-process |      | ship   |
      | ship   | task        |      | done   |
      | done   | end event   |      |        |
      | begin  | start event | work | pack   |
      | pack   | task        | work | finish |
      | finish | end event   | work |        |
    And an instance started
    Then "pack", "work", "ship" have completed in that order
    And the instance has completed

  @id:sub-process-without-start-event @bpmn @BPMN:sub-process
  Scenario: In a sub-process with no start event, every task that nothing flows into starts
    Given the process "order":
      | id    | element     | in   | next |
      | start | start event |      | work |
      | work  | sub-process |      | ship |
      | ship  | user task   |      | done |
      | done  | end event   |      |      |
      | pack  | user task   | work |      |
      | bill  | user task   | work |      |
    And an instance started
    Then the instance is waiting at "pack", "bill"
    When "pack" is completed
    And "bill" is completed
    Then the instance is waiting at "ship"

  @id:sub-process-empty @ruling @RULING:empty-sub-process
  Scenario: A sub-process with nothing in it completes at once
    Given the process "order":
      | id    | element     | next |
      | start | start event | work |
      | work  | sub-process | ship |
      | ship  | user task   | done |
      | done  | end event   |      |
    And an instance started
    Then "work" has completed once
    And the instance is waiting at "ship"

  @id:sub-process-waits-for-all-tokens @bpmn @BPMN:sub-process
  Scenario: An end event ends one token, and the sub-process leaves once after the last
    Given the process "order":
      | id     | element          | in   | next       |
      | start  | start event      |      | work       |
      | work   | sub-process      |      | ship       |
      | ship   | user task        |      | done       |
      | done   | end event        |      |            |
      | begin  | start event      | work | fork       |
      | fork   | parallel gateway | work | pack, bill |
      | pack   | user task        | work | packed     |
      | packed | end event        | work |            |
      | bill   | user task        | work | billed     |
      | billed | end event        | work |            |
    And an instance started
    When "pack" is completed
    Then the instance is waiting at "bill"
    When "bill" is completed
    Then the instance is waiting at "ship"

  @id:sub-process-three-levels @bpmn @BPMN:sub-process
  Scenario: Nested sub-processes complete from the inside out
    Given the process "order":
      | id      | element     | in     | next   |
      | start   | start event |        | outer  |
      | outer   | sub-process |        | ship   |
      | ship    | user task   |        | done   |
      | done    | end event   |        |        |
      | begin-o | start event | outer  | middle |
      | middle  | sub-process | outer  | end-o  |
      | end-o   | end event   | outer  |        |
      | begin-m | start event | middle | inner  |
      | inner   | sub-process | middle | end-m  |
      | end-m   | end event   | middle |        |
      | begin-i | start event | inner  | pack   |
      | pack    | user task   | inner  | end-i  |
      | end-i   | end event   | inner  |        |
    And an instance started
    Then the instance is waiting at "pack"
    When "pack" is completed
    Then "inner", "middle", "outer" have completed in that order
    And the instance is waiting at "ship"

  @id:sub-process-entered-twice-at-once @bpmn @BPMN:sub-process
  Scenario: Two tokens in one sub-process are two scopes, which complete apart
    Given the process "order":
      | id      | element          | in   | next          |
      | start   | start event      |      | fork          |
      | fork    | parallel gateway |      | work, prepare |
      | work    | sub-process      |      | ship          |
      | ship    | user task        |      | done          |
      | done    | end event        |      |               |
      | prepare | user task        |      | work          |
      | begin   | start event      | work | pack          |
      | pack    | user task        | work | finish        |
      | finish  | end event        | work |               |
    And an instance started
    When "prepare" is completed
    Then the instance is waiting at "pack", "pack"
    When "pack" is completed
    Then the instance is waiting at "pack", "ship"
    When "pack" is completed
    Then the instance is waiting at "ship", "ship"

  @id:sub-process-joins-apart @bpmn @BPMN:sub-process @BPMN:sequence-flow
  Scenario: A join does not pair tokens from two visits to its sub-process
    The first visit fills one flow of the join, and the second visit the other.

    Given the process "order":
      | id      | element           | in   | next                        |
      | start   | start event       |      | split                       |
      | split   | parallel gateway  |      | work, prepare               |
      | work    | sub-process       |      | done                        |
      | done    | end event         |      |                             |
      | prepare | user task         |      | work                        |
      | begin   | start event       | work | fork                        |
      | fork    | parallel gateway  | work | pack, route                 |
      | pack    | user task         | work | join                        |
      | route   | exclusive gateway | work | dry if wet, merge otherwise |
      | dry     | user task         | work | merge                       |
      | merge   | exclusive gateway | work | join                        |
      | join    | parallel gateway  | work | label                       |
      | label   | user task         | work | finish                      |
      | finish  | end event         | work |                             |
    And an instance started with wet = true
    When "pack" is completed
    And "prepare" is completed with wet = false
    Then the instance is waiting at "dry", "pack"
    When "dry" is completed
    Then the instance is waiting at "label", "pack"
    When "pack" is completed
    Then the instance is waiting at "label", "label"

  @id:sub-process-handler-per-visit @bpmn @BPMN:sub-process @BPMN:non-interrupting-event-sub-process
  @BPMN:signal
  Scenario: Two visits at once have a handler each
    Given the process "order":
      | id      | element                | in      | trigger       | next          |
      | start   | start event            |         |               | fork          |
      | fork    | parallel gateway       |         |               | work, prepare |
      | work    | sub-process            |         |               | done          |
      | done    | end event              |         |               |               |
      | prepare | user task              |         |               | work          |
      | begin   | start event            | work    |               | pack          |
      | pack    | user task              | work    |               | finish        |
      | finish  | end event              | work    |               |               |
      | handler | event sub-process      | work    |               |               |
      | asked   | non-interrupting start | handler | signal status | report        |
      | report  | user task              | handler |               | handled       |
      | handled | end event              | handler |               |               |
    And an instance started
    When "prepare" is completed
    And the signal "status" is broadcast
    Then the instance is waiting at "pack", "pack", "report", "report"

  @id:sub-process-held-by-boundary-token @bpmn @BPMN:sub-process @BPMN:non-interrupting-boundary
  Scenario: A token from a boundary inside a sub-process keeps it open
    Given the process "order":
      | id     | element                   | in   | on   | trigger       | next   |
      | start  | start event               |      |      |               | work   |
      | work   | sub-process               |      |      |               | ship   |
      | ship   | user task                 |      |      |               | done   |
      | done   | end event                 |      |      |               |        |
      | begin  | start event               | work |      |               | pack   |
      | pack   | user task                 | work |      |               | finish |
      | finish | end event                 | work |      |               |        |
      | asked  | non-interrupting boundary | work | pack | signal status | report |
      | report | user task                 | work |      |               | finish |
    And an instance started
    When the signal "status" is broadcast
    And "pack" is completed
    Then the instance is waiting at "report"
    When "report" is completed
    Then the instance is waiting at "ship"

  @id:sub-process-ends-at-boundary-path @bpmn @BPMN:sub-process @BPMN:interrupting-boundary
  Scenario: A sub-process completes when its last token leaves by a boundary inside it
    Given the process "order":
      | id      | element               | in   | on   | trigger     | next   |
      | start   | start event           |      |      |             | work   |
      | work    | sub-process           |      |      |             | ship   |
      | ship    | user task             |      |      |             | done   |
      | done    | end event             |      |      |             |        |
      | begin   | start event           | work |      |             | pack   |
      | pack    | user task             | work |      |             | finish |
      | finish  | end event             | work |      |             |        |
      | skipped | interrupting boundary | work | pack | signal skip | finish |
    And an instance started
    Then the instance is waiting at "pack"
    When the signal "skip" is broadcast
    Then the instance is waiting at "ship"
    And "work" has completed once

  @id:sub-process-signal-end-reaches-outside @bpmn @BPMN:signal @SRD-020:FR-6
  Scenario: A signal end event in a sub-process wakes a catch outside, and the sub-process goes on
    Given the process "order":
      | id     | element          | in   | trigger       | next        |
      | start  | start event      |      |               | fork        |
      | fork   | parallel gateway |      |               | heard, work |
      | heard  | catch event      |      | signal packed | bill        |
      | bill   | user task        |      |               | done        |
      | done   | end event        |      |               |             |
      | work   | sub-process      |      |               | ship        |
      | ship   | user task        |      |               | done        |
      | begin  | start event      | work |               | pack        |
      | pack   | user task        | work |               | finish      |
      | finish | end event        | work | signal packed |             |
    And an instance started
    When "pack" is completed
    Then the instance is waiting at "bill", "ship"

  @id:sub-process-in-handler @bpmn @BPMN:sub-process @BPMN:non-interrupting-event-sub-process
  @BPMN:interrupting-boundary
  Scenario: A handler can hold a sub-process, whose boundary interrupts that run alone
    Given the process "order":
      | id      | element                | in      | on      | trigger          | next    |
      | start   | start event            |         |         |                  | pack    |
      | pack    | user task              |         |         |                  | done    |
      | done    | end event              |         |         |                  |         |
      | handler | event sub-process      |         |         |                  |         |
      | asked   | non-interrupting start | handler |         | message question | inquiry |
      | inquiry | sub-process            | handler |         |                  | handled |
      | handled | end event              | handler |         |                  |         |
      | begin   | start event            | inquiry |         |                  | answer  |
      | answer  | user task              | inquiry |         |                  | finish  |
      | finish  | end event              | inquiry |         |                  |         |
      | dropped | interrupting boundary  | handler | inquiry | message drop     | handled |
    And an instance started
    When the message "question" is sent
    Then the instance is waiting at "pack", "answer"
    When the message "drop" is sent
    Then the instance is waiting at "pack"
    And "handled" has fired once

  @id:sub-process-handler-in-handler @bpmn @BPMN:non-interrupting-event-sub-process
  @BPMN:interrupting-event-sub-process
  Scenario: A handler inside a handler interrupts only that handler
    Given the process "order":
      | id        | element                | in    | trigger       | next      |
      | start     | start event            |       |               | pack      |
      | pack      | user task              |       |               | done      |
      | done      | end event              |       |               |           |
      | outer     | event sub-process      |       |               |           |
      | asked     | non-interrupting start | outer | signal status | report    |
      | report    | user task              | outer |               | reported  |
      | reported  | end event              | outer |               |           |
      | inner     | event sub-process      | outer |               |           |
      | dropped   | interrupting start     | inner | signal drop   | explain   |
      | explain   | user task              | inner |               | explained |
      | explained | end event              | inner |               |           |
    And an instance started
    When the signal "drop" is broadcast
    Then the instance is waiting at "pack"
    When the signal "status" is broadcast
    And the signal "drop" is broadcast
    Then the instance is waiting at "pack", "explain"

  @id:sub-process-handler-at-the-end @bpmn @BPMN:sub-process @BPMN:non-interrupting-event-sub-process
  Scenario: A handler triggered just before the end either holds its sub-process open or does not start
    Given the process "order":
      | id      | element                | in      | trigger       | next    |
      | start   | start event            |         |               | work    |
      | work    | sub-process            |         |               | ship    |
      | ship    | user task              |         |               | done    |
      | done    | end event              |         |               |         |
      | begin   | start event            | work    |               | pack    |
      | pack    | user task              | work    |               | tell    |
      | tell    | throw event            | work    | signal packed | finish  |
      | finish  | end event              | work    |               |         |
      | handler | event sub-process      | work    |               |         |
      | heard   | non-interrupting start | handler | signal packed | report  |
      | report  | user task              | handler |               | handled |
      | handled | end event              | handler |               |         |
    And an instance "late" started
    When "pack" is completed in "late"
    Then one of these holds:
      | the instance "late" is waiting at "report" | "work" has not completed in "late" |
      | the instance "late" is waiting at "ship"   | "heard" has not fired in "late"    |
    When an instance "early" is started
    And the signal "packed" is broadcast
    Then the instance "early" is waiting at "pack", "report"
