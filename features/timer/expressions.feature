Feature: Timers whose time comes from the data
  A timer's date, duration or cycle is an expression, which gives a text in the form of ISO 8601.

  @id:computed-duration @bpmn @BPMN:timer-expression
  Scenario: Each instance waits for as long as its own variable says
    Given the process "order":
      | id    | element     | trigger                  | next |
      | start | start event |                          | due  |
      | due   | catch event | after the value of delay | done |
      | done  | end event   |                          |      |
    And an instance "brief" started with delay = "PT1H"
    And an instance "long" started with delay = "P2D"
    When 65 minutes pass
    Then the instance "brief" has completed
    And the instance "long" is waiting at "due"
    When 2 days pass
    Then the instance "long" has completed

  @id:computed-date @bpmn @BPMN:timer-expression
  Scenario: A date that the task before gave is the one waited for
    Given the process "order":
      | id    | element     | trigger                  | next |
      | start | start event |                          | pack |
      | pack  | user task   |                          | due  |
      | due   | catch event | at the value of delivery | done |
      | done  | end event   |                          |      |
    And an instance started with delivery = "2030-01-02T09:00:00Z"
    When "pack" is completed with delivery = "2030-01-08T09:00:00Z"
    And time passes until 2030-01-08T08:55:00Z
    Then the instance is waiting at "due"
    When 10 minutes pass
    Then the instance has completed

  @id:computed-cycle @bpmn @BPMN:timer-expression @BPMN:non-interrupting-boundary
  Scenario: A cycle from a variable has its interval and its count
    Given the process "order":
      | id     | element                   | on  | trigger                   | next |
      | start  | start event               |     |                           | pay  |
      | pay    | user task                 |     |                           | done |
      | done   | end event                 |     |                           |      |
      | remind | non-interrupting boundary | pay | every the value of rhythm | done |
    And an instance started with rhythm = "R2/PT1H"
    When 65 minutes pass
    Then "remind" has fired once
    When 65 minutes pass
    And 65 minutes pass
    Then "remind" has fired twice

  @id:computed-once @ruling @RULING:computed-time
  Scenario: A running timer does not move when its variable changes
    Given the process "order":
      | id    | element     | trigger                  | next |
      | start | start event |                          | due  |
      | due   | catch event | after the value of delay | done |
      | done  | end event   |                          |      |
    And an instance started with delay = "PT3H"
    When delay is set to "PT1H"
    And 2 hours pass
    Then the instance is waiting at "due"
    When 65 minutes pass
    Then the instance has completed

  @id:computed-nonsense @ruling @RULING:computed-time
  Scenario: A value that is no duration fails its instance, and no other
    Given the process "order":
      | id    | element     | trigger                  | next |
      | start | start event |                          | pack |
      | pack  | user task   |                          | due  |
      | due   | catch event | after the value of delay | done |
      | done  | end event   |                          |      |
    And an instance "sound" started with delay = "PT1H"
    And an instance "broken" started with delay = "soon"
    When "pack" is completed in "sound"
    And "pack" is completed in "broken"
    Then the instance "broken" has failed
    When 65 minutes pass
    Then the instance "sound" has completed
