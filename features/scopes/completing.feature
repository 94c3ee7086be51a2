Feature: A scope whose own flow has ended
  Such a scope waits for the handlers that are running, and starts no other (BPMN 2.0.2, 13.5.4). The standard
  says so of an activity; we rule the same for a process.

  @id:completing-starts-no-run @bpmn @BPMN:non-interrupting-event-sub-process @fuzzed
  Scenario: A sub-process that only waits for a run of its handler starts no other
    Given the process "order":
      | id      | element                | in      | trigger       | next    |
      | start   | start event            |         |               | work    |
      | work    | sub-process            |         |               | ship    |
      | ship    | user task              |         |               | done    |
      | done    | end event              |         |               |         |
      | begin   | start event            | work    |               | pack    |
      | pack    | user task              | work    |               | finish  |
      | finish  | end event              | work    |               |         |
      | handler | event sub-process      | work    |               |         |
      | asked   | non-interrupting start | handler | signal status | report  |
      | report  | user task              | handler |               | handled |
      | handled | end event              | handler |               |         |
    And an instance started
    When the signal "status" is broadcast
    And "pack" is completed
    And the signal "status" is broadcast
    Then the instance is waiting at "report"
    When "report" is completed
    Then the instance is waiting at "ship"

  @id:completing-is-not-interrupted @bpmn @BPMN:interrupting-event-sub-process
  Scenario: A sub-process that only waits for a run of one handler is not interrupted by another
    Given the process "order":
      | id        | element                | in        | trigger       | next     |
      | start     | start event            |           |               | work     |
      | work      | sub-process            |           |               | ship     |
      | ship      | user task              |           |               | done     |
      | done      | end event              |           |               |          |
      | begin     | start event            | work      |               | pack     |
      | pack      | user task              | work      |               | finish   |
      | finish    | end event              | work      |               |          |
      | on-status | event sub-process      | work      |               |          |
      | asked     | non-interrupting start | on-status | signal status | report   |
      | report    | user task              | on-status |               | reported |
      | reported  | end event              | on-status |               |          |
      | on-recall | event sub-process      | work      |               |          |
      | recalled  | interrupting start     | on-recall | signal recall | unpack   |
      | unpack    | user task              | on-recall |               | unpacked |
      | unpacked  | end event              | on-recall |               |          |
    And an instance "packed" started
    And an instance "packing" started
    When the signal "status" is broadcast
    And "pack" is completed in "packed"
    And the signal "recall" is broadcast
    Then the instance "packed" is waiting at "report"
    And the instance "packing" is waiting at "unpack"

  @id:completing-process-starts-no-run @ruling @RULING:completing-process
  Scenario: A process that only waits for a run of its handler starts no other
    Given the process "order":
      | id      | element                | in      | trigger       | next    |
      | start   | start event            |         |               | pack    |
      | pack    | user task              |         |               | done    |
      | done    | end event              |         |               |         |
      | handler | event sub-process      |         |               |         |
      | asked   | non-interrupting start | handler | signal status | report  |
      | report  | user task              | handler |               | handled |
      | handled | end event              | handler |               |         |
    And an instance started
    When the signal "status" is broadcast
    And "pack" is completed
    And the signal "status" is broadcast
    Then the instance is waiting at "report"
    When "report" is completed
    Then the instance has completed
