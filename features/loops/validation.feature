Feature: Invalid loops

  @id:multi-needs-a-count @ruling @RULING:invalid-model
  Scenario: A multi-instance activity needs a cardinality or a collection
    Table 10.29 demands one of the two. With one, it is accepted, as multi-parallel shows.

    Given the model:
      """
      <definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" targetNamespace="urn:example">
        <process id="paper" isExecutable="true">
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
