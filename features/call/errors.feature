Feature: Errors that leave a called process
  They go on from the call activity, as they would from a sub-process.

  @id:call-error-boundary @bpmn @BPMN:call-propagation @fault:work-left-behind
  Scenario: An error ends every branch of the called process, and leaves by the boundary of its code
    Given the process "payment":
      | id      | element          | trigger        | next          |
      | begin   | start event      |                | fork          |
      | fork    | parallel gateway |                | charge, audit |
      | charge  | user task        |                | refuse        |
      | refuse  | end event        | error declined |               |
      | audit   | user task        |                | audited       |
      | audited | end event        |                |               |
    And the process "order":
      | id       | element               | on  | trigger        | calls   | next   |
      | start    | start event           |     |                |         | pay    |
      | pay      | call activity         |     |                | payment | ship   |
      | ship     | user task             |     |                |         | done   |
      | unpaid   | interrupting boundary | pay | error declined |         | remind |
      | remind   | user task             |     |                |         | done   |
      | outdated | interrupting boundary | pay | error expired  |         | done   |
      | done     | end event             |     |                |         |        |
    And an instance of "order" started
    When "charge" is completed in "payment#1"
    Then the instance "payment#1" has ended
    And the instance is waiting at "remind"
    And "pay" has not completed

  @id:call-error-by-code @bpmn @BPMN:call-propagation @BPMN:error
  Scenario: Across files an error is known by its code, whatever id each file gives it
    Given the process "payment":
      | id     | element     | trigger                      | next   |
      | begin  | start event |                              | charge |
      | charge | user task   |                              | refuse |
      | refuse | end event   | error declined with id first |        |
    And the process "order":
      | id       | element               | on  | trigger                       | calls   | next   |
      | start    | start event           |     |                               |         | pay    |
      | pay      | call activity         |     |                               | payment | done   |
      | outdated | interrupting boundary | pay | error expired with id first   |         | renew  |
      | renew    | user task             |     |                               |         | done   |
      | unpaid   | interrupting boundary | pay | error declined with id second |         | remind |
      | remind   | user task             |     |                               |         | done   |
      | done     | end event             |     |                               |         |        |
    And an instance of "order" started
    When "charge" is completed in "payment#1"
    Then the instance is waiting at "remind"

  @id:call-error-two-calls @bpmn @BPMN:call-propagation @fault:error-does-not-climb
  Scenario: An error passes a caller that catches only another code, and both called instances end
    Given the process "card":
      | id         | element     | trigger        | next   |
      | card-start | start event |                | charge |
      | charge     | user task   |                | refuse |
      | refuse     | end event   | error declined |        |
    And the process "payment":
      | id       | element               | on      | trigger                      | calls | next    |
      | begin    | start event           |         |                              |       | by-card |
      | by-card  | call activity         |         |                              | card  | paid    |
      | outdated | interrupting boundary | by-card | error expired with id expiry |       | renew   |
      | renew    | user task             |         |                              |       | paid    |
      | paid     | end event             |         |                              |       |         |
    And the process "order":
      | id     | element               | on  | trigger        | calls   | next   |
      | start  | start event           |     |                |         | pay    |
      | pay    | call activity         |     |                | payment | done   |
      | unpaid | interrupting boundary | pay | error declined |         | remind |
      | remind | user task             |     |                |         | done   |
      | done   | end event             |     |                |         |        |
    And an instance of "order" started
    When "charge" is completed in "card#1"
    Then the instance is waiting at "remind"
    And the instance "card#1" has ended
    And the instance "payment#1" has ended

  @id:call-error-thrown-again @bpmn @BPMN:call-propagation @fault:error-does-not-climb
  Scenario: An error that the middle process catches and throws again at once reaches the outer call
    Given the process "card":
      | id         | element     | trigger        | next   |
      | card-start | start event |                | refuse |
      | refuse     | end event   | error declined |        |
    And the process "payment":
      | id      | element               | on      | trigger        | calls | next    |
      | begin   | start event           |         |                |       | by-card |
      | by-card | call activity         |         |                | card  | paid    |
      | refused | interrupting boundary | by-card | error declined |       | pass-on |
      | pass-on | end event             |         | error declined |       |         |
      | paid    | end event             |         |                |       |         |
    And the process "order":
      | id     | element               | on  | trigger        | calls   | next   |
      | start  | start event           |     |                |         | pay    |
      | pay    | call activity         |     |                | payment | done   |
      | unpaid | interrupting boundary | pay | error declined |         | remind |
      | remind | user task             |     |                |         | done   |
      | done   | end event             |     |                |         |        |
    And an instance of "order" started
    Then "refused" has fired once in "payment#1"
    And the instance is waiting at "remind"

  @id:call-error-innermost @bpmn @BPMN:call-propagation
  Scenario: The nearer of two callers takes the error, and the outer call goes on
    Given the process "card":
      | id         | element     | trigger        | next   |
      | card-start | start event |                | refuse |
      | refuse     | end event   | error declined |        |
    And the process "payment":
      | id      | element               | on      | trigger | calls | next    |
      | begin   | start event           |         |         |       | by-card |
      | by-card | call activity         |         |         | card  | paid    |
      | refused | interrupting boundary | by-card | error   |       | invoice |
      | invoice | user task             |         |         |       | paid    |
      | paid    | end event             |         |         |       |         |
    And the process "order":
      | id     | element               | on  | trigger        | calls   | next |
      | start  | start event           |     |                |         | pay  |
      | pay    | call activity         |     |                | payment | ship |
      | ship   | user task             |     |                |         | done |
      | unpaid | interrupting boundary | pay | error declined |         | done |
      | done   | end event             |     |                |         |      |
    And an instance of "order" started
    Then the instance "payment#1" is waiting at "invoice"
    When "invoice" is completed in "payment#1"
    Then the instance is waiting at "ship"

  @id:call-error-handled-inside @bpmn @BPMN:call-propagation
  Scenario: An error that an event sub-process of the called process takes does not reach the call
    Given the process "payment":
      | id       | element            | in       | trigger        | next     |
      | begin    | start event        |          |                | refuse   |
      | refuse   | end event          |          | error declined |          |
      | fallback | event sub-process  |          |                |          |
      | refused  | interrupting start | fallback | error declined | invoice  |
      | invoice  | user task          | fallback |                | invoiced |
      | invoiced | end event          | fallback |                |          |
    And the process "order":
      | id     | element               | on  | trigger        | calls   | next |
      | start  | start event           |     |                |         | pay  |
      | pay    | call activity         |     |                | payment | ship |
      | ship   | user task             |     |                |         | done |
      | unpaid | interrupting boundary | pay | error declined |         | done |
      | done   | end event             |     |                |         |      |
    And an instance of "order" started
    Then the instance "payment#1" is waiting at "invoice"
    When "invoice" is completed in "payment#1"
    Then the instance is waiting at "ship"

  @id:call-error-to-handler @bpmn @BPMN:call-propagation
  Scenario: A task's error starts an event sub-process of the caller, which ends the caller's other call too
    Given the process "payment":
      | id     | element     | next   |
      | begin  | start event | charge |
      | charge | user task   | paid   |
      | paid   | end event   |        |
    And the process "shipping":
      | id     | element     | next   |
      | asked  | start event | pack   |
      | pack   | user task   | packed |
      | packed | end event   |        |
    And the process "order":
      | id      | element            | in      | trigger        | calls    | next      |
      | start   | start event        |         |                |          | fork      |
      | fork    | parallel gateway   |         |                |          | pay, ship |
      | pay     | call activity      |         |                | payment  | done      |
      | ship    | call activity      |         |                | shipping | done      |
      | done    | end event          |         |                |          |           |
      | closing | event sub-process  |         |                |          |           |
      | unpaid  | interrupting start | closing | error declined |          | close     |
      | close   | user task          | closing |                |          | closed    |
      | closed  | end event          | closing |                |          |           |
    And an instance of "order" started
    When "charge" fails with the error "declined" in "payment#1"
    Then the instance is waiting at "close"
    And the instance "payment#1" has ended
    And the instance "shipping#1" has ended

  @id:call-error-retry @bpmn @BPMN:call-propagation
  Scenario: A call that is entered again after an error starts a new instance, and can catch again
    Given the process "payment":
      | id     | element     | next   |
      | begin  | start event | charge |
      | charge | user task   | paid   |
      | paid   | end event   |        |
    And the process "order":
      | id     | element               | on  | trigger        | calls   | next |
      | start  | start event           |     |                |         | pay  |
      | pay    | call activity         |     |                | payment | done |
      | unpaid | interrupting boundary | pay | error declined |         | pay  |
      | done   | end event             |     |                |         |      |
    And an instance of "order" started
    When "charge" fails with the error "declined" in "payment#1"
    And "charge" fails with the error "declined" in "payment#2"
    And "charge" is completed in "payment#3"
    Then "unpaid" has fired twice
    And "pay" has completed once
    And the instance has completed

  @id:call-error-uncaught @ruling @RULING:failed-callee @RULING:uncaught-error
  Scenario: An error that no caller catches fails the caller too, and ends its other call
    Given the process "payment":
      | id     | element     | trigger        | next   |
      | begin  | start event |                | charge |
      | charge | user task   |                | refuse |
      | refuse | end event   | error declined |        |
    And the process "shipping":
      | id     | element     | next   |
      | asked  | start event | pack   |
      | pack   | user task   | packed |
      | packed | end event   |        |
    And the process "order":
      | id    | element          | calls    | next      |
      | start | start event      |          | fork      |
      | fork  | parallel gateway |          | pay, ship |
      | pay   | call activity    | payment  | done      |
      | ship  | call activity    | shipping | done      |
      | done  | end event        |          |           |
    And an instance of "order" started
    When "charge" is completed in "payment#1"
    Then the instance has failed
    And the instance "payment#1" has ended
    And the instance "shipping#1" has ended

  @id:call-failure-is-no-error @ruling @RULING:failed-callee @RULING:no-way-out
  Scenario: A called process that fails at a gateway fails its caller, past a boundary for any error
    Given the process "payment":
      | id     | element           | next                                      |
      | begin  | start event       | choose                                    |
      | choose | user task         | method                                    |
      | method | exclusive gateway | paid if amount > 0, waived if amount == 0 |
      | paid   | end event         |                                           |
      | waived | end event         |                                           |
    And the process "order":
      | id      | element               | on  | trigger | calls   | next    |
      | start   | start event           |     |         |         | pay     |
      | pay     | call activity         |     |         | payment | done    |
      | trouble | interrupting boundary | pay | error   |         | inspect |
      | inspect | user task             |     |         |         | done    |
      | done    | end event             |     |         |         |         |
    And an instance of "order" started
    When "choose" is completed with amount = -1 in "payment#1"
    Then the instance has failed
    And "trouble" has not fired
