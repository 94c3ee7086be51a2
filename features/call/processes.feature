Feature: Calling a process
  The called process runs as an instance of its own, and the call activity completes when that does.

  @id:call-waits-for-callee @bpmn @BPMN:call
  Scenario: The caller goes on only when the last token of the called process has ended
    Given the process "shipping":
      | id       | element          | next        |
      | begin    | start event      | fork        |
      | fork     | parallel gateway | pack, label |
      | pack     | user task        | packed      |
      | packed   | end event        |             |
      | label    | user task        | labelled    |
      | labelled | end event        |             |
    And the process "order":
      | id    | element       | calls    | next |
      | start | start event   |          | ship |
      | ship  | call activity | shipping | bill |
      | bill  | user task     |          | done |
      | done  | end event     |          |      |
    And an instance of "order" started
    Then the instance "shipping#1" was called by the instance
    When "pack" is completed in "shipping#1"
    Then the instance is waiting at nothing
    And "ship" has not completed
    When "label" is completed in "shipping#1"
    Then the instance "shipping#1" has completed
    And "ship" has completed once
    And the instance is waiting at "bill"

  @id:call-runs-through @bpmn @BPMN:call
  Scenario: The caller goes straight on if nothing waits in the called process
    Given the process "shipping":
      | id     | element     | next   |
      | begin  | start event | pack   |
      | pack   | task        | packed |
      | packed | end event   |        |
    And the process "order":
      | id    | element       | calls    | next |
      | start | start event   |          | ship |
      | ship  | call activity | shipping | bill |
      | bill  | user task     |          | done |
      | done  | end event     |          |      |
    And an instance of "order" started
    Then "pack" has completed once in "shipping#1"
    And the instance is waiting at "bill"

  @id:call-returns-to-own-caller @bpmn @BPMN:call
  Scenario: Each called instance returns to the instance that called it
    Given the process "shipping":
      | id     | element     | next   |
      | begin  | start event | pack   |
      | pack   | user task   | packed |
      | packed | end event   |        |
    And the process "order":
      | id    | element       | calls    | next |
      | start | start event   |          | ship |
      | ship  | call activity | shipping | done |
      | done  | end event     |          |      |
    And an instance "first" of "order" started
    And an instance "second" of "order" started
    When "pack" is completed in "shipping#2"
    Then the instance "second" has completed
    And the instance "first" is waiting at nothing
    And the instance "shipping#1" is waiting at "pack"

  @id:call-returns-to-own-activity @bpmn @BPMN:call
  Scenario: Of two calls of one process, only the one whose instance has ended completes
    Given the process "approval":
      | id       | element     | next     |
      | begin    | start event | approve  |
      | approve  | user task   | approved |
      | approved | end event   |          |
    And the process "order":
      | id    | element          | calls    | next         |
      | start | start event      |          | fork         |
      | fork  | parallel gateway |          | price, draft |
      | price | call activity    | approval | quote        |
      | quote | user task        |          | done         |
      | draft | user task        |          | terms        |
      | terms | call activity    | approval | sign         |
      | sign  | user task        |          | done         |
      | done  | end event        |          |              |
    And an instance of "order" started
    When "draft" is completed
    And "approve" is completed in "approval#2"
    Then the instance is waiting at "sign"
    When "approve" is completed in "approval#1"
    Then the instance is waiting at "sign", "quote"

  @id:call-waits-for-handler @bpmn @BPMN:call
  Scenario: A call lasts while an event sub-process of the called process still runs
    Given the process "shipping":
      | id       | element                | in      | trigger        | next     |
      | begin    | start event            |         |                | pack     |
      | pack     | user task              |         |                | packed   |
      | packed   | end event              |         |                |          |
      | enquiry  | event sub-process      |         |                |          |
      | asked    | non-interrupting start | enquiry | signal enquiry | answer   |
      | answer   | user task              | enquiry |                | answered |
      | answered | end event              | enquiry |                |          |
    And the process "order":
      | id    | element       | calls    | next |
      | start | start event   |          | ship |
      | ship  | call activity | shipping | done |
      | done  | end event     |          |      |
    And an instance of "order" started
    When the signal "enquiry" is broadcast
    And "pack" is completed in "shipping#1"
    Then the instance is waiting at nothing
    When "answer" is completed in "shipping#1"
    Then the instance has completed

  @id:call-ignores-triggered-start @bpmn @BPMN:call
  Scenario Outline: A call enters by the start event that has no trigger, and not by the one with a <case>
    Given the process "shipping":
      | id     | element     | trigger   | next   |
      | asked  | start event | <trigger> | check  |
      | check  | user task   |           | packed |
      | begin  | start event |           | pack   |
      | pack   | user task   |           | packed |
      | packed | end event   |           |        |
    And the process "order":
      | id    | element       | calls    | next |
      | start | start event   |          | ship |
      | ship  | call activity | shipping | done |
      | done  | end event     |          |      |
    And an instance of "order" started
    Then the instance "shipping#1" is waiting at "pack"
    When "pack" is completed in "shipping#1"
    Then the instance has completed
    And the process "shipping" has 1 instance

    Examples:
      | case    | trigger      |
      | signal  | signal rush  |
      | message | message rush |

  @id:call-recursion @bpmn @BPMN:call @BPMN:call-data
  Scenario: A process calls itself, and each level has its own data
    Given the process "factorial":
      | id       | element           | calls     | script                  | inputs | outputs | next                          |
      | n        | data input        |           |                         |        |         |                               |
      | product  | data output       |           |                         |        |         |                               |
      | own      | data object       |           |                         |        |         |                               |
      | start    | start event       |           |                         |        |         | more                          |
      | more     | exclusive gateway |           |                         |        |         | count if n > 1, one otherwise |
      | count    | script task       |           | own = n                 |        |         | lessen                        |
      | lessen   | script task       |           | n = n - 1               |        |         | lower                         |
      | lower    | call activity     | factorial |                         | n      | product | multiply                      |
      | multiply | script task       |           | product = own * product |        |         | done                          |
      | one      | script task       |           | product = 1             |        |         | done                          |
      | done     | end event         |           |                         |        |         |                               |
    And an instance started with n = 4
    Then the process "factorial" has 4 instances
    And the instance "factorial#3" was called by the instance "factorial#2"
    And the instance has completed
    And product equals 24

  @id:call-holds-inclusive-join @bpmn @BPMN:call @BPMN:inclusive-join
  Scenario: An inclusive join waits for a token that is in a call
    Given the process "shipping":
      | id     | element     | next   |
      | begin  | start event | pack   |
      | pack   | user task   | packed |
      | packed | end event   |        |
    And the process "order":
      | id    | element           | calls    | next                          |
      | start | start event       |          | split                         |
      | split | inclusive gateway |          | ship if goods, bill if priced |
      | ship  | call activity     | shipping | join                          |
      | bill  | user task         |          | join                          |
      | join  | inclusive gateway |          | file                          |
      | file  | user task         |          | done                          |
      | done  | end event         |          |                               |
    And an instance of "order" started with goods = true, priced = true
    When "bill" is completed
    Then the instance is waiting at nothing
    When "pack" is completed in "shipping#1"
    Then the instance is waiting at "file"

  @id:call-missing-callee @ruling @RULING:missing-callee
  Scenario: A call of what is not deployed fails only the instance that reaches it, and works once that is deployed
    Given the process "order":
      | id     | element           | calls    | next                             |
      | start  | start event       |          | review                           |
      | review | user task         |          | goods                            |
      | goods  | exclusive gateway |          | ship if physical, done otherwise |
      | ship   | call activity     | shipping | done                             |
      | done   | end event         |          |                                  |
    And an instance "book" of "order" started with physical = true
    And an instance "download" of "order" started with physical = false
    When "review" is completed in "book"
    And "review" is completed in "download"
    Then the instance "book" has failed
    And the instance "download" has completed
    Given the process "shipping":
      | id     | element     | next   |
      | begin  | start event | pack   |
      | pack   | user task   | packed |
      | packed | end event   |        |
    And an instance "reprint" of "order" started with physical = true
    When "review" is completed in "reprint"
    Then the instance "shipping#1" is waiting at "pack"

  @id:call-no-plain-start @ruling @RULING:no-plain-start
  Scenario: A call of a process that starts only on a trigger fails the caller
    Given the process "shipping":
      | id     | element     | trigger     | next   |
      | asked  | start event | signal rush | pack   |
      | pack   | user task   |             | packed |
      | packed | end event   |             |        |
    And the process "order":
      | id     | element       | calls    | next   |
      | start  | start event   |          | review |
      | review | user task     |          | ship   |
      | ship   | call activity | shipping | done   |
      | done   | end event     |          |        |
    And an instance of "order" started
    When "review" is completed
    Then the instance has failed
    And the process "shipping" has 0 instances

  @id:call-redeployed-callee @ruling @RULING:latest-callee
  Scenario: A call takes the form deployed last, and one that is under way keeps its own
    Given the process "shipping":
      | id    | element     | next |
      | begin | start event | pack |
      | pack  | user task   | sent |
      | sent  | end event   |      |
    And the process "order":
      | id        | element       | calls    | next      |
      | start     | start event   |          | ship      |
      | ship      | call activity | shipping | ship-rest |
      | ship-rest | call activity | shipping | done      |
      | done      | end event     |          |           |
    And an instance of "order" started
    And the process "shipping":
      | id    | element     | next |
      | begin | start event | wrap |
      | wrap  | user task   | sent |
      | sent  | end event   |      |
    Then the instance "shipping#1" is waiting at "pack"
    When "pack" is completed in "shipping#1"
    Then the instance "shipping#2" is waiting at "wrap"
