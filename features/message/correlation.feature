Feature: Correlation by key
  A published message names no instance. It goes to a wait whose key, read from its instance's data, equals its own.

  @id:correlation-picks-instance @bpmn @BPMN:correlation
  Scenario Outline: A message goes to the instance whose <element> has its key
    Given the process "shop":
      | id    | element     | trigger                        | next |
      | start | start event |                                | paid |
      | paid  | <element>   | message payment keyed by order | done |
      | done  | end event   |                                |      |
    And an instance "first" started with order = 1
    And an instance "second" started with order = 2
    And an instance "third" started with order = 3
    When the message "payment" is published for order = 2
    Then the instance "second" has completed
    And the instance "first" is waiting at "paid"
    And the instance "third" is waiting at "paid"

    Examples:
      | case  | element      |
      | event | catch event  |
      | task  | receive task |

  @id:correlation-other-key @bpmn @BPMN:correlation
  Scenario: The only instance that waits does not get a message with another key
    Given the process "shop":
      | id    | element     | trigger                        | next |
      | start | start event |                                | paid |
      | paid  | catch event | message payment keyed by order | done |
      | done  | end event   |                                |      |
    And an instance started with order = "A-1"
    When the message "payment" is published for order = "A-10"
    Then the instance is waiting at "paid"
    When the message "payment" is published for order = "A-1"
    Then the instance has completed

  @id:correlation-composite-key @bpmn @BPMN:correlation
  Scenario: Every property of a key must match
    Given the process "shop":
      | id    | element     | trigger                                | next |
      | start | start event |                                        | paid |
      | paid  | catch event | message payment keyed by region, order | done |
      | done  | end event   |                                        |      |
    And an instance "same region" started with region = "north", order = 1
    And an instance "same order" started with region = "south", order = 2
    And an instance "both" started with region = "north", order = 2
    When the message "payment" is published for region = "north", order = 2
    Then the instance "both" has completed
    And the instance "same region" is waiting at "paid"
    And the instance "same order" is waiting at "paid"

  @id:correlation-key-for-each-message @bpmn @BPMN:correlation
  Scenario: Each message is matched by its own key
    Given the process "shop":
      | id      | element     | trigger                         | next    |
      | start   | start event |                                 | paid    |
      | paid    | catch event | message payment keyed by order  | arrived |
      | arrived | catch event | message receipt keyed by parcel | done    |
      | done    | end event   |                                 |         |
    And an instance "first" started with order = 1, parcel = 2
    And an instance "second" started with order = 2, parcel = 1
    When the message "payment" is published for order = 1
    And the message "payment" is published for order = 2
    And the message "receipt" is published for parcel = 1
    Then the instance "second" has completed
    And the instance "first" is waiting at "arrived"

  @id:correlation-boundary @bpmn @BPMN:correlation @BPMN:interrupting-boundary
  Scenario: A keyed message interrupts the activity of one instance
    Given the process "shop":
      | id        | element               | on   | trigger                           | next   |
      | start     | start event           |      |                                   | pack   |
      | pack      | user task             |      |                                   | done   |
      | withdrawn | interrupting boundary | pack | message withdrawal keyed by order | unpack |
      | unpack    | user task             |      |                                   | done   |
      | done      | end event             |      |                                   |        |
    And an instance "first" started with order = 1
    And an instance "second" started with order = 2
    When the message "withdrawal" is published for order = 2
    Then the instance "first" is waiting at "pack"
    And the instance "second" is waiting at "unpack"

  @id:correlation-gateway-arm @bpmn @BPMN:correlation @BPMN:event-gateway
  Scenario: A keyed message decides one instance's gateway, and the timer decides the other's
    Given the process "shop":
      | id     | element             | trigger                        | next       |
      | start  | start event         |                                | race       |
      | race   | event-based gateway |                                | paid, late |
      | paid   | catch event         | message payment keyed by order | ship       |
      | ship   | user task           |                                | done       |
      | late   | catch event         | after 1 hour                   | remind     |
      | remind | user task           |                                | done       |
      | done   | end event           |                                |            |
    And an instance "first" started with order = 1
    And an instance "second" started with order = 2
    When the message "payment" is published for order = 2
    And 2 hours pass
    And the message "payment" is published for order = 1
    Then the instance "first" is waiting at "remind"
    And the instance "second" is waiting at "ship"

  @id:correlation-follows-data @bpmn @BPMN:correlation
  Scenario: A key changes with the data that it is bound to, even during the wait
    Given the process "shop":
      | id    | element     | trigger                        | next |
      | start | start event |                                | paid |
      | paid  | catch event | message payment keyed by order | done |
      | done  | end event   |                                |      |
    And an instance started with order = 1
    When order is set to 2
    And the message "payment" is published for order = 1
    Then the instance is waiting at "paid"
    When the message "payment" is published for order = 2
    Then the instance has completed

  @id:correlation-ended-instance @bpmn @BPMN:correlation
  Scenario: A key can be used again once its instance has ended
    Given the process "shop":
      | id    | element     | trigger                        | next |
      | start | start event |                                | paid |
      | paid  | catch event | message payment keyed by order | done |
      | done  | end event   |                                |      |
    And an instance "old" started with order = 1
    When the message "payment" is published for order = 1
    And an instance "other" is started with order = 2
    And an instance "new" is started with order = 1
    And the message "payment" is published for order = 1
    Then the instance "new" has completed
    And the instance "other" is waiting at "paid"

  @id:correlation-start-with-handler @bpmn @BPMN:correlation
  @fault:message-start-with-handler
  Scenario: An event sub-process is keyed by what the starting message brought
    Given the process "shop":
      | id       | element                | in      | trigger                         | outputs | next     |
      | ordered  | start event            |         | message order                   | order   | pack     |
      | pack     | user task              |         |                                 |         | done     |
      | done     | end event              |         |                                 |         |          |
      | support  | event sub-process      |         |                                 |         |          |
      | asked    | non-interrupting start | support | message question keyed by order |         | answer   |
      | answer   | user task              | support |                                 |         | answered |
      | answered | end event              | support |                                 |         |          |
    When the message "order" is published with order = 1
    And the message "order" is published with order = 2
    And the message "question" is published for order = 2
    Then the instance "shop#1" is waiting at "pack"
    And the instance "shop#2" is waiting at "pack", "answer"

  @id:correlation-start-variables-with-handler @ruling @RULING:message-variables
  @fault:message-start-with-handler
  Scenario: The variables of a starting message key an interrupting event sub-process
    Given the process "shop":
      | id        | element            | in   | trigger                           | next     |
      | ordered   | start event        |      | message order                     | pack     |
      | pack      | user task          |      |                                   | done     |
      | done      | end event          |      |                                   |          |
      | undo      | event sub-process  |      |                                   |          |
      | withdrawn | interrupting start | undo | message withdrawal keyed by order | refund   |
      | refund    | user task          | undo |                                   | refunded |
      | refunded  | end event          | undo |                                   |          |
    When the message "order" is published with order = 1
    And the message "order" is published with order = 2
    And the message "withdrawal" is published for order = 2
    Then the instance "shop#1" is waiting at "pack"
    And the instance "shop#2" is waiting at "refund"

  @id:correlation-shared-key @ruling @RULING:message-one-instance
  Scenario: Of two instances with one key, the older gets the message
    Given the process "shop":
      | id    | element     | trigger                        | next |
      | start | start event |                                | bill |
      | bill  | user task   |                                | paid |
      | paid  | catch event | message payment keyed by order | done |
      | done  | end event   |                                |      |
    And an instance "older" started with order = 1
    And an instance "newer" started with order = 1
    When "bill" is completed in "newer"
    And "bill" is completed in "older"
    And the message "payment" is published for order = 1
    Then the instance "older" has completed
    And the instance "newer" is waiting at "paid"

  @id:correlation-no-key @ruling @RULING:undeclared-key
  Scenario: A message with no key goes by its name alone
    Given the process "shop":
      | id    | element     | trigger                        | next |
      | start | start event |                                | paid |
      | paid  | catch event | message payment keyed by order | done |
      | done  | end event   |                                |      |
    And an instance started with order = 1
    When the message "payment" is published
    Then the instance has completed

  @id:correlation-undeclared-key @ruling @RULING:undeclared-key
  Scenario: Where the model declares no key, a message's key names variables
    Given the process "shop":
      | id    | element     | trigger         | next |
      | start | start event |                 | paid |
      | paid  | catch event | message payment | done |
      | done  | end event   |                 |      |
    And an instance "first" started with order = 1
    And an instance "second" started with order = 2
    When the message "payment" is published for order = 2
    Then the instance "first" is waiting at "paid"
    And the instance "second" has completed

  @id:correlation-not-kept @ruling @RULING:message-not-kept
  Scenario: A message whose key nothing has is refused, and not kept for a later instance
    Given the process "shop":
      | id    | element     | trigger                        | next |
      | start | start event |                                | paid |
      | paid  | catch event | message payment keyed by order | done |
      | done  | end event   |                                |      |
    When the message "payment" is published for order = 1
    Then nothing was waiting for it
    When an instance is started with order = 1
    Then the instance is waiting at "paid"
