Feature: What is rejected with the model
  A condition that could never work is refused at deployment. Each rejection has a valid twin that is
  accepted.

  @id:validation-process-start @srd @SRD-048:FR-4
  Scenario: A process may not start on a condition
    Counterpart of TestStartConditionalRejected.
    Given the process "valid":
      | id    | element     | trigger          | next |
      | start | start event |                  | wait |
      | wait  | catch event | when total > 100 | done |
      | done  | end event   |                  |      |
    Then the model is accepted
    Given the process "invalid":
      | id    | element     | trigger          | next |
      | start | start event | when total > 100 | done |
      | done  | end event   |                  |      |
    Then the model is rejected

  @id:validation-constant-start @srd @SRD-048:FR-4
  Scenario: A conditional start is rejected even if it reads no data
    Given the process "valid":
      | id    | element     | trigger   | next |
      | start | start event |           | wait |
      | wait  | catch event | when true | done |
      | done  | end event   |           |      |
    Then the model is accepted
    Given the process "invalid":
      | id    | element     | trigger   | next |
      | start | start event | when true | done |
      | done  | end event   |           |      |
    Then the model is rejected

  @id:validation-second-start @srd @SRD-048:FR-4
  Scenario: A plain start beside it does not excuse a conditional start
    Given the process "valid":
      | id    | element     | trigger          | next |
      | start | start event |                  | wait |
      | wait  | catch event | when total > 100 | done |
      | done  | end event   |                  |      |
    Then the model is accepted
    Given the process "invalid":
      | id    | element     | trigger          | next |
      | start | start event |                  | done |
      | other | start event | when total > 100 | done |
      | done  | end event   |                  |      |
    Then the model is rejected

  @id:validation-handler-start @bpmn @SRD-048:FR-4 @BPMN:non-interrupting-event-sub-process
  Scenario: An event sub-process may start on a condition
    Given the process "purchase":
      | id      | element                | in      | trigger          | next   |
      | start   | start event            |         |                  | review |
      | review  | user task              |         |                  | done   |
      | done    | end event              |         |                  |        |
      | handler | event sub-process      |         |                  |        |
      | alert   | non-interrupting start | handler | when total > 100 | noted  |
      | noted   | end event              | handler |                  |        |
    Then the model is accepted

  @id:validation-boundary @bpmn @SRD-048:FR-5 @BPMN:condition @BPMN:interrupting-boundary
  @BPMN:non-interrupting-boundary
  Scenario: Both kinds of boundary may have a condition
    Counterpart of TestBoundaryConditionalAccepted.
    Given the process "purchase":
      | id     | element                   | on     | trigger          | next   |
      | start  | start event               |        |                  | review |
      | review | user task                 |        |                  | done   |
      | alert  | non-interrupting boundary | review | when total > 100 | done   |
      | abort  | interrupting boundary     | review | when total > 200 | done   |
      | done   | end event                 |        |                  |        |
    Then the model is accepted

  @id:validation-gateway-arm @bpmn @SRD-048:FR-6 @BPMN:condition @BPMN:event-gateway
  Scenario: A conditional arm may stand beside signal, message and timer arms
    Counterpart of TestEBGConditionalArmAccepted.
    Given the process "purchase":
      | id       | element             | trigger          | next                           |
      | start    | start event         |                  | race                           |
      | race     | event-based gateway |                  | large, recalled, paid, expired |
      | large    | catch event         | when total > 100 | done                           |
      | recalled | catch event         | signal recall    | done                           |
      | paid     | catch event         | message payment  | done                           |
      | expired  | catch event         | after 1 hour     | done                           |
      | done     | end event           |                  |                                |
    Then the model is accepted

  @id:validation-not-boolean @srd @SRD-048:FR-3
  Scenario Outline: A condition that cannot be boolean is rejected: <case>
    Counterpart of TestConditionalDefinitionBoolGate.
    Given the process "valid":
      | id    | element     | trigger        | next |
      | start | start event |                | wait |
      | wait  | catch event | when <boolean> | done |
      | done  | end event   |                |      |
    Then the model is accepted
    Given the process "invalid":
      | id    | element     | trigger      | next |
      | start | start event |              | wait |
      | wait  | catch event | when <other> | done |
      | done  | end event   |              |      |
    Then the model is rejected

    Examples:
      | case       | boolean          | other     |
      | sum        | 1 + 2 > 0        | 1 + 2     |
      | arithmetic | total * 2 > 0    | total * 2 |
      | number     | true             | 1         |
      | string     | answer == "true" | "true"    |
      | null       | answer == null   | null      |

  @id:validation-not-boolean-boundary @srd @SRD-048:FR-3
  Scenario: The boolean gate covers boundaries
    Given the process "valid":
      | id       | element               | on     | trigger              | next     |
      | start    | start event           |        |                      | review   |
      | review   | user task             |        |                      | done     |
      | alert    | interrupting boundary | review | when total + 1 > 100 | escalate |
      | escalate | user task             |        |                      | stopped  |
      | stopped  | end event             |        |                      |          |
      | done     | end event             |        |                      |          |
    Then the model is accepted
    Given the process "invalid":
      | id       | element               | on     | trigger        | next     |
      | start    | start event           |        |                | review   |
      | review   | user task             |        |                | done     |
      | alert    | interrupting boundary | review | when total + 1 | escalate |
      | escalate | user task             |        |                | stopped  |
      | stopped  | end event             |        |                |          |
      | done     | end event             |        |                |          |
    Then the model is rejected

  @id:validation-not-boolean-arm @srd @SRD-048:FR-3
  Scenario: The boolean gate covers gateway arms
    Given the process "valid":
      | id      | element             | trigger              | next           |
      | start   | start event         |                      | race           |
      | race    | event-based gateway |                      | payment, large |
      | payment | catch event         | when paid            | done           |
      | large   | catch event         | when total + 1 > 100 | done           |
      | done    | end event           |                      |                |
    Then the model is accepted
    Given the process "invalid":
      | id      | element             | trigger        | next           |
      | start   | start event         |                | race           |
      | race    | event-based gateway |                | payment, large |
      | payment | catch event         | when paid      | done           |
      | large   | catch event         | when total + 1 | done           |
      | done    | end event           |                |                |
    Then the model is rejected

  @id:validation-empty-list @srd @SRD-048:FR-2
  Scenario: An empty dependency list is rejected, unlike an absent one
    Counterpart of TestWithDependencies.
    Given the process "absent":
      | id    | element     | trigger          | next |
      | start | start event |                  | wait |
      | wait  | catch event | when total > 100 | done |
      | done  | end event   |                  |      |
    Then the model is accepted
    Given the process "declared":
      | id    | element     | trigger                             | next |
      | start | start event |                                     | wait |
      | wait  | catch event | when total > 100 depending on total | done |
      | done  | end event   |                                     |      |
    Then the model is accepted
    Given the process "invalid":
      | id    | element     | trigger                               | next |
      | start | start event |                                       | wait |
      | wait  | catch event | when total > 100 depending on nothing | done |
      | done  | end event   |                                       |      |
    Then the model is rejected

  @id:validation-malformed-path
  Scenario Outline: A malformed dependency is rejected: <case>
    Given the process "valid":
      | id    | element     | trigger                        | next |
      | start | start event |                                | wait |
      | wait  | catch event | when ready depending on <good> | done |
      | done  | end event   |                                |      |
    Then the model is accepted
    Given the process "invalid":
      | id    | element     | trigger                       | next |
      | start | start event |                               | wait |
      | wait  | catch event | when ready depending on <bad> | done |
      | done  | end event   |                               |      |
    Then the model is rejected

    @srd @SRD-048:FR-2
    Examples:
      | case               | good   | bad   |
      | trailing dot       | a      | a.    |
      | two dots           | a.b    | a..b  |
      | leading dot        | a      | .a    |
      | empty index        | a[0]   | a[]   |
      | no dot after index | a[0].b | a[0]b |
      | unclosed index     | a[0]   | a[0   |
      | second of two      | a, b   | a, b. |

    @ruling @RULING:path-grammar
    Examples:
      | case           | good      | bad       |
      | negative index | a[1]      | a[-1]     |
      | wildcard       | a[0]      | a[*]      |
      | empty key      | a["k"]    | a[""]     |
      | unknown escape | a["x\"y"] | a["x\ty"] |

  @id:validation-empty-path @srd @SRD-048:FR-2
  Scenario: An empty path is rejected
    Given the process "valid":
      | id    | element     | trigger                       | next |
      | start | start event |                               | wait |
      | wait  | catch event | when ready depending on ready | done |
      | done  | end event   |                               |      |
    Then the model is accepted
    Given the model:
      """
      <definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" xmlns:conf="urn:bpmn-conformance:1"
                   xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" id="file" targetNamespace="urn:example">
        <process id="invalid" isExecutable="true">
          <startEvent id="start"><outgoing>in</outgoing></startEvent>
          <intermediateCatchEvent id="wait">
            <incoming>in</incoming><outgoing>out</outgoing>
            <conditionalEventDefinition id="definition">
              <extensionElements><conf:dependencies><conf:path/></conf:dependencies></extensionElements>
              <condition xsi:type="tFormalExpression">ready</condition>
            </conditionalEventDefinition>
          </intermediateCatchEvent>
          <endEvent id="done"><incoming>out</incoming></endEvent>
          <sequenceFlow id="in" sourceRef="start" targetRef="wait"/>
          <sequenceFlow id="out" sourceRef="wait" targetRef="done"/>
        </process>
      </definitions>
      """
    Then the model is rejected
