Feature: Boundaries of a repeated activity
  A boundary belongs to the activity as a whole. It is armed once, fires once for each trigger, and interrupts every iteration.

  @id:multi-boundary-interrupts-all @bpmn @BPMN:loop-boundary @fault:iteration-taken-for-activity
  Scenario Outline: An interrupting boundary cancels every parallel iteration, and one token leaves by it
    Given the process "paper":
      | id     | element               | on     | trigger   | loop                | next   |
      | start  | start event           |        |           |                     | review |
      | review | user task             |        |           | 3 times in parallel | decide |
      | stop   | interrupting boundary | review | <trigger> |                     | inform |
      | decide | user task             |        |           |                     | done   |
      | inform | user task             |        |           |                     | done   |
      | done   | end event             |        |           |                     |        |
    And an instance started with withdrawn = false
    When "review" is completed
    Then the instance is waiting at "review", "review"
    When <occurs>
    Then "stop" has fired once
    And the instance is waiting at "inform"

    Examples:
      | case        | trigger           | occurs                              |
      | conditional | when withdrawn    | withdrawn is set to true            |
      | signal      | signal withdrawn  | the signal "withdrawn" is broadcast |
      | message     | message withdrawn | the message "withdrawn" is sent     |
      | timer       | after 1 hour      | 2 hours pass                        |

  @id:multi-boundary-fires-once @bpmn @BPMN:loop-boundary @fault:iteration-taken-for-activity
  Scenario Outline: A non-interrupting boundary starts one token, and not one for each iteration
    Given the process "paper":
      | id     | element                   | on     | trigger   | loop                | next   |
      | start  | start event               |        |           |                     | review |
      | review | user task                 |        |           | 2 times in parallel | decide |
      | nudge  | non-interrupting boundary | review | <trigger> |                     | inform |
      | decide | user task                 |        |           |                     | done   |
      | inform | user task                 |        |           |                     | done   |
      | done   | end event                 |        |           |                     |        |
    And an instance started
    When <occurs>
    Then the instance is waiting at "review", "review", "inform"
    When "review" is completed
    And "review" is completed
    Then the instance is waiting at "decide", "inform"

    Examples:
      | case    | trigger        | occurs                           |
      | signal  | signal urgent  | the signal "urgent" is broadcast |
      | message | message urgent | the message "urgent" is sent     |
      | timer   | after 1 hour   | 2 hours pass                     |

  @id:multi-condition-fires-once @bpmn @BPMN:loop-boundary @fault:iteration-taken-for-activity
  Scenario: A condition that becomes true starts one token, however many iterations are active
    Given the process "paper":
      | id     | element                   | on     | trigger     | loop                | next   |
      | start  | start event               |        |             |                     | review |
      | review | user task                 |        |             | 2 times in parallel | done   |
      | nudge  | non-interrupting boundary | review | when urgent |                     | inform |
      | inform | user task                 |        |             |                     | done   |
      | done   | end event                 |        |             |                     |        |
    And an instance started with urgent = false
    When urgent is set to true
    Then the instance is waiting at "review", "review", "inform"

  @id:loop-boundary-ends-sequence @bpmn @BPMN:loop-boundary @fault:iteration-taken-for-activity
  Scenario Outline: After an interruption, no further iteration begins
    Given the process "paper":
      | id     | element               | on     | trigger          | loop   | next   |
      | start  | start event           |        |                  |        | review |
      | review | user task             |        |                  | <loop> | decide |
      | stop   | interrupting boundary | review | signal withdrawn |        | inform |
      | decide | user task             |        |                  |        | done   |
      | inform | user task             |        |                  |        | done   |
      | done   | end event             |        |                  |        |        |
    And an instance started with again = true
    When "review" is completed
    And the signal "withdrawn" is broadcast
    Then the instance is waiting at "inform"

    Examples:
      | case       | loop                |
      | sequential | 3 times in sequence |
      | standard   | while again         |

  @id:loop-timer-spans-iterations @bpmn @BPMN:loop-boundary @fault:iteration-taken-for-activity
  Scenario Outline: A timer counts from the start of the first iteration
    Given the process "paper":
      | id     | element               | on     | trigger       | loop   | next   |
      | start  | start event           |        |               |        | review |
      | review | user task             |        |               | <loop> | decide |
      | late   | interrupting boundary | review | after 3 hours |        | inform |
      | decide | user task             |        |               |        | done   |
      | inform | user task             |        |               |        | done   |
      | done   | end event             |        |               |        |        |
    And an instance started with again = true
    When 2 hours pass
    And "review" is completed
    Then the instance is waiting at "review"
    When 2 hours pass
    Then the instance is waiting at "inform"

    Examples:
      | case       | loop                |
      | sequential | 3 times in sequence |
      | standard   | while again         |

  @id:multi-condition-not-armed-again @srd @SRD-048:FR-15 @BPMN:loop-boundary @fault:iteration-taken-for-activity
  Scenario: A condition that stays true does not fire again for the next iteration
    Given the process "paper":
      | id     | element                   | on     | trigger     | loop                | next   |
      | start  | start event               |        |             |                     | review |
      | review | user task                 |        |             | 3 times in sequence | done   |
      | nudge  | non-interrupting boundary | review | when urgent |                     | inform |
      | inform | user task                 |        |             |                     | done   |
      | done   | end event                 |        |             |                     |        |
    And an instance started with urgent = false
    When urgent is set to true
    And "review" is completed with score = 7
    Then "nudge" has fired once
    And the instance is waiting at "review", "inform"

  @id:multi-boundary-withdrawn-at-end @bpmn @BPMN:loop-boundary
  Scenario Outline: A boundary stays armed until the activity completes, and no longer
    Given the process "paper":
      | id     | element                   | on     | trigger       | loop   | next   |
      | start  | start event               |        |               |        | review |
      | review | user task                 |        |               | <loop> | decide |
      | nudge  | non-interrupting boundary | review | signal urgent |        | done   |
      | decide | user task                 |        |               |        | done   |
      | done   | end event                 |        |               |        |        |
    And an instance started with enough = false
    When "review" is completed
    And the signal "urgent" is broadcast
    Then "nudge" has fired once
    When enough is set to true
    And "review" is completed
    And the signal "urgent" is broadcast
    Then "nudge" has fired once
    And the instance is waiting at "decide"

    Examples:
      | case                 | loop                              |
      | all-completed        | 2 times in parallel               |
      | completion-condition | 4 times in parallel, until enough |

  @id:multi-iteration-fires-boundary @bpmn @BPMN:loop-boundary
  Scenario: What one iteration writes fires a conditional boundary while others are active
    Given the process "paper":
      | id     | element               | on     | trigger     | loop                | next   |
      | start  | start event           |        |             |                     | review |
      | review | user task             |        |             | 3 times in parallel | decide |
      | stop   | interrupting boundary | review | when copied |                     | inform |
      | decide | user task             |        |             |                     | done   |
      | inform | user task             |        |             |                     | done   |
      | done   | end event             |        |             |                     |        |
      | copied | property              |        |             |                     |        |
    And an instance started with copied = false
    When "review" is completed
    And "review" is completed with copied = true
    Then the instance is waiting at "inform"

  @id:multi-last-commit-fires-boundary @ruling @RULING:last-iteration-commit
  Scenario: What the last iteration writes can still fire a conditional boundary
    Given the process "paper":
      | id     | element               | on     | trigger     | loop                | next   |
      | start  | start event           |        |             |                     | review |
      | review | user task             |        |             | 2 times in sequence | decide |
      | stop   | interrupting boundary | review | when copied |                     | inform |
      | decide | user task             |        |             |                     | done   |
      | inform | user task             |        |             |                     | done   |
      | done   | end event             |        |             |                     |        |
      | copied | property              |        |             |                     |        |
    And an instance started with copied = false
    When "review" is completed
    And "review" is completed with copied = true
    Then the instance is waiting at "inform"

  @id:multi-error-interrupts-all @bpmn @BPMN:loop-boundary @fault:iteration-taken-for-activity
  Scenario Outline: An error of one iteration ends them all
    Given the process "order":
      | id      | element               | on   | trigger        | loop               | next   |
      | start   | start event           |      |                |                    | pick   |
      | pick    | user task             |      |                | 3 times in <order> | ship   |
      | missing | interrupting boundary | pick | error sold-out |                    | refund |
      | ship    | user task             |      |                |                    | done   |
      | refund  | user task             |      |                |                    | done   |
      | done    | end event             |      |                |                    |        |
    And an instance started
    When "pick" is completed
    And "pick" fails with the error "sold-out"
    Then "pick" has completed once
    And the instance is waiting at "refund"

    Examples:
      | case       | order    |
      | parallel   | parallel |
      | sequential | sequence |

  @id:multi-throw-interrupts-all @bpmn @BPMN:loop-boundary @fault:iteration-taken-for-activity
  Scenario Outline: An end event in one iteration reaches the boundary, which cancels the others
    Given the process "order":
      | id      | element               | in   | on   | trigger  | loop                | next    |
      | start   | start event           |      |      |          |                     | line    |
      | line    | sub-process           |      |      |          | 2 times in parallel | ship    |
      | begin   | start event           | line |      |          |                     | pick    |
      | pick    | user task             | line |      |          |                     | give-up |
      | give-up | end event             | line |      | <thrown> |                     |         |
      | missing | interrupting boundary |      | line | <thrown> |                     | refund  |
      | ship    | user task             |      |      |          |                     | done    |
      | refund  | user task             |      |      |          |                     | done    |
      | done    | end event             |      |      |          |                     |         |
    And an instance started
    Then the instance is waiting at "pick", "pick"
    When "pick" is completed
    Then the instance is waiting at "refund"

    Examples:
      | case       | thrown              |
      | error      | error sold-out      |
      | escalation | escalation sold-out |

  @id:multi-each-escalation-is-caught @bpmn @BPMN:loop-boundary
  Scenario: A non-interrupting boundary fires for the escalation of each iteration
    Given the process "order":
      | id      | element                   | in   | on   | trigger              | loop                | next    |
      | start   | start event               |      |      |                      |                     | line    |
      | line    | sub-process               |      |      |                      | 2 times in parallel | done    |
      | begin   | start event               | line |      |                      |                     | pick    |
      | pick    | user task                 | line |      |                      |                     | warn    |
      | warn    | throw event               | line |      | escalation low-stock |                     | pack    |
      | pack    | user task                 | line |      |                      |                     | packed  |
      | packed  | end event                 | line |      |                      |                     |         |
      | low     | non-interrupting boundary |      | line | escalation low-stock |                     | restock |
      | restock | user task                 |      |      |                      |                     | done    |
      | done    | end event                 |      |      |                      |                     |         |
    And an instance started
    When "pick" is completed
    Then the instance is waiting at "pick", "pack", "restock"
    When "pick" is completed
    Then the instance is waiting at "pack", "pack", "restock", "restock"

  @id:multi-error-leaves-nested-loops @bpmn @BPMN:loop-boundary
  Scenario: An error climbs out of an inner loop, and ends every iteration of the outer one
    Given the process "order":
      | id      | element               | in     | on     | trigger        | loop                | next   |
      | start   | start event           |        |        |                |                     | parcel |
      | parcel  | sub-process           |        |        |                | 2 times in parallel | done   |
      | begin   | start event           | parcel |        |                |                     | pick   |
      | pick    | user task             | parcel |        |                | 2 times in parallel | sealed |
      | sealed  | end event             | parcel |        |                |                     |        |
      | missing | interrupting boundary |        | parcel | error sold-out |                     | refund |
      | refund  | user task             |        |        |                |                     | done   |
      | done    | end event             |        |        |                |                     |        |
    And an instance started
    Then the instance is waiting at "pick", "pick", "pick", "pick"
    When "pick" fails with the error "sold-out"
    Then the instance is waiting at "refund"

  @id:multi-after-boundary @bpmn @BPMN:multi-instance @BPMN:interrupting-boundary @fuzzed
  Scenario: A token that leaves by a boundary starts iterations as any other does
    Given the process "paper":
      | id     | element               | on    | trigger           | loop                | next   |
      | start  | start event           |       |                   |                     | write  |
      | write  | user task             |       |                   |                     | done   |
      | stop   | interrupting boundary | write | message withdrawn |                     | inform |
      | inform | user task             |       |                   | 2 times in parallel | done   |
      | done   | end event             |       |                   |                     |        |
    And an instance started
    When the message "withdrawn" is sent
    Then the instance is waiting at "inform", "inform"

  @id:multi-iterations-fail-together @bpmn @BPMN:loop-boundary
  Scenario: When every iteration throws an error at once, one token leaves by the boundary
    Given the process "order":
      | id       | element               | in   | on   | trigger        | loop                | next   |
      | start    | start event           |      |      |                |                     | line   |
      | line     | sub-process           |      |      |                | 2 times in parallel | done   |
      | begin    | start event           | line |      |                |                     | refuse |
      | refuse   | end event             | line |      | error sold-out |                     |        |
      | unfilled | interrupting boundary |      | line | error sold-out |                     | inform |
      | inform   | user task             |      |      |                |                     | done   |
      | done     | end event             |      |      |                |                     |        |
    When an instance is started
    Then the instance is waiting at "inform"
