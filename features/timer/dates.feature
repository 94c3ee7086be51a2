Feature: Timers with a date
  A date is a point on the calendar, so it does not matter when the timer is armed.
  The clock starts at 2030-01-01T00:00:00Z.

  @id:date-fires @bpmn @BPMN:timer-date @BPMN:catch
  Scenario: A catch event waits until its date, however late the token arrives
    Given the process "order":
      | id    | element     | trigger                 | next |
      | start | start event |                         | pack |
      | pack  | user task   |                         | due  |
      | due   | catch event | at 2030-01-10T09:00:00Z | done |
      | done  | end event   |                         |      |
    And an instance started
    When 5 days pass
    And "pack" is completed
    And time passes until 2030-01-10T08:55:00Z
    Then the instance is waiting at "due"
    When 10 minutes pass
    Then the instance has completed

  @id:date-offset @bpmn @BPMN:timer-date
  Scenario Outline: A date with an offset is that far from UTC
    Given the process "order":
      | id    | element     | trigger   | next |
      | start | start event |           | due  |
      | due   | catch event | at <date> | done |
      | done  | end event   |           |      |
    And an instance started
    When time passes until <before>
    Then the instance is waiting at "due"
    When 10 minutes pass
    Then the instance has completed

    Examples:
      | case | date                      | before               |
      | east | 2030-01-03T02:00:00+05:30 | 2030-01-02T20:25:00Z |
      | west | 2030-01-03T20:00:00-08:00 | 2030-01-04T03:55:00Z |

  @id:date-local @bpmn @BPMN:timer-date
  Scenario: A date with no offset is in the engine's own zone, which is UTC here
    Given the process "order":
      | id    | element     | trigger                | next |
      | start | start event |                        | due  |
      | due   | catch event | at 2030-07-01T12:00:00 | done |
      | done  | end event   |                        |      |
    And an instance started
    When time passes until 2030-07-01T11:55:00Z
    Then the instance is waiting at "due"
    When 10 minutes pass
    Then the instance has completed

  @id:date-shared-by-instances @bpmn @BPMN:timer-date @BPMN:interrupting-boundary
  Scenario: Instances that started on different days meet one deadline, unless their task is done
    Given the process "order":
      | id      | element               | on  | trigger                 | next |
      | start   | start event           |     |                         | pay  |
      | pay     | user task             |     |                         | done |
      | done    | end event             |     |                         |      |
      | expired | interrupting boundary | pay | at 2030-01-05T12:00:00Z | done |
    And an instance "early" started
    And an instance "paid" started
    When 2 days pass
    And an instance "late" is started
    And "pay" is completed in "paid"
    And time passes until 2030-01-05T12:05:00Z
    Then "expired" has fired once in "early"
    And "expired" has fired once in "late"
    And "expired" has not fired in "paid"

  @id:date-fires-once @bpmn @BPMN:timer-date @BPMN:non-interrupting-event-sub-process
  Scenario: A date starts its event sub-process once, though it stays in the past
    Given the process "order":
      | id      | element                | in      | trigger                 | next    |
      | start   | start event            |         |                         | pay     |
      | pay     | user task              |         |                         | done    |
      | done    | end event              |         |                         |         |
      | handler | event sub-process      |         |                         |         |
      | due     | non-interrupting start | handler | at 2030-01-02T09:00:00Z | remind  |
      | remind  | user task              | handler |                         | handled |
      | handled | end event              | handler |                         |         |
    And an instance started
    Then the instance is waiting at "pay"
    When time passes until 2030-01-02T09:05:00Z
    Then the instance is waiting at "pay", "remind"
    When "remind" is completed
    And 3 days pass
    Then the instance is waiting at "pay"

  @id:date-against-duration @bpmn @BPMN:timer-date @BPMN:event-gateway
  Scenario: Whether a date or a duration wins at a gateway depends on when the token arrives
    Given the process "order":
      | id     | element             | trigger                 | next           |
      | start  | start event         |                         | race           |
      | race   | event-based gateway |                         | cooled, closed |
      | cooled | catch event         | after 3 days            | done           |
      | closed | catch event         | at 2030-01-06T12:00:00Z | done           |
      | done   | end event           |                         |                |
    And an instance "early" started
    When 4 days pass
    And an instance "late" is started
    And 2 days pass
    And 2 days pass
    Then "cooled" has fired once in "early"
    And "closed" has not fired in "early"
    And "closed" has fired once in "late"
    And "cooled" has not fired in "late"

  @id:date-passed-before-arrival @ruling @RULING:past-date
  Scenario: A date that has passed when the token arrives fires at once
    Given the process "order":
      | id    | element     | trigger                 | next |
      | start | start event |                         | pack |
      | pack  | user task   |                         | due  |
      | due   | catch event | at 2030-01-02T09:00:00Z | done |
      | done  | end event   |                         |      |
    And an instance started
    When 3 days pass
    Then "due" has not fired
    When "pack" is completed
    Then the instance has completed

  @id:date-passed-on-boundary @ruling @RULING:past-date
  Scenario: A boundary whose date has passed fires once as its task begins
    Given the process "order":
      | id     | element                   | on  | trigger                 | next |
      | start  | start event               |     |                         | pay  |
      | pay    | user task                 |     |                         | done |
      | done   | end event                 |     |                         |      |
      | remind | non-interrupting boundary | pay | at 2020-06-01T09:00:00Z | done |
    And an instance started
    Then "remind" has fired once
    When 1 day passes
    Then "remind" has fired once
    And the instance is waiting at "pay"

  @id:timer-with-two-times @ruling @RULING:invalid-model
  Scenario: A timer with both a date and a duration is rejected
    Given the process "order":
      | id    | element     | trigger                 | next |
      | start | start event |                         | due  |
      | due   | catch event | at 2030-01-10T09:00:00Z | done |
      | done  | end event   |                         |      |
    Then the model is accepted
    Given the model:
      """
      <definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" targetNamespace="urn:example">
        <process id="invalid" isExecutable="true">
          <startEvent id="start"/>
          <intermediateCatchEvent id="due">
            <timerEventDefinition>
              <timeDate>2030-01-10T09:00:00Z</timeDate>
              <timeDuration>PT1H</timeDuration>
            </timerEventDefinition>
          </intermediateCatchEvent>
          <endEvent id="done"/>
          <sequenceFlow id="in" sourceRef="start" targetRef="due"/>
          <sequenceFlow id="out" sourceRef="due" targetRef="done"/>
        </process>
      </definitions>
      """
    Then the model is rejected
