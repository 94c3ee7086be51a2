Feature: The variables that a task fails with
  They are a commit like any other.

  @id:fail-variables-steer @bpmn @BPMN:error
  Scenario: The path behind the catcher reads the variables of an error from inside a sub-process
    Given the process "order":
      | id        | element               | in  | on  | trigger        | next                                    |
      | start     | start event           |     |     |                | pay                                     |
      | pay       | sub-process           |     |     |                | done                                    |
      | pay-start | start event           | pay |     |                | charge                                  |
      | charge    | user task             | pay |     |                | pay-end                                 |
      | pay-end   | end event             | pay |     |                |                                         |
      | unpaid    | interrupting boundary |     | pay | error declined | route                                   |
      | route     | exclusive gateway     |     |     |                | block if attempts > 2, remind otherwise |
      | block     | user task             |     |     |                | done                                    |
      | remind    | user task             |     |     |                | done                                    |
      | done      | end event             |     |     |                |                                         |
      | attempts  | property              |     |     |                |                                         |
    And an instance started with attempts = 0
    When "charge" fails with the error "declined" and attempts = 3
    Then the instance is waiting at "block"
    And attempts equals 3

  @id:fail-variables-release-catch @bpmn @BPMN:error @fault:error-variables-not-swept
  Scenario: An error's variables release a conditional catch on another branch
    Given the process "order":
      | id      | element               | on     | trigger        | next         |
      | start   | start event           |        |                | fork         |
      | fork    | parallel gateway      |        |                | charge, hold |
      | charge  | user task             |        |                | done         |
      | unpaid  | interrupting boundary | charge | error declined | remind       |
      | remind  | user task             |        |                | done         |
      | hold    | catch event           |        | when flagged   | inspect      |
      | inspect | user task             |        |                | done         |
      | done    | end event             |        |                |              |
      | flagged | property              |        |                |              |
    And an instance started with flagged = false
    Then the instance is waiting at "charge", "hold"
    When "charge" fails with the error "declined" and flagged = true
    Then the instance is waiting at "remind", "inspect"

  @id:fail-variables-fire-boundary @bpmn @BPMN:error @fault:error-variables-not-swept
  Scenario: An error's variables fire a conditional boundary of a sub-process that the error does not leave
    Given the process "order":
      | id        | element                   | in  | on     | trigger        | next    |
      | start     | start event               |     |        |                | pay     |
      | pay       | sub-process               |     |        |                | done    |
      | pay-start | start event               | pay |        |                | charge  |
      | charge    | user task                 | pay |        |                | pay-end |
      | unpaid    | interrupting boundary     |     | charge | error declined | invoice |
      | invoice   | user task                 | pay |        |                | pay-end |
      | pay-end   | end event                 | pay |        |                |         |
      | suspect   | non-interrupting boundary |     | pay    | when flagged   | inspect |
      | inspect   | user task                 |     |        |                | done    |
      | done      | end event                 |     |        |                |         |
      | flagged   | property                  |     |        |                |         |
    And an instance started with flagged = false
    When "charge" fails with the error "declined" and flagged = true
    Then the instance is waiting at "invoice", "inspect"

  @id:fail-variables-start-handler @bpmn @BPMN:error @fault:error-variables-not-swept
  Scenario: An error's variables start a conditional handler outside the scope that it ends
    Given the process "order":
      | id            | element                | in        | on  | trigger        | next          |
      | start         | start event            |           |     |                | pay           |
      | pay           | sub-process            |           |     |                | done          |
      | pay-start     | start event            | pay       |     |                | charge        |
      | charge        | user task              | pay       |     |                | pay-end       |
      | pay-end       | end event              | pay       |     |                |               |
      | unpaid        | interrupting boundary  |           | pay | error declined | remind        |
      | remind        | user task              |           |     |                | done          |
      | screening     | event sub-process      |           |     |                |               |
      | suspect       | non-interrupting start | screening |     | when flagged   | inspect       |
      | inspect       | user task              | screening |     |                | screening-end |
      | screening-end | end event              | screening |     |                |               |
      | done          | end event              |           |     |                |               |
      | flagged       | property               |           |     |                |               |
    And an instance started with flagged = false
    When "charge" fails with the error "declined" and flagged = true
    Then the instance is waiting at "remind", "inspect"

  @id:fail-variables-miss-own-boundary @ruling @RULING:catch-before-sweep
  Scenario: An error's variables do not fire a conditional boundary of the task that failed
    Given the process "order":
      | id      | element               | on     | trigger        | next    |
      | start   | start event           |        |                | charge  |
      | charge  | user task             |        |                | done    |
      | suspect | interrupting boundary | charge | when flagged   | inspect |
      | unpaid  | interrupting boundary | charge | error declined | remind  |
      | inspect | user task             |        |                | done    |
      | remind  | user task             |        |                | done    |
      | done    | end event             |        |                |         |
      | flagged | property              |        |                |         |
    And an instance "failed" started with flagged = false
    And an instance "running" started with flagged = false
    When "charge" fails with the error "declined" and flagged = true in "failed"
    Then the instance "failed" is waiting at "remind"
    When flagged is set to true in "running"
    Then "suspect" has fired once in "running"

  @id:fail-variables-miss-ended-scope @ruling @RULING:catch-before-sweep
  Scenario: An error's variables do not start a conditional handler of the scope that the error ends
    Given the process "order":
      | id            | element                | in        | on  | trigger        | next          |
      | start         | start event            |           |     |                | pay           |
      | pay           | sub-process            |           |     |                | done          |
      | pay-start     | start event            | pay       |     |                | charge        |
      | charge        | user task              | pay       |     |                | pay-end       |
      | screening     | event sub-process      | pay       |     |                |               |
      | suspect       | non-interrupting start | screening |     | when flagged   | screening-end |
      | screening-end | end event              | screening |     |                |               |
      | pay-end       | end event              | pay       |     |                |               |
      | unpaid        | interrupting boundary  |           | pay | error declined | remind        |
      | remind        | user task              |           |     |                | done          |
      | done          | end event              |           |     |                |               |
      | flagged       | property               |           |     |                |               |
    And an instance "failed" started with flagged = false
    And an instance "running" started with flagged = false
    When "charge" fails with the error "declined" and flagged = true in "failed"
    Then "suspect" has not fired in "failed"
    And the instance "failed" is waiting at "remind"
    When flagged is set to true in "running"
    Then "suspect" has fired once in "running"

  @id:fail-variables-swept-before-next-node @ruling @RULING:sweep-before-next-node
  Scenario: An edge that an error's variables make is seen before the catcher's path undoes it
    Given the process "order":
      | id      | element               | on     | trigger        | script          | next         |
      | start   | start event           |        |                |                 | fork         |
      | fork    | parallel gateway      |        |                |                 | charge, hold |
      | charge  | user task             |        |                |                 | done         |
      | unpaid  | interrupting boundary | charge | error declined |                 | clear        |
      | clear   | script task           |        |                | flagged = false | done         |
      | hold    | catch event           |        | when flagged   |                 | inspect      |
      | inspect | user task             |        |                |                 | done         |
      | done    | end event             |        |                |                 |              |
      | flagged | property              |        |                |                 |              |
    And an instance started with flagged = false
    When "charge" fails with the error "declined" and flagged = true
    Then the instance is waiting at "inspect"
