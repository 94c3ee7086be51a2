Feature: Ending a call early
  Whatever takes the token from a call activity ends the called instance, and those that it has called.

  @id:call-interrupted @bpmn @BPMN:call-interruption @BPMN:interrupting-boundary
  Scenario Outline: A <case> boundary ends the called instance
    Given the process "shipping":
      | id     | element     | next   |
      | begin  | start event | pack   |
      | pack   | user task   | packed |
      | packed | end event   |        |
    And the process "order":
      | id     | element               | on   | trigger   | calls    | next   |
      | start  | start event           |      |           |          | ship   |
      | ship   | call activity         |      |           | shipping | bill   |
      | bill   | user task             |      |           |          | done   |
      | stop   | interrupting boundary | ship | <trigger> |          | refund |
      | refund | user task             |      |           |          | done   |
      | done   | end event             |      |           |          |        |
    And an instance of "order" started with stopped = false
    Then the instance "shipping#1" is waiting at "pack"
    When <stimulus>
    Then the instance "shipping#1" has ended
    And the instance is waiting at "refund"
    And "ship" has not completed

    Examples:
      | case        | trigger      | stimulus                       |
      | conditional | when stopped | stopped is set to true         |
      | signal      | signal stop  | the signal "stop" is broadcast |
      | message     | message stop | the message "stop" is sent     |
      | timer       | after 1 day  | 2 days pass                    |

  @id:call-boundary-lasts-for-the-call @bpmn @BPMN:call @BPMN:non-interrupting-boundary
  Scenario: A non-interrupting boundary spares the called instance, and is withdrawn when that completes
    Given the process "shipping":
      | id     | element     | next   |
      | begin  | start event | pack   |
      | pack   | user task   | packed |
      | packed | end event   |        |
    And the process "order":
      | id     | element                   | on   | trigger        | calls    | next   |
      | start  | start event               |      |                |          | ship   |
      | ship   | call activity             |      |                | shipping | bill   |
      | bill   | user task                 |      |                |          | done   |
      | asked  | non-interrupting boundary | ship | signal enquiry |          | answer |
      | answer | user task                 |      |                |          | done   |
      | done   | end event                 |      |                |          |        |
    And an instance of "order" started
    When the signal "enquiry" is broadcast
    And "pack" is completed in "shipping#1"
    And the signal "enquiry" is broadcast
    Then the instance is waiting at "answer", "bill"

  @id:call-interrupted-deep @bpmn @BPMN:call-interruption
  Scenario: An interruption reaches three calls down, and leaves no timer or signal catch behind
    Given the process "carrier":
      | id     | element          | trigger       | next        |
      | booked | start event      |               | fork        |
      | fork   | parallel gateway |               | due, loaded |
      | due    | catch event      | after 2 days  | left        |
      | loaded | catch event      | signal loaded | left        |
      | left   | end event        |               |             |
    And the process "dispatch":
      | id      | element       | calls   | next    |
      | asked   | start event   |         | carry   |
      | carry   | call activity | carrier | carried |
      | carried | end event     |         |         |
    And the process "shipping":
      | id    | element       | calls    | next |
      | begin | start event   |          | send |
      | send  | call activity | dispatch | sent |
      | sent  | end event     |          |      |
    And the process "order":
      | id     | element               | on   | trigger      | calls    | next   |
      | start  | start event           |      |              |          | ship   |
      | ship   | call activity         |      |              | shipping | done   |
      | stop   | interrupting boundary | ship | message stop |          | refund |
      | refund | user task             |      |              |          | done   |
      | done   | end event             |      |              |          |        |
    And an instance of "order" started
    Then the instance "carrier#1" is waiting at "due", "loaded"
    When the message "stop" is sent
    And the signal "loaded" is broadcast
    And 3 days pass
    Then the instance "shipping#1" has ended
    And the instance "dispatch#1" has ended
    And the instance "carrier#1" has ended
    And "due" has not fired in "carrier#1"
    And "loaded" has not fired in "carrier#1"
    And the instance is waiting at "refund"

  @id:call-interrupted-leaves-no-waiter @srd @SRD-020:NFR-2
  Scenario: The hub forgets the catch of a called instance that has been cancelled
    Given the process "shipping":
      | id     | element     | trigger       | next   |
      | begin  | start event |               | loaded |
      | loaded | catch event | signal loaded | sent   |
      | sent   | end event   |               |        |
    And the process "order":
      | id     | element               | on   | trigger      | calls    | next   |
      | start  | start event           |      |              |          | ship   |
      | ship   | call activity         |      |              | shipping | done   |
      | stop   | interrupting boundary | ship | message stop |          | refund |
      | refund | user task             |      |              |          | done   |
      | done   | end event             |      |              |          |        |
    And an instance of "order" started
    Then the hub holds a waiter for "loaded"
    When the message "stop" is sent
    Then the hub holds no waiter

  @id:call-interrupted-by-handler @bpmn @BPMN:call-interruption @BPMN:interrupting-event-sub-process
  Scenario: An event sub-process ends the call in its own scope, and not the one outside
    Given the process "shipping":
      | id     | element     | next   |
      | asked  | start event | pack   |
      | pack   | user task   | packed |
      | packed | end event   |        |
    And the process "payment":
      | id     | element     | next   |
      | begin  | start event | charge |
      | charge | user task   | paid   |
      | paid   | end event   |        |
    And the process "order":
      | id        | element            | in      | trigger         | calls    | next         |
      | start     | start event        |         |                 |          | fork         |
      | fork      | parallel gateway   |         |                 |          | pay, deliver |
      | pay       | call activity      |         |                 | payment  | done         |
      | deliver   | sub-process        |         |                 |          | done         |
      | opened    | start event        | deliver |                 |          | ship         |
      | ship      | call activity      | deliver |                 | shipping | closed       |
      | closed    | end event          | deliver |                 |          |              |
      | pickup    | event sub-process  | deliver |                 |          |              |
      | collected | interrupting start | pickup  | message collect |          | hand-over    |
      | hand-over | user task          | pickup  |                 |          | handed       |
      | handed    | end event          | pickup  |                 |          |              |
      | done      | end event          |         |                 |          |              |
    And an instance of "order" started
    When the message "collect" is sent
    Then the instance is waiting at "hand-over"
    And the instance "shipping#1" has ended
    And the instance "payment#1" is waiting at "charge"

  @id:call-terminate-in-caller @bpmn @BPMN:call-interruption @BPMN:terminate @fault:timer-survives-terminate
  Scenario: A terminate end event of the caller ends the called instance, with its timer
    Given the process "shipping":
      | id    | element     | trigger     | next |
      | begin | start event |             | due  |
      | due   | catch event | after 1 day | sent |
      | sent  | end event   |             |      |
    And the process "order":
      | id       | element             | calls    | next           |
      | start    | start event         |          | fork           |
      | fork     | parallel gateway    |          | ship, withdraw |
      | ship     | call activity       | shipping | done           |
      | done     | end event           |          |                |
      | withdraw | user task           |          | abort          |
      | abort    | terminate end event |          |                |
    And an instance of "order" started
    When "withdraw" is completed
    Then the instance "shipping#1" has ended
    When 2 days pass
    Then "due" has not fired in "shipping#1"
    And "ship" has not completed

  @id:call-terminate-in-callee @bpmn @BPMN:call-interruption @BPMN:terminate
  Scenario: A terminate end event of the called process ends what that has called, and spares its caller
    Given the process "carrier":
      | id      | element     | next    |
      | booked  | start event | drive   |
      | drive   | user task   | arrived |
      | arrived | end event   |         |
    And the process "shipping":
      | id     | element             | calls   | next          |
      | begin  | start event         |         | both          |
      | both   | parallel gateway    |         | carry, recall |
      | carry  | call activity       | carrier | sent          |
      | sent   | end event           |         |               |
      | recall | user task           |         | abort         |
      | abort  | terminate end event |         |               |
    And the process "order":
      | id    | element          | calls    | next       |
      | start | start event      |          | fork       |
      | fork  | parallel gateway |          | ship, bill |
      | ship  | call activity    | shipping | done       |
      | bill  | user task        |          | done       |
      | done  | end event        |          |            |
    And an instance of "order" started
    When "recall" is completed in "shipping#1"
    Then the instance "shipping#1" has ended
    And the instance "carrier#1" has ended
    And the instance is waiting at "bill"

  @id:call-terminated-callee-returns @ruling @RULING:terminated-callee
  Scenario: A call whose process has terminated leaves by its normal exit, with its outputs
    Given the process "shipping":
      | id     | element             | script  | next         |
      | fee    | data output         |         |              |
      | begin  | start event         |         | rate         |
      | rate   | script task         | fee = 9 | fork         |
      | fork   | parallel gateway    |         | pack, recall |
      | pack   | user task           |         | packed       |
      | packed | end event           |         |              |
      | recall | user task           |         | abort        |
      | abort  | terminate end event |         |              |
    And the process "order":
      | id    | element       | calls    | outputs | next |
      | start | start event   |          |         | ship |
      | ship  | call activity | shipping | fee     | bill |
      | bill  | user task     |          |         | done |
      | done  | end event     |          |         |      |
    And an instance of "order" started with fee = 0
    When "recall" is completed in "shipping#1"
    Then the instance is waiting at "bill"
    And fee equals 9

  @id:call-interrupted-caller-ends @bpmn @BPMN:call-interruption
  Scenario: An interrupted call leaves nothing that keeps its caller from completing
    Given the process "shipping":
      | id     | element     | next   |
      | begin  | start event | pack   |
      | pack   | user task   | packed |
      | packed | end event   |        |
    And the process "order":
      | id     | element               | on   | trigger      | calls    | next   |
      | start  | start event           |      |              |          | ship   |
      | ship   | call activity         |      |              | shipping | done   |
      | stop   | interrupting boundary | ship | message stop |          | refund |
      | refund | user task             |      |              |          | done   |
      | done   | end event             |      |              |          |        |
    And an instance of "order" started
    When the message "stop" is sent
    And "refund" is completed
    Then the instance has completed
    And the instance "shipping#1" has ended

  @id:call-interrupted-with-its-scope @bpmn @BPMN:call-interruption @BPMN:sub-process
  Scenario: Interrupting the sub-process around a call ends the called instance
    Given the process "shipping":
      | id     | element     | next   |
      | begin  | start event | pack   |
      | pack   | user task   | packed |
      | packed | end event   |        |
    And the process "order":
      | id      | element               | in      | on      | trigger      | calls    | next    |
      | start   | start event           |         |         |              |          | deliver |
      | deliver | sub-process           |         |         |              |          | done    |
      | opened  | start event           | deliver |         |              |          | ship    |
      | ship    | call activity         | deliver |         |              | shipping | closed  |
      | closed  | end event             | deliver |         |              |          |         |
      | stop    | interrupting boundary |         | deliver | message stop |          | refund  |
      | refund  | user task             |         |         |              |          | done    |
      | done    | end event             |         |         |              |          |         |
    And an instance of "order" started
    Then the instance "shipping#1" is waiting at "pack"
    When the message "stop" is sent
    Then the instance "shipping#1" has ended
    And the instance is waiting at "refund"

  @id:call-ended-by-cancel @bpmn @BPMN:call-interruption @BPMN:transaction
  Scenario: A cancel ends the process that its transaction has called
    Given the process "booking":
      | id       | element     | next     |
      | begin    | start event | reserve  |
      | reserve  | user task   | reserved |
      | reserved | end event   |          |
    And the process "trip":
      | id         | element               | in   | on      | trigger | calls   | next          |
      | start      | start event           |      |         |         |         | deal          |
      | deal       | transaction           |      |         |         |         | done          |
      | open       | start event           | deal |         |         |         | deposit       |
      | deposit    | task                  | deal |         |         |         | fork          |
      | on-deposit | compensation boundary |      | deposit |         |         | refund        |
      | refund     | task                  | deal |         |         |         |               |
      | fork       | parallel gateway      | deal |         |         |         | hotel, review |
      | hotel      | call activity         | deal |         |         | booking | close         |
      | close      | end event             | deal |         |         |         |               |
      | review     | user task             | deal |         |         |         | abort         |
      | abort      | end event             | deal |         | cancel  |         |               |
      | cancelled  | interrupting boundary |      | deal    | cancel  |         | inform        |
      | inform     | user task             |      |         |         |         | done          |
      | done       | end event             |      |         |         |         |               |
    And an instance of "trip" started
    When "review" is completed
    Then the instance is waiting at "inform"
    And the instance "booking#1" has ended
