Feature: Evaluation errors
  A condition that cannot be evaluated fails its instance and stops all its tracks. It is never taken as
  false.

  @id:error-catch-at-arming @srd @SRD-048:FR-13
  Scenario: A catch that reads a missing variable fails its instance when armed
    Counterpart of TestConditionalEvalFailureFailsInstance.
    Given the process "purchase":
      | id    | element     | trigger          | next  |
      | start | start event |                  | enter |
      | enter | user task   |                  | wait  |
      | wait  | catch event | when total > 100 | done  |
      | done  | end event   |                  |       |
    And an instance "broken" started
    And an instance "sound" started with total = 150
    When "enter" is completed in "broken"
    Then the instance "broken" has failed
    And "wait" has not fired in "broken"
    When "enter" is completed in "sound"
    Then "wait" has fired once in "sound"

  @id:error-boundary-at-arming @srd @SRD-048:FR-13
  Scenario: A boundary that cannot be evaluated when armed fails its instance
    Counterpart of TestConditionalBoundaryArmEvalFailure.
    Given the process "purchase":
      | id     | element               | on     | trigger          | next   |
      | start  | start event           |        |                  | enter  |
      | enter  | user task             |        |                  | review |
      | review | user task             |        |                  | done   |
      | alert  | interrupting boundary | review | when total > 100 | done   |
      | done   | end event             |        |                  |        |
    And an instance started
    When "enter" is completed
    Then the instance has failed

  @id:error-arm-at-arming @srd @SRD-048:FR-13
  Scenario: A gateway arm that cannot be evaluated fails the instance, though another could still win
    Given the process "purchase":
      | id      | element             | trigger          | next           |
      | start   | start event         |                  | enter          |
      | enter   | user task           |                  | race           |
      | race    | event-based gateway |                  | payment, large |
      | payment | catch event         | when paid        | done           |
      | large   | catch event         | when total > 100 | done           |
      | done    | end event           |                  |                |
    And an instance started with paid = false
    When "enter" is completed
    Then the instance has failed

  @id:error-in-sweep @srd @SRD-048:FR-13
  Scenario: A condition that breaks in a later sweep fails the instance then
    The missing variable is read only once `ready` is true.
    Given the process "purchase":
      | id    | element     | trigger                    | next |
      | start | start event |                            | wait |
      | wait  | catch event | when ready and total > 100 | done |
      | done  | end event   |                            |      |
    And an instance started with ready = false
    Then the instance is waiting at "wait"
    When ready is set to true
    Then the instance has failed

  @id:error-non-interrupting @srd @SRD-048:FR-13
  Scenario: A broken non-interrupting boundary fails the instance too
    Given the process "purchase":
      | id     | element                   | on     | trigger                    | next   |
      | start  | start event               |        |                            | review |
      | review | user task                 |        |                            | done   |
      | alert  | non-interrupting boundary | review | when ready and total > 100 | noted  |
      | noted  | end event                 |        |                            |        |
      | done   | end event                 |        |                            |        |
    And an instance started with ready = false
    Then the instance is waiting at "review"
    When ready is set to true
    Then the instance has failed

  @id:error-stops-all-tracks @srd @SRD-048:FR-13 @SRD-048:FR-8
  Scenario: The failure stops the other tracks
    Given the process "purchase":
      | id     | element          | trigger                    | next       |
      | start  | start event      |                            | fork       |
      | fork   | parallel gateway |                            | wait, edit |
      | wait   | catch event      | when ready and total > 100 | done       |
      | edit   | user task        |                            | edited     |
      | edited | end event        |                            |            |
      | done   | end event        |                            |            |
    And an instance started with ready = false
    Then the instance is waiting at "wait", "edit"
    When ready is set to true
    Then the instance has failed
    When "edit" is completed
    Then nothing was waiting for it

  @id:error-stops-committing-track @ruling @RULING:sweep-before-next-node
  Scenario: The track whose commit broke the condition runs no further
    Given the process "purchase":
      | id    | element          | trigger                    | next       |
      | start | start event      |                            | fork       |
      | fork  | parallel gateway |                            | wait, edit |
      | wait  | catch event      | when ready and total > 100 | done       |
      | edit  | user task        |                            | ship       |
      | ship  | task             |                            | done       |
      | done  | end event        |                            |            |
    And an instance "broken" started with ready = false
    And an instance "sound" started with ready = false, total = 0
    When "edit" is completed with ready = true in "broken"
    Then the instance "broken" has failed
    And "ship" has not completed in "broken"
    When "edit" is completed with ready = true in "sound"
    Then "ship" has completed once in "sound"

  @id:error-spares-other-instances @srd @SRD-048:FR-13
  Scenario: The failure leaves another instance of the process alone
    Given the process "purchase":
      | id    | element     | trigger                    | next |
      | start | start event |                            | wait |
      | wait  | catch event | when ready and total > 100 | done |
      | done  | end event   |                            |      |
    And an instance "broken" started with ready = false
    And an instance "sound" started with ready = false, total = 150
    When ready is set to true in "broken"
    Then the instance "broken" has failed
    And the instance "sound" is waiting at "wait"
    When ready is set to true in "sound"
    Then the instance "sound" has completed

  @id:error-not-before-arming @srd @SRD-048:FR-13 @SRD-048:FR-8
  Scenario: A variable need not exist until its condition is armed
    Given the process "purchase":
      | id    | element     | trigger          | next  |
      | start | start event |                  | enter |
      | enter | user task   |                  | wait  |
      | wait  | catch event | when total > 100 | done  |
      | done  | end event   |                  |       |
    And an instance "sound" started with remark = "none"
    When remark is set to "urgent" in "sound"
    Then the instance "sound" is waiting at "enter"
    When "enter" is completed with total = 0 in "sound"
    And total is set to 150 in "sound"
    Then the instance "sound" has completed
    When an instance "broken" is started
    And "enter" is completed in "broken"
    Then the instance "broken" has failed

  @id:error-not-after-disarming @srd @SRD-048:FR-13 @SRD-048:FR-8
  Scenario: A withdrawn condition cannot fail the instance
    Given the process "purchase":
      | id     | element               | on     | trigger                    | next   |
      | start  | start event           |        |                            | review |
      | review | user task             |        |                            | ship   |
      | alert  | interrupting boundary | review | when ready and total > 100 | done   |
      | ship   | user task             |        |                            | done   |
      | done   | end event             |        |                            |        |
    And an instance "withdrawn" started with ready = false
    And an instance "armed" started with ready = false
    When "review" is completed in "withdrawn"
    And ready is set to true in "withdrawn"
    Then the instance "withdrawn" is waiting at "ship"
    When ready is set to true in "armed"
    Then the instance "armed" has failed

  @id:error-not-when-skipped @srd @SRD-048:FR-13 @SRD-048:FR-11
  Scenario: A condition that is filtered out cannot fail until it is evaluated
    Given the process "purchase":
      | id    | element     | trigger                                          | next |
      | start | start event |                                                  | wait |
      | wait  | catch event | when ready and total > 100 depending on revision | done |
      | done  | end event   |                                                  |      |
    And an instance started with ready = false, revision = 0
    When ready is set to true
    Then the instance is waiting at "wait"
    When revision is set to 1
    Then the instance has failed

  @id:error-or-short-circuits @srd @SRD-048:FR-13
  Scenario: `or` does not read its right side when its left is true
    Given the process "purchase":
      | id    | element     | trigger                              | next |
      | start | start event |                                      | wait |
      | wait  | catch event | when waived or ready and total > 100 | done |
      | done  | end event   |                                      |      |
    And an instance "waived" started with waived = false, ready = false
    When one commit sets waived = true, ready = true in "waived"
    Then the instance "waived" has completed
    When an instance "charged" is started with waived = false, ready = false
    And ready is set to true in "charged"
    Then the instance "charged" has failed

  @id:error-bad-value @srd @SRD-048:FR-13
  Scenario Outline: A value that the condition cannot use fails the instance: <case>
    Given conditions are strictly typed
    And the process "purchase":
      | id    | element     | trigger          | next |
      | start | start event |                  | wait |
      | wait  | catch event | when <condition> | done |
      | done  | end event   |                  |      |
    And an instance started with order = <usable>
    Then the instance is waiting at "wait"
    When order is set to <unusable>
    Then the instance has failed

    Examples:
      | case                    | condition            | usable         | unusable     |
      | missing field           | order[0].total > 100 | [{"total": 0}] | [{"tax": 0}] |
      | missing key             | order[0]["a b"] > 0  | [{"a b": 0}]   | [{"a": 0}]   |
      | field of null           | order.total > 100    | {"total": 0}   | null         |
      | index past the end      | order[1] > 100       | [0, 0]         | [0]          |
      | string against number   | order > 100          | 0              | "150"        |
      | boolean against number  | order > 0            | 0              | true         |
      | sum of mismatched types | order + 1 == 5       | 0              | "4"          |
      | number as the result    | order                | false          | 1            |
      | null as the result      | order                | false          | null         |
      | number under not        | not order            | true           | 0            |

  @id:error-not-for-equality @ruling @RULING:mixed-equality
  Scenario Outline: Values of different types are unequal, which is no error: <case>
    Given conditions are strictly typed
    And the process "purchase":
      | id    | element     | trigger          | next |
      | start | start event |                  | wait |
      | wait  | catch event | when answer == 1 | done |
      | done  | end event   |                  |      |
    And an instance started with answer = 0
    When answer is set to <other>
    Then the instance is waiting at "wait"
    When answer is set to 0
    And answer is set to 1
    Then the instance has completed

    Examples:
      | case   | other |
      | true   | true  |
      | string | "1"   |
      | null   | null  |

  @id:error-not-for-inequality @ruling @RULING:mixed-equality
  Scenario: `!=` between different types is true
    Given conditions are strictly typed
    And the process "purchase":
      | id    | element     | trigger          | next |
      | start | start event |                  | wait |
      | wait  | catch event | when answer != 1 | done |
      | done  | end event   |                  |      |
    And an instance started with answer = 1, revision = 0
    Then the instance is waiting at "wait"
    When one commit sets answer = true, revision = 1
    Then the instance has completed
