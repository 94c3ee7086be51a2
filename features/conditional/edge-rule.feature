Feature: The edge rule
  A condition fires when it goes from false to true, and not while it stays true.

  @id:edge-rule-refire @srd @SRD-048:FR-11 @SRD-048:FR-15
  Scenario: A fired boundary fires again only after its condition was false
    Given the process "order":
      | id     | element                   | on     | trigger          | next   |
      | start  | start event               |        |                  | review |
      | review | user task                 |        |                  | done   |
      | alert  | non-interrupting boundary | review | when total > 100 | noted  |
      | noted  | end event                 |        |                  |        |
      | done   | end event                 |        |                  |        |
    And an instance started with total = 0
    When total is set to 150
    Then "alert" has fired once
    When total is set to 200
    Then "alert" has fired once
    When total is set to 50
    And total is set to 150
    Then "alert" has fired 2 times
