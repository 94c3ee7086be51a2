Feature: Compensating a repeated activity
  Each iteration is undone with its own data, and only if the activity as a whole has completed.

  @id:loop-compensated-in-reverse @bpmn @BPMN:loop-compensation
  Scenario: Sequential iterations are undone from the last to the first, each with its own item
    Given the process "trip":
      | id       | element            | in      | trigger        | loop                               | script                      | next     |
      | start    | start event        |         |                |                                    |                             | leg      |
      | leg      | sub-process        |         |                | for each stop in stops in sequence |                             | regret   |
      | begin    | start event        | leg     |                |                                    |                             | book     |
      | book     | task               | leg     |                |                                    |                             | booked   |
      | booked   | end event          | leg     |                |                                    |                             |          |
      | undoing  | event sub-process  | leg     |                |                                    |                             |          |
      | asked    | compensation start | undoing |                |                                    |                             | refund   |
      | refund   | script task        | undoing |                |                                    | undone = undone * 10 + stop | refunded |
      | refunded | end event          | undoing |                |                                    |                             |          |
      | regret   | throw event        |         | compensate leg |                                    |                             | check    |
      | check    | user task          |         |                |                                    |                             | done     |
      | done     | end event          |         |                |                                    |                             |          |
      | undone   | property           |         |                |                                    |                             |          |
    And an instance started with stops = [1, 2, 3], undone = 0
    Then undone equals 321

  @id:loop-each-iteration-compensated @bpmn @BPMN:loop-compensation
  Scenario Outline: The compensation event sub-process runs once for each iteration, and the throw waits for them all
    Given the process "trip":
      | id       | element            | in      | trigger        | loop   | next     |
      | start    | start event        |         |                |        | leg      |
      | leg      | sub-process        |         |                | <loop> | doubt    |
      | begin    | start event        | leg     |                |        | book     |
      | book     | task               | leg     |                |        | booked   |
      | booked   | end event          | leg     |                |        |          |
      | undoing  | event sub-process  | leg     |                |        |          |
      | asked    | compensation start | undoing |                |        | refund   |
      | refund   | user task          | undoing |                |        | refunded |
      | refunded | end event          | undoing |                |        |          |
      | doubt    | user task          |         |                |        | regret   |
      | regret   | throw event        |         | compensate leg |        | check    |
      | check    | user task          |         |                |        | done     |
      | done     | end event          |         |                |        |          |
    And an instance started with again = true
    Then the instance is waiting at "doubt"
    When "doubt" is completed
    And "refund" is completed
    Then the instance is waiting at "refund"
    When "refund" is completed
    Then the instance is waiting at "check"

    Examples:
      | case     | loop                         |
      | parallel | 2 times in parallel          |
      | standard | while again, at most 2 times |

  @id:loop-handler-for-each-iteration @ruling @RULING:handler-for-each-iteration
  Scenario Outline: The handler at a compensation boundary runs once for each iteration
    Given the process "trip":
      | id      | element               | on   | trigger    | loop   | next   |
      | start   | start event           |      |            |        | book   |
      | book    | task                  |      |            | <loop> | regret |
      | on-book | compensation boundary | book |            |        | refund |
      | refund  | task                  |      |            |        |        |
      | regret  | throw event           |      | compensate |        | check  |
      | check   | user task             |      |            |        | done   |
      | done    | end event             |      |            |        |        |
    And an instance started with again = true
    Then "refund" has completed 3 times
    And the instance is waiting at "check"

    Examples:
      | case       | loop                         |
      | parallel   | 3 times in parallel          |
      | sequential | 3 times in sequence          |
      | standard   | while again, at most 3 times |

  @id:multi-interrupted-not-compensated @bpmn @BPMN:loop-compensation
  Scenario: An interrupted activity is not compensated, though one of its iterations had completed
    Given the process "trip":
      | id      | element               | on   | trigger      | loop                | next   |
      | start   | start event           |      |              |                     | book   |
      | book    | user task             |      |              | 2 times in parallel | regret |
      | stop    | interrupting boundary | book | message stop |                     | regret |
      | on-book | compensation boundary | book |              |                     | refund |
      | refund  | user task             |      |              |                     |        |
      | regret  | throw event           |      | compensate   |                     | check  |
      | check   | user task             |      |              |                     | done   |
      | done    | end event             |      |              |                     |        |
    And an instance "stopped" started
    And an instance "booked" started
    When "book" is completed in "stopped"
    And the message "stop" is sent to "stopped"
    And "book" is completed in "booked"
    And "book" is completed in "booked"
    Then the instance "stopped" is waiting at "check"
    And "refund" is waiting in "booked"

  @id:multi-empty-not-compensated @ruling @RULING:handler-for-each-iteration
  Scenario: An activity that had no iteration has nothing to undo
    Given the process "trip":
      | id      | element               | on   | trigger    | loop                   | next   |
      | start   | start event           |      |            |                        | book   |
      | book    | task                  |      |            | legs times in parallel | regret |
      | on-book | compensation boundary | book |            |                        | refund |
      | refund  | user task             |      |            |                        |        |
      | regret  | throw event           |      | compensate |                        | check  |
      | check   | user task             |      |            |                        | done   |
      | done    | end event             |      |            |                        |        |
    And an instance "none" started with legs = 0
    And an instance "two" started with legs = 2
    Then the instance "none" is waiting at "check"
    When "refund" is completed in "two"
    Then "refund" is waiting in "two"

  @id:multi-cut-short-is-compensated @ruling @RULING:cut-short-is-compensated
  Scenario: After a completion condition, the iteration that completed is undone, and no other
    Given the process "trip":
      | id      | element               | on   | trigger    | loop                              | next   |
      | start   | start event           |      |            |                                   | book   |
      | book    | user task             |      |            | 3 times in parallel, until enough | regret |
      | on-book | compensation boundary | book |            |                                   | refund |
      | refund  | task                  |      |            |                                   |        |
      | regret  | throw event           |      | compensate |                                   | check  |
      | check   | user task             |      |            |                                   | done   |
      | done    | end event             |      |            |                                   |        |
    And an instance started with enough = true
    When "book" is completed
    Then "refund" has completed once
    And the instance is waiting at "check"

  @id:iteration-compensates-its-own @bpmn @BPMN:loop-compensation @fault:activity-taken-for-iteration
  Scenario: A throw inside one iteration undoes the work of that iteration alone
    Given the process "trip":
      | id      | element               | in  | on   | trigger    | loop                | next   |
      | start   | start event           |     |      |            |                     | leg    |
      | leg     | sub-process           |     |      |            | 2 times in parallel | done   |
      | begin   | start event           | leg |      |            |                     | book   |
      | book    | task                  | leg |      |            |                     | doubt  |
      | on-book | compensation boundary |     | book |            |                     | refund |
      | refund  | task                  | leg |      |            |                     |        |
      | doubt   | user task             | leg |      |            |                     | regret |
      | regret  | throw event           | leg |      | compensate |                     | over   |
      | over    | end event             | leg |      |            |                     |        |
      | done    | end event             |     |      |            |                     |        |
    And an instance started
    When "doubt" is completed
    Then "refund" has completed once
    When "doubt" is completed
    Then "refund" has completed twice

  @id:multi-compensated-between-neighbours @bpmn @BPMN:loop-compensation
  Scenario: All iterations are undone after what followed the activity, and before what led to it
    Given the process "trip":
      | id           | element               | in      | on      | trigger    | loop                | next         |
      | start        | start event           |         |         |            |                     | deposit      |
      | deposit      | task                  |         |         |            |                     | leg          |
      | on-deposit   | compensation boundary |         | deposit |            |                     | undo-deposit |
      | undo-deposit | task                  |         |         |            |                     |              |
      | leg          | sub-process           |         |         |            | 2 times in parallel | insure       |
      | begin        | start event           | leg     |         |            |                     | booked       |
      | booked       | end event             | leg     |         |            |                     |              |
      | undoing      | event sub-process     | leg     |         |            |                     |              |
      | asked        | compensation start    | undoing |         |            |                     | refund       |
      | refund       | task                  | undoing |         |            |                     | refunded     |
      | refunded     | end event             | undoing |         |            |                     |              |
      | insure       | task                  |         |         |            |                     | regret       |
      | on-insure    | compensation boundary |         | insure  |            |                     | undo-insure  |
      | undo-insure  | task                  |         |         |            |                     |              |
      | regret       | throw event           |         |         | compensate |                     | done         |
      | done         | end event             |         |         |            |                     |              |
    And an instance started
    Then "undo-insure", "refund", "refund", "undo-deposit" have completed in that order

  @id:multi-transaction-cancel @bpmn @BPMN:loop-boundary @fault:iteration-taken-for-activity
  Scenario: A cancel in one iteration of a transaction ends them all, and one token leaves by the boundary
    Given the process "trip":
      | id        | element               | in  | on   | trigger | loop                | next     |
      | start     | start event           |     |      |         |                     | leg      |
      | leg       | transaction           |     |      |         | 2 times in parallel | done     |
      | begin     | start event           | leg |      |         |                     | seat     |
      | seat      | task                  | leg |      |         |                     | pay      |
      | on-seat   | compensation boundary |     | seat |         |                     | release  |
      | release   | task                  | leg |      |         |                     |          |
      | pay       | user task             | leg |      |         |                     | declined |
      | declined  | end event             | leg |      | cancel  |                     |          |
      | cancelled | interrupting boundary |     | leg  | cancel  |                     | inform   |
      | inform    | user task             |     |      |         |                     | done     |
      | done      | end event             |     |      |         |                     |          |
    And an instance started
    Then the instance is waiting at "pay", "pay"
    When "pay" is completed
    Then the instance is waiting at "inform"

  @id:multi-cancel-undoes-own-iteration @ruling @RULING:cancel-in-iteration
  Scenario: A cancel undoes the work of its own iteration, and the others are only interrupted
    Given the process "trip":
      | id        | element               | in  | on   | trigger | loop                | next     |
      | start     | start event           |     |      |         |                     | leg      |
      | leg       | transaction           |     |      |         | 2 times in parallel | done     |
      | begin     | start event           | leg |      |         |                     | book     |
      | book      | task                  | leg |      |         |                     | pay      |
      | on-book   | compensation boundary |     | book |         |                     | refund   |
      | refund    | task                  | leg |      |         |                     |          |
      | pay       | user task             | leg |      |         |                     | declined |
      | declined  | end event             | leg |      | cancel  |                     |          |
      | cancelled | interrupting boundary |     | leg  | cancel  |                     | inform   |
      | inform    | user task             |     |      |         |                     | done     |
      | done      | end event             |     |      |         |                     |          |
    And an instance started
    When "pay" is completed
    Then "refund" has completed once
    And the instance is waiting at "inform"

  @id:multi-as-compensation-handler @bpmn @BPMN:multi-instance @BPMN:compensation
  Scenario: A compensation handler that is multi-instance runs all its iterations
    Given the process "trip":
      | id      | element               | on   | trigger    | loop                | next   |
      | start   | start event           |      |            |                     | book   |
      | book    | task                  |      |            |                     | regret |
      | on-book | compensation boundary | book |            |                     | refund |
      | refund  | task                  |      |            | 2 times in sequence |        |
      | regret  | throw event           |      | compensate |                     | inform |
      | inform  | user task             |      |            |                     | done   |
      | done    | end event             |      |            |                     |        |
    When an instance is started
    Then "refund" has completed twice
