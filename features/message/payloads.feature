Feature: What a message carries
  The standard puts a message's data into the data output of what catches it. An association takes it from there.

  @id:payload-catch @bpmn @BPMN:message-data
  Scenario Outline: The output of a <element> is filled from its message
    Given the process "shop":
      | id    | element     | trigger         | outputs           | next |
      | start | start event |                 |                   | paid |
      | paid  | <element>   | message payment | received = amount | ship |
      | ship  | user task   |                 |                   | done |
      | done  | end event   |                 |                   |      |
    And an instance started with received = 0
    When the message "payment" is sent with amount = 40
    Then received equals 40
    And the instance is waiting at "ship"

    Examples:
      | case  | element      |
      | event | catch event  |
      | task  | receive task |

  @id:payload-decides-next-gateway @bpmn @BPMN:message-data
  Scenario: The gateway after a catch reads what the message brought
    Given the process "shop":
      | id     | element           | trigger         | outputs           | next                                     |
      | start  | start event       |                 |                   | paid                                     |
      | paid   | catch event       | message payment | received = amount | enough                                   |
      | enough | exclusive gateway |                 |                   | ship if received >= 40, remind otherwise |
      | ship   | user task         |                 |                   | done                                     |
      | remind | user task         |                 |                   | done                                     |
      | done   | end event         |                 |                   |                                          |
    And an instance started with received = 0
    When the message "payment" is sent with amount = 40
    Then the instance is waiting at "ship"

  @id:payload-interrupting-boundary @bpmn @BPMN:message-data
  Scenario: The data of a boundary's message outlasts the activity that it cancels
    Given the process "shop":
      | id        | element               | on   | trigger            | outputs      | next   |
      | start     | start event           |      |                    |              | pack   |
      | pack      | user task             |      |                    |              | done   |
      | withdrawn | interrupting boundary | pack | message withdrawal | why = reason | unpack |
      | unpack    | user task             |      |                    |              | done   |
      | done      | end event             |      |                    |              |        |
    And an instance started with why = ""
    When the message "withdrawal" is sent with reason = "late"
    Then the instance is waiting at "unpack"
    And why equals "late"

  @id:payload-start @bpmn @BPMN:message-data
  Scenario: Each instance gets the data of the message that started it
    Given the process "shop":
      | id      | element     | trigger       | outputs        | next |
      | ordered | start event | message order | total = amount | pack |
      | pack    | user task   |               |                | done |
      | done    | end event   |               |                |      |
    When the message "order" is published with amount = 40
    And the message "order" is published with amount = 7
    Then total equals 40 in "shop#1"
    And total equals 7 in "shop#2"

  @id:payload-becomes-variables @ruling @RULING:message-variables
  Scenario: With no data output, what a message carries becomes variables of the instance
    Given the process "shop":
      | id    | element     | trigger         | next |
      | start | start event |                 | paid |
      | paid  | catch event | message payment | ship |
      | ship  | user task   |                 | done |
      | done  | end event   |                 |      |
    And an instance started with amount = 0, note = "gift"
    When the message "payment" is sent with amount = 40, card = "debit"
    Then amount equals 40
    And card equals "debit"
    And note equals "gift"

  @id:payload-wakes-condition @ruling @RULING:message-variables
  Scenario: A message's variables are a commit, which a condition on another branch sees
    Given the process "shop":
      | id    | element          | trigger           | next        |
      | start | start event      |                   | fork        |
      | fork  | parallel gateway |                   | paid, large |
      | paid  | catch event      | message payment   | ship        |
      | ship  | user task        |                   | done        |
      | large | catch event      | when amount > 100 | audit       |
      | audit | user task        |                   | done        |
      | done  | end event        |                   |             |
    And an instance started with amount = 0
    When the message "payment" is sent with amount = 400
    Then the instance is waiting at "ship", "audit"

  @id:payload-gateway-arm @ruling @RULING:message-variables
  Scenario: A message wins its gateway, though its variables make the other arm true
    Given the process "shop":
      | id      | element             | trigger         | next          |
      | start   | start event         |                 | race          |
      | race    | event-based gateway |                 | covered, paid |
      | covered | catch event         | when amount > 0 | waive         |
      | waive   | user task           |                 | done          |
      | paid    | catch event         | message payment | ship          |
      | ship    | user task           |                 | done          |
      | done    | end event           |                 |               |
    And an instance started with amount = 0
    When the message "payment" is sent with amount = 40
    Then the instance is waiting at "ship"
    And amount equals 40

  @id:payload-each-fire @ruling @RULING:message-variables
  Scenario: A non-interrupting boundary writes the variables of each message
    Given the process "shop":
      | id    | element                   | on   | trigger         | next |
      | start | start event               |      |                 | pack |
      | pack  | user task                 |      |                 | done |
      | moved | non-interrupting boundary | pack | message address | done |
      | done  | end event                 |      |                 |      |
    And an instance started with town = "Ayr"
    When the message "address" is sent with town = "Bath"
    Then town equals "Bath"
    When the message "address" is sent with town = "Cork"
    Then town equals "Cork"
    And the instance is waiting at "pack"

  @id:payload-of-stray-message @ruling @RULING:message-variables
  Scenario: A message that nothing takes writes nothing
    Given the process "shop":
      | id    | element     | trigger         | next |
      | start | start event |                 | bill |
      | bill  | user task   |                 | paid |
      | paid  | catch event | message payment | done |
      | done  | end event   |                 |      |
    And an instance "early" started with amount = 0
    And an instance "ready" started with amount = 0
    When "bill" is completed in "ready"
    And the message "payment" is sent to "early" with amount = 40
    And the message "payment" is sent to "ready" with amount = 40
    Then amount equals 0 in "early"
    And amount equals 40 in "ready"

  @id:receive-task-by-id @ruling @RULING:receive-task-by-id
  Scenario: A receive task that names no message waits until it is completed by its id
    Given the process "shop":
      | id    | element      | next  |
      | start | start event  | await |
      | await | receive task | ship  |
      | ship  | user task    | done  |
      | done  | end event    |       |
    And an instance started
    Then the instance is waiting at "await"
    When "await" is completed with amount = 40
    Then the instance is waiting at "ship"
    And amount equals 40

  @id:receive-task-by-id-interrupted @ruling @RULING:receive-task-by-id
  Scenario: A timer interrupts a receive task that names no message
    Given the process "shop":
      | id     | element               | on    | trigger      | next   |
      | start  | start event           |       |              | await  |
      | await  | receive task          |       |              | done   |
      | late   | interrupting boundary | await | after 1 hour | remind |
      | remind | user task             |       |              | done   |
      | done   | end event             |       |              |        |
    And an instance started
    When 2 hours pass
    And "await" is completed
    Then nothing was waiting for it
    And the instance is waiting at "remind"
