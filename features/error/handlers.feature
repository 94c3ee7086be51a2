Feature: Event sub-processes that catch errors

  @id:error-handler-absorbs @bpmn @BPMN:error @fault:work-left-behind
  Scenario: A handler takes the place of its sub-process's work, which then leaves by its normal exit
    Given the process "order":
      | id           | element            | in       | trigger        | next          |
      | start        | start event        |          |                | pay           |
      | pay          | sub-process        |          |                | ship          |
      | pay-start    | start event        | pay      |                | fork          |
      | fork         | parallel gateway   | pay      |                | charge, score |
      | charge       | user task          | pay      |                | refuse        |
      | refuse       | end event          | pay      | error declined |               |
      | score        | user task          | pay      |                | pay-end       |
      | fallback     | event sub-process  | pay      |                |               |
      | unpaid       | interrupting start | fallback | error declined | invoice       |
      | invoice      | user task          | fallback |                | fallback-end  |
      | fallback-end | end event          | fallback |                |               |
      | pay-end      | end event          | pay      |                |               |
      | ship         | user task          |          |                | done          |
      | done         | end event          |          |                |               |
    And an instance started
    Then the instance is waiting at "charge", "score"
    When "charge" is completed
    Then the instance is waiting at "invoice"
    When "invoice" is completed
    Then the instance is waiting at "ship"

  @id:error-handler-of-process @bpmn @BPMN:error @fault:error-does-not-climb
  Scenario: A handler of the process takes an error from two scopes down, and the instance then ends
    Given the process "order":
      | id          | element            | in      | trigger        | next        |
      | start       | start event        |         |                | fork        |
      | fork        | parallel gateway   |         |                | pack, sell  |
      | pack        | user task          |         |                | done        |
      | sell        | sub-process        |         |                | done        |
      | sell-start  | start event        | sell    |                | pay         |
      | pay         | sub-process        | sell    |                | sell-end    |
      | pay-start   | start event        | pay     |                | charge      |
      | charge      | user task          | pay     |                | refuse      |
      | refuse      | end event          | pay     | error declined |             |
      | sell-end    | end event          | sell    |                |             |
      | closing     | event sub-process  |         |                |             |
      | unpaid      | interrupting start | closing | error declined | close       |
      | close       | user task          | closing |                | closing-end |
      | closing-end | end event          | closing |                |             |
      | done        | end event          |         |                |             |
    And an instance started
    Then the instance is waiting at "pack", "charge"
    When "charge" is completed
    Then the instance is waiting at "close"
    When "close" is completed
    Then the instance has ended

  @id:error-handler-by-code @bpmn @BPMN:error @fault:catcher-takes-another-code
  Scenario: Of two handlers, the one with the error's code starts
    Given the process "order":
      | id          | element            | in      | trigger        | next        |
      | start       | start event        |         |                | charge      |
      | charge      | user task          |         |                | expire      |
      | expire      | end event          |         | error expired  |             |
      | dunning     | event sub-process  |         |                |             |
      | unpaid      | interrupting start | dunning | error declined | remind      |
      | remind      | user task          | dunning |                | dunning-end |
      | dunning-end | end event          | dunning |                |             |
      | renewal     | event sub-process  |         |                |             |
      | outdated    | interrupting start | renewal | error expired  | renew       |
      | renew       | user task          | renewal |                | renewal-end |
      | renewal-end | end event          | renewal |                |             |
    And an instance started
    Then the instance is waiting at "charge"
    When "charge" is completed
    Then the instance is waiting at "renew"

  @id:error-handler-before-boundary @bpmn @BPMN:rethrow
  Scenario: A handler that does not throw its error again keeps it from the boundary
    Given the process "order":
      | id           | element               | in       | on  | trigger        | next         |
      | start        | start event           |          |     |                | pay          |
      | pay          | sub-process           |          |     |                | ship         |
      | pay-start    | start event           | pay      |     |                | charge       |
      | charge       | user task             | pay      |     |                | refuse       |
      | refuse       | end event             | pay      |     | error declined |              |
      | fallback     | event sub-process     | pay      |     |                |              |
      | inside       | interrupting start    | fallback |     | error declined | invoice      |
      | invoice      | user task             | fallback |     |                | fallback-end |
      | fallback-end | end event             | fallback |     |                |              |
      | outside      | interrupting boundary |          | pay | error declined | remind       |
      | ship         | user task             |          |     |                | done         |
      | remind       | user task             |          |     |                | done         |
      | done         | end event             |          |     |                |              |
    And an instance started
    Then the instance is waiting at "charge"
    When "charge" is completed
    Then the instance is waiting at "invoice"
    When "invoice" is completed
    Then the instance is waiting at "ship"
    And "outside" has not fired

  @id:error-handler-throws-again @bpmn @BPMN:rethrow
  Scenario: An error that its handler throws again fires the boundary, and not that handler
    Given the process "order":
      | id        | element               | in      | on  | trigger        | next    |
      | start     | start event           |         |     |                | pay     |
      | pay       | sub-process           |         |     |                | ship    |
      | pay-start | start event           | pay     |     |                | charge  |
      | charge    | user task             | pay     |     |                | refuse  |
      | refuse    | end event             | pay     |     | error declined |         |
      | cleanup   | event sub-process     | pay     |     |                |         |
      | inside    | interrupting start    | cleanup |     | error declined | release |
      | release   | user task             | cleanup |     |                | pass-on |
      | pass-on   | end event             | cleanup |     | error declined |         |
      | outside   | interrupting boundary |         | pay | error declined | remind  |
      | ship      | user task             |         |     |                | done    |
      | remind    | user task             |         |     |                | done    |
      | done      | end event             |         |     |                |         |
    And an instance started
    Then the instance is waiting at "charge"
    When "charge" is completed
    Then the instance is waiting at "release"
    When "release" is completed
    Then the instance is waiting at "remind"
    And "inside" has fired once

  @id:error-handler-to-handler @bpmn @BPMN:error
  Scenario: An error that a handler throws again climbs to a handler of the scope around
    Given the process "order":
      | id          | element            | in      | trigger        | next        |
      | start       | start event        |         |                | pay         |
      | pay         | sub-process        |         |                | ship        |
      | pay-start   | start event        | pay     |                | charge      |
      | charge      | user task          | pay     |                | refuse      |
      | refuse      | end event          | pay     | error declined |             |
      | cleanup     | event sub-process  | pay     |                |             |
      | inner       | interrupting start | cleanup | error declined | release     |
      | release     | user task          | cleanup |                | pass-on     |
      | pass-on     | end event          | cleanup | error declined |             |
      | ship        | user task          |         |                | done        |
      | closing     | event sub-process  |         |                |             |
      | outer       | interrupting start | closing | error declined | close       |
      | close       | user task          | closing |                | closing-end |
      | closing-end | end event          | closing |                |             |
      | done        | end event          |         |                |             |
    And an instance started
    Then the instance is waiting at "charge"
    When "charge" is completed
    Then the instance is waiting at "release"
    When "release" is completed
    Then the instance is waiting at "close"
    When "close" is completed
    Then the instance has ended

  @id:error-catch-all-handler-throws @bpmn @BPMN:error
  Scenario: A handler that takes any error does not take the one that it throws
    Given the process "order":
      | id          | element            | in      | trigger        | next        |
      | start       | start event        |         |                | pay         |
      | pay         | sub-process        |         |                | done        |
      | pay-start   | start event        | pay     |                | charge      |
      | charge      | user task          | pay     |                | refuse      |
      | refuse      | end event          | pay     | error declined |             |
      | cleanup     | event sub-process  | pay     |                |             |
      | anything    | interrupting start | cleanup | error          | release     |
      | release     | user task          | cleanup |                | give-up     |
      | give-up     | end event          | cleanup | error unsold   |             |
      | closing     | event sub-process  |         |                |             |
      | lost        | interrupting start | closing | error unsold   | close       |
      | close       | user task          | closing |                | closing-end |
      | closing-end | end event          | closing |                |             |
      | done        | end event          |         |                |             |
    And an instance started
    Then the instance is waiting at "charge"
    When "charge" is completed
    Then the instance is waiting at "release"
    When "release" is completed
    Then the instance is waiting at "close"
    And "anything" has fired once

  @id:error-in-signal-handler @bpmn @BPMN:error @fault:work-left-behind
  Scenario: An error thrown in a non-interrupting handler ends the whole sub-process
    Given the process "order":
      | id        | element                | in        | on  | trigger        | next    |
      | start     | start event            |           |     |                | pay     |
      | pay       | sub-process            |           |     |                | done    |
      | pay-start | start event            | pay       |     |                | charge  |
      | charge    | user task              | pay       |     |                | pay-end |
      | screening | event sub-process      | pay       |     |                |         |
      | alerted   | non-interrupting start | screening |     | signal fraud   | inspect |
      | inspect   | user task              | screening |     |                | refuse  |
      | refuse    | end event              | screening |     | error declined |         |
      | pay-end   | end event              | pay       |     |                |         |
      | unpaid    | interrupting boundary  |           | pay | error declined | remind  |
      | remind    | user task              |           |     |                | done    |
      | done      | end event              |           |     |                |         |
    And an instance started
    When the signal "fraud" is broadcast
    And the signal "fraud" is broadcast
    Then the instance is waiting at "charge", "inspect", "inspect"
    When "inspect" is completed
    Then the instance is waiting at "remind"
    When "remind" is completed
    Then the instance has completed

  @id:error-in-timer-handler @bpmn @BPMN:error
  Scenario: An error thrown in a non-interrupting handler starts the error handler beside it
    Given the process "order":
      | id          | element                | in       | trigger          | next        |
      | start       | start event            |          |                  | pay         |
      | pay         | sub-process            |          |                  | ship        |
      | pay-start   | start event            | pay      |                  | charge      |
      | charge      | user task              | pay      |                  | pay-end     |
      | deadline    | event sub-process      | pay      |                  |             |
      | overdue     | non-interrupting start | deadline | after 50 minutes | expire      |
      | expire      | end event              | deadline | error expired    |             |
      | renewal     | event sub-process      | pay      |                  |             |
      | outdated    | interrupting start     | renewal  | error expired    | renew       |
      | renew       | user task              | renewal  |                  | renewal-end |
      | renewal-end | end event              | renewal  |                  |             |
      | pay-end     | end event              | pay      |                  |             |
      | ship        | user task              |          |                  | done        |
      | done        | end event              |          |                  |             |
    And an instance started
    Then the instance is waiting at "charge"
    When 1 hour passes
    Then the instance is waiting at "renew"
    When "renew" is completed
    Then the instance is waiting at "ship"

  @id:error-caught-within-handler @bpmn @BPMN:error
  Scenario: An error that is caught inside a handler lets that handler go on
    Given the process "order":
      | id           | element               | in       | on    | trigger        | next         |
      | start        | start event           |          |       |                | pay          |
      | pay          | sub-process           |          |       |                | ship         |
      | pay-start    | start event           | pay      |       |                | charge       |
      | charge       | user task             | pay      |       |                | refuse       |
      | refuse       | end event             | pay      |       | error declined |              |
      | fallback     | event sub-process     | pay      |       |                |              |
      | unpaid       | interrupting start    | fallback |       | error declined | retry        |
      | retry        | sub-process           | fallback |       |                | fallback-end |
      | retry-start  | start event           | retry    |       |                | refuse-again |
      | refuse-again | end event             | retry    |       | error declined |              |
      | still-unpaid | interrupting boundary |          | retry | error declined | invoice      |
      | invoice      | user task             | fallback |       |                | fallback-end |
      | fallback-end | end event             | fallback |       |                |              |
      | ship         | user task             |          |       |                | done         |
      | done         | end event             |          |       |                |              |
    And an instance started
    Then the instance is waiting at "charge"
    When "charge" is completed
    Then the instance is waiting at "invoice"
    When "invoice" is completed
    Then the instance is waiting at "ship"

  @id:error-handler-re-entry @bpmn @BPMN:error
  Scenario: A handler that has run catches again on the next visit to its sub-process
    Given the process "order":
      | id           | element            | in       | trigger        | next                         |
      | start        | start event        |          |                | pay                          |
      | pay          | sub-process        |          |                | amend                        |
      | pay-start    | start event        | pay      |                | charge                       |
      | charge       | user task          | pay      |                | refuse                       |
      | refuse       | end event          | pay      | error declined |                              |
      | fallback     | event sub-process  | pay      |                |                              |
      | unpaid       | interrupting start | fallback | error declined | fallback-end                 |
      | fallback-end | end event          | fallback |                |                              |
      | amend        | user task          |          |                | again                        |
      | again        | exclusive gateway  |          |                | pay if retry, done otherwise |
      | done         | end event          |          |                |                              |
    And an instance started with retry = true
    Then the instance is waiting at "charge"
    And "unpaid" has not fired
    When "charge" is completed
    Then the instance is waiting at "amend"
    When "amend" is completed
    Then the instance is waiting at "charge"
    When "charge" is completed
    Then "unpaid" has fired twice
    And the instance is waiting at "amend"
