Feature: Timers with a duration
  A timer counts from its arming, and fires once.

  @id:timer-at-due-instant @ruling @RULING:due-instant
  Scenario: A timer fires at its due instant, and not a second before
    Given the process "order":
      | id     | element     | trigger          | next   |
      | start  | start event |                  | cooled |
      | cooled | catch event | after 60 seconds | pack   |
      | pack   | user task   |                  | done   |
      | done   | end event   |                  |        |
    And an instance started
    When 59 seconds pass
    Then the instance is waiting at "cooled"
    When 1 second passes
    Then the instance is waiting at "pack"

  @id:timer-counts-from-arrival @bpmn @BPMN:timer @BPMN:catch
  @cell:timer:catch @fault:late-subscriber-served
  Scenario: Time that passed before the token arrived does not count
    Given the process "order":
      | id     | element     | trigger      | next   |
      | start  | start event |              | bake   |
      | bake   | user task   |              | cooled |
      | cooled | catch event | after 1 hour | pack   |
      | pack   | user task   |              | done   |
      | done   | end event   |              |        |
    And an instance started
    When 3 hours pass
    And "bake" is completed
    Then the instance is waiting at "cooled"
    When 70 minutes pass
    Then the instance is waiting at "pack"

  @id:timer-per-instance @bpmn @BPMN:timer
  Scenario: Each instance has a timer of its own
    Given the process "order":
      | id     | element     | trigger      | next   |
      | start  | start event |              | cooled |
      | cooled | catch event | after 1 hour | pack   |
      | pack   | user task   |              | done   |
      | done   | end event   |              |        |
    And an instance "first" started
    When 40 minutes pass
    And an instance "second" is started
    And 40 minutes pass
    Then the instance "first" is waiting at "pack"
    And the instance "second" is waiting at "cooled"
    When 40 minutes pass
    Then the instance "second" is waiting at "pack"

  @id:timer-all-due-together @bpmn @BPMN:timer @BPMN:catch
  @cell:timer:catch @fault:only-one-catcher-woken
  Scenario: Timers on two branches that are due together both fire
    Given the process "order":
      | id     | element          | trigger      | next          |
      | start  | start event      |              | fork          |
      | fork   | parallel gateway |              | cooled, dried |
      | cooled | catch event      | after 1 hour | pack          |
      | pack   | user task        |              | done          |
      | done   | end event        |              |               |
      | dried  | catch event      | after 1 hour | label         |
      | label  | user task        |              | done          |
    And an instance started
    Then the instance is waiting at "cooled", "dried"
    When 90 minutes pass
    Then the instance is waiting at "pack", "label"

  @id:timer-order-in-one-advance @ruling @RULING:stepwise-clock
  Scenario: Timers passed in one move of the clock fire in the order they were due
    Given the process "order":
      | id       | element                   | on   | trigger       | next     |
      | start    | start event               |      |               | pack     |
      | pack     | user task                 |      |               | done     |
      | done     | end event                 |      |               |          |
      | later    | non-interrupting boundary | pack | after 3 hours | done     |
      | late     | interrupting boundary     | pack | after 2 hours | escalate |
      | escalate | user task                 |      |               | done     |
      | slow     | non-interrupting boundary | pack | after 1 hour  | done     |
    And an instance started
    When 4 hours pass
    Then "slow", "late" have fired in that order
    And "later" has not fired
    And the instance is waiting at "escalate"

  @id:timer-chain-in-one-advance @ruling @RULING:stepwise-clock
  Scenario: A timer counts from when the one before it was due, even within one move of the clock
    Given the process "order":
      | id     | element     | trigger      | next   |
      | start  | start event |              | baked  |
      | baked  | catch event | after 1 hour | cooled |
      | cooled | catch event | after 1 hour | dried  |
      | dried  | catch event | after 1 hour | done   |
      | done   | end event   |              |        |
    And an instance started
    When 150 minutes pass
    Then the instance is waiting at "dried"
    When 40 minutes pass
    Then the instance has completed

  @id:timer-days @bpmn @BPMN:timer
  Scenario: A duration in days is counted in full
    Given the process "order":
      | id      | element     | trigger      | next    |
      | start   | start event |              | matured |
      | matured | catch event | after 2 days | pack    |
      | pack    | user task   |              | done    |
      | done    | end event   |              |         |
    And an instance started
    When 45 hours pass
    Then the instance is waiting at "matured"
    When 6 hours pass
    Then the instance is waiting at "pack"

  @id:timer-unmoved-by-activity @bpmn @BPMN:timer @BPMN:interrupting-boundary @BPMN:non-interrupting-boundary
  Scenario: A deadline does not move when another boundary of its task fires
    Given the process "order":
      | id       | element                   | on   | trigger          | next     |
      | start    | start event               |      |                  | pack     |
      | pack     | user task                 |      |                  | done     |
      | done     | end event                 |      |                  |          |
      | asked    | non-interrupting boundary | pack | message question | done     |
      | late     | interrupting boundary     | pack | after 1 hour     | escalate |
      | escalate | user task                 |      |                  | done     |
    And an instance started
    When 40 minutes pass
    And the message "question" is sent
    Then "asked" has fired once
    When 40 minutes pass
    Then the instance is waiting at "escalate"

  @id:timer-zero @ruling @RULING:due-instant
  Scenario: A timer of no duration fires without the clock moving
    Given the process "order":
      | id      | element     | trigger         | next    |
      | start   | start event |                 | yielded |
      | yielded | catch event | after 0 seconds | pack    |
      | pack    | user task   |                 | done    |
      | done    | end event   |                 |         |
    And an instance started
    Then the instance is waiting at "pack"

  @id:timer-clock-stands-still @bpmn @BPMN:timer
  Scenario: Moving the clock by nothing fires nothing
    Given the process "order":
      | id     | element     | trigger         | next   |
      | start  | start event |                 | cooled |
      | cooled | catch event | after 2 seconds | pack   |
      | pack   | user task   |                 | done   |
      | done   | end event   |                 |        |
    And an instance started
    When 0 seconds pass
    Then the instance is waiting at "cooled"
    When 3 seconds pass
    Then the instance is waiting at "pack"

  @id:timer-ended-by-terminate @bpmn @BPMN:timer @BPMN:terminate
  @fault:timer-survives-terminate
  Scenario: A timer on another branch does not fire once its instance has terminated
    Given the process "order":
      | id       | element             | trigger      | next           |
      | start    | start event         |              | fork           |
      | fork     | parallel gateway    |              | withdraw, late |
      | withdraw | user task           |              | stop           |
      | stop     | terminate end event |              |                |
      | late     | catch event         | after 1 hour | chase          |
      | chase    | user task           |              | done           |
      | done     | end event           |              |                |
    And an instance "withdrawn" started
    And an instance "open" started
    When "withdraw" is completed in "withdrawn"
    And 2 hours pass
    Then "late" has fired once in "open"
    And "late" has not fired in "withdrawn"
    And "chase" is not waiting in "withdrawn"
