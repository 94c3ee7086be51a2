Feature: Months, years, and cycles with a date
  The clock starts at 2030-01-01T00:00:00Z. The next leap year is 2032.

  @id:calendar-long-units @bpmn @BPMN:timer-calendar
  Scenario Outline: A duration in months or years takes about that long, however the engine counts them
    Given the process "order":
      | id    | element     | trigger          | next |
      | start | start event |                  | due  |
      | due   | catch event | after <duration> | done |
      | done  | end event   |                  |      |
    And an instance started
    When <too few> days pass
    Then the instance is waiting at "due"
    When <more> days pass
    Then the instance has completed

    Examples:
      | case  | duration | too few | more |
      | month | 1 month  | 27      | 5    |
      | year  | 1 year   | 359     | 8    |

  @id:calendar-month-lengths @ruling @RULING:calendar-months
  Scenario Outline: Months and years end on the same day of the month, or on the last that it has
    Given the process "order":
      | id    | element     | trigger          | next |
      | start | start event |                  | due  |
      | due   | catch event | after <duration> | done |
      | done  | end event   |                  |      |
    When time passes until <armed>T12:00:00Z
    And an instance is started
    And time passes until <due>T11:55:00Z
    Then the instance is waiting at "due"
    When 10 minutes pass
    Then the instance has completed

    Examples:
      | case           | armed      | duration | due        |
      | long-month     | 2030-01-15 | 1 month  | 2030-02-15 |
      | month-end      | 2030-01-31 | 1 month  | 2030-02-28 |
      | leap-month-end | 2032-01-31 | 1 month  | 2032-02-29 |
      | over-leap-day  | 2031-06-01 | 1 year   | 2032-06-01 |
      | from-leap-day  | 2032-02-29 | 1 year   | 2033-02-28 |

  @id:calendar-monthly-cycle @ruling @RULING:calendar-months
  Scenario: A monthly cycle that began on the 31st returns to it after February
    Given the process "order":
      | id     | element                   | on  | trigger       | next |
      | start  | start event               |     |               | pay  |
      | pay    | user task                 |     |               | done |
      | done   | end event                 |     |               |      |
      | remind | non-interrupting boundary | pay | every 1 month | done |
    When time passes until 2030-01-31T12:00:00Z
    And an instance is started
    And time passes until 2030-02-28T12:05:00Z
    Then "remind" has fired once
    When time passes until 2030-03-31T11:55:00Z
    Then "remind" has fired once
    When 10 minutes pass
    Then "remind" has fired twice

  @id:cycle-from-date @bpmn @BPMN:timer-calendar @BPMN:non-interrupting-boundary
  Scenario: A cycle with a start date is silent until then, and stops after its last interval
    Two intervals have three ends, and the standard does not say at which of them a timer fires.

    Given the process "order":
      | id     | element                   | on  | trigger                                         | next |
      | start  | start event               |     |                                                 | pay  |
      | pay    | user task                 |     |                                                 | done |
      | done   | end event                 |     |                                                 |      |
      | remind | non-interrupting boundary | pay | every 1 day, 2 times, from 2030-01-10T09:00:00Z | done |
    And an instance started
    When time passes until 2030-01-10T08:55:00Z
    Then "remind" has not fired
    When 10 minutes pass
    And 25 hours pass
    And 25 hours pass
    And 25 hours pass
    Then "remind" has fired between 2 and 3 times

  @id:cycle-until-date @bpmn @BPMN:timer-calendar @BPMN:non-interrupting-boundary
  Scenario: A cycle with an end date and no count stops there
    Its days can be counted from the arming or back from the end, which makes a difference of one.

    Given the process "order":
      | id     | element                   | on  | trigger                                 | next |
      | start  | start event               |     |                                         | pay  |
      | pay    | user task                 |     |                                         | done |
      | done   | end event                 |     |                                         |      |
      | remind | non-interrupting boundary | pay | every 1 day, until 2030-01-03T12:00:00Z | done |
    And an instance started
    When 25 hours pass
    And 25 hours pass
    And 25 hours pass
    And 25 hours pass
    And 25 hours pass
    Then "remind" has fired between 2 and 3 times
    And the instance is waiting at "pay"

  @id:cycle-first-at-start-date @ruling @RULING:cycle-dates
  Scenario: A cycle's first fire is at its start date, and is one of its count
    Given the process "order":
      | id     | element                   | on  | trigger                                          | next |
      | start  | start event               |     |                                                  | pay  |
      | pay    | user task                 |     |                                                  | done |
      | done   | end event                 |     |                                                  |      |
      | remind | non-interrupting boundary | pay | every 1 week, 2 times, from 2030-01-07T09:00:00Z | done |
    And an instance started
    When time passes until 2030-01-07T09:05:00Z
    Then "remind" has fired once
    When time passes until 2030-01-14T08:55:00Z
    Then "remind" has fired once
    When 15 minutes pass
    Then "remind" has fired twice
    When 8 days pass
    Then "remind" has fired twice

  @id:cycle-joined-late @ruling @RULING:cycle-dates
  Scenario: A cycle that is armed after its start date keeps its rhythm, and makes up for nothing
    Given the process "order":
      | id     | element                   | on  | trigger                                | next |
      | start  | start event               |     |                                        | pay  |
      | pay    | user task                 |     |                                        | done |
      | done   | end event                 |     |                                        |      |
      | remind | non-interrupting boundary | pay | every 1 day, from 2029-12-01T09:00:00Z | done |
    And an instance started
    When time passes until 2030-01-01T08:55:00Z
    Then "remind" has not fired
    When 10 minutes pass
    Then "remind" has fired once

  @id:cycle-last-at-end-date @ruling @RULING:cycle-dates
  Scenario: A cycle with a count is counted back from its end date
    Given the process "order":
      | id     | element                   | on  | trigger                                          | next |
      | start  | start event               |     |                                                  | pay  |
      | pay    | user task                 |     |                                                  | done |
      | done   | end event                 |     |                                                  |      |
      | remind | non-interrupting boundary | pay | every 1 day, 2 times, until 2030-01-10T09:00:00Z | done |
    And an instance started
    When time passes until 2030-01-09T08:55:00Z
    Then "remind" has not fired
    When 10 minutes pass
    Then "remind" has fired once
    When 25 hours pass
    Then "remind" has fired twice
