Feature: Collected results
  The output item of each iteration becomes one entry of a list.

  @id:multi-collects-results @bpmn @BPMN:loop-data
  Scenario: The list has the result of each iteration
    Given the process "order":
      | id    | element     | loop                                                             | script            | next  |
      | start | start event |                                                                  |                   | tax   |
      | tax   | script task | for each price in prices in sequence, collecting gross in totals | gross = price * 2 | check |
      | check | user task   |                                                                  |                   | done  |
      | done  | end event   |                                                                  |                   |       |
    And an instance started with prices = [1, 5, 3]
    Then totals equals [2, 10, 6]

  @id:multi-results-do-not-overwrite @bpmn @BPMN:loop-data
  Scenario: A parallel iteration keeps its result while a later one writes its own
    Given the process "tender":
      | id     | element     | in    | loop                                                       | script         | next   |
      | start  | start event |       |                                                            |                | offer  |
      | offer  | sub-process |       | for each cost in costs in parallel, collecting bid in bids |                | award  |
      | begin  | start event | offer |                                                            |                | quote  |
      | quote  | script task | offer |                                                            | bid = cost + 1 | sign   |
      | sign   | user task   | offer |                                                            |                | signed |
      | signed | end event   | offer |                                                            |                |        |
      | award  | user task   |       |                                                            |                | done   |
      | done   | end event   |       |                                                            |                |        |
    And an instance started with costs = [10, 20]
    When "sign" is completed in iteration 1
    And "sign" is completed in iteration 2
    Then bids equals [11, 21]

  @id:multi-results-decide-flow @bpmn @BPMN:loop-data
  Scenario: The list is written before the next node reads it
    Given the process "order":
      | id     | element           | loop                                                             | script            | next                                      |
      | start  | start event       |                                                                  |                   | tax                                       |
      | tax    | script task       | for each price in prices in sequence, collecting gross in totals | gross = price * 2 | route                                     |
      | route  | exclusive gateway |                                                                  |                   | insure if totals[1] > 100, pack otherwise |
      | insure | user task         |                                                                  |                   | done                                      |
      | pack   | user task         |                                                                  |                   | done                                      |
      | done   | end event         |                                                                  |                   |                                           |
    And an instance started with prices = [1, 60]
    Then the instance is waiting at "insure"

  @id:multi-results-by-position @ruling @RULING:results-by-position
  Scenario: Results are in the order of the iterations, and not of their completion
    Given the process "tender":
      | id    | element     | loop                                        | next  |
      | start | start event |                                             | quote |
      | quote | user task   | 3 times in parallel, collecting bid in bids | award |
      | award | user task   |                                             | done  |
      | done  | end event   |                                             |       |
    And an instance started
    When "quote" is completed with bid = 30 in iteration 3
    And "quote" is completed with bid = 10 in iteration 1
    And "quote" is completed with bid = 20 in iteration 2
    Then bids equals [10, 20, 30]

  @id:multi-unfinished-result-is-null @ruling @RULING:results-by-position
  Scenario: An iteration that the completion condition cancelled has null for its result
    Given the process "tender":
      | id    | element     | loop                                                                               | next  |
      | start | start event |                                                                                    | quote |
      | quote | user task   | 3 times in parallel, collecting bid in bids, until numberOfCompletedInstances == 1 | award |
      | award | user task   |                                                                                    | done  |
      | done  | end event   |                                                                                    |       |
    And an instance started
    When "quote" is completed with bid = 20 in iteration 2
    Then bids equals [null, 20, null]

  @id:multi-results-at-the-end @ruling @RULING:results-at-the-end
  Scenario: The list is written once, as the whole activity completes
    Given the process "tender":
      | id    | element     | loop                                        | next  |
      | start | start event |                                             | quote |
      | quote | user task   | 2 times in sequence, collecting bid in bids | award |
      | award | user task   |                                             | done  |
      | done  | end event   |                                             |       |
    And an instance started with bids = []
    When "quote" is completed with bid = 10
    Then bids equals []
    When "quote" is completed with bid = 20
    Then bids equals [10, 20]

  @id:multi-interrupted-writes-no-results @ruling @RULING:results-at-the-end
  Scenario: An interrupted activity writes no list
    Given the process "tender":
      | id     | element               | on    | trigger          | loop                                        | next   |
      | start  | start event           |       |                  |                                             | quote  |
      | quote  | user task             |       |                  | 2 times in parallel, collecting bid in bids | done   |
      | stop   | interrupting boundary | quote | signal withdrawn |                                             | inform |
      | inform | user task             |       |                  |                                             | done   |
      | done   | end event             |       |                  |                                             |        |
    And an instance "finished" started with bids = []
    And an instance "withdrawn" started with bids = []
    When "quote" is completed with bid = 10 in "finished"
    And "quote" is completed with bid = 10 in "finished"
    And "quote" is completed with bid = 10 in "withdrawn"
    And the signal "withdrawn" is broadcast
    Then the instance "withdrawn" is waiting at "inform"
    And bids equals [] in "withdrawn"
    And bids equals [10, 10] in "finished"

  @id:multi-empty-results @ruling @RULING:results-at-the-end
  Scenario: With no iteration, an empty list replaces what the variable held
    Given the process "tender":
      | id    | element     | loop                                                       | next  |
      | start | start event |                                                            | quote |
      | quote | user task   | for each firm in firms in parallel, collecting bid in bids | award |
      | award | user task   |                                                            | done  |
      | done  | end event   |                                                            |       |
    And an instance started with firms = [], bids = [99]
    Then bids equals []

  @id:multi-results-release-catch @bpmn @BPMN:loop-data
  Scenario: Writing the list makes a condition true as any other write does
    Given the process "tender":
      | id      | element          | trigger           | loop                                                       | script         | next           |
      | start   | start event      |                   |                                                            |                | fork           |
      | fork    | parallel gateway |                   |                                                            |                | prepare, cheap |
      | prepare | user task        |                   |                                                            |                | quote          |
      | quote   | script task      |                   | for each cost in costs in sequence, collecting bid in bids | bid = cost + 1 | done           |
      | cheap   | catch event      | when bids[0] < 50 |                                                            |                | award          |
      | award   | user task        |                   |                                                            |                | done           |
      | done    | end event        |                   |                                                            |                |                |
    And an instance started with costs = [10], bids = [99]
    Then "cheap" is waiting
    When "prepare" is completed
    Then the instance is waiting at "award"
