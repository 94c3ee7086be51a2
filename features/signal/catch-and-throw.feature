Feature: Catching and throwing a signal
  A catch waits for its signal. Intermediate throw events and end events broadcast one, and wait for nobody.

  @id:signal-outside-broadcast @bpmn @SRD-020:FR-1 @BPMN:signal @BPMN:catch
  Scenario: A catch waits until its signal is broadcast
    Given the process "purchase":
      | id    | element     | trigger   | next |
      | start | start event |           | wait |
      | wait  | catch event | signal go | done |
      | done  | end event   |           |      |
    And an instance started
    Then the instance is waiting at "wait"
    When the signal "go" is broadcast
    Then "wait" has fired once
    And the instance has completed

  @id:signal-catch-throw @bpmn @SRD-020:FR-1 @SRD-020:FR-3 @SRD-020:FR-6 @BPMN:signal @BPMN:catch
  Scenario: A throw releases a catch on another branch of its instance
    Counterpart of TestSignalCatchThrow.
    Given the process "purchase":
      | id      | element          | trigger   | next          |
      | start   | start event      |           | fork          |
      | fork    | parallel gateway |           | wait, approve |
      | wait    | catch event      | signal go | join          |
      | approve | user task        |           | send          |
      | send    | throw event      | signal go | join          |
      | join    | parallel gateway |           | done          |
      | done    | end event        |           |               |
    And an instance started
    Then the instance is waiting at "wait", "approve"
    When "approve" is completed
    Then "wait" has fired once
    And the instance has completed

  @id:signal-end-own-instance @bpmn @SRD-020:FR-6 @BPMN:signal
  Scenario: A signal end event releases a catch in its own instance
    Given the process "purchase":
      | id      | element          | trigger   | next          |
      | start   | start event      |           | fork          |
      | fork    | parallel gateway |           | wait, approve |
      | wait    | catch event      | signal go | pack          |
      | approve | user task        |           | send          |
      | send    | end event        | signal go |               |
      | pack    | user task        |           | done          |
      | done    | end event        |           |               |
    And an instance started
    Then the instance is waiting at "wait", "approve"
    When "approve" is completed
    Then the instance is waiting at "pack"

  @id:signal-end-other-instance @bpmn @SRD-020:FR-6 @BPMN:signal
  Scenario: A signal from an instance's last event still arrives
    Given the process "listener":
      | id    | element     | trigger   | next |
      | start | start event |           | wait |
      | wait  | catch event | signal go | done |
      | done  | end event   |           |      |
    And the process "sender":
      | id    | element     | trigger   | next |
      | start | start event |           | send |
      | send  | end event   | signal go |      |
    And an instance "catcher" of "listener" started
    Then the instance "catcher" is waiting at "wait"
    When an instance "thrower" of "sender" is started
    Then the instance "thrower" has completed
    And the instance "catcher" has completed

  @id:signal-thrower-goes-on @bpmn @SRD-020:FR-6 @BPMN:signal @BPMN:catch
  Scenario: The thrower goes on without waiting for the catcher's work
    Given the process "listener":
      | id    | element     | trigger   | next |
      | start | start event |           | wait |
      | wait  | catch event | signal go | pack |
      | pack  | user task   |           | done |
      | done  | end event   |           |      |
    And the process "sender":
      | id    | element     | trigger   | next |
      | start | start event |           | send |
      | send  | throw event | signal go | done |
      | done  | end event   |           |      |
    And an instance "catcher" of "listener" started
    Then the instance "catcher" is waiting at "wait"
    When an instance "thrower" of "sender" is started
    Then the instance "thrower" has completed
    And the instance "catcher" is waiting at "pack"

  @id:signal-throw-not-taken @bpmn @SRD-020:FR-6 @BPMN:sequence-flow
  Scenario: A throw on a branch that is not taken sends nothing
    Given the process "listener":
      | id    | element     | trigger   | next |
      | start | start event |           | wait |
      | wait  | catch event | signal go | done |
      | done  | end event   |           |      |
    And the process "sender":
      | id    | element           | trigger   | next                           |
      | start | start event       |           | route                          |
      | route | exclusive gateway |           | send if urgent, done otherwise |
      | send  | throw event       | signal go | done                           |
      | done  | end event         |           |                                |
    And an instance "catcher" of "listener" started
    When an instance "quiet" of "sender" is started with urgent = false
    Then the instance "catcher" is waiting at "wait"
    When an instance "loud" of "sender" is started with urgent = true
    Then the instance "catcher" has completed

  @id:signal-catch-ignores-other-work @bpmn @SRD-020:FR-1 @BPMN:signal @BPMN:catch
  Scenario: Neither a commit nor the end of another branch releases a signal catch
    Given the process "purchase":
      | id     | element          | trigger   | next       |
      | start  | start event      |           | fork       |
      | fork   | parallel gateway |           | wait, edit |
      | wait   | catch event      | signal go | done       |
      | edit   | user task        |           | edited     |
      | edited | end event        |           |            |
      | done   | end event        |           |            |
    And an instance started with go = false
    When "edit" is completed with go = true
    Then the instance is waiting at "wait"
    When the signal "go" is broadcast
    Then the instance has completed

  @id:signal-two-throws-in-a-row @bpmn @SRD-020:FR-6 @SRD-020:FR-2 @BPMN:signal @BPMN:catch
  Scenario: Each of two throws in a row reaches its own catcher
    Given the process "listener":
      | id      | element          | trigger       | next            |
      | start   | start event      |               | fork            |
      | fork    | parallel gateway |               | payment, parcel |
      | payment | catch event      | signal paid   | join            |
      | parcel  | catch event      | signal packed | join            |
      | join    | parallel gateway |               | done            |
      | done    | end event        |               |                 |
    And the process "sender":
      | id    | element     | trigger       | next |
      | start | start event |               | pay  |
      | pay   | throw event | signal paid   | pack |
      | pack  | throw event | signal packed | done |
      | done  | end event   |               |      |
    And an instance "catcher" of "listener" started
    Then the instance "catcher" is waiting at "payment", "parcel"
    When an instance "thrower" of "sender" is started
    Then the instance "catcher" has completed

  @id:signal-relay @bpmn @SRD-020:FR-6 @SRD-020:FR-2 @BPMN:signal @BPMN:catch
  Scenario: A released catcher's own throw reaches a third instance
    Given the process "listener":
      | id    | element     | trigger                             | next |
      | start | start event |                                     | wait |
      | wait  | catch event | signal second with id second-signal | done |
      | done  | end event   |                                     |      |
    And the process "relay":
      | id    | element     | trigger                             | next |
      | start | start event |                                     | wait |
      | wait  | catch event | signal first with id first-signal   | send |
      | send  | throw event | signal second with id second-signal | done |
      | done  | end event   |                                     |      |
    And an instance "last" of "listener" started
    And an instance "middle" of "relay" started
    Then the instance "last" is waiting at "wait"
    When the signal "first" is broadcast
    Then the instance "last" has completed

  @id:signal-reply @bpmn @SRD-020:FR-6 @SRD-020:NFR-1 @BPMN:signal @BPMN:catch
  Scenario: A reply reaches the asker's branch that was already waiting
    Given the process "asker":
      | id      | element          | trigger                                 | next          |
      | start   | start event      |                                         | fork          |
      | fork    | parallel gateway |                                         | wait, approve |
      | wait    | catch event      | signal answer with id answer-signal     | done          |
      | approve | user task        |                                         | send          |
      | send    | throw event      | signal question with id question-signal | done          |
      | done    | end event        |                                         |               |
    And the process "replier":
      | id    | element     | trigger                                 | next |
      | start | start event |                                         | wait |
      | wait  | catch event | signal question with id question-signal | send |
      | send  | throw event | signal answer with id answer-signal     | done |
      | done  | end event   |                                         |      |
    And an instance "asking" of "asker" started
    And an instance "replying" of "replier" started
    Then the instance "asking" is waiting at "wait", "approve"
    When "approve" is completed in "asking"
    Then the instance "asking" has completed
    And the instance "replying" has completed

  @id:signal-carries-no-data @bpmn @SRD-020:FR-3 @SRD-020:FR-6 @BPMN:signal @BPMN:catch
  Scenario: A signal does not bring the thrower's variables to the catcher
    Given the process "listener":
      | id    | element     | trigger   | next |
      | start | start event |           | wait |
      | wait  | catch event | signal go | pack |
      | pack  | user task   |           | done |
      | done  | end event   |           |      |
    And the process "sender":
      | id    | element     | trigger   | next |
      | start | start event |           | send |
      | send  | throw event | signal go | done |
      | done  | end event   |           |      |
    And an instance "catcher" of "listener" started with total = 1
    Then the instance "catcher" is waiting at "wait"
    When an instance "thrower" of "sender" is started with total = 2
    Then the instance "catcher" is waiting at "pack"
    And total equals 1 in "catcher"

  @id:signal-then-condition @bpmn @SRD-020:FR-1 @SRD-048:FR-10 @BPMN:condition @BPMN:signal
  Scenario: A script after a signal catch releases a conditional catch
    Given the process "purchase":
      | id     | element          | trigger   | script      | next         |
      | start  | start event      |           |             | fork         |
      | fork   | parallel gateway |           |             | listen, wait |
      | listen | catch event      | signal go |             | pay          |
      | pay    | script task      |           | paid = true | done         |
      | wait   | catch event      | when paid |             | done         |
      | done   | end event        |           |             |              |
    And an instance started with paid = false
    Then the instance is waiting at "listen", "wait"
    When the signal "go" is broadcast
    Then the instance has completed

  @id:signal-after-condition @bpmn @SRD-020:FR-6 @SRD-048:FR-14 @BPMN:condition @BPMN:signal
  Scenario: A conditional catch followed by a throw tells another instance about data
    Given the process "listener":
      | id    | element     | trigger   | next |
      | start | start event |           | wait |
      | wait  | catch event | signal go | done |
      | done  | end event   |           |      |
    And the process "watcher":
      | id    | element     | trigger          | next |
      | start | start event |                  | wait |
      | wait  | catch event | when total > 100 | send |
      | send  | throw event | signal go        | done |
      | done  | end event   |                  |      |
    And an instance "catcher" of "listener" started
    And an instance "thrower" of "watcher" started with total = 0
    Then the instance "catcher" is waiting at "wait"
    When total is set to 150 in "thrower"
    Then the instance "catcher" has completed

  @id:throw-starts-own-handler @bpmn @BPMN:interrupting-event-sub-process @BPMN:signal @fuzzed
  Scenario: A throw starts an interrupting handler of the process that throws it
    Given the process "order":
      | id       | element            | in      | trigger       | next    |
      | start    | start event        |         |               | check   |
      | check    | user task          |         |               | tell    |
      | tell     | throw event        |         | signal recall | pack    |
      | pack     | user task          |         |               | done    |
      | done     | end event          |         |               |         |
      | handler  | event sub-process  |         |               |         |
      | recalled | interrupting start | handler | signal recall | refund  |
      | refund   | user task          | handler |               | handled |
      | handled  | end event          | handler |               |         |
    And an instance started
    When "check" is completed
    Then the instance is waiting at "refund"
