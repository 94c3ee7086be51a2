Feature: Invalid loops

  @id:multi-needs-a-count @ruling @RULING:invalid-model
  Scenario: A multi-instance activity needs a cardinality or a collection
    Table 10.29 demands one of the two.

    Given the process "valid":
      | id     | element     | loop                | next   |
      | start  | start event |                     | review |
      | review | user task   | 2 times in parallel | done   |
      | done   | end event   |                     |        |
    Then the model is accepted
    Given the model:
      """
      <definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" targetNamespace="urn:example">
        <process id="invalid" isExecutable="true">
          <startEvent id="start"/>
          <userTask id="review">
            <multiInstanceLoopCharacteristics isSequential="false"/>
          </userTask>
          <endEvent id="done"/>
          <sequenceFlow id="in" sourceRef="start" targetRef="review"/>
          <sequenceFlow id="out" sourceRef="review" targetRef="done"/>
        </process>
      </definitions>
      """
    Then the model is rejected
