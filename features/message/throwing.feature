Feature: Messages that a process sends
  The standard has the sender go on, and leaves the way to the receiver to the engine. Here that is by name and key.

  @id:message-throw-goes-on @bpmn @BPMN:message-throw
  Scenario Outline: A <element> goes on though nothing receives its message
    Given the process "shop":
      | id    | element     | trigger         | next |
      | start | start event |                 | bill |
      | bill  | <element>   | message invoice | ship |
      | ship  | user task   |                 | done |
      | done  | end event   |                 |      |
    And an instance started
    Then "bill" has completed once
    And the instance is waiting at "ship"

    Examples:
      | case  | element     |
      | event | throw event |
      | task  | send task   |

  @id:message-end-ends-one-token @bpmn @BPMN:message-throw
  Scenario: A message end event ends its own token, and no other
    Given the process "shop":
      | id     | element          | trigger         | next         |
      | start  | start event      |                 | fork         |
      | fork   | parallel gateway |                 | billed, ship |
      | billed | end event        | message invoice |              |
      | ship   | user task        |                 | done         |
      | done   | end event        |                 |              |
    And an instance started
    Then the instance is waiting at "ship"
    When "ship" is completed
    Then the instance has completed

  @id:message-throw-delivered @ruling @RULING:message-by-name
  Scenario Outline: The message of a <element> reaches a process of another file
    Given the process "buyer":
      | id     | element     | trigger         | next   |
      | start  | start event |                 | billed |
      | billed | catch event | message invoice | done   |
      | done   | end event   |                 |        |
    And the process "shop":
      | id    | element     | trigger         | next |
      | start | start event |                 | bill |
      | bill  | <element>   | message invoice | done |
      | done  | end event   |                 |      |
    And an instance "buyer" of "buyer" started
    When an instance "shop" of "shop" is started
    Then the instance "buyer" has completed
    And the instance "shop" has completed

    Examples:
      | case  | element     |
      | event | throw event |
      | task  | send task   |

  @id:message-end-starts-process @ruling @RULING:message-by-name
  Scenario: A message end event starts another process, which outlasts the sender
    Given the process "shipping":
      | id       | element     | trigger         | next |
      | released | start event | message release | pack |
      | pack     | user task   |                 | done |
      | done     | end event   |                 |      |
    And the process "shop":
      | id       | element     | trigger         | next     |
      | start    | start event |                 | approve  |
      | approve  | user task   |                 | approved |
      | approved | end event   | message release |          |
    And an instance of "shop" started
    Then the process "shipping" has 0 instances
    When "approve" is completed
    Then the instance has completed
    And the instance "shipping#1" is waiting at "pack"

  @id:message-throw-keyed @ruling @RULING:message-by-name
  Scenario: A thrown message has its sender's key, and finds the instance with the same
    Given the process "buyer":
      | id     | element     | trigger                        | next   |
      | start  | start event |                                | billed |
      | billed | catch event | message invoice keyed by order | done   |
      | done   | end event   |                                |        |
    And the process "shop":
      | id      | element     | trigger                        | next    |
      | start   | start event |                                | billing |
      | billing | end event   | message invoice keyed by order |         |
    And an instance "first" of "buyer" started with order = 1
    And an instance "second" of "buyer" started with order = 2
    When an instance "shop" of "shop" is started with order = 2
    Then the instance "first" is waiting at "billed"
    And the instance "second" has completed

  @id:message-throw-payload @ruling @RULING:message-by-name
  Scenario: A thrown message carries its data input, and nothing else of the sender's
    Given the process "buyer":
      | id     | element     | trigger         | outputs       | next   |
      | start  | start event |                 |               | billed |
      | billed | catch event | message invoice | owed = amount | pay    |
      | pay    | user task   |                 |               | done   |
      | done   | end event   |                 |               |        |
    And the process "shop":
      | id    | element     | trigger         | inputs         | next |
      | start | start event |                 |                | bill |
      | bill  | throw event | message invoice | amount = total | done |
      | done  | end event   |                 |                |      |
    And an instance "buyer" of "buyer" started with owed = 0, total = 0
    When an instance "shop" of "shop" is started with total = 40
    Then owed equals 40 in "buyer"
    And total equals 0 in "buyer"

  @id:message-throws-in-a-row @ruling @RULING:message-by-name @RULING:message-one-instance
  Scenario: Two throws of one name release two instances, and leave a third waiting
    Given the process "courier":
      | id     | element     | trigger     | next   |
      | start  | start event |             | called |
      | called | catch event | message job | done   |
      | done   | end event   |             |        |
    And the process "shop":
      | id    | element     | trigger     | next |
      | start | start event |             | one  |
      | one   | throw event | message job | two  |
      | two   | end event   | message job |      |
    And an instance "first" of "courier" started
    And an instance "second" of "courier" started
    And an instance "third" of "courier" started
    When an instance "shop" of "shop" is started
    Then the instance "first" has completed
    And the instance "second" has completed
    And the instance "third" is waiting at "called"

  @id:message-throw-not-to-itself @ruling @RULING:message-not-to-sender @RULING:message-by-name
  Scenario: An instance does not get its own message
    Given the process "relay":
      | id    | element          | trigger      | next         |
      | start | start event      |              | fork         |
      | fork  | parallel gateway |              | heard, write |
      | heard | catch event      | message note | done         |
      | write | user task        |              | sent         |
      | sent  | end event        | message note |              |
      | done  | end event        |              |              |
    And an instance "first" started
    And an instance "second" started
    When "write" is completed in "first"
    Then the instance "first" is waiting at "heard"
    And the instance "second" is waiting at "write"

  @id:message-throw-not-kept @ruling @RULING:message-not-kept @RULING:message-by-name
  Scenario: A thrown message does not wait for its receiver
    Given the process "buyer":
      | id     | element     | trigger         | next   |
      | start  | start event |                 | billed |
      | billed | catch event | message invoice | done   |
      | done   | end event   |                 |        |
    And the process "shop":
      | id      | element     | trigger         | next    |
      | start   | start event |                 | billing |
      | billing | end event   | message invoice |         |
    And an instance "shop" of "shop" started
    When an instance "buyer" of "buyer" is started
    Then the instance "buyer" is waiting at "billed"
    When an instance "later" of "shop" is started
    Then the instance "buyer" has completed
