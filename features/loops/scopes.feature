Feature: Repeated sub-processes
  Each iteration is a scope of its own. A step names one by its number, in the order in which they were created.

  @id:multi-iterations-advance-apart @bpmn @BPMN:multi-instance
  Scenario: One iteration can end while an earlier one is still at its first task
    Given the process "order":
      | id     | element     | in   | loop                | next   |
      | start  | start event |      |                     | line   |
      | line   | sub-process |      | 2 times in parallel | ship   |
      | begin  | start event | line |                     | pick   |
      | pick   | user task   | line |                     | pack   |
      | pack   | user task   | line |                     | packed |
      | packed | end event   | line |                     |        |
      | ship   | user task   |      |                     | done   |
      | done   | end event   |      |                     |        |
    And an instance started
    When "pick" is completed in iteration 2
    Then the instance is waiting at "pick", "pack"
    When "pack" is completed in iteration 2
    Then "line" has completed once
    And the instance is waiting at "pick"
    When "pick" is completed in iteration 1
    And "pack" is completed in iteration 1
    Then the instance is waiting at "ship"

  @id:multi-iteration-not-yet-begun @bpmn @BPMN:multi-instance
  Scenario: In sequence, there is nothing to complete in a later iteration or in an earlier one
    Given the process "paper":
      | id     | element     | loop                | next   |
      | start  | start event |                     | review |
      | review | user task   | 3 times in sequence | done   |
      | done   | end event   |                     |        |
    And an instance started
    When "review" is completed in iteration 1
    And "review" is completed in iteration 3
    Then nothing was waiting for it
    When "review" is completed in iteration 1
    Then nothing was waiting for it
    When "review" is completed in iteration 2
    Then "review" has completed twice

  @id:multi-join-within-iteration @bpmn @BPMN:multi-instance
  Scenario Outline: A join takes no tokens from two different iterations
    Given the process "order":
      | id     | element          | in   | loop                | next       |
      | start  | start event      |      |                     | line       |
      | line   | sub-process      |      | 2 times in parallel | done       |
      | begin  | start event      | line |                     | fork       |
      | fork   | parallel gateway | line |                     | pick, bill |
      | pick   | user task        | line |                     | join       |
      | bill   | user task        | line |                     | join       |
      | join   | <gateway>        | line |                     | pack       |
      | pack   | user task        | line |                     | packed     |
      | packed | end event        | line |                     |            |
      | done   | end event        |      |                     |            |
    And an instance started
    When "pick" is completed in iteration 1
    And "bill" is completed in iteration 2
    Then the instance is waiting at "pick", "bill"
    When "bill" is completed in iteration 1
    Then the instance is waiting at "pick", "pack"

    Examples:
      | case      | gateway           |
      | parallel  | parallel gateway  |
      | inclusive | inclusive gateway |

  @id:multi-sequential-sub-process @bpmn @BPMN:multi-instance
  Scenario Outline: The whole of one iteration comes before any of the next
    Given the process "order":
      | id     | element     | in   | loop                | next   |
      | start  | start event |      |                     | line   |
      | line   | <scope>     |      | 2 times in sequence | ship   |
      | begin  | start event | line |                     | pick   |
      | pick   | task        | line |                     | pack   |
      | pack   | task        | line |                     | packed |
      | packed | end event   | line |                     |        |
      | ship   | user task   |      |                     | done   |
      | done   | end event   |      |                     |        |
    And an instance started
    Then "pick", "pack", "pick", "pack" have completed in that order
    And "line" has completed twice
    And the instance is waiting at "ship"

    Examples:
      | case        | scope       |
      | sub-process | sub-process |
      | transaction | transaction |

  @id:multi-nested-parallel @bpmn @BPMN:multi-instance
  Scenario: An inner loop completes when its own iterations have, whatever those of its siblings do
    Given the process "order":
      | id       | element     | in     | loop                | next     |
      | start    | start event |        |                     | parcel   |
      | parcel   | sub-process |        | 2 times in parallel | done     |
      | begin    | start event | parcel |                     | open-box |
      | open-box | user task   | parcel |                     | pick     |
      | pick     | user task   | parcel | 2 times in parallel | seal     |
      | seal     | user task   | parcel |                     | sealed   |
      | sealed   | end event   | parcel |                     |          |
      | done     | end event   |        |                     |          |
    And an instance started
    When "open-box" is completed
    And "pick" is completed
    And "open-box" is completed
    Then the instance is waiting at "pick", "pick", "pick"
    When "pick" is completed
    Then the instance is waiting at "seal", "pick", "pick"

  @id:multi-nested-by-outer-item @bpmn @BPMN:multi-instance
  Scenario: An inner loop takes its count from the outer one's item, and may be empty
    Given the process "order":
      | id     | element     | in     | loop                               | next   |
      | start  | start event |        |                                    | parcel |
      | parcel | sub-process |        | for each size in sizes in sequence | ship   |
      | begin  | start event | parcel |                                    | pick   |
      | pick   | task        | parcel | size times in parallel             | seal   |
      | seal   | task        | parcel |                                    | sealed |
      | sealed | end event   | parcel |                                    |        |
      | ship   | user task   |        |                                    | done   |
      | done   | end event   |        |                                    |        |
    And an instance started with sizes = [2, 0, 1]
    Then "pick", "pick", "seal", "seal", "pick", "seal" have completed in that order
    And the instance is waiting at "ship"

  @id:loop-inside-multi-instance @bpmn @BPMN:standard-loop
  Scenario: Each parallel iteration has the whole maximum of the standard loop inside it
    Given the process "dunning":
      | id       | element     | in     | loop                          | next     |
      | start    | start event |        |                               | debtor   |
      | debtor   | sub-process |        | 2 times in parallel           | collect  |
      | begin    | start event | debtor |                               | remind   |
      | remind   | task        | debtor | while unpaid, at most 3 times | reminded |
      | reminded | end event   | debtor |                               |          |
      | collect  | user task   |        |                               | done     |
      | done     | end event   |        |                               |          |
    And an instance started with unpaid = true
    Then "remind" has completed 6 times
    And the instance is waiting at "collect"

  @id:multi-before-inclusive-join @bpmn @BPMN:multi-instance
  Scenario Outline: An inclusive join waits for the last iteration, and then passes one token
    Given the process "order":
      | id    | element           | loop               | next                          |
      | start | start event       |                    | split                         |
      | split | inclusive gateway |                    | pick if goods, bill if priced |
      | pick  | user task         | 2 times in <order> | join                          |
      | bill  | user task         |                    | join                          |
      | join  | inclusive gateway |                    | ship                          |
      | ship  | user task         |                    | done                          |
      | done  | end event         |                    |                               |
    And an instance started with goods = true, priced = true
    When "bill" is completed
    And "pick" is completed
    Then the instance is waiting at "pick"
    When "pick" is completed
    Then the instance is waiting at "ship"

    Examples:
      | case       | order    |
      | parallel   | parallel |
      | sequential | sequence |

  @id:loop-before-inclusive-join @bpmn @BPMN:standard-loop
  Scenario: An inclusive join does not fire between two iterations of a standard loop
    Given the process "order":
      | id    | element           | loop        | next                          |
      | start | start event       |             | split                         |
      | split | inclusive gateway |             | pick if goods, bill if priced |
      | pick  | user task         | while goods | join                          |
      | bill  | user task         |             | join                          |
      | join  | inclusive gateway |             | ship                          |
      | ship  | user task         |             | done                          |
      | done  | end event         |             |                               |
      | goods | property          |             |                               |
    And an instance started with goods = true, priced = true
    When "bill" is completed
    And "pick" is completed
    Then the instance is waiting at "pick"
    When "pick" is completed with goods = false
    Then the instance is waiting at "ship"

  @id:multi-before-parallel-join @bpmn @BPMN:multi-instance
  Scenario: Iterations bring no tokens of their own to a parallel join
    Given the process "order":
      | id    | element          | loop                | next       |
      | start | start event      |                     | fork       |
      | fork  | parallel gateway |                     | pick, bill |
      | pick  | user task        | 2 times in parallel | join       |
      | bill  | task             |                     | join       |
      | join  | parallel gateway |                     | done       |
      | done  | end event        |                     |            |
    And an instance started
    When "pick" is completed
    Then "done" has not fired
    When "pick" is completed
    Then "done" has fired once
    And the instance has completed

  @id:multi-keeps-handlers-armed @bpmn @BPMN:multi-instance @BPMN:non-interrupting-event-sub-process
  Scenario: An event sub-process stays armed while only parallel iterations are left in its scope
    Given the process "order":
      | id      | element                | in    | trigger      | loop                | next       |
      | start   | start event            |       |              |                     | fork       |
      | fork    | parallel gateway       |       |              |                     | pick, bill |
      | pick    | user task              |       |              | 2 times in parallel | done       |
      | bill    | user task              |       |              |                     | done       |
      | done    | end event              |       |              |                     |            |
      | audit   | event sub-process      |       |              |                     |            |
      | asked   | non-interrupting start | audit | signal audit |                     | count      |
      | count   | user task              | audit |              |                     | counted    |
      | counted | end event              | audit |              |                     |            |
    And an instance started
    When "bill" is completed
    And the signal "audit" is broadcast
    Then the instance is waiting at "pick", "pick", "count"
