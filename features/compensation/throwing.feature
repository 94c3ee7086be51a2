Feature: What a compensation throw undoes
  A handler that is a plain task completes at once, so its count says how often it ran. No scenario here
  depends on the order of two handlers.

  @id:compensate-one-activity @bpmn @BPMN:compensation
  Scenario: A throw that names an activity runs its handler, and no other
    Given the process "trip":
      | id          | element               | on     | trigger          | next        |
      | start       | start event           |        |                  | hotel       |
      | hotel       | task                  |        |                  | flight      |
      | on-hotel    | compensation boundary | hotel  |                  | undo-hotel  |
      | undo-hotel  | task                  |        |                  |             |
      | flight      | task                  |        |                  | review      |
      | on-flight   | compensation boundary | flight |                  | undo-flight |
      | undo-flight | task                  |        |                  |             |
      | review      | user task             |        |                  | regret      |
      | regret      | throw event           |        | compensate hotel | inform      |
      | inform      | user task             |        |                  | done        |
      | done        | end event             |        |                  |             |
    And an instance started
    Then "undo-hotel" has not completed
    When "review" is completed
    Then "undo-hotel" has completed once
    And "undo-flight" has not completed
    And the instance is waiting at "inform"

  @id:compensate-all @bpmn @BPMN:compensation @fault:handler-skipped
  Scenario: A throw that names nothing runs every handler, and passes over an activity with none
    Given the process "trip":
      | id          | element               | on     | trigger    | next        |
      | start       | start event           |        |            | hotel       |
      | hotel       | task                  |        |            | note        |
      | on-hotel    | compensation boundary | hotel  |            | undo-hotel  |
      | undo-hotel  | task                  |        |            |             |
      | note        | task                  |        |            | flight      |
      | flight      | user task             |        |            | regret      |
      | on-flight   | compensation boundary | flight |            | undo-flight |
      | undo-flight | task                  |        |            |             |
      | regret      | throw event           |        | compensate | inform      |
      | inform      | user task             |        |            | done        |
      | done        | end event             |        |            |             |
    And an instance started
    When "flight" is completed
    Then "undo-hotel" has completed once
    And "undo-flight" has completed once
    And "note" has completed once
    And the instance is waiting at "inform"

  @id:compensate-receive-task @bpmn @BPMN:compensation @fault:handler-skipped
  Scenario: A receive task is compensated once its message has come
    Given the process "trip":
      | id           | element               | on      | trigger      | next         |
      | start        | start event           |         |              | deposit      |
      | deposit      | receive task          |         | message paid | regret       |
      | on-deposit   | compensation boundary | deposit |              | undo-deposit |
      | undo-deposit | task                  |         |              |              |
      | regret       | throw event           |         | compensate   | inform       |
      | inform       | user task             |         |              | done         |
      | done         | end event             |         |              |              |
    And an instance started
    When the message "paid" is sent
    Then "undo-deposit" has completed once
    And the instance is waiting at "inform"

  @id:compensate-only-when-thrown @bpmn @BPMN:compensation
  Scenario: An instance that ends without a throw runs no handler
    Given the process "trip":
      | id         | element               | on    | trigger    | next                                  |
      | start      | start event           |       |            | hotel                                 |
      | hotel      | user task             |       |            | happy                                 |
      | on-hotel   | compensation boundary | hotel |            | undo-hotel                            |
      | undo-hotel | task                  |       |            |                                       |
      | happy      | exclusive gateway     |       |            | regret if total > 100, done otherwise |
      | regret     | throw event           |       | compensate | done                                  |
      | done       | end event             |       |            |                                       |
    And an instance "cheap" started with total = 20
    And an instance "dear" started with total = 150
    When "hotel" is completed in "cheap"
    Then the instance "cheap" has completed
    And "undo-hotel" has not completed in "cheap"
    When "hotel" is completed in "dear"
    Then "undo-hotel" has completed once in "dear"

  @id:compensate-own-instance @bpmn @BPMN:compensation
  Scenario: A throw leaves the work of another instance for that instance's throw
    Given the process "trip":
      | id         | element               | on    | trigger    | next       |
      | start      | start event           |       |            | hotel      |
      | hotel      | task                  |       |            | review     |
      | on-hotel   | compensation boundary | hotel |            | undo-hotel |
      | undo-hotel | task                  |       |            |            |
      | review     | user task             |       |            | regret     |
      | regret     | throw event           |       | compensate | inform     |
      | inform     | user task             |       |            | done       |
      | done       | end event             |       |            |            |
    And an instance "first" started
    And an instance "second" started
    When "review" is completed in "second"
    Then "undo-hotel" has completed once in "second"
    And "undo-hotel" has not completed in "first"
    When "review" is completed in "first"
    Then "undo-hotel" has completed once in "first"

  @id:compensate-branch-not-taken @bpmn @BPMN:compensation @fault:unfinished-work-compensated
  Scenario: An activity that no token reached is not compensated
    Given the process "trip":
      | id          | element               | on     | trigger    | next                           |
      | start       | start event           |        |            | route                          |
      | route       | exclusive gateway     |        |            | flight if far, train otherwise |
      | flight      | task                  |        |            | regret                         |
      | on-flight   | compensation boundary | flight |            | undo-flight                    |
      | undo-flight | task                  |        |            |                                |
      | train       | task                  |        |            | regret                         |
      | on-train    | compensation boundary | train  |            | undo-train                     |
      | undo-train  | task                  |        |            |                                |
      | regret      | throw event           |        | compensate | inform                         |
      | inform      | user task             |        |            | done                           |
      | done        | end event             |        |            |                                |
    And an instance started with far = false
    Then "undo-train" has completed once
    And "undo-flight" has not completed
    And the instance is waiting at "inform"

  @id:compensate-before-anything-completed @bpmn @BPMN:compensation
  Scenario: A throw with nothing to undo goes on, and is not kept for work that completes later
    Given the process "trip":
      | id         | element               | on    | trigger    | next       |
      | start      | start event           |       |            | early      |
      | early      | throw event           |       | compensate | hotel      |
      | hotel      | user task             |       |            | review     |
      | on-hotel   | compensation boundary | hotel |            | undo-hotel |
      | undo-hotel | task                  |       |            |            |
      | review     | user task             |       |            | late       |
      | late       | throw event           |       | compensate | done       |
      | done       | end event             |       |            |            |
    And an instance started
    Then the instance is waiting at "hotel"
    When "hotel" is completed
    Then "undo-hotel" has not completed
    When "review" is completed
    Then "undo-hotel" has completed once

  @id:compensate-active-activity @bpmn @BPMN:compensation @fault:unfinished-work-compensated
  Scenario: An activity that is still active is neither compensated nor cancelled
    Given the process "trip":
      | id         | element               | on    | trigger          | next          |
      | start      | start event           |       |                  | fork          |
      | fork       | parallel gateway      |       |                  | hotel, review |
      | hotel      | user task             |       |                  | late          |
      | on-hotel   | compensation boundary | hotel |                  | undo-hotel    |
      | undo-hotel | task                  |       |                  |               |
      | late       | throw event           |       | compensate hotel | inform        |
      | review     | user task             |       |                  | early         |
      | early      | throw event           |       | compensate hotel | inform        |
      | inform     | user task             |       |                  | done          |
      | done       | end event             |       |                  |               |
    And an instance started
    When "review" is completed
    Then "undo-hotel" has not completed
    And the instance is waiting at "hotel", "inform"
    When "hotel" is completed
    Then "undo-hotel" has completed once

  @id:compensate-interrupted-activity @bpmn @BPMN:compensation @fault:unfinished-work-compensated
  Scenario Outline: An activity that a boundary interrupted is not compensated
    Given the process "trip":
      | id          | element               | on     | trigger    | next        |
      | start       | start event           |        |            | hotel       |
      | hotel       | task                  |        |            | flight      |
      | on-hotel    | compensation boundary | hotel  |            | undo-hotel  |
      | undo-hotel  | task                  |        |            |             |
      | flight      | user task             |        |            | done        |
      | abort       | interrupting boundary | flight | <trigger>  | regret      |
      | on-flight   | compensation boundary | flight |            | undo-flight |
      | undo-flight | task                  |        |            |             |
      | regret      | throw event           |        | compensate | inform      |
      | inform      | user task             |        |            | done        |
      | done        | end event             |        |            |             |
    And an instance started with full = false
    When <stimulus>
    Then "undo-hotel" has completed once
    And "undo-flight" has not completed
    And the instance is waiting at "inform"

    Examples:
      | case        | trigger        | stimulus                                 |
      | conditional | when full      | full is set to true                      |
      | signal      | signal strike  | the signal "strike" is broadcast         |
      | timer       | after 1 hour   | 61 minutes pass                          |
      | error       | error sold-out | "flight" fails with the error "sold-out" |

  @id:compensation-boundary-listed-first @bpmn @BPMN:compensation
  Scenario: An activity is compensated though its compensation boundary comes before another in the file
    Given the process "trip":
      | id          | element               | on     | trigger           | next        |
      | start       | start event           |        |                   | flight      |
      | flight      | user task             |        |                   | regret      |
      | on-undo     | compensation boundary | flight |                   | undo-flight |
      | undo-flight | task                  |        |                   |             |
      | abort       | interrupting boundary | flight | message withdrawn | done        |
      | regret      | throw event           |        | compensate        | inform      |
      | inform      | user task             |        |                   | done        |
      | done        | end event             |        |                   |             |
    And an instance started
    When "flight" is completed
    Then "undo-flight" has completed once
    And the instance is waiting at "inform"

  @id:compensate-not-twice @bpmn @BPMN:compensation
  Scenario: A later throw undoes only what an earlier one left
    Given the process "trip":
      | id          | element               | on     | trigger           | next        |
      | start       | start event           |        |                   | hotel       |
      | hotel       | task                  |        |                   | flight      |
      | on-hotel    | compensation boundary | hotel  |                   | undo-hotel  |
      | undo-hotel  | task                  |        |                   |             |
      | flight      | task                  |        |                   | first       |
      | on-flight   | compensation boundary | flight |                   | undo-flight |
      | undo-flight | task                  |        |                   |             |
      | first       | throw event           |        | compensate flight | review      |
      | review      | user task             |        |                   | second      |
      | second      | throw event           |        | compensate        | inform      |
      | inform      | user task             |        |                   | done        |
      | done        | end event             |        |                   |             |
    And an instance started
    Then "undo-flight" has completed once
    And "undo-hotel" has not completed
    When "review" is completed
    Then "undo-hotel" has completed once
    And "undo-flight" has completed once

  @id:compensate-racing-throws @bpmn @BPMN:compensation
  Scenario: Two throws that race undo one visit once
    Given the process "trip":
      | id         | element               | on    | trigger          | next        |
      | start      | start event           |       |                  | hotel       |
      | hotel      | task                  |       |                  | fork        |
      | on-hotel   | compensation boundary | hotel |                  | undo-hotel  |
      | undo-hotel | task                  |       |                  |             |
      | fork       | parallel gateway      |       |                  | left, right |
      | left       | throw event           |       | compensate hotel | join        |
      | right      | throw event           |       | compensate       | join        |
      | join       | parallel gateway      |       |                  | inform      |
      | inform     | user task             |       |                  | done        |
      | done       | end event             |       |                  |             |
    And an instance started
    Then "undo-hotel" has completed once
    And the instance is waiting at "inform"

  @id:compensate-each-lap @bpmn @BPMN:compensation @fault:handler-skipped
  Scenario: An activity on a loop is compensated once for each lap
    Given the process "trip":
      | id        | element               | on   | trigger         | next                            |
      | start     | start event           |      |                 | seat                            |
      | seat      | user task             |      |                 | more                            |
      | on-seat   | compensation boundary | seat |                 | undo-seat                       |
      | undo-seat | task                  |      |                 |                                 |
      | more      | exclusive gateway     |      |                 | seat if again, regret otherwise |
      | regret    | throw event           |      | compensate seat | inform                          |
      | inform    | user task             |      |                 | done                            |
      | done      | end event             |      |                 |                                 |
    And an instance started with again = true
    When "seat" is completed
    And "seat" is completed
    And "seat" is completed with again = false
    Then "undo-seat" has completed 3 times
    And the instance is waiting at "inform"

  @id:compensate-each-token @bpmn @BPMN:compensation @fault:handler-skipped
  Scenario: Of three tokens at one activity, the two that have completed it are compensated
    Given the process "trip":
      | id        | element               | on   | trigger    | next                    |
      | start     | start event           |      |            | fork                    |
      | fork      | parallel gateway      |      |            | one, two, three, review |
      | one       | task                  |      |            | seat                    |
      | two       | task                  |      |            | seat                    |
      | three     | task                  |      |            | seat                    |
      | seat      | user task             |      |            | booked                  |
      | on-seat   | compensation boundary | seat |            | undo-seat               |
      | undo-seat | task                  |      |            |                         |
      | booked    | end event             |      |            |                         |
      | review    | user task             |      |            | regret                  |
      | regret    | throw event           |      | compensate | inform                  |
      | inform    | user task             |      |            | done                    |
      | done      | end event             |      |            |                         |
    And an instance started
    When "seat" is completed
    And "seat" is completed
    And "review" is completed
    Then "undo-seat" has completed twice
    And the instance is waiting at "seat", "inform"

  @id:compensate-and-retry @bpmn @BPMN:compensation
  Scenario: An activity that is done again after its compensation can be compensated again
    Given the process "trip":
      | id         | element               | on    | trigger          | next                            |
      | start      | start event           |       |                  | hotel                           |
      | hotel      | user task             |       |                  | happy                           |
      | on-hotel   | compensation boundary | hotel |                  | undo-hotel                      |
      | undo-hotel | task                  |       |                  |                                 |
      | happy      | exclusive gateway     |       |                  | regret if again, done otherwise |
      | regret     | throw event           |       | compensate hotel | hotel                           |
      | done       | end event             |       |                  |                                 |
    And an instance started with again = true
    When "hotel" is completed
    Then "undo-hotel" has completed once
    When "hotel" is completed
    Then "undo-hotel" has completed twice
    When "hotel" is completed with again = false
    Then "undo-hotel" has completed twice
    And the instance has completed

  @id:compensate-after-inclusive-join @bpmn @BPMN:compensation
  Scenario: After an inclusive join, the branches that were taken are compensated
    Given the process "trip":
      | id          | element               | on     | trigger    | next                                                         |
      | start       | start event           |        |            | split                                                        |
      | split       | inclusive gateway     |        |            | hotel if nights > 0, car if miles > 0, flight if miles > 500 |
      | hotel       | user task             |        |            | join                                                         |
      | on-hotel    | compensation boundary | hotel  |            | undo-hotel                                                   |
      | undo-hotel  | task                  |        |            |                                                              |
      | car         | task                  |        |            | join                                                         |
      | on-car      | compensation boundary | car    |            | undo-car                                                     |
      | undo-car    | task                  |        |            |                                                              |
      | flight      | task                  |        |            | join                                                         |
      | on-flight   | compensation boundary | flight |            | undo-flight                                                  |
      | undo-flight | task                  |        |            |                                                              |
      | join        | inclusive gateway     |        |            | regret                                                       |
      | regret      | throw event           |        | compensate | inform                                                       |
      | inform      | user task             |        |            | done                                                         |
      | done        | end event             |        |            |                                                              |
    And an instance started with nights = 2, miles = 100
    Then "undo-car" has not completed
    When "hotel" is completed
    Then "undo-hotel" has completed once
    And "undo-car" has completed once
    And "undo-flight" has not completed

  @id:compensation-handler-is-receive-task @bpmn @BPMN:compensation
  Scenario: A handler that is a receive task takes its message
    Given the process "trip":
      | id         | element               | on    | trigger          | next       |
      | start      | start event           |       |                  | hotel      |
      | hotel      | task                  |       |                  | regret     |
      | on-hotel   | compensation boundary | hotel |                  | undo-hotel |
      | undo-hotel | receive task          |       | message refunded |            |
      | regret     | throw event           |       | compensate       | inform     |
      | inform     | user task             |       |                  | done       |
      | done       | end event             |       |                  |            |
    And an instance started
    Then "undo-hotel" is waiting
    When the message "refunded" is sent
    Then "undo-hotel" has completed once
