Feature: Message flows between pools
  What has a message flow sends along it, and only there. The standard does not ask an engine to run a collaboration.

  @id:message-flow-request-and-reply @ruling @RULING:message-flow
  Scenario: A request starts the other pool, whose reply releases the sender
    Given the pools:
      | pool  | id      | element      | trigger        | to      | next    |
      | buyer | start   | start event  |                |         | order   |
      | buyer | order   | send task    | message order  | ordered | await   |
      | buyer | await   | receive task | message parcel |         | done    |
      | buyer | done    | end event    |                |         |         |
      | shop  | ordered | start event  | message order  |         | pack    |
      | shop  | pack    | user task    |                |         | shipped |
      | shop  | shipped | end event    | message parcel | await   |         |
    And an instance of "buyer" started
    Then the instance is waiting at "await"
    And the instance "shop#1" is waiting at "pack"
    When "pack" is completed in "shop#1"
    Then the instance has completed
    And the instance "shop#1" has completed

  @id:message-flow-between-events @ruling @RULING:message-flow
  Scenario: A throw event starts the other pool, whose end event releases a catch
    Given the pools:
      | pool  | id      | element     | trigger        | to      | next    |
      | buyer | start   | start event |                |         | order   |
      | buyer | order   | throw event | message order  | ordered | await   |
      | buyer | await   | catch event | message parcel |         | done    |
      | buyer | done    | end event   |                |         |         |
      | shop  | ordered | start event | message order  |         | pack    |
      | shop  | pack    | user task   |                |         | shipped |
      | shop  | shipped | end event   | message parcel | await   |         |
    And an instance of "buyer" started
    Then the instance "shop#1" is waiting at "pack"
    When "pack" is completed in "shop#1"
    Then the instance has completed
    And the process "shop" has 1 instance

  @id:message-flow-picks-pool @ruling @RULING:message-flow
  Scenario: A message goes where its flow leads, though another pool waits for that name
    Given the pools:
      | pool    | id      | element     | trigger         | to     | next    |
      | auditor | watch   | start event |                 |        | seen    |
      | auditor | seen    | catch event | message invoice |        | filed   |
      | auditor | filed   | end event   |                 |        |         |
      | buyer   | start   | start event |                 |        | billed  |
      | buyer   | billed  | catch event | message invoice |        | done    |
      | buyer   | done    | end event   |                 |        |         |
      | shop    | open    | start event |                 |        | billing |
      | shop    | billing | end event   | message invoice | billed |         |
    And an instance "auditor" of "auditor" started
    And an instance "buyer" of "buyer" started
    When an instance "shop" of "shop" is started
    Then the instance "buyer" has completed
    And the instance "auditor" is waiting at "seen"

  @id:message-flow-each-flow @ruling @RULING:message-flow
  Scenario: A sender with two message flows sends along both
    Given the pools:
      | pool   | id      | element     | trigger       | to           | next    |
      | shop   | start   | start event |               |              | notify  |
      | shop   | notify  | send task   | message sale  | sold, booked | done    |
      | shop   | done    | end event   |               |              |         |
      | store  | sold    | start event | message pick  |              | picked  |
      | store  | picked  | end event   |               |              |         |
      | ledger | booked  | start event | message entry |              | entered |
      | ledger | entered | end event   |               |              |         |
    When an instance of "shop" is started
    Then the process "store" has 1 instance
    And the process "ledger" has 1 instance
    And the instance "store#1" has completed
    And the instance "ledger#1" has completed

  @id:message-flow-keyed @ruling @RULING:message-flow
  Scenario: The flow picks the event, and the key picks the instance
    Given the pools:
      | pool  | id        | element               | on   | trigger                           | to        | next     |
      | shop  | start     | start event           |      |                                   |           | pack     |
      | shop  | pack      | user task             |      |                                   |           | done     |
      | shop  | withdrawn | interrupting boundary | pack | message withdrawal keyed by order |           | unpack   |
      | shop  | unpack    | user task             |      |                                   |           | done     |
      | shop  | done      | end event             |      |                                   |           |          |
      | buyer | regret    | start event           |      |                                   |           | withdraw |
      | buyer | withdraw  | end event             |      | message withdrawal keyed by order | withdrawn |          |
    And an instance "first" of "shop" started with order = 1
    And an instance "second" of "shop" started with order = 2
    When an instance "buyer" of "buyer" is started with order = 2
    Then the instance "first" is waiting at "pack"
    And the instance "second" is waiting at "unpack"

  @id:message-flow-from-user-task @ruling @RULING:message-flow @RULING:receive-task-by-id
  Scenario: Any other activity sends as it completes, and the flow needs no message
    Given the pools:
      | pool  | id     | element      | to     | next   |
      | shop  | open   | start event  |        | call   |
      | shop  | call   | user task    | listen | closed |
      | shop  | closed | end event    |        |        |
      | buyer | start  | start event  |        | listen |
      | buyer | listen | receive task |        | done   |
      | buyer | done   | end event    |        |        |
    And an instance "buyer" of "buyer" started
    And an instance "shop" of "shop" started
    Then the instance "buyer" is waiting at "listen"
    When "call" is completed in "shop"
    Then the instance "buyer" has completed

  @id:message-flow-inside-one-pool @ruling @RULING:invalid-model
  Scenario: A message flow may not join two events of one pool
    Given the pools:
      | pool  | id      | element     | trigger      | to     | next    |
      | store | open    | start event |              |        | billing |
      | store | billing | end event   | message bill | billed |         |
      | buyer | start   | start event |              |        | billed  |
      | buyer | billed  | catch event | message bill |        | done    |
      | buyer | done    | end event   |              |        |         |
    Then the model is accepted
    Given the pools:
      | pool | id      | element          | trigger         | to     | next            |
      | shop | start   | start event      |                 |        | fork            |
      | shop | fork    | parallel gateway |                 |        | billing, billed |
      | shop | billing | end event        | message invoice | billed |                 |
      | shop | billed  | catch event      | message invoice |        | done            |
      | shop | done    | end event        |                 |        |                 |
    Then the model is rejected
