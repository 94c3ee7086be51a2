Feature: Compensation and sub-processes

  @id:compensate-sub-process-by-boundary @bpmn @BPMN:compensation
  Scenario: The handler at a sub-process's boundary undoes it as a whole, in place of the handlers inside
    Given the process "trip":
      | id         | element               | in   | on    | trigger         | next       |
      | start      | start event           |      |       |                 | stay       |
      | stay       | sub-process           |      |       |                 | regret     |
      | on-stay    | compensation boundary |      | stay  |                 | undo-stay  |
      | undo-stay  | task                  |      |       |                 |            |
      | open       | start event           | stay |       |                 | hotel      |
      | hotel      | task                  | stay |       |                 | close      |
      | on-hotel   | compensation boundary |      | hotel |                 | undo-hotel |
      | undo-hotel | task                  | stay |       |                 |            |
      | close      | end event             | stay |       |                 |            |
      | regret     | throw event           |      |       | compensate stay | inform     |
      | inform     | user task             |      |       |                 | done       |
      | done       | end event             |      |       |                 |            |
    And an instance started
    Then "undo-stay" has completed once
    And "undo-hotel" has not completed
    And the instance is waiting at "inform"

  @id:compensate-all-stops-at-boundary-handler @bpmn @BPMN:compensation @fuzzed
  Scenario: A throw that names nothing does not reach inside a sub-process that has a handler of its own
    Given the process "trip":
      | id         | element               | in   | on    | trigger    | next       |
      | start      | start event           |      |       |            | stay       |
      | stay       | sub-process           |      |       |            | review     |
      | on-stay    | compensation boundary |      | stay  |            | undo-stay  |
      | undo-stay  | task                  |      |       |            |            |
      | open       | start event           | stay |       |            | hotel      |
      | hotel      | task                  | stay |       |            | close      |
      | on-hotel   | compensation boundary |      | hotel |            | undo-hotel |
      | undo-hotel | task                  | stay |       |            |            |
      | close      | end event             | stay |       |            |            |
      | review     | user task             |      |       |            | regret     |
      | regret     | throw event           |      |       | compensate | done       |
      | done       | end event             |      |       |            |            |
    And an instance started
    When "review" is completed
    Then "undo-stay" has completed once
    And "undo-hotel" has not completed

  @id:compensate-inside-sub-process @bpmn @BPMN:compensation
  Scenario: A throw in a sub-process undoes nothing outside it
    Given the process "trip":
      | id          | element               | in   | on     | trigger    | next        |
      | start       | start event           |      |        |            | flight      |
      | flight      | task                  |      |        |            | stay        |
      | on-flight   | compensation boundary |      | flight |            | undo-flight |
      | undo-flight | task                  |      |        |            |             |
      | stay        | sub-process           |      |        |            | inform      |
      | open        | start event           | stay |        |            | hotel       |
      | hotel       | task                  | stay |        |            | regret      |
      | on-hotel    | compensation boundary |      | hotel  |            | undo-hotel  |
      | undo-hotel  | task                  | stay |        |            |             |
      | regret      | throw event           | stay |        | compensate | close       |
      | close       | end event             | stay |        |            |             |
      | inform      | user task             |      |        |            | done        |
      | done        | end event             |      |        |            |             |
    And an instance started
    Then "undo-hotel" has completed once
    And "undo-flight" has not completed
    And the instance is waiting at "inform"

  @id:compensate-own-run-of-sub-process @bpmn @BPMN:compensation
  Scenario: A throw in a sub-process does not undo an earlier run of that sub-process
    Given the process "trip":
      | id         | element               | in   | on    | trigger          | next                            |
      | start      | start event           |      |       |                  | stay                            |
      | stay       | sub-process           |      |       |                  | review                          |
      | open       | start event           | stay |       |                  | hotel                           |
      | hotel      | task                  | stay |       |                  | happy                           |
      | on-hotel   | compensation boundary |      | hotel |                  | undo-hotel                      |
      | undo-hotel | task                  | stay |       |                  |                                 |
      | happy      | exclusive gateway     | stay |       |                  | regret if late, close otherwise |
      | regret     | throw event           | stay |       | compensate hotel | close                           |
      | close      | end event             | stay |       |                  |                                 |
      | review     | user task             |      |       |                  | more                            |
      | more       | exclusive gateway     |      |       |                  | stay if late, done otherwise    |
      | done       | end event             |      |       |                  |                                 |
    And an instance started with late = false
    When "review" is completed with late = true
    Then "hotel" has completed twice
    And "undo-hotel" has completed once

  @id:compensate-active-sub-process @bpmn @BPMN:compensation @fault:unfinished-work-compensated
  Scenario: A sub-process that is still active is not compensated
    Given the process "trip":
      | id          | element               | in   | on     | trigger    | next         |
      | start       | start event           |      |        |            | flight       |
      | flight      | task                  |      |        |            | fork         |
      | on-flight   | compensation boundary |      | flight |            | undo-flight  |
      | undo-flight | task                  |      |        |            |              |
      | fork        | parallel gateway      |      |        |            | stay, review |
      | stay        | sub-process           |      |        |            | booked       |
      | on-stay     | compensation boundary |      | stay   |            | undo-stay    |
      | undo-stay   | task                  |      |        |            |              |
      | open        | start event           | stay |        |            | choose       |
      | choose      | user task             | stay |        |            | close        |
      | close       | end event             | stay |        |            |              |
      | booked      | end event             |      |        |            |              |
      | review      | user task             |      |        |            | regret       |
      | regret      | throw event           |      |        | compensate | inform       |
      | inform      | user task             |      |        |            | done         |
      | done        | end event             |      |        |            |              |
    And an instance "choosing" started
    And an instance "booked" started
    When "review" is completed in "choosing"
    Then "undo-flight" has completed once in "choosing"
    And "undo-stay" has not completed in "choosing"
    And the instance "choosing" is waiting at "choose", "inform"
    When "choose" is completed in "booked"
    And "review" is completed in "booked"
    Then "undo-stay" has completed once in "booked"

  @id:compensation-event-sub-process @bpmn @BPMN:compensation-event-sub-process
  Scenario: A compensation event sub-process runs when its completed sub-process is compensated, and not before
    Given the process "trip":
      | id      | element            | in     | trigger         | next    |
      | start   | start event        |        |                 | stay    |
      | stay    | sub-process        |        |                 | review  |
      | open    | start event        | stay   |                 | hotel   |
      | hotel   | user task          | stay   |                 | close   |
      | close   | end event          | stay   |                 |         |
      | unwind  | event sub-process  | stay   |                 |         |
      | asked   | compensation start | unwind |                 | refund  |
      | refund  | user task          | unwind |                 | unwound |
      | unwound | end event          | unwind |                 |         |
      | review  | user task          |        |                 | regret  |
      | regret  | throw event        |        | compensate stay | inform  |
      | inform  | user task          |        |                 | done    |
      | done    | end event          |        |                 |         |
    And an instance started
    Then the instance is waiting at "hotel"
    When "hotel" is completed
    Then the instance is waiting at "review"
    When "review" is completed
    Then the instance is waiting at "refund"
    When "refund" is completed
    Then the instance is waiting at "inform"

  @id:compensation-event-sub-process-replaces @bpmn @BPMN:compensation-event-sub-process
  Scenario: A compensation event sub-process that throws nothing leaves the handlers of its activities unused
    Given the process "trip":
      | id         | element               | in     | on    | trigger         | next       |
      | start      | start event           |        |       |                 | stay       |
      | stay       | sub-process           |        |       |                 | regret     |
      | open       | start event           | stay   |       |                 | hotel      |
      | hotel      | user task             | stay   |       |                 | close      |
      | on-hotel   | compensation boundary |        | hotel |                 | undo-hotel |
      | undo-hotel | task                  | stay   |       |                 |            |
      | close      | end event             | stay   |       |                 |            |
      | unwind     | event sub-process     | stay   |       |                 |            |
      | asked      | compensation start    | unwind |       |                 | refund     |
      | refund     | task                  | unwind |       |                 | unwound    |
      | unwound    | end event             | unwind |       |                 |            |
      | regret     | throw event           |        |       | compensate stay | inform     |
      | inform     | user task             |        |       |                 | done       |
      | done       | end event             |        |       |                 |            |
    And an instance started
    Then "refund" has not completed
    When "hotel" is completed
    Then "refund" has completed once
    And "undo-hotel" has not completed
    And the instance is waiting at "inform"

  @id:compensation-event-sub-process-recurses @bpmn @BPMN:compensation-event-sub-process @fault:handler-skipped
  Scenario: A throw in a compensation event sub-process undoes the activities of its sub-process alone
    Given the process "trip":
      | id          | element               | in     | on     | trigger         | next        |
      | start       | start event           |        |        |                 | flight      |
      | flight      | task                  |        |        |                 | stay        |
      | on-flight   | compensation boundary |        | flight |                 | undo-flight |
      | undo-flight | task                  |        |        |                 |             |
      | stay        | sub-process           |        |        |                 | regret      |
      | open        | start event           | stay   |        |                 | hotel       |
      | hotel       | task                  | stay   |        |                 | close       |
      | on-hotel    | compensation boundary |        | hotel  |                 | undo-hotel  |
      | undo-hotel  | task                  | stay   |        |                 |             |
      | close       | end event             | stay   |        |                 |             |
      | unwind      | event sub-process     | stay   |        |                 |             |
      | asked       | compensation start    | unwind |        |                 | inner       |
      | inner       | throw event           | unwind |        | compensate      | refund      |
      | refund      | user task             | unwind |        |                 | unwound     |
      | unwound     | end event             | unwind |        |                 |             |
      | regret      | throw event           |        |        | compensate stay | done        |
      | done        | end event             |        |        |                 |             |
    And an instance started
    Then "undo-hotel" has completed once
    And "undo-flight" has not completed
    And the instance is waiting at "refund"

  @id:compensation-event-sub-process-each-run @bpmn @BPMN:compensation-event-sub-process @fault:handler-skipped
  Scenario: Each run of a sub-process has its own compensation event sub-process, which sees that run's work
    Given the process "trip":
      | id          | element               | in     | on     | trigger        | next                           |
      | start       | start event           |        |        |                | leg                            |
      | leg         | sub-process           |        |        |                | review                         |
      | open        | start event           | leg    |        |                | route                          |
      | route       | exclusive gateway     | leg    |        |                | flight if far, train otherwise |
      | flight      | task                  | leg    |        |                | close                          |
      | on-flight   | compensation boundary |        | flight |                | undo-flight                    |
      | undo-flight | task                  | leg    |        |                |                                |
      | train       | task                  | leg    |        |                | close                          |
      | on-train    | compensation boundary |        | train  |                | undo-train                     |
      | undo-train  | task                  | leg    |        |                |                                |
      | close       | end event             | leg    |        |                |                                |
      | unwind      | event sub-process     | leg    |        |                |                                |
      | asked       | compensation start    | unwind |        |                | inner                          |
      | inner       | throw event           | unwind |        | compensate     | refund                         |
      | refund      | task                  | unwind |        |                | unwound                        |
      | unwound     | end event             | unwind |        |                |                                |
      | review      | user task             |        |        |                | more                           |
      | more        | exclusive gateway     |        |        |                | leg if again, regret otherwise |
      | regret      | throw event           |        |        | compensate leg | done                           |
      | done        | end event             |        |        |                |                                |
    And an instance started with far = true, again = true
    Then "refund" has not completed
    When "review" is completed with far = false
    And "review" is completed with again = false
    Then "refund" has completed twice
    And "undo-flight" has completed once
    And "undo-train" has completed once

  @id:compensation-event-sub-process-not-from-inside @bpmn @BPMN:compensation-event-sub-process
  Scenario: A throw in a running sub-process does not start that sub-process's own compensation
    Given the process "trip":
      | id         | element               | in     | on    | trigger    | next       |
      | start      | start event           |        |       |            | stay       |
      | stay       | sub-process           |        |       |            | review     |
      | open       | start event           | stay   |       |            | hotel      |
      | hotel      | task                  | stay   |       |            | early      |
      | on-hotel   | compensation boundary |        | hotel |            | undo-hotel |
      | undo-hotel | task                  | stay   |       |            |            |
      | early      | throw event           | stay   |       | compensate | close      |
      | close      | end event             | stay   |       |            |            |
      | unwind     | event sub-process     | stay   |       |            |            |
      | asked      | compensation start    | unwind |       |            | refund     |
      | refund     | task                  | unwind |       |            | unwound    |
      | unwound    | end event             | unwind |       |            |            |
      | review     | user task             |        |       |            | late       |
      | late       | throw event           |        |       | compensate | done       |
      | done       | end event             |        |       |            |            |
    And an instance started
    Then "undo-hotel" has completed once
    And "refund" has not completed
    When "review" is completed
    Then "refund" has completed once

  @id:compensate-from-error-handler @bpmn @BPMN:compensation
  Scenario: A throw in an error event sub-process undoes what its sub-process had completed
    Given the process "trip":
      | id         | element               | in     | on    | trigger        | next       |
      | start      | start event           |        |       |                | stay       |
      | stay       | sub-process           |        |       |                | done       |
      | open       | start event           | stay   |       |                | hotel      |
      | hotel      | task                  | stay   |       |                | pay        |
      | on-hotel   | compensation boundary |        | hotel |                | undo-hotel |
      | undo-hotel | task                  | stay   |       |                |            |
      | pay        | user task             | stay   |       |                | close      |
      | on-pay     | compensation boundary |        | pay   |                | undo-pay   |
      | undo-pay   | task                  | stay   |       |                |            |
      | close      | end event             | stay   |       |                |            |
      | rescue     | event sub-process     | stay   |       |                |            |
      | failed     | interrupting start    | rescue |       | error declined | regret     |
      | regret     | throw event           | rescue |       | compensate     | inform     |
      | inform     | user task             | rescue |       |                | rescued    |
      | rescued    | end event             | rescue |       |                |            |
      | done       | end event             |        |       |                |            |
    And an instance started
    When "pay" fails with the error "declined"
    Then "undo-hotel" has completed once
    And "undo-pay" has not completed
    And the instance is waiting at "inform"

  @id:compensate-cancelled-sub-process @bpmn @BPMN:compensation @fault:unfinished-work-compensated
  Scenario: A sub-process that its boundary interrupted is not compensated
    Given the process "trip":
      | id          | element               | in   | on     | trigger           | next        |
      | start       | start event           |      |        |                   | flight      |
      | flight      | task                  |      |        |                   | stay        |
      | on-flight   | compensation boundary |      | flight |                   | undo-flight |
      | undo-flight | task                  |      |        |                   |             |
      | stay        | sub-process           |      |        |                   | regret      |
      | open        | start event           | stay |        |                   | choose      |
      | choose      | user task             | stay |        |                   | close       |
      | close       | end event             | stay |        |                   |             |
      | abort       | interrupting boundary |      | stay   | message withdrawn | regret      |
      | on-stay     | compensation boundary |      | stay   |                   | undo-stay   |
      | undo-stay   | task                  |      |        |                   |             |
      | regret      | throw event           |      |        | compensate        | inform      |
      | inform      | user task             |      |        |                   | done        |
      | done        | end event             |      |        |                   |             |
    And an instance "withdrawn" started
    And an instance "booked" started
    When the message "withdrawn" is sent to "withdrawn"
    Then "undo-flight" has completed once in "withdrawn"
    And "undo-stay" has not completed in "withdrawn"
    When "choose" is completed in "booked"
    Then "undo-stay" has completed once in "booked"
