Feature: Capabilities for messages that carry data, start processes or pass between them

  Scenario: receive-by-id
    `complete` must also find a receive task that names no message, and write its variables.

    Given the process "probe":
      | id    | element      | next |
      | start | start event  | wait |
      | wait  | receive task | work |
      | work  | user task    | done |
      | done  | end event    |      |
    And an instance started with total = 0
    * "work" is not waiting
    Then the instance is waiting at "wait"
    When "wait" is completed with total = 150
    Then the instance is waiting at "work"
    And total equals 150

  Scenario: message-payload
    The `variables` of `message` must be written as the message is caught.

    Given the process "probe":
      | id    | element     | trigger    | next |
      | start | start event |            | wait |
      | wait  | catch event | message go | work |
      | work  | user task   |            | done |
      | done  | end event   |            |      |
    And an instance started with total = 0
    When the message "go" is sent with total = 150
    Then the instance is waiting at "work"
    And total equals 150

  Scenario: correlate
    `correlate` must reach the one wait whose instance has the values of `key`, and write its `variables`.
    If there is none, and no process starts on the message, it must answer `not-waiting`.

    Given the process "probe":
      | id    | element     | trigger                   | next |
      | start | start event |                           | wait |
      | wait  | catch event | message go keyed by order | work |
      | work  | user task   |                           | done |
      | done  | end event   |                           |      |
    And an instance "first" started with order = 1, total = 0
    And an instance "second" started with order = 2, total = 0
    When the message "go" is published for order = 3
    Then nothing was waiting for it
    When the message "go" is published for order = 2 with total = 150
    Then the instance "first" is waiting at "wait"
    And the instance "second" is waiting at "work"
    And total equals 150 in "second"

  Scenario: message-start
    `correlate` must start the process that starts on its message, with its `variables`. `observe` lists
    that instance with null as its `instance`, and its start event under `completed`.

    Given the process "probe":
      | id    | element     | trigger    | next |
      | start | start event | message go | work |
      | work  | user task   |            | done |
      | done  | end event   |            |      |
    When the message "go" is published with total = 150
    Then the instance "probe#1" is waiting at "work"
    And "start" has completed once in "probe#1"
    And total equals 150 in "probe#1"

  Scenario: message-throw
    A thrown message must reach another instance that waits for it. If the engine leaves that to its host,
    carry it and declare that as an assist, or do not declare this.

    Given the process "witness":
      | id     | element     | trigger    | next   |
      | begin  | start event |            | wait   |
      | wait   | catch event | message go | finish |
      | finish | end event   |            |        |
    And the process "probe":
      | id    | element     | trigger    | next |
      | start | start event |            | send |
      | send  | throw event | message go | done |
      | done  | end event   |            |      |
    And an instance "witness" of "witness" started
    And an instance "sender" of "probe" started
    Then the instance "witness" has completed
    And "send" has completed once in "sender"

  Scenario: message-flow
    A message flow must carry a message to its target in the other pool. If the engine leaves that to its
    host, carry it and declare that as an assist, or do not declare this.

    Given the pools:
      | pool    | id     | element     | trigger    | to   | next   |
      | probe   | start  | start event |            |      | send   |
      | probe   | send   | throw event | message go | wait | done   |
      | probe   | done   | end event   |            |      |        |
      | witness | begin  | start event |            |      | wait   |
      | witness | wait   | catch event | message go |      | finish |
      | witness | finish | end event   |            |      |        |
    And an instance "witness" of "witness" started
    And an instance "sender" of "probe" started
    Then the instance "witness" has completed
