Feature: Standard loops
  An activity repeats while its condition holds. Each iteration is in `completed`, and the loop as a whole is not.

  @id:loop-repeats-while-true @bpmn @BPMN:standard-loop
  Scenario: A task is repeated until its condition is false, and then one token leaves
    Given the process "article":
      | id      | element     | loop        | next    |
      | start   | start event |             | revise  |
      | revise  | user task   | while again | publish |
      | publish | user task   |             | done    |
      | done    | end event   |             |         |
      | again   | property    |             |         |
    And an instance started with again = true
    When "revise" is completed
    And "revise" is completed
    Then the instance is waiting at "revise"
    When "revise" is completed with again = false
    Then "revise" has completed 3 times
    And the instance is waiting at "publish"

  @id:loop-tests-after-by-default @bpmn @BPMN:standard-loop
  Scenario: Unless it is tested first, the first iteration runs whatever the condition
    Given the process "article":
      | id      | element     | loop        | next    |
      | start   | start event |             | revise  |
      | revise  | user task   | while again | publish |
      | publish | user task   |             | done    |
      | done    | end event   |             |         |
      | again   | property    |             |         |
    And an instance started with again = false
    Then the instance is waiting at "revise"
    When "revise" is completed with again = true
    Then the instance is waiting at "revise"
    When "revise" is completed with again = false
    Then the instance is waiting at "publish"

  @id:loop-tested-first-may-not-run @bpmn @BPMN:standard-loop
  Scenario: Tested first, a false condition lets the token pass without an iteration
    Given the process "article":
      | id      | element     | loop                           | next    |
      | start   | start event |                                | revise  |
      | revise  | user task   | while errors > 0, tested first | publish |
      | publish | user task   |                                | done    |
      | done    | end event   |                                |         |
    And an instance "clean" started with errors = 0
    And an instance "faulty" started with errors = 2
    Then the instance "clean" is waiting at "publish"
    And "revise" has not completed in "clean"
    And the instance "faulty" is waiting at "revise"

  @id:loop-counts-by-script @bpmn @BPMN:standard-loop
  Scenario Outline: The condition reads what the last iteration wrote
    Given the process "tally":
      | id    | element     | loop   | script    | next  |
      | start | start event |        |           | add   |
      | add   | script task | <loop> | n = n + 1 | check |
      | check | user task   |        |           | done  |
      | done  | end event   |        |           |       |
      | n     | property    |        |           |       |
    And an instance started with n = 0
    Then "add" has completed 3 times
    And n equals 3
    And the instance is waiting at "check"

    Examples:
      | case              | loop                         |
      | tested-after      | while n < 3                  |
      | tested-first      | while n < 3, tested first    |
      | below-the-maximum | while n < 3, at most 5 times |

  @id:loop-maximum @bpmn @BPMN:standard-loop
  Scenario Outline: The maximum ends a loop whose condition still holds, and that is no failure
    Given the process "dunning":
      | id      | element     | loop   | next    |
      | start   | start event |        | remind  |
      | remind  | user task   | <loop> | collect |
      | collect | user task   |        | done    |
      | done    | end event   |        |         |
    And an instance started with unpaid = true
    When "remind" is completed
    Then the instance is waiting at "remind"
    When "remind" is completed
    Then the instance is waiting at "collect"

    Examples:
      | case         | loop                                        |
      | tested-after | while unpaid, at most 2 times               |
      | tested-first | while unpaid, tested first, at most 2 times |

  @id:loop-maximum-of-zero @bpmn @BPMN:standard-loop
  Scenario: A maximum of zero allows no iteration
    Given the process "dunning":
      | id      | element     | loop                                        | next    |
      | start   | start event |                                             | remind  |
      | remind  | user task   | while unpaid, tested first, at most 0 times | collect |
      | collect | user task   |                                             | done    |
      | done    | end event   |                                             |         |
    And an instance started with unpaid = true
    Then the instance is waiting at "collect"

  @id:loop-maximum-for-each-visit @bpmn @BPMN:standard-loop
  Scenario: A token that comes back to a loop has the whole maximum again
    Given the process "dunning":
      | id      | element           | loop                          | next                            |
      | start   | start event       |                               | merge                           |
      | merge   | exclusive gateway |                               | remind                          |
      | remind  | task              | while unpaid, at most 2 times | decide                          |
      | decide  | user task         |                               | outcome                         |
      | outcome | exclusive gateway |                               | merge if unpaid, done otherwise |
      | done    | end event         |                               |                                 |
    And an instance started with unpaid = true
    Then "remind" has completed twice
    When "decide" is completed
    Then "remind" has completed 4 times
    And the instance is waiting at "decide"

  @id:loop-condition-only-between-iterations @bpmn @BPMN:standard-loop
  Scenario: A condition that is false for a while during an iteration ends nothing
    Given the process "article":
      | id      | element     | loop                      | next    |
      | start   | start event |                           | revise  |
      | revise  | user task   | while again, tested first | publish |
      | publish | user task   |                           | done    |
      | done    | end event   |                           |         |
    And an instance started with again = true
    When again is set to false
    Then the instance is waiting at "revise"
    When again is set to true
    And "revise" is completed
    Then the instance is waiting at "revise"

  @id:loop-of-sub-process @bpmn @BPMN:standard-loop
  Scenario: A sub-process is repeated from its start, once all its tokens have ended
    Given the process "article":
      | id           | element          | in    | loop                         | next          |
      | start        | start event      |       |                              | round         |
      | round        | sub-process      |       | while again, at most 2 times | publish       |
      | begin        | start event      | round |                              | fork          |
      | fork         | parallel gateway | round |                              | text, figures |
      | text         | user task        | round |                              | text-done     |
      | text-done    | end event        | round |                              |               |
      | figures      | user task        | round |                              | figures-done  |
      | figures-done | end event        | round |                              |               |
      | publish      | user task        |       |                              | done          |
      | done         | end event        |       |                              |               |
    And an instance started with again = true
    When "text" is completed
    Then the instance is waiting at "figures"
    When "figures" is completed
    Then the instance is waiting at "text", "figures"
    When "figures" is completed
    And "text" is completed
    Then "round" has completed twice
    And the instance is waiting at "publish"

  @id:loop-of-receive-task @bpmn @BPMN:standard-loop
  Scenario: Each iteration of a receive task needs a message of its own
    Given the process "auction":
      | id     | element      | trigger     | loop          | next   |
      | start  | start event  |             |               | listen |
      | listen | receive task | message bid | while bidding | award  |
      | award  | user task    |             |               | done   |
      | done   | end event    |             |               |        |
    And an instance started with bidding = true
    When the message "bid" is sent
    Then "listen" has completed once
    And the instance is waiting at "listen"
    When bidding is set to false
    And the message "bid" is sent
    Then "listen" has completed twice
    And the instance is waiting at "award"

  @id:loop-flows-after-last-iteration @bpmn @BPMN:standard-loop
  Scenario: The flows out of a loop are chosen once, on the data that its last iteration left
    Given the process "tally":
      | id    | element     | loop        | script    | next                         |
      | start | start event |             |           | add                          |
      | add   | script task | while n < 3 | n = n + 1 | many if n == 3, few if n < 3 |
      | many  | user task   |             |           | done                         |
      | few   | user task   |             |           | done                         |
      | done  | end event   |             |           |                              |
      | n     | property    |             |           |                              |
    And an instance started with n = 0
    Then the instance is waiting at "many"
