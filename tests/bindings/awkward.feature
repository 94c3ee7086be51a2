@review @team:events
Feature: Gherkin that the three tools read differently
  Each scenario is named after its verdict.

  Background:
    Given the process "order":
      | id     | element     | next   |
      | start  | start event | review |
      | review | user task   | done   |
      | done   | end event   |        |

  Scenario: pass
    And an instance started with customer = "Zoë"
    * "review" is completed
    Then customer equals "Zoë"

  Scenario: fail
    Given an instance started
    Then "done" has fired once
    And "review" is waiting

  Scenario: fail
    Given an instance started
    Then "review" is waiting
    But "start" has not fired

  Scenario: error
    Given an instance started
    Then "review" is wating

  Scenario: error
    Given an instance started

  Scenario Outline: <verdict>
    Given the model:
      """xml
      <definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" targetNamespace="urn:test">
        <process id="<process>" isExecutable="true">
          <startEvent id="start"/>
          <sequenceFlow id="flow" sourceRef="start" targetRef="done"/>
          <<element> id="done"/>
        </process>
      </definitions>
      """
    And an instance of "<process>" started
    Then "done" has fired once

    @quick
    Examples: The engine
      | verdict | process | element  |
      | pass    | plain   | endEvent |
      # The same row twice.
      | pass    | plain   | endEvent |
      | fail    | plain   | userTask |

    Examples: The adapter
      | verdict     | process  | element  |
      | unsupported | lacking  | endEvent |
      | error       | crashing | endEvent |
      | pass        | after    | endEvent |

  @ruled
  Rule: A rule has a background of its own

    Background:
      Given an instance started with total = 1

    Scenario: pass
      Then total equals 1

    Scenario Outline: <verdict>
      Then one of these holds:
        | total equals <total> |
        | total equals 3       |

      Examples:
        | verdict | total |
        | pass    | 1     |
        | fail    | 2     |

    Scenario: error
      Then total equals 1
      And "review" is completed

    Scenario Outline: error
      When the signal "<signl>" is broadcast
      Then total equals 1

      Examples:
        | signal |
        | go     |
