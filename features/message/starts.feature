Feature: Processes that start on a message
  A published message names no instance. Each one that a start event takes makes a new instance.

  @id:message-start-on-its-message @bpmn @BPMN:message-start
  Scenario: A process starts on its own message, and not at deployment or on another
    Given the process "shop":
      | id      | element     | trigger       | next |
      | ordered | start event | message order | pack |
      | pack    | user task   |               | done |
      | done    | end event   |               |      |
    When the message "enquiry" is published
    Then the process "shop" has 0 instances
    When the message "order" is published
    Then the process "shop" has 1 instance
    And "ordered" has fired once in "shop#1"
    And the instance "shop#1" is waiting at "pack"

  @id:message-start-each-message @bpmn @BPMN:message-start
  Scenario: Each message starts another instance, and leaves the earlier ones as they are
    Given the process "shop":
      | id      | element     | trigger       | next |
      | ordered | start event | message order | pack |
      | pack    | user task   |               | done |
      | done    | end event   |               |      |
    When the message "order" is published
    And the message "order" is published
    Then the process "shop" has 2 instances
    And the instance "shop#1" is waiting at "pack"
    And the instance "shop#2" is waiting at "pack"

  @id:message-start-alternatives @bpmn @BPMN:message-start
  Scenario: Of two start events, only the one whose message came gets a token
    Given the process "shop":
      | id       | element     | trigger        | next   |
      | ordered  | start event | message order  | pack   |
      | pack     | user task   |                | done   |
      | returned | start event | message return | refund |
      | refund   | user task   |                | done   |
      | done     | end event   |                |        |
    When the message "return" is published
    Then the instance "shop#1" is waiting at "refund"
    When the message "order" is published
    Then the instance "shop#2" is waiting at "pack"

  @id:message-start-beside-plain-start @bpmn @BPMN:message-start
  Scenario: A message start and a plain start are two ways in
    Given the process "shop":
      | id      | element     | trigger       | next  |
      | start   | start event |               | enter |
      | enter   | user task   |               | done  |
      | ordered | start event | message order | pack  |
      | pack    | user task   |               | done  |
      | done    | end event   |               |       |
    And an instance "by hand" started
    When the message "order" is published
    Then the instance "by hand" is waiting at "enter"
    And the instance "shop#1" is waiting at "pack"

  @id:message-start-is-no-signal-start @bpmn @BPMN:message-start
  Scenario: A signal of the same name starts nothing
    Given the process "shop":
      | id      | element     | trigger       | next |
      | ordered | start event | message order | pack |
      | pack    | user task   |               | done |
      | done    | end event   |               |      |
    When the signal "order" is broadcast
    Then the process "shop" has 0 instances
    When the message "order" is published
    Then the process "shop" has 1 instance

  @id:message-start-used-up @bpmn @BPMN:message-start
  Scenario: The message that starts an instance does not also pass its first catch
    Given the process "loan":
      | id     | element     | trigger            | next   |
      | first  | start event | message instalment | second |
      | second | catch event | message instalment | done   |
      | done   | end event   |                    |        |
    When the message "instalment" is published
    Then the instance "loan#1" is waiting at "second"

  @id:message-start-not-by-handler @bpmn @BPMN:message-start
  Scenario: The message of an event sub-process starts no instance
    Given the process "shop":
      | id       | element                | in      | trigger          | next     |
      | ordered  | start event            |         | message order    | pack     |
      | pack     | user task              |         |                  | done     |
      | done     | end event              |         |                  |          |
      | support  | event sub-process      |         |                  |          |
      | asked    | non-interrupting start | support | message question | answered |
      | answered | end event              | support |                  |          |
    When the message "question" is published
    Then the process "shop" has 0 instances
    When the message "order" is published
    Then the instance "shop#1" is waiting at "pack"

  @id:message-start-arms-timer @bpmn @BPMN:message-start @BPMN:timer
  Scenario: A timer in the new instance counts from the message, and not from deployment
    Given the process "shop":
      | id      | element     | trigger          | next   |
      | ordered | start event | message order    | cooled |
      | cooled  | catch event | after 90 minutes | done   |
      | done    | end event   |                  |        |
    When 1 hour passes
    And the message "order" is published
    And 1 hour passes
    Then the instance "shop#1" is waiting at "cooled"
    When 1 hour passes
    Then the instance "shop#1" has completed

  @id:message-start-receive-task @bpmn @BPMN:message-start
  Scenario: An instantiating receive task starts its process, and has then completed
    Given the process "shop":
      | id   | element                    | trigger       | next |
      | take | instantiating receive task | message order | pack |
      | pack | user task                  |               |      |
    When the message "order" is published
    Then "take" has completed once in "shop#1"
    And the instance "shop#1" is waiting at "pack"

  @id:message-start-after-waits @ruling @RULING:wait-before-start
  Scenario: A message that an instance waits for starts no other
    Given the process "loan":
      | id     | element     | trigger            | next   |
      | first  | start event | message instalment | second |
      | second | catch event | message instalment | done   |
      | done   | end event   |                    |        |
    When the message "instalment" is published
    And the message "instalment" is published
    Then the process "loan" has 1 instance
    And the instance "loan#1" has completed
    When the message "instalment" is published
    Then the process "loan" has 2 instances

  @id:message-start-by-request @ruling @RULING:start-without-message
  Scenario: A process whose only start is a message start can be started without the message
    Given the process "shop":
      | id      | element     | trigger       | next |
      | ordered | start event | message order | pack |
      | pack    | user task   |               | done |
      | done    | end event   |               |      |
    And an instance started
    Then the instance is waiting at "pack"

  @id:message-start-redeployed @ruling @RULING:redeployment
  Scenario: Only the newest form of a process starts on its message
    Given the process "shop":
      | id      | element     | trigger       | next |
      | ordered | start event | message order | pack |
      | pack    | user task   |               | done |
      | done    | end event   |               |      |
    And the process "shop":
      | id      | element     | trigger          | next  |
      | ordered | start event | message purchase | check |
      | check   | user task   |                  | done  |
      | done    | end event   |                  |       |
    When the message "order" is published
    Then the process "shop" has 0 instances
    When the message "purchase" is published
    Then the instance "shop#1" is waiting at "check"
