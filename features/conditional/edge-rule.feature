Feature: The edge rule
  A condition fires when it goes from false to true, and not while it stays true. The standard says so of start
  events (Table 10.84), and SRD-048 FR-11 of catches and boundaries too.

  @id:edge-rule-refire @srd @SRD-048:FR-11 @SRD-048:FR-15
  Scenario: A fired boundary fires again only after its condition was false
    Counterpart of TestConditionalEdgeRule.
    Given the process "purchase":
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

  @id:edge-rule-stays-true @srd @SRD-048:FR-11 @SRD-048:FR-15
  Scenario: New values that keep the condition true do not fire it again
    Given the process "purchase":
      | id     | element                   | on     | trigger          | next   |
      | start  | start event               |        |                  | review |
      | review | user task                 |        |                  | done   |
      | alert  | non-interrupting boundary | review | when total > 100 | noted  |
      | noted  | end event                 |        |                  |        |
      | done   | end event                 |        |                  |        |
    And an instance started with total = 0
    When total is set to 150
    And total is set to 200
    And total is set to 101
    Then "alert" has fired once
    When total is set to 0
    And total is set to 150
    Then "alert" has fired twice

  @id:edge-rule-unrelated-commit @srd @SRD-048:FR-11
  Scenario: A commit to another variable does not fire a true condition again
    Given the process "purchase":
      | id     | element                   | on     | trigger          | next   |
      | start  | start event               |        |                  | review |
      | review | user task                 |        |                  | done   |
      | alert  | non-interrupting boundary | review | when total > 100 | noted  |
      | noted  | end event                 |        |                  |        |
      | done   | end event                 |        |                  |        |
    And an instance started with total = 0, remark = "none"
    When total is set to 150
    And remark is set to "urgent"
    Then "alert" has fired once
    When total is set to 0
    And total is set to 150
    Then "alert" has fired twice

  @id:edge-rule-falling-edge @bpmn @SRD-048:FR-11 @BPMN:condition @BPMN:non-interrupting-boundary
  Scenario: Going from true to false fires nothing
    Given the process "purchase":
      | id     | element                   | on     | trigger          | next   |
      | start  | start event               |        |                  | review |
      | review | user task                 |        |                  | done   |
      | alert  | non-interrupting boundary | review | when total > 100 | noted  |
      | noted  | end event                 |        |                  |        |
      | done   | end event                 |        |                  |        |
    And an instance started with total = 0
    When total is set to 150
    And total is set to 50
    And total is set to 20
    Then "alert" has fired once
    When total is set to 150
    Then "alert" has fired twice

  @id:edge-rule-every-edge @bpmn @SRD-048:FR-11 @SRD-048:FR-15 @BPMN:condition @BPMN:non-interrupting-boundary
  Scenario: Each of three rising edges fires
    Given the process "purchase":
      | id     | element                   | on     | trigger     | next   |
      | start  | start event               |        |             | review |
      | review | user task                 |        |             | done   |
      | alert  | non-interrupting boundary | review | when urgent | noted  |
      | noted  | end event                 |        |             |        |
      | done   | end event                 |        |             |        |
    And an instance started with urgent = false
    When urgent is set to true
    And urgent is set to false
    And urgent is set to true
    And urgent is set to false
    And urgent is set to true
    Then "alert" has fired 3 times
    And the instance is waiting at "review"

  @id:edge-rule-after-arming-fire @srd @SRD-048:FR-11 @SRD-048:FR-15
  Scenario: A fire at arming counts as seeing true
    Given the process "purchase":
      | id     | element                   | on     | trigger          | next   |
      | start  | start event               |        |                  | review |
      | review | user task                 |        |                  | done   |
      | alert  | non-interrupting boundary | review | when total > 100 | noted  |
      | noted  | end event                 |        |                  |        |
      | done   | end event                 |        |                  |        |
    And an instance started with total = 150
    When total is set to 200
    Then "alert" has fired once
    When total is set to 0
    And total is set to 200
    Then "alert" has fired twice

  @id:edge-rule-whole-condition @srd @SRD-048:FR-11
  Scenario: The edge is that of the whole condition, not of its parts
    Given the process "purchase":
      | id     | element                   | on     | trigger              | next   |
      | start  | start event               |        |                      | review |
      | review | user task                 |        |                      | done   |
      | alert  | non-interrupting boundary | review | when late or damaged | noted  |
      | noted  | end event                 |        |                      |        |
      | done   | end event                 |        |                      |        |
    And an instance started with late = false, damaged = false
    When late is set to true
    And damaged is set to true
    And late is set to false
    Then "alert" has fired once
    When damaged is set to false
    And late is set to true
    Then "alert" has fired twice

  @id:edge-rule-atomic-swap @srd @SRD-048:FR-11
  Scenario: One commit that swaps the reason for being true makes no edge
    Given the process "purchase":
      | id     | element                   | on     | trigger              | next   |
      | start  | start event               |        |                      | review |
      | review | user task                 |        |                      | done   |
      | alert  | non-interrupting boundary | review | when late or damaged | noted  |
      | noted  | end event                 |        |                      |        |
      | done   | end event                 |        |                      |        |
    And an instance started with late = false, damaged = false
    When late is set to true
    And one commit sets late = false, damaged = true
    And one commit sets damaged = false, late = true
    Then "alert" has fired once
    When late is set to false
    And damaged is set to true
    Then "alert" has fired twice

  @id:edge-rule-per-watch @srd @SRD-048:FR-8 @SRD-048:FR-11
  Scenario: Each boundary has a last value of its own
    Given the process "purchase":
      | id     | element                   | on     | trigger          | next   |
      | start  | start event               |        |                  | review |
      | review | user task                 |        |                  | done   |
      | low    | non-interrupting boundary | review | when total > 100 | noted  |
      | high   | non-interrupting boundary | review | when total > 200 | noted  |
      | noted  | end event                 |        |                  |        |
      | done   | end event                 |        |                  |        |
    And an instance started with total = 0
    When total is set to 250
    And total is set to 150
    And total is set to 250
    Then "low" has fired once
    And "high" has fired twice

  @id:edge-rule-consecutive-scripts @ruling @RULING:sweep-before-next-node
  Scenario: Consecutive scripts on one track lose no edge
    Given the process "purchase":
      | id     | element                   | on     | trigger          | script      | next         |
      | start  | start event               |        |                  |             | fork         |
      | fork   | parallel gateway          |        |                  |             | review, edit |
      | review | user task                 |        |                  |             | done         |
      | alert  | non-interrupting boundary | review | when total > 100 |             | noted        |
      | edit   | user task                 |        |                  |             | up           |
      | up     | script task               |        |                  | total = 150 | down         |
      | down   | script task               |        |                  | total = 0   | again        |
      | again  | script task               |        |                  | total = 150 | edited       |
      | edited | end event                 |        |                  |             |              |
      | noted  | end event                 |        |                  |             |              |
      | done   | end event                 |        |                  |             |              |
    And an instance started with total = 0
    When "edit" is completed
    Then "alert" has fired twice

  @id:edge-rule-brief-truth @ruling @RULING:sweep-before-next-node
  Scenario: A catch fires though the very next script makes its condition false
    Given the process "purchase":
      | id     | element          | trigger          | script      | next       |
      | start  | start event      |                  |             | fork       |
      | fork   | parallel gateway |                  |             | wait, edit |
      | wait   | catch event      | when total > 100 |             | done       |
      | edit   | user task        |                  |             | up         |
      | up     | script task      |                  | total = 150 | down       |
      | down   | script task      |                  | total = 0   | edited     |
      | edited | end event        |                  |             |            |
      | done   | end event        |                  |             |            |
    And an instance started with total = 0
    When "edit" is completed
    Then "wait" has fired once

  @id:edge-rule-handler-resets @bpmn @SRD-048:FR-11 @SRD-048:FR-15 @BPMN:condition
  @BPMN:non-interrupting-boundary
  Scenario: A boundary's own path can make the condition false, ready for the next edge
    Given the process "purchase":
      | id     | element                   | on     | trigger     | script         | next   |
      | start  | start event               |        |             |                | review |
      | review | user task                 |        |             |                | done   |
      | alert  | non-interrupting boundary | review | when urgent |                | clear  |
      | clear  | script task               |        |             | urgent = false | noted  |
      | noted  | end event                 |        |             |                |        |
      | done   | end event                 |        |             |                |        |
    And an instance started with urgent = false
    When urgent is set to true
    Then urgent equals false
    When urgent is set to true
    Then "alert" has fired twice

  @id:edge-rule-skipped-commit @srd @SRD-048:FR-11
  Scenario: A commit that is filtered out leaves the last value as it was
    Given the process "purchase":
      | id     | element                   | on     | trigger                                | next   |
      | start  | start event               |        |                                        | review |
      | review | user task                 |        |                                        | done   |
      | alert  | non-interrupting boundary | review | when total > 100 depending on revision | noted  |
      | noted  | end event                 |        |                                        |        |
      | done   | end event                 |        |                                        |        |
    And an instance started with total = 0, revision = 0
    When one commit sets total = 150, revision = 1
    And total is set to 0
    And one commit sets total = 150, revision = 2
    Then "alert" has fired once
    When one commit sets total = 0, revision = 3
    And one commit sets total = 150, revision = 4
    Then "alert" has fired twice
