Feature: Compensation and sub-processes, where the standard leaves a choice

  @id:compensate-through-sub-processes @ruling @RULING:implicit-compensation
  Scenario: A sub-process with no handler is undone by the handlers inside it, at any depth and in its place
    Given the process "trip":
      | id          | element               | in     | on     | trigger    | next        |
      | start       | start event           |        |        |            | flight      |
      | flight      | task                  |        |        |            | stay        |
      | on-flight   | compensation boundary |        | flight |            | undo-flight |
      | undo-flight | task                  |        |        |            |             |
      | stay        | sub-process           |        |        |            | car         |
      | open        | start event           | stay   |        |            | hotel       |
      | hotel       | task                  | stay   |        |            | extras      |
      | on-hotel    | compensation boundary |        | hotel  |            | undo-hotel  |
      | undo-hotel  | task                  | stay   |        |            |             |
      | close       | end event             | stay   |        |            |             |
      | extras      | sub-process           | stay   |        |            | close       |
      | begin       | start event           | extras |        |            | spa         |
      | spa         | task                  | extras |        |            | finish      |
      | on-spa      | compensation boundary |        | spa    |            | undo-spa    |
      | undo-spa    | task                  | extras |        |            |             |
      | finish      | end event             | extras |        |            |             |
      | car         | task                  |        |        |            | regret      |
      | on-car      | compensation boundary |        | car    |            | undo-car    |
      | undo-car    | task                  |        |        |            |             |
      | regret      | throw event           |        |        | compensate | done        |
      | done        | end event             |        |        |            |             |
    And an instance started
    Then "undo-car", "undo-spa", "undo-hotel", "undo-flight" have completed in that order

  @id:compensate-through-named-sub-process @ruling @RULING:implicit-compensation
  Scenario: Naming a sub-process with no handler undoes what it has not undone itself
    Given the process "trip":
      | id         | element               | in   | on    | trigger         | next       |
      | start      | start event           |      |       |                 | stay       |
      | stay       | sub-process           |      |       |                 | review     |
      | open       | start event           | stay |       |                 | hotel      |
      | hotel      | task                  | stay |       |                 | spa        |
      | on-hotel   | compensation boundary |      | hotel |                 | undo-hotel |
      | undo-hotel | task                  | stay |       |                 |            |
      | spa        | task                  | stay |       |                 | early      |
      | on-spa     | compensation boundary |      | spa   |                 | undo-spa   |
      | undo-spa   | task                  | stay |       |                 |            |
      | early      | throw event           | stay |       | compensate spa  | close      |
      | close      | end event             | stay |       |                 |            |
      | review     | user task             |      |       |                 | regret     |
      | regret     | throw event           |      |       | compensate stay | done       |
      | done       | end event             |      |       |                 |            |
    And an instance started
    When "review" is completed
    Then "undo-hotel" has completed once
    And "undo-spa" has completed once

  @id:compensate-sub-process-left-by-handler @ruling @RULING:unsuccessful-sub-process
  Scenario: A sub-process that its event sub-process interrupted is not compensated
    Given the process "trip":
      | id          | element               | in      | on     | trigger           | next        |
      | start       | start event           |         |        |                   | flight      |
      | flight      | task                  |         |        |                   | stay        |
      | on-flight   | compensation boundary |         | flight |                   | undo-flight |
      | undo-flight | task                  |         |        |                   |             |
      | stay        | sub-process           |         |        |                   | regret      |
      | on-stay     | compensation boundary |         | stay   |                   | undo-stay   |
      | undo-stay   | task                  |         |        |                   |             |
      | open        | start event           | stay    |        |                   | choose      |
      | choose      | user task             | stay    |        |                   | close       |
      | close       | end event             | stay    |        |                   |             |
      | give-up     | event sub-process     | stay    |        |                   |             |
      | withdrawn   | interrupting start    | give-up |        | message withdrawn | given-up    |
      | given-up    | end event             | give-up |        |                   |             |
      | regret      | throw event           |         |        | compensate        | done        |
      | done        | end event             |         |        |                   |             |
    And an instance "withdrawn" started
    And an instance "booked" started
    When the message "withdrawn" is sent to "withdrawn"
    Then "undo-flight" has completed once in "withdrawn"
    And "undo-stay" has not completed in "withdrawn"
    When "choose" is completed in "booked"
    Then "undo-stay" has completed once in "booked"

  @id:compensate-terminated-sub-process @ruling @RULING:unsuccessful-sub-process @RULING:terminated-sub-process
  Scenario: A sub-process that was terminated is not compensated
    Given the process "trip":
      | id          | element               | in   | on     | trigger    | next                         |
      | start       | start event           |      |        |            | flight                       |
      | flight      | task                  |      |        |            | stay                         |
      | on-flight   | compensation boundary |      | flight |            | undo-flight                  |
      | undo-flight | task                  |      |        |            |                              |
      | stay        | sub-process           |      |        |            | regret                       |
      | on-stay     | compensation boundary |      | stay   |            | undo-stay                    |
      | undo-stay   | task                  |      |        |            |                              |
      | open        | start event           | stay |        |            | choose                       |
      | choose      | user task             | stay |        |            | route                        |
      | route       | exclusive gateway     | stay |        |            | stop if ill, close otherwise |
      | close       | end event             | stay |        |            |                              |
      | stop        | terminate end event   | stay |        |            |                              |
      | regret      | throw event           |      |        | compensate | done                         |
      | done        | end event             |      |        |            |                              |
    And an instance "withdrawn" started with ill = true
    And an instance "booked" started with ill = false
    When "choose" is completed in "withdrawn"
    Then "undo-flight" has completed once in "withdrawn"
    And "undo-stay" has not completed in "withdrawn"
    When "choose" is completed in "booked"
    Then "undo-stay" has completed once in "booked"

  @id:compensate-work-of-event-sub-process @ruling @RULING:event-sub-process-work
  Scenario: What an event sub-process did is not compensated from outside it
    Given the process "trip":
      | id          | element                | in    | on     | trigger         | next        |
      | start       | start event            |       |        |                 | flight      |
      | flight      | task                   |       |        |                 | review      |
      | on-flight   | compensation boundary  |       | flight |                 | undo-flight |
      | undo-flight | task                   |       |        |                 |             |
      | review      | user task              |       |        |                 | regret      |
      | regret      | throw event            |       |        | compensate      | done        |
      | done        | end event              |       |        |                 |             |
      | extra       | event sub-process      |       |        |                 |             |
      | asked       | non-interrupting start | extra |        | message upgrade | seat        |
      | seat        | task                   | extra |        |                 | upgraded    |
      | on-seat     | compensation boundary  |       | seat   |                 | undo-seat   |
      | undo-seat   | task                   | extra |        |                 |             |
      | upgraded    | end event              | extra |        |                 |             |
    And an instance started
    When the message "upgrade" is sent
    And "review" is completed
    Then "seat" has completed once
    And "undo-flight" has completed once
    And "undo-seat" has not completed

  @id:compensate-from-any-handler @ruling @RULING:compensation-from-handler
  Scenario Outline: A throw in any event sub-process undoes the work of the scope around it
    Given the process "trip":
      | id         | element               | in      | on    | trigger    | next       |
      | start      | start event           |         |       |            | hotel      |
      | hotel      | task                  |         |       |            | review     |
      | on-hotel   | compensation boundary |         | hotel |            | undo-hotel |
      | undo-hotel | task                  |         |       |            |            |
      | review     | user task             |         |       |            | done       |
      | done       | end event             |         |       |            |            |
      | give-up    | event sub-process     |         |       |            |            |
      | asked      | interrupting start    | give-up |       | <trigger>  | regret     |
      | regret     | throw event           | give-up |       | compensate | inform     |
      | inform     | user task             | give-up |       |            | given-up   |
      | given-up   | end event             | give-up |       |            |            |
    And an instance started with ill = false
    When <stimulus>
    Then "undo-hotel" has completed once
    And the instance is waiting at "inform"

    Examples:
      | case        | trigger       | stimulus                         |
      | conditional | when ill      | ill is set to true               |
      | signal      | signal strike | the signal "strike" is broadcast |

  @id:compensate-on-own-result @ruling @RULING:compensation-from-handler
  Scenario: A task whose result starts the event sub-process is undone too, if it counts as completed
    Given the process "trip":
      | id          | element               | in      | on     | trigger          | next        |
      | start       | start event           |         |        |                  | hotel       |
      | hotel       | task                  |         |        |                  | flight      |
      | on-hotel    | compensation boundary |         | hotel  |                  | undo-hotel  |
      | undo-hotel  | task                  |         |        |                  |             |
      | flight      | user task             |         |        |                  | review      |
      | on-flight   | compensation boundary |         | flight |                  | undo-flight |
      | undo-flight | task                  |         |        |                  |             |
      | review      | user task             |         |        |                  | done        |
      | done        | end event             |         |        |                  |             |
      | give-up     | event sub-process     |         |        |                  |             |
      | too-dear    | interrupting start    | give-up |        | when total > 100 | regret      |
      | regret      | throw event           | give-up |        | compensate       | given-up    |
      | given-up    | end event             | give-up |        |                  |             |
    And an instance started with total = 0
    Then the instance is waiting at "flight"
    When "flight" is completed with total = 150
    Then "undo-hotel" has completed once
    And "flight", "undo-flight" have completed equally often

  @id:compensate-from-handler-beside-flow @ruling @RULING:compensation-from-handler
  Scenario: A throw in a non-interrupting event sub-process undoes its own work too, and the flow goes on
    Given the process "trip":
      | id         | element                | in     | on    | trigger        | next       |
      | start      | start event            |        |       |                | hotel      |
      | hotel      | task                   |        |       |                | review     |
      | on-hotel   | compensation boundary  |        | hotel |                | undo-hotel |
      | undo-hotel | task                   |        |       |                |            |
      | review     | user task              |        |       |                | done       |
      | done       | end event              |        |       |                |            |
      | rebook     | event sub-process      |        |       |                |            |
      | asked      | non-interrupting start | rebook |       | message change | quote      |
      | quote      | task                   | rebook |       |                | regret     |
      | on-quote   | compensation boundary  |        | quote |                | undo-quote |
      | undo-quote | task                   | rebook |       |                |            |
      | regret     | throw event            | rebook |       | compensate     | rebooked   |
      | rebooked   | end event              | rebook |       |                |            |
    And an instance started
    When the message "change" is sent
    Then "undo-hotel" has completed once
    And "undo-quote" has completed once
    And the instance is waiting at "review"

  @id:error-compensates-nothing @ruling @RULING:error-compensates-nothing
  Scenario: An error that leaves a sub-process runs none of the handlers inside it
    Given the process "trip":
      | id         | element               | in   | on    | trigger        | next       |
      | start      | start event           |      |       |                | stay       |
      | stay       | sub-process           |      |       |                | done       |
      | open       | start event           | stay |       |                | hotel      |
      | hotel      | task                  | stay |       |                | full       |
      | on-hotel   | compensation boundary |      | hotel |                | undo-hotel |
      | undo-hotel | task                  | stay |       |                |            |
      | full       | end event             | stay |       | error sold-out |            |
      | failed     | interrupting boundary |      | stay  | error sold-out | inform     |
      | inform     | user task             |      |       |                | done       |
      | done       | end event             |      |       |                |            |
    And an instance started
    Then the instance is waiting at "inform"
    And "undo-hotel" has not completed
