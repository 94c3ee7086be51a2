Feature: The notation and the steps for loops, data and calls

  Scenario: iterations
    Given the process "order":
      | id    | element     | loop                                                             | next |
      | start | start event |                                                                  | pick |
      | pick  | user task   | for each item in items in parallel, collecting result in results | done |
      | done  | end event   |                                                                  |      |
    And an instance started with items = ["a", "b"]
    When "pick" is completed with result = "second" in iteration 2
    And "pick" is completed in iteration 2
    Then nothing was waiting for it
    When "pick" is completed with result = "first"
    Then results equals ["first", "second"]

  Scenario: a loop of a sub-process with data of its own
    Given the process "order":
      | id      | element     | in  | script        | loop                                          | outputs               | next |
      | sum     | data object |     |               |                                               |                       |      |
      | start   | start event |     |               |                                               |                       | box  |
      | box     | sub-process |     |               | for each item in items in sequence            |                       | more |
      | box.own | data object | box |               |                                               |                       |      |
      | begin   | start event | box |               |                                               |                       | add  |
      | add     | script task | box | own = item    |                                               |                       | ask  |
      | ask     | user task   | box |               |                                               | sum = sum + own + tip | stop |
      | stop    | end event   | box |               |                                               |                       |      |
      | more    | script task |     | sum = sum + 1 | while sum < 99, tested first, at most 2 times |                       | done |
      | done    | end event   |     |               |                                               |                       |      |
    And an instance started with items = [10, 20], sum = 0
    When "ask" is completed with tip = 1 in iteration 1
    And "ask" is completed with tip = 2 in iteration 2
    Then sum equals 35

  Scenario: a call
    Given the process "order":
      | id    | element       | calls    | inputs             | outputs            | next |
      | start | start event   |          |                    |                    | ship |
      | ship  | call activity | shipping | weight = count * 2 | fee = charge + 1   | done |
      | done  | end event     |          |                    |                    |      |
    And the process "shipping":
      | id     | element     | next |
      | weight | data input  |      |
      | charge | data output |      |
      | start  | start event | pack |
      | pack   | user task   | done |
      | done   | end event   |      |
    And an instance started with count = 3
    Then the instance "shipping#1" was called by the instance
    And the instance is waiting at nothing
    And weight equals 6 in "shipping#1"
    When "pack" is completed with charge = 5 in "shipping#1"
    Then the instance "shipping#1" has ended
    And fee equals 6

  Scenario: global tasks
    Given the global tasks:
      | id      | element          |
      | approve | global user task |
    And the process "order":
      | id    | element            | script    | calls   | next  |
      | add   | global script task | n = n + 1 |         |       |
      | start | start event        |           |         | ask   |
      | ask   | call activity      |           | approve | count |
      | count | call activity      |           | add     | done  |
      | done  | end event          |           |         |       |
    And an instance started with n = 1
    Then the instance is waiting at "ask"
    When "ask" is completed
    Then "count" has completed once

  Scenario: a held task keeps its loop, mappings and boundary
    Given the process "order":
      | id     | element               | on     | trigger        | loop                | inputs | outputs       | next   |
      | start  | start event           |        |                |                     |        |               | charge |
      | charge | service task          |        |                | 3 times in sequence | x = 1  | paid = amount | done   |
      | unpaid | interrupting boundary | charge | error declined |                     |        |               | done   |
      | done   | end event             |        |                |                     |        |               |        |
    And "charge" is held
    And an instance started
    When "charge" is completed with amount = 4
    And "charge" fails with the error "declined" in iteration 2
    Then paid equals 4
    And "unpaid" has fired once

  Scenario: events
    Given the process "order":
      | id    | element     | trigger     | inputs    | outputs       | next |
      | start | start event |             |           |               | paid |
      | paid  | catch event | message pay |           | paid = amount | done |
      | done  | end event   | signal over | total = 1 |               |      |
    And an instance started
    Then the instance is waiting at "paid"
