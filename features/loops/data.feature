Feature: Items, counters and results
  Each iteration has its own item, counter and result. The activity as a whole has the counts.

  @id:multi-items-in-sequence @bpmn @BPMN:loop-data
  Scenario: Each sequential iteration gets one item, in the order of the collection
    Given the process "number":
      | id     | element     | loop                                 | script                     | next   |
      | start  | start event |                                      |                            | append |
      | append | script task | for each digit in digits in sequence | total = total * 10 + digit | check  |
      | check  | user task   |                                      |                            | done   |
      | done   | end event   |                                      |                            |        |
      | total  | property    |                                      |                            |        |
    And an instance started with digits = [4, 1, 7], total = 0
    Then total equals 417

  @id:multi-item-is-kept @bpmn @BPMN:loop-data
  Scenario: A parallel iteration still has its own item after the others have begun
    Given the process "order":
      | id     | element           | in   | loop                                 | next                                  |
      | start  | start event       |      |                                      | line                                  |
      | line   | sub-process       |      | for each price in prices in parallel | done                                  |
      | begin  | start event       | line |                                      | pick                                  |
      | pick   | user task         | line |                                      | route                                 |
      | route  | exclusive gateway | line |                                      | insure if price > 100, pack otherwise |
      | insure | user task         | line |                                      | packed                                |
      | pack   | user task         | line |                                      | packed                                |
      | packed | end event         | line |                                      |                                       |
      | done   | end event         |      |                                      |                                       |
    And an instance started with prices = [500, 20, 30]
    When "pick" is completed in iteration 1
    Then the instance is waiting at "insure", "pick", "pick"
    When "pick" is completed in iteration 3
    Then the instance is waiting at "insure", "pick", "pack"

  @id:multi-item-hides-outer-variable @bpmn @BPMN:loop-data
  Scenario: An item hides a variable of its name, and leaves that as it was
    Given the process "order":
      | id    | element     | loop                                 | script                | next  |
      | start | start event |                                      |                       | add   |
      | add   | script task | for each price in prices in sequence | total = total + price | check |
      | check | user task   |                                      |                       | done  |
      | done  | end event   |                                      |                       |       |
      | total | property    |                                      |                       |       |
    And an instance started with prices = [1, 2], price = 50, total = 0
    Then total equals 3
    And price equals 50

  @id:multi-nested-items @bpmn @BPMN:loop-data
  Scenario: An inner iteration sees its own item and that of the iteration around it
    Given the process "table":
      | id       | element     | in  | loop                                  | script                             | next     |
      | start    | start event |     |                                       |                                    | row      |
      | row      | sub-process |     | for each tens in rows in sequence     |                                    | check    |
      | begin    | start event | row |                                       |                                    | cell     |
      | cell     | script task | row | for each units in columns in sequence | total = total * 100 + tens + units | row-done |
      | row-done | end event   | row |                                       |                                    |          |
      | check    | user task   |     |                                       |                                    | done     |
      | done     | end event   |     |                                       |                                    |          |
      | total    | property    |     |                                       |                                    |          |
    And an instance started with rows = [10, 20], columns = [1, 2], total = 0
    Then total equals 11122122

  @id:multi-data-object-for-each-iteration @bpmn @BPMN:loop-data
  Scenario: A data object of a repeated sub-process is not shared by its iterations
    Given the process "order":
      | id         | element           | in   | loop                                 | script            | next                                  |
      | start      | start event       |      |                                      |                   | line                                  |
      | line       | sub-process       |      | for each price in prices in parallel |                   | done                                  |
      | line.taxed | data object       | line |                                      |                   |                                       |
      | begin      | start event       | line |                                      |                   | tax                                   |
      | tax        | script task       | line |                                      | taxed = price * 2 | pick                                  |
      | pick       | user task         | line |                                      |                   | route                                 |
      | route      | exclusive gateway | line |                                      |                   | insure if taxed > 100, pack otherwise |
      | insure     | user task         | line |                                      |                   | packed                                |
      | pack       | user task         | line |                                      |                   | packed                                |
      | packed     | end event         | line |                                      |                   |                                       |
      | done       | end event         |      |                                      |                   |                                       |
    And an instance started with prices = [60, 20]
    When "pick" is completed
    And "pick" is completed
    Then the instance is waiting at "insure", "pack"

  @id:multi-counter-is-own @bpmn @BPMN:loop-counters
  Scenario: Each parallel iteration has a counter of its own, wherever the count begins
    Given the process "paper":
      | id      | element           | in      | loop                | next                                      |
      | start   | start event       |         |                     | opinion                                   |
      | opinion | sub-process       |         | 3 times in parallel | done                                      |
      | begin   | start event       | opinion |                     | read                                      |
      | read    | user task         | opinion |                     | route                                     |
      | route   | exclusive gateway | opinion |                     | chair if loopCounter == 1, vote otherwise |
      | chair   | user task         | opinion |                     | given                                     |
      | vote    | user task         | opinion |                     | given                                     |
      | given   | end event         | opinion |                     |                                           |
      | done    | end event         |         |                     |                                           |
    And an instance started
    When "read" is completed
    And "read" is completed
    And "read" is completed
    Then the instance is waiting at "chair", "vote", "vote"

  @id:multi-counter-from-one @ruling @RULING:counter-from-one
  Scenario: The counter of the first iteration is 1
    Given the process "number":
      | id     | element     | loop                | script                           | next   |
      | start  | start event |                     |                                  | append |
      | append | script task | 3 times in sequence | total = total * 10 + loopCounter | check  |
      | check  | user task   |                     |                                  | done   |
      | done   | end event   |                     |                                  |        |
      | total  | property    |                     |                                  |        |
    And an instance started with total = 9
    Then total equals 9123

  @id:loop-counter-in-condition @ruling @RULING:counter-from-one
  Scenario: In the condition of a standard loop, the counter says how many iterations there have been
    Given the process "dunning":
      | id      | element     | loop                                | next    |
      | start   | start event |                                     | remind  |
      | remind  | task        | while loopCounter < 3, tested first | collect |
      | collect | user task   |                                     | done    |
      | done    | end event   |                                     |         |
    And an instance started
    Then "remind" has completed 3 times

  @id:multi-counts @bpmn @BPMN:loop-counters
  Scenario Outline: The counts that a completion condition reads include the iteration that has just completed
    Given the process "paper":
      | id     | element     | loop                                  | next   |
      | start  | start event |                                       | review |
      | review | user task   | 5 times in <order>, until <condition> | decide |
      | decide | user task   |                                       | done   |
      | done   | end event   |                                       |        |
    And an instance started
    When "review" is completed
    Then "decide" is not waiting
    When "review" is completed
    Then the instance is waiting at "decide"

    Examples:
      | case                  | order    | condition                                          |
      | completed             | parallel | numberOfCompletedInstances == 2                    |
      | completed-in-sequence | sequence | numberOfCompletedInstances == 2                    |
      | active                | parallel | numberOfActiveInstances == 3                       |
      | share                 | parallel | numberOfCompletedInstances * 3 > numberOfInstances |

  @id:multi-total-is-planned @ruling @RULING:planned-total
  Scenario: In sequence, the number of instances includes those that have not begun
    Given the process "paper":
      | id     | element     | loop                                                                          | next   |
      | start  | start event |                                                                               | review |
      | review | user task   | 3 times in sequence, until numberOfCompletedInstances * 2 > numberOfInstances | decide |
      | decide | user task   |                                                                               | done   |
      | done   | end event   |                                                                               |        |
    And an instance started
    When "review" is completed
    Then the instance is waiting at "review"
    When "review" is completed
    Then the instance is waiting at "decide"

  @id:multi-items-are-fixed @ruling @RULING:fixed-items
  Scenario: A later iteration gets the item that the collection had when the activity began
    Given the process "order":
      | id     | element     | in   | loop                                 | script                | next   |
      | start  | start event |      |                                      |                       | line   |
      | line   | sub-process |      | for each price in prices in sequence |                       | ship   |
      | begin  | start event | line |                                      |                       | add    |
      | add    | script task | line |                                      | total = total + price | pick   |
      | pick   | user task   | line |                                      |                       | picked |
      | picked | end event   | line |                                      |                       |        |
      | ship   | user task   |      |                                      |                       | done   |
      | done   | end event   |      |                                      |                       |        |
      | total  | property    |      |                                      |                       |        |
    And an instance started with prices = [1, 2], total = 0
    When prices is set to [10, 20]
    And "pick" is completed
    Then total equals 3

  @id:multi-unusable-count @ruling @RULING:unusable-count
  Scenario Outline: A count that is no whole number from zero up fails its instance
    Given the process "order":
      | id      | element     | loop   | next    |
      | start   | start event |        | prepare |
      | prepare | user task   |        | pick    |
      | pick    | user task   | <loop> | done    |
      | done    | end event   |        |         |
    And an instance started with <data>
    When "prepare" is completed
    Then the instance has failed

    Examples:
      | case     | loop                               | data        |
      | negative | boxes times in parallel            | boxes = -1  |
      | fraction | boxes times in parallel            | boxes = 1.5 |
      | no-list  | for each item in items in parallel | items = 7   |

  @id:multi-null-item @bpmn @BPMN:multi-instance
  Scenario: An item that is null has its iteration as any other does
    Given the process "order":
      | id    | element     | loop                               | next |
      | start | start event |                                    | pick |
      | pick  | user task   | for each item in items in sequence | ship |
      | ship  | user task   |                                    | done |
      | done  | end event   |                                    |      |
    And an instance started with items = ["tea", null]
    When "pick" is completed
    Then the instance is waiting at "pick"
    When "pick" is completed
    Then the instance is waiting at "ship"

  @id:multi-item-is-a-collection @bpmn @BPMN:loop-data
  Scenario: An inner loop runs over the item of the outer one
    Given the process "order":
      | id     | element     | in     | loop                                  | next   |
      | start  | start event |        |                                       | parcel |
      | parcel | sub-process |        | for each items in parcels in parallel | done   |
      | begin  | start event | parcel |                                       | pick   |
      | pick   | user task   | parcel | for each item in items in parallel    | sealed |
      | sealed | end event   | parcel |                                       |        |
      | done   | end event   |        |                                       |        |
    And an instance started with parcels = [["tea", "jam"], ["oil"]]
    Then the instance is waiting at "pick", "pick", "pick"

  @id:multi-collection-beside-input @bpmn @BPMN:loop-data
  Scenario: A task's collection is one of its data inputs, and it may have others
    Given the process "order":
      | id      | element     | loop                               | inputs  | next |
      | address | data object |                                    |         |      |
      | start   | start event |                                    |         | pick |
      | pick    | user task   | for each item in items in parallel | address | done |
      | done    | end event   |                                    |         |      |
    And an instance started with items = ["tea", "jam"], address = "Ayr"
    Then the instance is waiting at "pick", "pick"
