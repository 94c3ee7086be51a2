Feature: Completion conditions
  The condition is read each time an iteration completes. If it holds, the rest are cancelled and the token leaves.

  @id:completion-cancels-the-rest @bpmn @BPMN:completion-condition
  Scenario: The parallel iterations that are left are cancelled
    Given the process "paper":
      | id     | element     | loop                              | next   |
      | start  | start event |                                   | review |
      | review | user task   | 4 times in parallel, until vetoed | decide |
      | decide | user task   |                                   | done   |
      | done   | end event   |                                   |        |
      | vetoed | property    |                                   |        |
    And an instance started with vetoed = false
    When "review" is completed
    Then the instance is waiting at "review", "review", "review"
    When "review" is completed with vetoed = true
    Then "review" has completed twice
    And the instance is waiting at "decide"

  @id:completion-begins-no-more @bpmn @BPMN:completion-condition
  Scenario: No further sequential iteration begins
    Given the process "basket":
      | id    | element     | loop                                                   | script                | next |
      | start | start event |                                                        |                       | add  |
      | add   | script task | for each price in prices in sequence, until total > 10 | total = total + price | pay  |
      | pay   | user task   |                                                        |                       | done |
      | done  | end event   |                                                        |                       |      |
      | total | property    |                                                        |                       |      |
    And an instance started with prices = [6, 7, 8, 9], total = 0
    Then "add" has completed twice
    And total equals 13
    And the instance is waiting at "pay"

  @id:completion-never-true @bpmn @BPMN:multi-instance
  Scenario: A condition that never holds does not keep the token after the last iteration
    Given the process "paper":
      | id     | element     | loop                              | next   |
      | start  | start event |                                   | review |
      | review | user task   | 2 times in parallel, until vetoed | decide |
      | decide | user task   |                                   | done   |
      | done   | end event   |                                   |        |
    And an instance started with vetoed = false
    When "review" is completed
    And "review" is completed
    Then the instance is waiting at "decide"

  @id:completion-not-read-at-start @bpmn @BPMN:completion-condition
  Scenario Outline: A condition that holds from the start still needs one iteration to complete
    Given the process "paper":
      | id     | element     | loop                             | next   |
      | start  | start event |                                  | review |
      | review | user task   | 3 times in <order>, until vetoed | decide |
      | decide | user task   |                                  | done   |
      | done   | end event   |                                  |        |
    And an instance started with vetoed = true
    Then "review" is waiting
    When "review" is completed
    Then the instance is waiting at "decide"

    Examples:
      | case       | order    |
      | parallel   | parallel |
      | sequential | sequence |

  @id:completion-not-read-on-commit @bpmn @BPMN:completion-condition
  Scenario: A write from outside ends nothing until an iteration completes
    Given the process "paper":
      | id     | element     | loop                              | next   |
      | start  | start event |                                   | review |
      | review | user task   | 3 times in parallel, until vetoed | decide |
      | decide | user task   |                                   | done   |
      | done   | end event   |                                   |        |
    And an instance started with vetoed = false
    When vetoed is set to true
    Then the instance is waiting at "review", "review", "review"
    When "review" is completed
    Then the instance is waiting at "decide"

  @id:completion-on-last-iteration @bpmn @BPMN:multi-instance
  Scenario: A condition that first holds after the last iteration lets one token leave, and not two
    Given the process "paper":
      | id     | element     | loop                              | next   |
      | start  | start event |                                   | review |
      | review | user task   | 2 times in parallel, until vetoed | decide |
      | decide | user task   |                                   | done   |
      | done   | end event   |                                   |        |
      | vetoed | property    |                                   |        |
    And an instance started with vetoed = false
    When "review" is completed
    And "review" is completed with vetoed = true
    Then the instance is waiting at "decide"

  @id:completion-reads-item @bpmn @BPMN:completion-condition
  Scenario: The condition sees the item of the iteration that has just completed
    Given the process "search":
      | id      | element     | loop                                             | next    |
      | start   | start event |                                                  | try-key |
      | try-key | task        | for each cut in cuts in sequence, until cut == 7 | enter   |
      | enter   | user task   |                                                  | done    |
      | done    | end event   |                                                  |         |
    And an instance started with cuts = [3, 7, 9]
    Then "try-key" has completed twice
    And the instance is waiting at "enter"

  @id:completion-withdraws-waits @bpmn @BPMN:completion-condition
  Scenario: The timers and signal catches of a cancelled iteration fire no more
    Given the process "tender":
      | id    | element                   | in    | on    | trigger      | loop                              | next  |
      | start | start event               |       |       |              |                                   | offer |
      | offer | sub-process               |       |       |              | 3 times in parallel, until enough | award |
      | begin | start event               | offer |       |              |                                   | quote |
      | quote | user task                 | offer |       |              |                                   | given |
      | slow  | non-interrupting boundary |       | quote | after 1 hour |                                   | given |
      | hurry | non-interrupting boundary |       | quote | signal hurry |                                   | given |
      | given | end event                 | offer |       |              |                                   |       |
      | award | user task                 |       |       |              |                                   | done  |
      | done  | end event                 |       |       |              |                                   |       |
    And an instance started with enough = true
    When the signal "hurry" is broadcast
    Then "hurry" has fired 3 times
    When "quote" is completed
    And the signal "hurry" is broadcast
    And 2 hours pass
    Then "hurry" has fired 3 times
    And "slow" has not fired
    And the instance is waiting at "award"

  @id:completion-of-inner-loop @bpmn @BPMN:completion-condition
  Scenario: The condition of an inner loop cancels nothing in another outer iteration
    Given the process "journal":
      | id      | element     | in    | loop                              | next    |
      | start   | start event |       |                                   | paper   |
      | paper   | sub-process |       | 2 times in parallel               | done    |
      | begin   | start event | paper |                                   | review  |
      | review  | user task   | paper | 2 times in parallel, until enough | decide  |
      | decide  | user task   | paper |                                   | decided |
      | decided | end event   | paper |                                   |         |
      | done    | end event   |       |                                   |         |
    And an instance started with enough = true
    When "review" is completed
    Then the instance is waiting at "decide", "review", "review"

  @id:completion-race @bpmn @BPMN:multi-instance
  Scenario: Iterations that are released together let one token leave, however many of them complete
    Given the process "tender":
      | id    | element     | in    | trigger        | loop                              | next  |
      | start | start event |       |                |                                   | offer |
      | offer | sub-process |       |                | 2 times in parallel, until enough | award |
      | begin | start event | offer |                |                                   | bell  |
      | bell  | catch event | offer | signal closing |                                   | given |
      | given | end event   | offer |                |                                   |       |
      | award | user task   |       |                |                                   | done  |
      | done  | end event   |       |                |                                   |       |
    And an instance started with enough = true
    Then the instance is waiting at "bell", "bell"
    When the signal "closing" is broadcast
    Then "offer" has completed between 1 and 2 times
    And the instance is waiting at "award"
