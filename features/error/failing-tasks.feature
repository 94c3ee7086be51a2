Feature: A waiting task that fails with an error

  @id:fail-to-boundary @bpmn @BPMN:error
  Scenario: A task that fails leaves by its error boundary, and has not completed
    Given the process "order":
      | id     | element               | on     | trigger        | next   |
      | start  | start event           |        |                | charge |
      | charge | user task             |        |                | ship   |
      | unpaid | interrupting boundary | charge | error declined | remind |
      | ship   | user task             |        |                | done   |
      | remind | user task             |        |                | done   |
      | done   | end event             |        |                |        |
    And an instance started
    Then the instance is waiting at "charge"
    When "charge" fails with the error "declined"
    Then "unpaid" has fired once
    And "charge" has not completed
    And the instance is waiting at "remind"
    When "remind" is completed
    Then the instance has completed

  @id:fail-by-code @bpmn @BPMN:error @fault:catcher-takes-another-code
  Scenario: The code that a task fails with is matched against codes, and not against names
    Given the process "order":
      | id      | element               | on     | trigger                          | next   |
      | start   | start event           |        |                                  | charge |
      | charge  | user task             |        |                                  | done   |
      | by-name | interrupting boundary | charge | error declined with code blocked | block  |
      | by-code | interrupting boundary | charge | error unpaid with code declined  | remind |
      | block   | user task             |        |                                  | done   |
      | remind  | user task             |        |                                  | done   |
      | done    | end event             |        |                                  |        |
    And an instance started
    When "charge" fails with the error "declined"
    Then the instance is waiting at "remind"

  @id:fail-undeclared-code @bpmn @BPMN:error
  Scenario: A catch-all takes a code that the model does not declare
    Given the process "order":
      | id       | element               | on     | trigger | next    |
      | start    | start event           |        |         | charge  |
      | charge   | user task             |        |         | done    |
      | anything | interrupting boundary | charge | error   | inspect |
      | inspect  | user task             |        |         | done    |
      | done     | end event             |        |         |         |
    And an instance started
    When "charge" fails with the error "E-4711"
    Then the instance is waiting at "inspect"

  @id:fail-climbs @bpmn @BPMN:error @fault:error-does-not-climb @fault:catcher-takes-another-code
  Scenario: A task's error passes its own boundary of another code, and ends the scopes up to its catcher
    Given the process "order":
      | id         | element               | in   | on     | trigger        | next      |
      | start      | start event           |      |        |                | sell      |
      | sell       | sub-process           |      |        |                | done      |
      | sell-start | start event           | sell |        |                | fork      |
      | fork       | parallel gateway      | sell |        |                | pack, pay |
      | pack       | user task             | sell |        |                | sell-end  |
      | pay        | sub-process           | sell |        |                | sell-end  |
      | pay-start  | start event           | pay  |        |                | charge    |
      | charge     | user task             | pay  |        |                | pay-end   |
      | outdated   | interrupting boundary |      | charge | error expired  | pay-end   |
      | pay-end    | end event             | pay  |        |                |           |
      | sell-end   | end event             | sell |        |                |           |
      | unpaid     | interrupting boundary |      | sell   | error declined | remind    |
      | remind     | user task             |      |        |                | done      |
      | done       | end event             |      |        |                |           |
    And an instance started
    When "charge" fails with the error "declined"
    Then "outdated" has not fired
    And the instance is waiting at "remind"

  @id:fail-own-boundary-before-handler @bpmn @BPMN:error
  Scenario: A task's own boundary comes before a handler of its scope, which takes the error of a task that has none
    Given the process "order":
      | id          | element               | in      | on     | trigger        | next        |
      | start       | start event           |         |        |                | charge      |
      | charge      | user task             |         |        |                | done        |
      | unpaid      | interrupting boundary |         | charge | error declined | invoice     |
      | invoice     | user task             |         |        |                | done        |
      | closing     | event sub-process     |         |        |                |             |
      | lost        | interrupting start    | closing |        | error declined | close       |
      | close       | user task             | closing |        |                | closing-end |
      | closing-end | end event             | closing |        |                |             |
      | done        | end event             |         |        |                |             |
    And an instance started
    Then the instance is waiting at "charge"
    When "charge" fails with the error "declined"
    Then the instance is waiting at "invoice"
    When "invoice" fails with the error "declined"
    Then the instance is waiting at "close"
    When "close" is completed
    Then the instance has ended

  @id:fail-and-retry @bpmn @BPMN:error
  Scenario: A task that its error boundary leads back to can fail again, and then complete
    Given the process "order":
      | id     | element               | on     | trigger        | next   |
      | start  | start event           |        |                | charge |
      | charge | user task             |        |                | ship   |
      | unpaid | interrupting boundary | charge | error declined | charge |
      | ship   | user task             |        |                | done   |
      | done   | end event             |        |                |        |
    And an instance started
    When "charge" fails with the error "declined"
    Then the instance is waiting at "charge"
    When "charge" fails with the error "declined"
    Then "unpaid" has fired twice
    When "charge" is completed
    Then "charge" has completed once
    And the instance is waiting at "ship"

  @id:fail-one-token-of-two @bpmn @BPMN:error
  Scenario: A failure takes one of the tokens that wait at a task
    Given the process "order":
      | id       | element               | on     | trigger        | next             |
      | start    | start event           |        |                | fork             |
      | fork     | parallel gateway      |        |                | charge, add-item |
      | add-item | user task             |        |                | charge           |
      | charge   | user task             |        |                | ship             |
      | unpaid   | interrupting boundary | charge | error declined | remind           |
      | ship     | user task             |        |                | done             |
      | remind   | user task             |        |                | done             |
      | done     | end event             |        |                |                  |
    And an instance started
    When "add-item" is completed
    And "charge" fails with the error "declined"
    Then the instance is waiting at "charge", "remind"
    When "charge" is completed
    Then the instance is waiting at "ship", "remind"

  @id:fail-withdraws-other-boundaries @bpmn @BPMN:error
  Scenario: The other boundaries of a task that has failed fire no more
    Given the process "order":
      | id     | element                   | on     | trigger           | next   |
      | start  | start event               |        |                   | charge |
      | charge | user task                 |        |                   | done   |
      | unpaid | interrupting boundary     | charge | error declined    | remind |
      | asked  | non-interrupting boundary | charge | signal status     | done   |
      | slow   | non-interrupting boundary | charge | after 50 minutes  | done   |
      | late   | interrupting boundary     | charge | after 100 minutes | done   |
      | remind | user task                 |        |                   | done   |
      | done   | end event                 |        |                   |        |
    And an instance started
    When the signal "status" is broadcast
    And 1 hour passes
    Then "asked" has fired once
    And "slow" has fired once
    When "charge" fails with the error "declined"
    And the signal "status" is broadcast
    And 1 hour passes
    Then "asked" has fired once
    And "late" has not fired
    And the instance is waiting at "remind"

  @id:fail-after-interruption @bpmn @BPMN:error
  Scenario: A task that has been interrupted can no longer fail
    Given the process "order":
      | id      | element               | on     | trigger        | next   |
      | start   | start event           |        |                | charge |
      | charge  | user task             |        |                | done   |
      | unpaid  | interrupting boundary | charge | error declined | charge |
      | stopped | interrupting boundary | charge | signal stop    | close  |
      | close   | user task             |        |                | done   |
      | done    | end event             |        |                |        |
    And an instance started
    When "charge" fails with the error "declined"
    And the signal "stop" is broadcast
    And "charge" fails with the error "declined"
    Then nothing was waiting for it
    And "unpaid" has fired once
    And the instance is waiting at "close"

  @id:fail-in-handler @bpmn @BPMN:rethrow
  Scenario: A task in a handler that fails with the handler's own error throws it to the boundary
    Given the process "order":
      | id           | element               | in       | on  | trigger        | next         |
      | start        | start event           |          |     |                | pay          |
      | pay          | sub-process           |          |     |                | done         |
      | pay-start    | start event           | pay      |     |                | charge       |
      | charge       | user task             | pay      |     |                | pay-end      |
      | fallback     | event sub-process     | pay      |     |                |              |
      | inside       | interrupting start    | fallback |     | error declined | invoice      |
      | invoice      | user task             | fallback |     |                | fallback-end |
      | fallback-end | end event             | fallback |     |                |              |
      | pay-end      | end event             | pay      |     |                |              |
      | outside      | interrupting boundary |          | pay | error declined | remind       |
      | remind       | user task             |          |     |                | done         |
      | done         | end event             |          |     |                |              |
    And an instance started
    Then the instance is waiting at "charge"
    When "charge" fails with the error "declined"
    Then the instance is waiting at "invoice"
    When "invoice" fails with the error "declined"
    Then the instance is waiting at "remind"

  @id:fail-to-handler-withdraws-boundary @bpmn @BPMN:error @fuzzed
  Scenario: A task whose error starts a handler takes its own boundaries with it
    Given the process "order":
      | id           | element                   | in       | on     | trigger        | next         |
      | start        | start event               |          |        |                | pay          |
      | pay          | sub-process               |          |        |                | done         |
      | pay-start    | start event               | pay      |        |                | charge       |
      | charge       | user task                 | pay      |        |                | pay-end      |
      | asked        | non-interrupting boundary |          | charge | signal status  | pay-end      |
      | fallback     | event sub-process         | pay      |        |                |              |
      | unpaid       | interrupting start        | fallback |        | error declined | invoice      |
      | invoice      | user task                 | fallback |        |                | fallback-end |
      | fallback-end | end event                 | fallback |        |                |              |
      | pay-end      | end event                 | pay      |        |                |              |
      | done         | end event                 |          |        |                |              |
    And an instance started
    When the signal "status" is broadcast
    Then "asked" has fired once
    And the instance is waiting at "charge"
    When "charge" fails with the error "declined"
    And the signal "status" is broadcast
    Then "asked" has fired once
    And the instance is waiting at "invoice"
