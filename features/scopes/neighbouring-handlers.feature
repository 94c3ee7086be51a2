Feature: Handlers side by side
  Running one handler of a scope leaves the scope's other handlers as they were.

  @id:neighbour-conditional @bpmn @BPMN:non-interrupting-event-sub-process @BPMN:interrupting-boundary
  @cell:conditional:non-interrupting-start @cell:conditional:interrupting-boundary
  @fault:handler-kills-neighbour
  Scenario: A conditional boundary still interrupts while a conditional handler runs
    Given the process "order":
      | id       | element                | in      | on   | trigger          | next    |
      | start    | start event            |         |      |                  | work    |
      | work     | sub-process            |         |      |                  | done    |
      | done     | end event              |         |      |                  |         |
      | begin    | start event            | work    |      |                  | pack    |
      | pack     | user task              | work    |      |                  | finish  |
      | finish   | end event              | work    |      |                  |         |
      | handler  | event sub-process      | work    |      |                  |         |
      | large    | non-interrupting start | handler |      | when total > 100 | review  |
      | review   | user task              | handler |      |                  | handled |
      | handled  | end event              | handler |      |                  |         |
      | sold-out | interrupting boundary  |         | work | when stock < 1   | refund  |
      | refund   | user task              |         |      |                  | done    |
    And an instance started with total = 0, stock = 5
    When total is set to 150
    Then "review" is waiting
    When stock is set to 0
    Then the instance is waiting at "refund"

  @id:neighbour-signal @bpmn @BPMN:non-interrupting-event-sub-process @BPMN:interrupting-boundary
  @cell:signal:non-interrupting-start @cell:signal:interrupting-boundary @fault:handler-kills-neighbour
  Scenario: A signal boundary still interrupts after a signal handler has run to its end
    Given the process "order":
      | id       | element                | in      | on   | trigger       | next    |
      | start    | start event            |         |      |               | work    |
      | work     | sub-process            |         |      |               | done    |
      | done     | end event              |         |      |               |         |
      | begin    | start event            | work    |      |               | pack    |
      | pack     | user task              | work    |      |               | finish  |
      | finish   | end event              | work    |      |               |         |
      | handler  | event sub-process      | work    |      |               |         |
      | asked    | non-interrupting start | handler |      | signal status | handled |
      | handled  | end event              | handler |      |               |         |
      | recalled | interrupting boundary  |         | work | signal recall | unpack  |
      | unpack   | user task              |         |      |               | done    |
    And an instance started
    When the signal "status" is broadcast
    Then "handled" has fired once
    When the signal "recall" is broadcast
    Then the instance is waiting at "unpack"

  @id:neighbour-message @bpmn @BPMN:non-interrupting-event-sub-process @BPMN:interrupting-boundary
  @cell:message:non-interrupting-start @cell:message:interrupting-boundary @fault:handler-kills-neighbour
  Scenario: A message boundary still interrupts when only a handler keeps the sub-process open
    Given the process "order":
      | id        | element                | in      | on   | trigger          | next    |
      | start     | start event            |         |      |                  | work    |
      | work      | sub-process            |         |      |                  | ship    |
      | ship      | user task              |         |      |                  | done    |
      | done      | end event              |         |      |                  |         |
      | begin     | start event            | work    |      |                  | pack    |
      | pack      | user task              | work    |      |                  | finish  |
      | finish    | end event              | work    |      |                  |         |
      | handler   | event sub-process      | work    |      |                  |         |
      | asked     | non-interrupting start | handler |      | message question | answer  |
      | answer    | user task              | handler |      |                  | handled |
      | handled   | end event              | handler |      |                  |         |
      | cancelled | interrupting boundary  |         | work | message cancel   | refund  |
      | refund    | user task              |         |      |                  | done    |
    And an instance started
    When the message "question" is sent
    And "pack" is completed
    Then the instance is waiting at "answer"
    When the message "cancel" is sent
    Then the instance is waiting at "refund"

  @id:neighbour-timer @bpmn @BPMN:non-interrupting-event-sub-process @BPMN:interrupting-boundary @BPMN:timer
  @cell:timer:non-interrupting-start @cell:timer:interrupting-boundary @fault:handler-kills-neighbour
  Scenario: A timer boundary keeps its deadline when a timer handler runs
    Given the process "order":
      | id       | element                | in      | on   | trigger       | next     |
      | start    | start event            |         |      |               | work     |
      | work     | sub-process            |         |      |               | done     |
      | done     | end event              |         |      |               |          |
      | begin    | start event            | work    |      |               | pack     |
      | pack     | user task              | work    |      |               | finish   |
      | finish   | end event              | work    |      |               |          |
      | handler  | event sub-process      | work    |      |               |          |
      | slow     | non-interrupting start | handler |      | after 1 hour  | remind   |
      | remind   | user task              | handler |      |               | handled  |
      | handled  | end event              | handler |      |               |          |
      | late     | interrupting boundary  |         | work | after 2 hours | escalate |
      | escalate | user task              |         |      |               | done     |
    And an instance started
    When 90 minutes pass
    Then the instance is waiting at "pack", "remind"
    When 45 minutes pass
    Then the instance is waiting at "escalate"

  @id:neighbour-boundary-outlasts-interrupting-handler @ruling @RULING:boundary-outlasts-handler
  Scenario: A boundary still interrupts a sub-process whose interrupting handler is running
    Given the process "order":
      | id       | element               | in      | on   | trigger       | next    |
      | start    | start event           |         |      |               | work    |
      | work     | sub-process           |         |      |               | ship    |
      | ship     | user task             |         |      |               | done    |
      | done     | end event             |         |      |               |         |
      | begin    | start event           | work    |      |               | pack    |
      | pack     | user task             | work    |      |               | finish  |
      | finish   | end event             | work    |      |               |         |
      | handler  | event sub-process     | work    |      |               |         |
      | changed  | interrupting start    | handler |      | signal change | amend   |
      | amend    | user task             | handler |      |               | handled |
      | handled  | end event             | handler |      |               |         |
      | recalled | interrupting boundary |         | work | signal recall | refund  |
      | refund   | user task             |         |      |               | done    |
    And an instance started
    When the signal "change" is broadcast
    Then the instance is waiting at "amend"
    When the signal "recall" is broadcast
    Then the instance is waiting at "refund"

  @id:neighbour-boundary-then-handler @bpmn @BPMN:non-interrupting-boundary
  @BPMN:non-interrupting-event-sub-process
  Scenario: A handler still starts after a non-interrupting boundary of its sub-process has fired
    Given the process "order":
      | id      | element                   | in      | on   | trigger       | next    |
      | start   | start event               |         |      |               | work    |
      | work    | sub-process               |         |      |               | done    |
      | done    | end event                 |         |      |               |         |
      | begin   | start event               | work    |      |               | pack    |
      | pack    | user task                 | work    |      |               | finish  |
      | finish  | end event                 | work    |      |               |         |
      | handler | event sub-process         | work    |      |               |         |
      | changed | non-interrupting start    | handler |      | signal change | amend   |
      | amend   | user task                 | handler |      |               | handled |
      | handled | end event                 | handler |      |               |         |
      | asked   | non-interrupting boundary |         | work | signal status | report  |
      | report  | user task                 |         |      |               | done    |
    And an instance started
    When the signal "status" is broadcast
    And the signal "change" is broadcast
    Then the instance is waiting at "pack", "report", "amend"

  @id:neighbour-two-handlers @bpmn @BPMN:non-interrupting-event-sub-process
  Scenario: Two non-interrupting handlers of one scope take turns
    Given the process "order":
      | id        | element                | in        | trigger        | next     |
      | start     | start event            |           |                | pack     |
      | pack      | user task              |           |                | done     |
      | done      | end event              |           |                |          |
      | on-status | event sub-process      |           |                |          |
      | asked     | non-interrupting start | on-status | signal status  | report   |
      | report    | user task              | on-status |                | reported |
      | reported  | end event              | on-status |                |          |
      | on-change | event sub-process      |           |                |          |
      | changed   | non-interrupting start | on-change | message change | amend    |
      | amend     | user task              | on-change |                | amended  |
      | amended   | end event              | on-change |                |          |
    And an instance started
    When the signal "status" is broadcast
    And the message "change" is sent
    And "amend" is completed
    And the signal "status" is broadcast
    Then the instance is waiting at "pack", "report", "report"

  @id:neighbour-one-signal-three-levels @bpmn @BPMN:non-interrupting-event-sub-process
  @BPMN:non-interrupting-boundary @BPMN:signal
  Scenario: One signal starts a handler, a sub-process's boundary and a task's boundary
    Given the process "order":
      | id      | element                   | in      | on   | trigger       | next    |
      | start   | start event               |         |      |               | work    |
      | work    | sub-process               |         |      |               | done    |
      | done    | end event                 |         |      |               |         |
      | begin   | start event               | work    |      |               | pack    |
      | pack    | user task                 | work    |      |               | finish  |
      | finish  | end event                 | work    |      |               |         |
      | on-task | non-interrupting boundary | work    | pack | signal status | count   |
      | count   | user task                 | work    |      |               | finish  |
      | on-work | non-interrupting boundary |         | work | signal status | weigh   |
      | weigh   | user task                 |         |      |               | done    |
      | handler | event sub-process         |         |      |               |         |
      | asked   | non-interrupting start    | handler |      | signal status | report  |
      | report  | user task                 | handler |      |               | handled |
      | handled | end event                 | handler |      |               |         |
    And an instance started
    When the signal "status" is broadcast
    Then the instance is waiting at "pack", "count", "weigh", "report"

  @id:neighbour-two-interrupting-handlers @bpmn @BPMN:interrupting-event-sub-process
  Scenario: Of two interrupting handlers that one commit makes true, one runs
    Given the process "order":
      | id       | element            | in       | trigger          | next     |
      | start    | start event        |          |                  | pack     |
      | pack     | user task          |          |                  | done     |
      | done     | end event          |          |                  |          |
      | on-large | event sub-process  |          |                  |          |
      | large    | interrupting start | on-large | when total > 100 | review   |
      | review   | user task          | on-large |                  | reviewed |
      | reviewed | end event          | on-large |                  |          |
      | on-huge  | event sub-process  |          |                  |          |
      | huge     | interrupting start | on-huge  | when total > 500 | insure   |
      | insure   | user task          | on-huge  |                  | insured  |
      | insured  | end event          | on-huge  |                  |          |
    And an instance started with total = 0
    When total is set to 900
    Then one of these holds:
      | the instance is waiting at "review" |
      | the instance is waiting at "insure" |

  @id:neighbour-neither-triggered @bpmn @BPMN:sub-process @BPMN:non-interrupting-event-sub-process @fuzzed
  Scenario: A sub-process with a boundary and a handler completes when neither has been triggered
    Given the process "order":
      | id       | element                | in      | on   | trigger          | next    |
      | start    | start event            |         |      |                  | work    |
      | work     | sub-process            |         |      |                  | ship    |
      | ship     | user task              |         |      |                  | done    |
      | done     | end event              |         |      |                  |         |
      | begin    | start event            | work    |      |                  | pack    |
      | pack     | user task              | work    |      |                  | finish  |
      | finish   | end event              | work    |      |                  |         |
      | handler  | event sub-process      | work    |      |                  |         |
      | asked    | non-interrupting start | handler |      | message question | handled |
      | handled  | end event              | handler |      |                  |         |
      | recalled | interrupting boundary  |         | work | signal recall    | done    |
    And an instance "quiet" started
    When "pack" is completed in "quiet"
    Then the instance "quiet" is waiting at "ship"
    When an instance "asked" is started
    And the message "question" is sent to "asked"
    Then "handled" has fired once in "asked"

  @id:neighbour-branch-ends-first @fuzzed
  @bpmn @BPMN:non-interrupting-event-sub-process
  Scenario: A handler stays armed when one branch ends while the other is at a gateway
    Given the process "order":
      | id      | element                | in      | trigger       | next         |
      | start   | start event            |         |               | fork         |
      | fork    | parallel gateway       |         |               | noted, split |
      | noted   | end event              |         |               |              |
      | split   | parallel gateway       |         |               | pack, bill   |
      | pack    | user task              |         |               | done         |
      | bill    | user task              |         |               | done         |
      | done    | end event              |         |               |              |
      | handler | event sub-process      |         |               |              |
      | asked   | non-interrupting start | handler | signal status | report       |
      | report  | user task              | handler |               | handled      |
      | handled | end event              | handler |               |              |
    And an instance started
    When the signal "status" is broadcast
    Then the instance is waiting at "pack", "bill", "report"

  @id:neighbour-run-outlasts-its-first-end @bpmn @BPMN:non-interrupting-event-sub-process @fuzzed
  Scenario: A run of a handler goes on when one of its two branches ends
    Given the process "order":
      | id      | element                | in      | trigger       | next         |
      | start   | start event            |         |               | pack         |
      | pack    | user task              |         |               | done         |
      | done    | end event              |         |               |              |
      | handler | event sub-process      |         |               |              |
      | asked   | non-interrupting start | handler | signal status | fork         |
      | fork    | parallel gateway       | handler |               | count, weigh |
      | count   | user task              | handler |               | handled      |
      | weigh   | user task              | handler |               | handled      |
      | handled | end event              | handler |               |              |
    And an instance started
    When the signal "status" is broadcast
    And "count" is completed
    Then the instance is waiting at "pack", "weigh"
    When "weigh" is completed
    Then the instance is waiting at "pack"

  @id:neighbour-instance-after-a-run @bpmn @BPMN:non-interrupting-event-sub-process
  Scenario: A run in one instance leaves nothing for a later instance to wait for
    Given the process "order":
      | id       | element                | in   | trigger          | next     |
      | start    | start event            |      |                  | pack     |
      | pack     | user task              |      |                  | done     |
      | done     | end event              |      |                  |          |
      | side     | event sub-process      |      |                  |          |
      | asked    | non-interrupting start | side | message question | answered |
      | answered | end event              | side |                  |          |
    And an instance "first" started
    When the message "question" is sent to "first"
    And an instance "second" is started
    And "pack" is completed in "second"
    Then the instance "second" has completed
    And "asked" has fired once in "first"

  @id:handler-without-id @bpmn @BPMN:interrupting-event-sub-process @fuzzed
  Scenario: An event sub-process needs no id, since nothing refers to it
    Given the model:
      """
      <definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" targetNamespace="urn:order">
        <signal id="signal_1" name="recall"/>
        <process id="order" isExecutable="true">
          <startEvent id="start"/>
          <userTask id="pack"/>
          <subProcess triggeredByEvent="true">
            <startEvent id="recalled"><signalEventDefinition signalRef="signal_1"/></startEvent>
            <userTask id="refund"/>
            <endEvent id="refunded"/>
            <sequenceFlow id="flow_2" sourceRef="recalled" targetRef="refund"/>
            <sequenceFlow id="flow_3" sourceRef="refund" targetRef="refunded"/>
          </subProcess>
          <endEvent id="done"/>
          <sequenceFlow id="flow_1" sourceRef="start" targetRef="pack"/>
          <sequenceFlow id="flow_4" sourceRef="pack" targetRef="done"/>
        </process>
      </definitions>
      """
    And an instance started
    When the signal "recall" is broadcast
    Then the instance is waiting at "refund"
