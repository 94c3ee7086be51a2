Feature: Repeating a call
  Each iteration has a called instance of its own.

  @id:call-in-parallel @bpmn @BPMN:call @BPMN:multi-instance
  Scenario: Parallel calls all start at once, and one token leaves when the last has returned
    Given the process "picking":
      | id      | element     | next    |
      | begin   | start event | fetch   |
      | fetch   | user task   | fetched |
      | fetched | end event   |         |
    And the process "order":
      | id    | element       | calls   | loop                | next |
      | start | start event   |         |                     | pick |
      | pick  | call activity | picking | 3 times in parallel | pack |
      | pack  | user task     |         |                     | done |
      | done  | end event     |         |                     |      |
    And an instance of "order" started
    Then the process "picking" has 3 instances
    When "fetch" is completed in "picking#3"
    And "fetch" is completed in "picking#1"
    Then the instance is waiting at nothing
    When "fetch" is completed in "picking#2"
    Then "pick" has completed 3 times
    And the instance is waiting at "pack"

  @id:call-in-sequence @bpmn @BPMN:call-data @BPMN:multi-instance
  Scenario: Sequential calls each take their own item, and give their output before the next begins
    Given the process "pricing":
      | id     | element     | script              | next  |
      | weight | data input  |                     |       |
      | price  | data output |                     |       |
      | begin  | start event |                     | weigh |
      | weigh  | user task   |                     | rate  |
      | rate   | script task | price = weight * 10 | rated |
      | rated  | end event   |                     |       |
    And the process "order":
      | id    | element       | calls   | loop                               | inputs        | outputs        | next  |
      | start | start event   |         |                                    |               |                | quote |
      | quote | call activity | pricing | for each item in items in sequence | weight = item | latest = price | bill  |
      | bill  | user task     |         |                                    |               |                | done  |
      | done  | end event     |         |                                    |               |                |       |
    And an instance of "order" started with items = [2, 5], latest = 0
    Then the process "pricing" has 1 instance
    When "weigh" is completed in "pricing#1"
    Then latest equals 20
    And weight equals 5 in "pricing#2"
    When "weigh" is completed in "pricing#2"
    Then the instance is waiting at "bill"

  @id:call-results-collected @bpmn @BPMN:loop-data
  Scenario: The outputs of parallel calls make up a collection
    Given the process "pricing":
      | id     | element     | script              | next  |
      | weight | data input  |                     |       |
      | price  | data output |                     |       |
      | begin  | start event |                     | rate  |
      | rate   | script task | price = weight * 10 | rated |
      | rated  | end event   |                     |       |
    And the process "order":
      | id    | element       | calls   | loop                                                            | inputs        | outputs        | next  |
      | start | start event   |         |                                                                 |               |                | quote |
      | quote | call activity | pricing | for each item in items in parallel, collecting result in prices | weight = item | result = price | bill  |
      | bill  | user task     |         |                                                                 |               |                | done  |
      | done  | end event     |         |                                                                 |               |                |       |
    And an instance of "order" started with items = [2, 5]
    Then one of these holds:
      | prices equals [20, 50] |
      | prices equals [50, 20] |

  @id:call-completion-condition @bpmn @BPMN:call-interruption @BPMN:completion-condition
  Scenario: A completion condition ends the called instances that are still running
    Given the process "bid":
      | id      | element     | next    |
      | begin   | start event | offer   |
      | offer   | user task   | offered |
      | offered | end event   |         |
    And the process "auction":
      | id    | element       | calls | loop                                                       | next  |
      | start | start event   |       |                                                            | ask   |
      | ask   | call activity | bid   | 3 times in parallel, until numberOfCompletedInstances == 1 | award |
      | award | user task     |       |                                                            | done  |
      | done  | end event     |       |                                                            |       |
    And an instance of "auction" started
    When "offer" is completed in "bid#2"
    Then the instance is waiting at "award"
    And the instance "bid#1" has ended
    And the instance "bid#3" has ended
    And "offer" has not completed in "bid#1"

  @id:call-error-ends-every-iteration @bpmn @BPMN:call-propagation @BPMN:loop-boundary
  Scenario: An error of one called instance ends those of the other iterations
    Given the process "picking":
      | id      | element     | trigger        | next    |
      | begin   | start event |                | fetch   |
      | fetch   | user task   |                | give-up |
      | give-up | end event   | error sold-out |         |
    And the process "order":
      | id     | element               | on   | trigger        | calls   | loop                | next   |
      | start  | start event           |      |                |         |                     | pick   |
      | pick   | call activity         |      |                | picking | 2 times in parallel | done   |
      | short  | interrupting boundary | pick | error sold-out |         |                     | refund |
      | refund | user task             |      |                |         |                     | done   |
      | done   | end event             |      |                |         |                     |        |
    And an instance of "order" started
    When "fetch" is completed in "picking#2"
    Then the instance is waiting at "refund"
    And the instance "picking#1" has ended

  @id:call-cut-short-at-the-end @bpmn @BPMN:call-interruption @BPMN:completion-condition @fuzzed
  Scenario: A completion condition ends the other called instance, though the caller then ends at once
    Given the process "bid":
      | id      | element     | next    |
      | begin   | start event | offer   |
      | offer   | user task   | offered |
      | offered | end event   |         |
    And the process "auction":
      | id    | element       | calls | loop                              | next |
      | start | start event   |       |                                   | ask  |
      | ask   | call activity | bid   | 2 times in parallel, until enough | done |
      | done  | end event     |       |                                   |      |
    And an instance of "auction" started with enough = true
    When "offer" is completed in "bid#1"
    Then the instance has completed
    And the instance "bid#2" has ended
