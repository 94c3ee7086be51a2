Feature: Data across a call
  Inputs are copied in as the call begins, and outputs are copied back as it completes. Nothing is shared.

  @id:call-inputs-and-outputs @bpmn @BPMN:call-data
  Scenario: An input is computed from the caller's data, and an output decides the caller's way
    Given the process "shipping":
      | id     | element     | script              | next  |
      | weight | data input  |                     |       |
      | charge | data output |                     |       |
      | begin  | start event |                     | weigh |
      | weigh  | user task   |                     | rate  |
      | rate   | script task | charge = weight + 1 | rated |
      | rated  | end event   |                     |       |
    And the process "order":
      | id    | element           | calls    | inputs             | outputs      | next                            |
      | start | start event       |          |                    |              | ship                            |
      | ship  | call activity     | shipping | weight = count * 2 | fee = charge | dear                            |
      | dear  | exclusive gateway |          |                    |              | warn if fee > 5, done otherwise |
      | warn  | user task         |          |                    |              | done                            |
      | done  | end event         |          |                    |              |                                 |
    And an instance of "order" started with count = 3, fee = 0
    Then weight equals 6 in "shipping#1"
    When "weigh" is completed in "shipping#1"
    Then fee equals 7
    And the instance is waiting at "warn"

  @id:call-own-variables @bpmn @BPMN:call-data
  Scenario: A data object of the called process is not the caller's of the same name
    Given the process "shipping":
      | id     | element     | script             | next   |
      | status | data object |                    |        |
      | begin  | start event |                    | note   |
      | note   | script task | status = "packing" | pack   |
      | pack   | user task   |                    | packed |
      | packed | end event   |                    |        |
    And the process "order":
      | id     | element       | calls    | next |
      | status | data object   |          |      |
      | start  | start event   |          | ship |
      | ship   | call activity | shipping | bill |
      | bill   | user task     |          | done |
      | done   | end event     |          |      |
    And an instance of "order" started with status = "open"
    Then status equals "packing" in "shipping#1"
    And status equals "open"
    When "pack" is completed in "shipping#1"
    Then the instance is waiting at "bill"
    And status equals "open"

  @id:call-input-is-a-copy @bpmn @BPMN:call-data @BPMN:condition
  Scenario: A condition of the called process does not see a later commit of the caller
    Given the process "shipping":
      | id      | element     | trigger   | next    |
      | paid    | data input  |           |         |
      | begin   | start event |           | cleared |
      | cleared | catch event | when paid | sent    |
      | sent    | end event   |           |         |
    And the process "order":
      | id    | element       | calls    | inputs | next |
      | start | start event   |          |        | ship |
      | ship  | call activity | shipping | paid   | done |
      | done  | end event     |          |        |      |
    And an instance of "order" started with paid = false
    When paid is set to true
    Then the instance "shipping#1" is waiting at "cleared"
    When paid is set to true in "shipping#1"
    Then the instance has completed

  @id:call-output-at-the-end @bpmn @BPMN:call-data @BPMN:condition
  Scenario: A condition of the caller sees an output when the call completes, and no sooner
    Given the process "shipping":
      | id     | element     | script  | next   |
      | fee    | data output |         |        |
      | begin  | start event |         | rate   |
      | rate   | script task | fee = 9 | pack   |
      | pack   | user task   |         | packed |
      | packed | end event   |         |        |
    And the process "order":
      | id    | element          | trigger      | calls    | outputs | next       |
      | start | start event      |              |          |         | fork       |
      | fork  | parallel gateway |              |          |         | ship, dear |
      | ship  | call activity    |              | shipping | fee     | bill       |
      | bill  | user task        |              |          |         | done       |
      | dear  | catch event      | when fee > 5 |          |         | warn       |
      | warn  | user task        |              |          |         | done       |
      | done  | end event        |              |          |         |            |
    And an instance of "order" started with fee = 0
    Then the instance is waiting at "dear"
    When "pack" is completed in "shipping#1"
    Then the instance is waiting at "bill", "warn"

  @id:call-boundary-reads-caller @bpmn @BPMN:call-data @BPMN:interrupting-boundary
  Scenario: A conditional boundary of the call reads the caller's variable, and not the callee's
    Given the process "shipping":
      | id      | element     | next   |
      | stopped | data object |        |
      | begin   | start event | pack   |
      | pack    | user task   | packed |
      | packed  | end event   |        |
    And the process "order":
      | id      | element               | on   | trigger      | calls    | next   |
      | stopped | data object           |      |              |          |        |
      | start   | start event           |      |              |          | ship   |
      | ship    | call activity         |      |              | shipping | done   |
      | stop    | interrupting boundary | ship | when stopped |          | refund |
      | refund  | user task             |      |              |          | done   |
      | done    | end event             |      |              |          |        |
    And an instance of "order" started with stopped = false
    When stopped is set to true in "shipping#1"
    Then "stop" has not fired
    When stopped is set to true
    Then the instance is waiting at "refund"

  @id:call-only-mapped-goes-in @ruling @RULING:only-what-is-mapped
  Scenario: A variable that is not mapped does not reach the called process
    It would come back as the output of its name, which nothing there sets.

    Given the process "shipping":
      | id      | element     | next   |
      | express | data output |        |
      | begin   | start event | pack   |
      | pack    | task        | packed |
      | packed  | end event   |        |
    And the process "order":
      | id    | element       | calls    | outputs        | next |
      | start | start event   |          |                | ship |
      | ship  | call activity | shipping | seen = express | bill |
      | bill  | user task     |          |                | done |
      | done  | end event     |          |                |      |
    And an instance of "order" started with express = true, seen = false
    Then the instance is waiting at "bill"
    And one of these holds:
      | seen equals false |
      | seen equals null  |

  @id:call-only-mapped-comes-back @ruling @RULING:only-what-is-mapped
  Scenario: A variable that nothing declares or maps does not come back
    Given the process "shipping":
      | id     | element     | next   |
      | begin  | start event | pack   |
      | pack   | user task   | packed |
      | packed | end event   |        |
    And the process "order":
      | id    | element       | calls    | next |
      | start | start event   |          | ship |
      | ship  | call activity | shipping | bill |
      | bill  | user task     |          | done |
      | done  | end event     |          |      |
    And an instance of "order" started with status = "open"
    When "pack" is completed with status = "packed" in "shipping#1"
    Then the instance is waiting at "bill"
    And status equals "open"

  @id:call-no-outputs-on-error @ruling @RULING:no-outputs-on-error
  Scenario: A call that an error ends gives no outputs
    Given the process "shipping":
      | id     | element     | trigger         | script  | next   |
      | fee    | data output |                 |         |        |
      | begin  | start event |                 |         | rate   |
      | rate   | script task |                 | fee = 9 | refuse |
      | refuse | end event   | error too-heavy |         |        |
    And the process "order":
      | id    | element               | on   | trigger         | calls    | outputs | next  |
      | start | start event           |      |                 |          |         | ship  |
      | ship  | call activity         |      |                 | shipping | fee     | done  |
      | heavy | interrupting boundary | ship | error too-heavy |          |         | split |
      | split | user task             |      |                 |          |         | done  |
      | done  | end event             |      |                 |          |         |       |
    And an instance of "order" started with fee = 0
    Then the instance is waiting at "split"
    And fee equals 0
