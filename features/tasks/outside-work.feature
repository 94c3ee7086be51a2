Feature: Tasks that stand for work outside the engine
  No engine can reach the service, the rule or the person. So such a task is deployed as a plain task, whose work
  is done at once, or, where a scenario holds it, as a user task.

  @id:outside-work-completes @bpmn @BPMN:task
  Scenario Outline: A <kind> passes its token on when its work is done
    Given the process "order":
      | id     | element     | next   |
      | start  | start event | review |
      | review | user task   | work   |
      | work   | <kind>      | ship   |
      | ship   | user task   | done   |
      | done   | end event   |        |
    And an instance started
    Then "work" has not completed
    When "review" is completed
    Then "work" has completed once
    And the instance is waiting at "ship"

    Examples:
      | case    | kind               |
      | service | service task       |
      | send    | send task          |
      | manual  | manual task        |
      | rule    | business rule task |

  @id:outside-work-named-by-vendors @bpmn @BPMN:task
  Scenario: Work that is left to a worker or to a decision table does not stop the instance
    Given the model:
      """
      <definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" id="orders"
                   targetNamespace="urn:bpmn-conformance:1:models"
                   xmlns:camunda="http://camunda.org/schema/1.0/bpmn" xmlns:flowable="http://flowable.org/bpmn">
        <process id="order" isExecutable="true">
          <startEvent id="start"/>
          <serviceTask id="Activity_1" name="Charge the card" camunda:type="external" camunda:topic="charge"/>
          <serviceTask id="Activity_2" name="Print the label" flowable:type="external-worker" flowable:topic="print"/>
          <businessRuleTask id="Activity_3" name="Choose a carrier" camunda:decisionRef="carriers"/>
          <userTask id="Activity_4" name="Ship"/>
          <endEvent id="done"/>
          <sequenceFlow id="Flow_1" sourceRef="start" targetRef="Activity_1"/>
          <sequenceFlow id="Flow_2" sourceRef="Activity_1" targetRef="Activity_2"/>
          <sequenceFlow id="Flow_3" sourceRef="Activity_2" targetRef="Activity_3"/>
          <sequenceFlow id="Flow_4" sourceRef="Activity_3" targetRef="Activity_4"/>
          <sequenceFlow id="Flow_5" sourceRef="Activity_4" targetRef="done"/>
        </process>
      </definitions>
      """
    And an instance started
    Then "Charge the card", "Print the label", "Choose a carrier" have completed in that order
    And the instance is waiting at "Ship"

  @id:outside-work-ends-its-boundary @bpmn @BPMN:task
  Scenario: Once the work is done, a signal no longer interrupts it
    Given the process "order":
      | id       | element               | on     | trigger       | next   |
      | start    | start event           |        |               | charge |
      | charge   | service task          |        |               | ship   |
      | recalled | interrupting boundary | charge | signal recall | refund |
      | ship     | user task             |        |               | done   |
      | refund   | user task             |        |               | done   |
      | done     | end event             |        |               |        |
    And an instance started
    When the signal "recall" is broadcast
    Then the instance is waiting at "ship"

  @id:held-task-waits @bpmn @BPMN:task
  Scenario: A task keeps its token until its work is done
    Given the process "order":
      | id      | element      | next    |
      | start   | start event  | reserve |
      | reserve | service task | charge  |
      | charge  | service task | notify  |
      | notify  | send task    | done    |
      | done    | end event    |         |
    And "charge" is held
    And an instance started
    Then "reserve" has completed once
    And the instance is waiting at "charge"
    When "charge" is completed
    Then "reserve", "charge", "notify" have completed in that order
    And the instance has completed

  @id:held-task-decides @bpmn @BPMN:task
  Scenario: What the work gives is there for the gateway after it
    Given the process "order":
      | id     | element            | next                                |
      | start  | start event        | rate                                |
      | rate   | business rule task | risky                               |
      | risky  | exclusive gateway  | review if risk > 50, ship otherwise |
      | review | user task          | done                                |
      | ship   | user task          | done                                |
      | done   | end event          |                                     |
    And "rate" is held
    And an instance "high" started with risk = 0
    And an instance "low" started with risk = 99
    When "rate" is completed with risk = 80 in "high"
    And "rate" is completed with risk = 20 in "low"
    Then the instance "high" is waiting at "review"
    And the instance "low" is waiting at "ship"

  @id:held-task-fails @bpmn @BPMN:task @BPMN:error
  Scenario: A fault of the work is an error that interrupts its task
    Given the process "order":
      | id     | element               | on     | trigger        | next   |
      | start  | start event           |        |                | charge |
      | charge | service task          |        |                | ship   |
      | unpaid | interrupting boundary | charge | error declined | remind |
      | ship   | service task          |        |                | done   |
      | remind | send task             |        |                | done   |
      | done   | end event             |        |                |        |
    And "charge" is held
    And an instance started
    When "charge" fails with the error "declined"
    Then "unpaid", "remind" have fired in that order
    And "charge" has not completed
    And "ship" has not completed
    And the instance has completed

  @id:held-task-times-out @bpmn @BPMN:task @BPMN:interrupting-boundary
  Scenario: Work that takes too long is interrupted, and its result is no longer taken
    Given the process "order":
      | id       | element               | on     | trigger         | next     |
      | start    | start event           |        |                 | charge   |
      | charge   | service task          |        |                 | done     |
      | too-slow | interrupting boundary | charge | after 5 minutes | escalate |
      | escalate | user task             |        |                 | done     |
      | done     | end event             |        |                 |          |
    And "charge" is held
    And an instance started
    When 4 minutes pass
    Then the instance is waiting at "charge"
    When 2 minutes pass
    Then the instance is waiting at "escalate"
    When "charge" is completed
    Then nothing was waiting for it

  @id:held-tasks-in-parallel @bpmn @BPMN:task
  Scenario: Two pieces of work are under way at once, and end in either order
    Given the process "order":
      | id     | element          | next         |
      | start  | start event      | fork         |
      | fork   | parallel gateway | charge, pack |
      | charge | service task     | join         |
      | pack   | manual task      | join         |
      | join   | parallel gateway | ship         |
      | ship   | service task     | done         |
      | done   | end event        |              |
    And "charge" is held
    And "pack" is held
    And an instance started
    Then the instance is waiting at "charge", "pack"
    When "pack" is completed
    Then the instance is waiting at "charge"
    When "charge" is completed
    Then "pack", "charge", "ship" have completed in that order
