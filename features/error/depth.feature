Feature: How far an error climbs
  It goes outwards from where it is thrown, never sideways, and stops at the first scope that can catch it.

  @id:error-climbs-four-scopes @bpmn @BPMN:error @fault:error-does-not-climb
  Scenario: An error climbs through scopes that have no catcher, and none of them goes on
    Given the process "order":
      | id           | element               | in     | on   | trigger        | next       |
      | start        | start event           |        |      |                | sell       |
      | sell         | sub-process           |        |      |                | done       |
      | sell-start   | start event           | sell   |      |                | settle     |
      | settle       | sub-process           | sell   |      |                | file       |
      | settle-start | start event           | settle |      |                | pay        |
      | pay          | sub-process           | settle |      |                | book       |
      | pay-start    | start event           | pay    |      |                | card       |
      | card         | sub-process           | pay    |      |                | thank      |
      | card-start   | start event           | card   |      |                | charge     |
      | charge       | user task             | card   |      |                | refuse     |
      | refuse       | end event             | card   |      | error declined |            |
      | thank        | user task             | pay    |      |                | pay-end    |
      | pay-end      | end event             | pay    |      |                |            |
      | book         | user task             | settle |      |                | settle-end |
      | settle-end   | end event             | settle |      |                |            |
      | file         | user task             | sell   |      |                | sell-end   |
      | sell-end     | end event             | sell   |      |                |            |
      | unpaid       | interrupting boundary |        | sell | error declined | remind     |
      | remind       | user task             |        |      |                | done       |
      | done         | end event             |        |      |                |            |
    And an instance started
    When "charge" is completed
    Then the instance is waiting at "remind"
    When "remind" is completed
    Then the instance has completed

  @id:error-innermost-catcher @bpmn @BPMN:error
  Scenario: Only the innermost of two matching boundaries fires, and the scope around it goes on
    Given the process "order":
      | id         | element               | in   | on   | trigger        | next     |
      | start      | start event           |      |      |                | sell     |
      | sell       | sub-process           |      |      |                | ship     |
      | sell-start | start event           | sell |      |                | pay      |
      | pay        | sub-process           | sell |      |                | sell-end |
      | pay-start  | start event           | pay  |      |                | refuse   |
      | refuse     | end event             | pay  |      | error declined |          |
      | inner      | interrupting boundary |      | pay  | error declined | invoice  |
      | invoice    | user task             | sell |      |                | sell-end |
      | sell-end   | end event             | sell |      |                |          |
      | outer      | interrupting boundary |      | sell | error declined | done     |
      | ship       | user task             |      |      |                | done     |
      | done       | end event             |      |      |                |          |
    And an instance started
    Then the instance is waiting at "invoice"
    When "invoice" is completed
    Then the instance is waiting at "ship"
    And "outer" has not fired

  @id:error-passes-other-code @bpmn @BPMN:error @fault:catcher-takes-another-code @fault:error-does-not-climb
  Scenario: An error passes a handler and a boundary of another code
    Given the process "order":
      | id          | element               | in      | on   | trigger        | next        |
      | start       | start event           |         |      |                | sell        |
      | sell        | sub-process           |         |      |                | done        |
      | sell-start  | start event           | sell    |      |                | pay         |
      | pay         | sub-process           | sell    |      |                | sell-end    |
      | pay-start   | start event           | pay     |      |                | charge      |
      | charge      | user task             | pay     |      |                | refuse      |
      | refuse      | end event             | pay     |      | error declined |             |
      | renewal     | event sub-process     | pay     |      |                |             |
      | outdated    | interrupting start    | renewal |      | error expired  | renewal-end |
      | renewal-end | end event             | renewal |      |                |             |
      | stolen      | interrupting boundary |         | pay  | error stolen   | sell-end    |
      | sell-end    | end event             | sell    |      |                |             |
      | unpaid      | interrupting boundary |         | sell | error declined | remind      |
      | remind      | user task             |         |      |                | done        |
      | done        | end event             |         |      |                |             |
    And an instance started
    Then the instance is waiting at "charge"
    When "charge" is completed
    Then "outdated" has not fired
    And "stolen" has not fired
    And the instance is waiting at "remind"

  @id:error-inner-catch-all @bpmn @BPMN:error
  Scenario: An inner catch-all comes before an outer boundary that names the code
    Given the process "order":
      | id         | element               | in   | on   | trigger        | next     |
      | start      | start event           |      |      |                | sell     |
      | sell       | sub-process           |      |      |                | done     |
      | sell-start | start event           | sell |      |                | pay      |
      | pay        | sub-process           | sell |      |                | sell-end |
      | pay-start  | start event           | pay  |      |                | refuse   |
      | refuse     | end event             | pay  |      | error declined |          |
      | anything   | interrupting boundary |      | pay  | error          | invoice  |
      | invoice    | user task             | sell |      |                | sell-end |
      | sell-end   | end event             | sell |      |                |          |
      | unpaid     | interrupting boundary |      | sell | error declined | remind   |
      | remind     | user task             |      |      |                | done     |
      | done       | end event             |      |      |                |          |
    And an instance started
    Then the instance is waiting at "invoice"

  @id:error-inner-boundary-before-outer-handler @bpmn @BPMN:error
  Scenario: A sub-process's boundary comes before a handler of the scope around it
    Given the process "order":
      | id          | element               | in      | on  | trigger        | next        |
      | start       | start event           |         |     |                | pay         |
      | pay         | sub-process           |         |     |                | done        |
      | pay-start   | start event           | pay     |     |                | charge      |
      | charge      | user task             | pay     |     |                | refuse      |
      | refuse      | end event             | pay     |     | error declined |             |
      | unpaid      | interrupting boundary |         | pay | error declined | remind      |
      | remind      | user task             |         |     |                | give-up     |
      | give-up     | end event             |         |     | error declined |             |
      | closing     | event sub-process     |         |     |                |             |
      | lost        | interrupting start    | closing |     | error declined | close       |
      | close       | user task             | closing |     |                | closing-end |
      | closing-end | end event             | closing |     |                |             |
      | done        | end event             |         |     |                |             |
    And an instance started
    Then the instance is waiting at "charge"
    When "charge" is completed
    Then the instance is waiting at "remind"
    When "remind" is completed
    Then the instance is waiting at "close"

  @id:error-thrown-behind-boundary @bpmn @BPMN:error
  Scenario: An error thrown on a boundary's path is outside that boundary, and goes to the next
    Given the process "order":
      | id         | element               | in   | on   | trigger        | next     |
      | start      | start event           |      |      |                | sell     |
      | sell       | sub-process           |      |      |                | done     |
      | sell-start | start event           | sell |      |                | pay      |
      | pay        | sub-process           | sell |      |                | sell-end |
      | pay-start  | start event           | pay  |      |                | refuse   |
      | refuse     | end event             | pay  |      | error declined |          |
      | inner      | interrupting boundary |      | pay  | error declined | note     |
      | note       | user task             | sell |      |                | pass-on  |
      | pass-on    | end event             | sell |      | error declined |          |
      | sell-end   | end event             | sell |      |                |          |
      | outer      | interrupting boundary |      | sell | error declined | remind   |
      | remind     | user task             |      |      |                | done     |
      | done       | end event             |      |      |                |          |
    And an instance started
    Then the instance is waiting at "note"
    When "note" is completed
    Then the instance is waiting at "remind"
    And "inner" has fired once

  @id:error-not-sideways @bpmn @BPMN:error
  Scenario: The boundaries of a task and of a sub-process that run beside the thrower do not take its error
    Given the process "order":
      | id           | element               | in     | on     | trigger        | next                 |
      | start        | start event           |        |        |                | sell                 |
      | sell         | sub-process           |        |        |                | done                 |
      | sell-start   | start event           | sell   |        |                | fork                 |
      | fork         | parallel gateway      | sell   |        |                | pack, insure, charge |
      | pack         | user task             | sell   |        |                | sell-end             |
      | on-task      | interrupting boundary |        | pack   | error declined | sell-end             |
      | insure       | sub-process           | sell   |        |                | sell-end             |
      | insure-start | start event           | insure |        |                | quote                |
      | quote        | user task             | insure |        |                | insure-end           |
      | insure-end   | end event             | insure |        |                |                      |
      | on-scope     | interrupting boundary |        | insure | error declined | sell-end             |
      | charge       | user task             | sell   |        |                | refuse               |
      | refuse       | end event             | sell   |        | error declined |                      |
      | sell-end     | end event             | sell   |        |                |                      |
      | unpaid       | interrupting boundary |        | sell   | error declined | remind               |
      | remind       | user task             |        |        |                | done                 |
      | done         | end event             |        |        |                |                      |
    And an instance started
    Then the instance is waiting at "pack", "quote", "charge"
    When "charge" is completed
    Then "on-task" has not fired
    And "on-scope" has not fired
    And the instance is waiting at "remind"

  @id:error-spares-outside @bpmn @BPMN:error
  Scenario: Work outside the scope that catches an error goes on
    Given the process "order":
      | id        | element               | in  | on  | trigger        | next      |
      | start     | start event           |     |     |                | fork      |
      | fork      | parallel gateway      |     |     |                | pack, pay |
      | pack      | user task             |     |     |                | join      |
      | pay       | sub-process           |     |     |                | merge     |
      | pay-start | start event           | pay |     |                | charge    |
      | charge    | user task             | pay |     |                | refuse    |
      | refuse    | end event             | pay |     | error declined |           |
      | unpaid    | interrupting boundary |     | pay | error declined | merge     |
      | merge     | exclusive gateway     |     |     |                | join      |
      | join      | parallel gateway      |     |     |                | ship      |
      | ship      | user task             |     |     |                | done      |
      | done      | end event             |     |     |                |           |
    And an instance started
    When "charge" is completed
    Then "unpaid" has fired once
    And the instance is waiting at "pack"
    When "pack" is completed
    Then the instance is waiting at "ship"

  @id:error-one-visit-of-two @bpmn @BPMN:error
  Scenario: An error ends its own visit to a sub-process, and not another token's
    Given the process "order":
      | id        | element               | in  | on  | trigger        | next          |
      | start     | start event           |     |     |                | fork          |
      | fork      | parallel gateway      |     |     |                | pay, add-item |
      | add-item  | user task             |     |     |                | pay           |
      | pay       | sub-process           |     |     |                | done          |
      | pay-start | start event           | pay |     |                | charge        |
      | charge    | user task             | pay |     |                | settle        |
      | settle    | user task             | pay |     |                | refuse        |
      | refuse    | end event             | pay |     | error declined |               |
      | unpaid    | interrupting boundary |     | pay | error declined | remind        |
      | remind    | user task             |     |     |                | done          |
      | done      | end event             |     |     |                |               |
    And an instance started
    When "charge" is completed
    And "add-item" is completed
    Then the instance is waiting at "settle", "charge"
    When "settle" is completed
    Then the instance is waiting at "remind", "charge"

  @id:error-stays-in-instance @bpmn @BPMN:error
  Scenario: An error does not reach the same boundary in another instance
    Given the process "order":
      | id        | element               | in  | on  | trigger        | next   |
      | start     | start event           |     |     |                | pay    |
      | pay       | sub-process           |     |     |                | done   |
      | pay-start | start event           | pay |     |                | charge |
      | charge    | user task             | pay |     |                | refuse |
      | refuse    | end event             | pay |     | error declined |        |
      | unpaid    | interrupting boundary |     | pay | error declined | remind |
      | remind    | user task             |     |     |                | done   |
      | done      | end event             |     |     |                |        |
    And an instance "first" started
    And an instance "second" started
    When "charge" is completed in "second"
    Then the instance "first" is waiting at "charge"
    And the instance "second" is waiting at "remind"

  @id:error-catcher-gone-with-scope @bpmn @BPMN:error
  Scenario: The catchers of a sub-process that has completed take no later error
    Given the process "order":
      | id            | element               | in      | on      | trigger        | next        |
      | start         | start event           |         |         |                | sell        |
      | sell          | sub-process           |         |         |                | done        |
      | sell-start    | start event           | sell    |         |                | reserve     |
      | reserve       | sub-process           | sell    |         |                | refuse      |
      | reserve-start | start event           | reserve |         |                | pick        |
      | pick          | user task             | reserve |         |                | reserve-end |
      | restock       | event sub-process     | reserve |         |                |             |
      | in-scope      | interrupting start    | restock |         | error declined | restock-end |
      | restock-end   | end event             | restock |         |                |             |
      | reserve-end   | end event             | reserve |         |                |             |
      | on-scope      | interrupting boundary |         | reserve | error declined | sell-end    |
      | refuse        | end event             | sell    |         | error declined |             |
      | sell-end      | end event             | sell    |         |                |             |
      | unpaid        | interrupting boundary |         | sell    | error declined | remind      |
      | remind        | user task             |         |         |                | done        |
      | done          | end event             |         |         |                |             |
    And an instance started
    Then the instance is waiting at "pick"
    When "pick" is completed
    Then "in-scope" has not fired
    And "on-scope" has not fired
    And the instance is waiting at "remind"

  @id:error-skips-what-follows @bpmn @BPMN:error
  Scenario: An error that leaves two sub-processes runs nothing that follows the inner one
    Given the process "order":
      | id      | element               | in    | on  | trigger        | next   |
      | start   | start event           |       |     |                | box    |
      | box     | sub-process           |       |     |                | done   |
      | open    | start event           | box   |     |                | crate  |
      | crate   | sub-process           | box   |     |                | label  |
      | begin   | start event           | crate |     |                | pick   |
      | pick    | user task             | crate |     |                | refuse |
      | refuse  | end event             | crate |     | error sold-out |        |
      | label   | task                  | box   |     |                | close  |
      | close   | end event             | box   |     |                |        |
      | missing | interrupting boundary |       | box | error sold-out | refund |
      | refund  | user task             |       |     |                | done   |
      | done    | end event             |       |     |                |        |
    And an instance started
    When "pick" is completed
    Then the instance is waiting at "refund"
    And "label" has not completed
