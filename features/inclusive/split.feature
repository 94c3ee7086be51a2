Feature: An inclusive gateway that splits
  It evaluates every condition, and sends a token down each flow that is true.

  @id:inclusive-takes-every-true-flow @bpmn @BPMN:inclusive-split
  Scenario Outline: Each true flow gets a token, and the default only when there is none
    Given the process "order":
      | id    | element           | next                                               |
      | start | start event       | route                                              |
      | route | inclusive gateway | wrap if gift, audit if total > 100, ship otherwise |
      | wrap  | user task         | done                                               |
      | audit | user task         | done                                               |
      | ship  | user task         | done                                               |
      | done  | end event         |                                                    |
    And an instance started with gift = <gift>, total = <total>
    Then the instance is waiting at <tasks>

    Examples:
      | case    | gift  | total | tasks           |
      | both    | true  | 150   | "wrap", "audit" |
      | last    | false | 150   | "audit"         |
      | neither | false | 50    | "ship"          |

  @id:inclusive-default-listed-first @bpmn @BPMN:inclusive-split
  Scenario: A default that comes first in the file is still the last resort
    Given the process "order":
      | id    | element           | next                                               |
      | start | start event       | route                                              |
      | route | inclusive gateway | ship otherwise, wrap if gift, audit if total > 100 |
      | ship  | user task         | done                                               |
      | wrap  | user task         | done                                               |
      | audit | user task         | done                                               |
      | done  | end event         |                                                    |
    And an instance started with gift = true, total = 150
    Then the instance is waiting at "wrap", "audit"

  @id:inclusive-reads-current-data @bpmn @BPMN:inclusive-split
  Scenario: The conditions are read anew for each token
    Given the process "order":
      | id    | element           | next                                                          |
      | start | start event       | again                                                         |
      | again | exclusive gateway | price                                                         |
      | price | user task         | route                                                         |
      | route | inclusive gateway | bill if total > 0, audit if total > 100, again if total < 100 |
      | bill  | user task         | done                                                          |
      | audit | user task         | done                                                          |
      | done  | end event         |                                                               |
    And an instance started with total = 0
    When "price" is completed with total = 50
    Then the instance is waiting at "price", "bill"
    When "price" is completed with total = 150
    Then the instance is waiting at "bill", "bill", "audit"

  @id:inclusive-flow-without-condition @bpmn @BPMN:inclusive-split
  Scenario: A flow with no condition is taken beside the true ones
    Given the process "order":
      | id    | element           | next                                     |
      | start | start event       | route                                    |
      | route | inclusive gateway | bill, wrap if gift, audit if total > 100 |
      | bill  | user task         | done                                     |
      | wrap  | user task         | done                                     |
      | audit | user task         | done                                     |
      | done  | end event         |                                          |
    And an instance started with gift = true, total = 50
    Then the instance is waiting at "bill", "wrap"

  @id:inclusive-plain-flow-shuts-out-default @ruling @RULING:plain-flow-is-true
  Scenario: A flow with no condition keeps the default from being taken
    Given the process "order":
      | id    | element           | next                               |
      | start | start event       | route                              |
      | route | inclusive gateway | bill, wrap if gift, ship otherwise |
      | bill  | user task         | done                               |
      | wrap  | user task         | done                               |
      | ship  | user task         | done                               |
      | done  | end event         |                                    |
    And an instance started with gift = false
    Then the instance is waiting at "bill"

  @id:inclusive-no-way-out-is-no-end @bpmn @BPMN:inclusive-split
  Scenario: With no true flow and no default it takes none, and does not complete the instance
    A timer leads to it, so that no request is there for its exception to refuse.
    Given the process "order":
      | id     | element           | trigger      | next                                    |
      | start  | start event       |              | priced                                  |
      | priced | catch event       | after 1 hour | route                                   |
      | route  | inclusive gateway |              | bill if total > 0, audit if total > 100 |
      | bill   | user task         |              | done                                    |
      | audit  | user task         |              | done                                    |
      | done   | end event         |              |                                         |
    And an instance "free" started with total = 0
    And an instance "large" started with total = 150
    When 90 minutes pass
    Then the instance "large" is waiting at "bill", "audit"
    And "bill" is not waiting in "free"
    And "audit" is not waiting in "free"
    And one of these holds:
      | the instance "free" has failed |
      | the instance "free" is active  |

  @id:inclusive-no-way-out @ruling @RULING:no-way-out
  Scenario: With no true flow and no default it fails the instance
    Given the process "order":
      | id    | element           | next                                    |
      | start | start event       | price                                   |
      | price | user task         | route                                   |
      | route | inclusive gateway | bill if total > 0, audit if total > 100 |
      | bill  | user task         | done                                    |
      | audit | user task         | done                                    |
      | done  | end event         |                                         |
    And an instance started with total = 0
    When "price" is completed
    Then the instance has failed

  @id:inclusive-joins-then-splits @bpmn @BPMN:inclusive-join
  Scenario: A gateway that joins and splits reads its conditions when the last token has come
    Given the process "order":
      | id    | element           | next                                                    |
      | start | start event       | fork                                                    |
      | fork  | parallel gateway  | pack, price                                             |
      | pack  | user task         | both                                                    |
      | price | user task         | both                                                    |
      | both  | inclusive gateway | bill if total > 0, audit if total > 100, ship otherwise |
      | bill  | user task         | done                                                    |
      | audit | user task         | done                                                    |
      | ship  | user task         | done                                                    |
      | done  | end event         |                                                         |
    And an instance started with total = 0
    When "pack" is completed
    Then the instance is waiting at "price"
    When "price" is completed with total = 150
    Then the instance is waiting at "bill", "audit"
