Feature: Messages among iterations and called processes

  @id:correlation-iteration @ruling @RULING:undeclared-key
  Scenario: A key finds the iteration whose own item it names
    Given the process "shop":
      | id      | element     | in    | trigger         | loop                                   | next    |
      | start   | start event |       |                 |                                        | track   |
      | track   | sub-process |       |                 | for each parcel in parcels in parallel | done    |
      | done    | end event   |       |                 |                                        |         |
      | sent    | start event | track |                 |                                        | arrived |
      | arrived | catch event | track | message receipt |                                        | signed  |
      | signed  | end event   | track |                 |                                        |         |
    And an instance started with parcels = ["a", "b"]
    When the message "receipt" is published for parcel = "b"
    And the message "receipt" is published for parcel = "b"
    Then the instance is waiting at "arrived"
    When the message "receipt" is published for parcel = "a"
    Then the instance has completed

  @id:message-each-iteration-sends @ruling @RULING:message-by-name
  Scenario: Each iteration of a send task sends a message of its own
    Given the process "courier":
      | id     | element     | trigger     | next  |
      | called | start event | message job | drive |
      | drive  | user task   |             | done  |
      | done   | end event   |             |       |
    And the process "shop":
      | id    | element     | trigger     | loop                | next |
      | start | start event |             |                     | call |
      | call  | send task   | message job | 3 times in sequence | done |
      | done  | end event   |             |                     |      |
    When an instance of "shop" is started
    Then the process "courier" has 3 instances

  @id:correlation-called-instance @bpmn @BPMN:correlation
  Scenario: A keyed message finds a called instance, and its caller goes on
    Given the process "billing":
      | id    | element     | trigger                        | next |
      | order | data input  |                                |      |
      | start | start event |                                | paid |
      | paid  | catch event | message payment keyed by order | done |
      | done  | end event   |                                |      |
    And the process "shop":
      | id    | element       | calls   | inputs | next |
      | start | start event   |         |        | bill |
      | bill  | call activity | billing | order  | done |
      | done  | end event     |         |        |      |
    And an instance "first" of "shop" started with order = 1
    And an instance "second" of "shop" started with order = 2
    When the message "payment" is published for order = 2
    Then the instance "second" has completed
    And the instance "first" is active
