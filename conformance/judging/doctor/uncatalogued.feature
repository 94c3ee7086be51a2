Feature: Capabilities that only users' own models need
  No shipped scenario judges these, so they are tried only to see whether an engine that declines one takes it.

  Scenario Outline: <capability>
    Given the model:
      """
      <definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" id="probes" targetNamespace="urn:probe">
        <process id="probe" isExecutable="true">
          <startEvent id="start"/>
          <sequenceFlow id="in" sourceRef="start" targetRef="node"/>
          <<tag> id="node"><content></<tag>>
          <sequenceFlow id="out" sourceRef="node" targetRef="done"/>
          <endEvent id="done"/>
        </process>
      </definitions>
      """
    Then the model is accepted
    When an instance is started

    Examples:
      | capability         | tag             | content                                                                |
      | complex-gateway    | complexGateway  |                                                                        |
      | ad-hoc-sub-process | adHocSubProcess | <userTask id="work"/><completionCondition>1 == 1</completionCondition> |
