Feature: Exclusive and parallel gateways
  An exclusive gateway takes one flow. A parallel gateway takes all, once each incoming flow has brought a
  token.

  @id:exclusive-first-true @bpmn @BPMN:sequence-flow
  Scenario: An exclusive gateway takes the first true flow alone
    Given the process "order":
      | id     | element           | next                                                                 |
      | start  | start event       | route                                                                |
      | route  | exclusive gateway | escort if total > 1000, insure if total > 500, review if total > 100 |
      | escort | user task         | done                                                                 |
      | done   | end event         |                                                                      |
      | insure | user task         | done                                                                 |
      | review | user task         | done                                                                 |
    And an instance started with total = 900
    Then the instance is waiting at "insure"

  @id:exclusive-default @bpmn @BPMN:sequence-flow
  Scenario: The default is taken only when no flow is true, wherever it is written
    Given the process "order":
      | id     | element           | next                                  |
      | start  | start event       | route                                 |
      | route  | exclusive gateway | ship otherwise, review if total > 100 |
      | ship   | user task         | done                                  |
      | done   | end event         |                                       |
      | review | user task         | done                                  |
    And an instance "small" started with total = 50
    And an instance "large" started with total = 150
    Then the instance "small" is waiting at "ship"
    And the instance "large" is waiting at "review"

  @id:exclusive-no-way-out @ruling @RULING:no-way-out
  Scenario: An exclusive gateway with no true flow and no default fails the instance
    Given the process "order":
      | id     | element           | next                                   |
      | start  | start event       | price                                  |
      | price  | user task         | route                                  |
      | route  | exclusive gateway | bill if total > 0, refund if total < 0 |
      | bill   | user task         | done                                   |
      | done   | end event         |                                        |
      | refund | user task         | done                                   |
    And an instance started with total = 0
    When "price" is completed
    Then the instance has failed

  @id:exclusive-no-way-out-is-no-end @bpmn @BPMN:sequence-flow
  Scenario: A gateway with no true flow takes none, and does not complete the instance
    A timer leads to it, so that no request is there for its exception to refuse.
    Given the process "order":
      | id     | element           | trigger      | next                                   |
      | start  | start event       |              | priced                                 |
      | priced | catch event       | after 1 hour | route                                  |
      | route  | exclusive gateway |              | bill if total > 0, refund if total < 0 |
      | bill   | user task         |              | done                                   |
      | refund | user task         |              | done                                   |
      | done   | end event         |              |                                        |
    And an instance "even" started with total = 0
    And an instance "owing" started with total = 5
    When 90 minutes pass
    Then the instance "owing" is waiting at "bill"
    And "bill" is not waiting in "even"
    And "refund" is not waiting in "even"
    And one of these holds:
      | the instance "even" has failed |
      | the instance "even" is active  |

  @id:exclusive-merge @bpmn @BPMN:sequence-flow
  Scenario: An exclusive gateway passes each token on without waiting for another
    Given the process "order":
      | id     | element           | next       |
      | start  | start event       | fork       |
      | fork   | parallel gateway  | pack, bill |
      | pack   | user task         | merge      |
      | merge  | exclusive gateway | record     |
      | record | user task         | done       |
      | done   | end event         |            |
      | bill   | user task         | merge      |
    And an instance started
    When "pack" is completed
    Then the instance is waiting at "record", "bill"
    When "bill" is completed
    Then the instance is waiting at "record", "record"

  @id:exclusive-loop @bpmn @BPMN:sequence-flow
  Scenario: A loop runs until its gateway's condition turns
    Given the process "order":
      | id    | element           | script          | next                            |
      | start | start event       |                 | add                             |
      | add   | script task       | laps = laps + 1 | more                            |
      | more  | exclusive gateway |                 | add if laps < 3, done otherwise |
      | done  | end event         |                 |                                 |
    And an instance started with laps = 0
    Then "add" has completed 3 times
    And the instance has completed

  @id:parallel-join @bpmn @BPMN:sequence-flow
  Scenario: A join waits for each of three branches, and passes on one token
    Given the process "order":
      | id    | element          | next              |
      | start | start event      | fork              |
      | fork  | parallel gateway | pack, bill, label |
      | pack  | user task        | join              |
      | join  | parallel gateway | ship              |
      | ship  | user task        | done              |
      | done  | end event        |                   |
      | bill  | user task        | join              |
      | label | user task        | join              |
    And an instance started
    When "label" is completed
    And "pack" is completed
    Then the instance is waiting at "bill"
    When "bill" is completed
    Then the instance is waiting at "ship"

  @id:parallel-join-counts-flows @bpmn @BPMN:sequence-flow
  Scenario: Two tokens on one flow do not satisfy a join, and the spare one waits for the next round
    Given the process "order":
      | id    | element          | next                    |
      | start | start event      | fork                    |
      | fork  | parallel gateway | pack, pick, bill, price |
      | pack  | user task        | join                    |
      | join  | parallel gateway | ship                    |
      | ship  | user task        | done                    |
      | done  | end event        |                         |
      | pick  | task             | pack                    |
      | bill  | user task        | join                    |
      | price | task             | bill                    |
    And an instance started
    When "pack" is completed
    And "pack" is completed
    Then the instance is waiting at "bill", "bill"
    When "bill" is completed
    Then the instance is waiting at "ship", "bill"
    When "bill" is completed
    Then the instance is waiting at "ship", "ship"

  @id:parallel-join-uses-each-spare-once @bpmn @BPMN:sequence-flow
  Scenario: Tokens that wait at a join are each used once
    Given the process "order":
      | id    | element          | next                             |
      | start | start event      | fork                             |
      | fork  | parallel gateway | pack, pick, wrap, bill, tax, sum |
      | pick  | task             | pack                             |
      | wrap  | task             | pack                             |
      | pack  | user task        | join                             |
      | tax   | task             | bill                             |
      | sum   | task             | bill                             |
      | bill  | user task        | join                             |
      | join  | parallel gateway | ship                             |
      | ship  | user task        | done                             |
      | done  | end event        |                                  |
    And an instance started
    When "pack" is completed
    And "pack" is completed
    And "pack" is completed
    And "bill" is completed
    And "bill" is completed
    And "bill" is completed
    Then the instance is waiting at "ship", "ship", "ship"
    When "ship" is completed
    And "ship" is completed
    And "ship" is completed
    Then the instance has completed

  @id:parallel-join-in-loop @bpmn @BPMN:sequence-flow
  Scenario: A join starts empty on each pass of a loop
    Given the process "order":
      | id    | element           | next                          |
      | start | start event       | plan                          |
      | plan  | task              | fork                          |
      | fork  | parallel gateway  | pack, bill                    |
      | pack  | user task         | join                          |
      | join  | parallel gateway  | more                          |
      | more  | exclusive gateway | plan if again, done otherwise |
      | bill  | user task         | join                          |
      | done  | end event         |                               |
    And an instance started with again = true
    When "pack" is completed
    And "bill" is completed
    And "pack" is completed with again = false
    Then the instance is waiting at "bill"
    When "bill" is completed
    Then the instance has completed

  @id:parallel-join-and-fork @bpmn @BPMN:sequence-flow
  Scenario: One parallel gateway can both join and fork
    Given the process "order":
      | id    | element          | next        |
      | start | start event      | fork        |
      | fork  | parallel gateway | pick, price |
      | pick  | user task        | both        |
      | both  | parallel gateway | pack, bill  |
      | pack  | user task        | done        |
      | done  | end event        |             |
      | price | user task        | both        |
      | bill  | user task        | done        |
    And an instance started
    When "pick" is completed
    Then the instance is waiting at "price"
    When "price" is completed
    Then the instance is waiting at "pack", "bill"

  @id:exclusive-passes-loop-by @bpmn @BPMN:sequence-flow @BPMN:interrupting-boundary @fuzzed
  Scenario: A branch that is not taken does nothing, though it holds a boundary that leads back to its task
    Given the process "order":
      | id      | element               | on     | trigger        | next                                  |
      | start   | start event           |        |                | route                                 |
      | route   | exclusive gateway     |        |                | review if total > 100, done otherwise |
      | review  | user task             |        |                | done                                  |
      | changed | interrupting boundary | review | message change | review                                |
      | done    | end event             |        |                |                                       |
    And an instance "large" started with total = 150
    And an instance "small" started with total = 20
    Then the instance "large" is waiting at "review"
    And the instance "small" has completed
    When the message "change" is sent to "large"
    Then "changed" has fired once in "large"

  @id:parallel-join-waits-for-diverted-branch @bpmn @BPMN:sequence-flow @fuzzed
  Scenario: A join does not fire for a branch whose token went elsewhere
    Given the process "order":
      | id     | element           | next                           |
      | start  | start event       | fork                           |
      | fork   | parallel gateway  | pack, bill                     |
      | pack   | user task         | join                           |
      | bill   | user task         | route                          |
      | route  | exclusive gateway | join if paid, remind otherwise |
      | remind | user task         | bill                           |
      | join   | parallel gateway  | ship                           |
      | ship   | user task         | done                           |
      | done   | end event         |                                |
    And an instance started with paid = false
    When "pack" is completed
    And "bill" is completed
    Then the instance is waiting at "remind"
    When "remind" is completed
    And "bill" is completed with paid = true
    Then the instance is waiting at "ship"

  @id:parallel-join-after-race @bpmn @BPMN:sequence-flow @fuzzed
  Scenario: The winner of a race goes on through a join
    Given the process "order":
      | id    | element             | trigger      | next       |
      | start | start event         |              | fork       |
      | fork  | parallel gateway    |              | pack, race |
      | pack  | user task           |              | join       |
      | race  | event-based gateway |              | card, cash |
      | card  | catch event         | message card | paid       |
      | cash  | catch event         | message cash | paid       |
      | paid  | exclusive gateway   |              | join       |
      | join  | parallel gateway    |              | ship       |
      | ship  | user task           |              | done       |
      | done  | end event           |              |            |
    And an instance started
    When "pack" is completed
    And the message "card" is sent
    Then the instance is waiting at "ship"
    When "ship" is completed
    Then the instance has completed

  @id:parallel-fork-second-token @bpmn @BPMN:sequence-flow @fuzzed
  Scenario: A second token through a fork leaves the branches of the first as they are
    Given the process "order":
      | id      | element           | next          |
      | start   | start event       | fork          |
      | fork    | parallel gateway  | pick, restock |
      | pick    | user task         | merge         |
      | restock | user task         | merge         |
      | merge   | exclusive gateway | split         |
      | split   | parallel gateway  | pack, bill    |
      | pack    | user task         | done          |
      | bill    | user task         | done          |
      | done    | end event         |               |
    And an instance started
    When "pick" is completed
    And "restock" is completed
    Then the instance is waiting at "pack", "pack", "bill", "bill"

  @id:parallel-join-uses-token-once @bpmn @BPMN:sequence-flow @fuzzed
  Scenario: A join that has fired does not fire again for a token on one flow alone
    Given the process "order":
      | id    | element          | next              |
      | start | start event      | fork              |
      | fork  | parallel gateway | pack, bill, price |
      | pack  | user task        | join              |
      | price | user task        | bill              |
      | bill  | user task        | join              |
      | join  | parallel gateway | done              |
      | done  | end event        |                   |
    And an instance started
    When "pack" is completed
    And "bill" is completed
    Then "done" has fired once
    When "price" is completed
    And "bill" is completed
    Then "done" has fired once

  @id:parallel-two-flows-one-target @bpmn @BPMN:sequence-flow
  Scenario: A fork puts a token on each of its flows, though they lead to one task
    Given the process "order":
      | id    | element          | next         |
      | start | start event      | fork         |
      | fork  | parallel gateway | print, print |
      | print | task             | done         |
      | done  | end event        |              |
    And an instance started
    Then "print" has completed twice
