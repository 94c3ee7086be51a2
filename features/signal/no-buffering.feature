Feature: A signal is not kept
  A throw reaches those who wait for it at that moment. With nobody waiting it does nothing, and is no error.

  @id:void-throw @bpmn @SRD-020:FR-4 @SRD-020:NFR-1 @BPMN:signal @BPMN:catch
  Scenario: A throw that nobody catches is not delivered to a later instance
    Counterpart of TestSignalThrownIntoVoid.
    Given the process "sender":
      | id    | element     | trigger   | next |
      | start | start event |           | send |
      | send  | throw event | signal go | done |
      | done  | end event   |           |      |
    And the process "listener":
      | id    | element     | trigger   | next |
      | start | start event |           | wait |
      | wait  | catch event | signal go | done |
      | done  | end event   |           |      |
    And an instance "early" of "sender" started
    Then the instance "early" has completed
    When an instance "catcher" of "listener" is started
    Then the instance "catcher" is waiting at "wait"
    When an instance "timely" of "sender" is started
    Then the instance "catcher" has completed

  @id:void-broadcast @bpmn @SRD-020:FR-4 @BPMN:signal @BPMN:catch
  Scenario: A broadcast that no model mentions is no error
    Counterpart of TestPropagateNoWaiterIsNoop.
    Given the process "purchase":
      | id    | element     | trigger   | next |
      | start | start event |           | wait |
      | wait  | catch event | signal go | done |
      | done  | end event   |           |      |
    When the signal "unheard" is broadcast
    And an instance is started
    And the signal "unheard" is broadcast
    Then the instance is waiting at "wait"
    When the signal "go" is broadcast
    Then the instance has completed

  @id:void-end-event @bpmn @SRD-020:FR-6 @BPMN:signal
  Scenario: A signal end event that nobody catches ends its instance normally
    Given the process "purchase":
      | id    | element     | trigger   | next |
      | start | start event |           | send |
      | send  | end event   | signal go |      |
    And the process "listener":
      | id    | element     | trigger   | next |
      | start | start event |           | wait |
      | wait  | catch event | signal go | done |
      | done  | end event   |           |      |
    And an instance "unheard" of "purchase" started
    Then "send" has fired once in "unheard"
    And the instance "unheard" has completed
    When an instance "catcher" of "listener" is started
    And an instance "heard" of "purchase" is started
    Then the instance "catcher" has completed

  @id:void-not-kept-for-instance @bpmn @SRD-020:NFR-1 @SRD-020:FR-4 @BPMN:signal @BPMN:catch
  Scenario: Broadcasts are not kept for an instance that has yet to reach its catch
    Given the process "purchase":
      | id    | element     | trigger   | next  |
      | start | start event |           | enter |
      | enter | user task   |           | wait  |
      | wait  | catch event | signal go | done  |
      | done  | end event   |           |       |
    And an instance started
    When the signal "go" is broadcast
    And the signal "go" is broadcast
    And "enter" is completed
    Then the instance is waiting at "wait"
    When the signal "go" is broadcast
    Then the instance has completed

  @id:void-own-throw @srd @SRD-020:NFR-1 @SRD-020:FR-4
  Scenario: A track does not catch the signal that it has just thrown
    Given the process "purchase":
      | id    | element     | trigger   | next |
      | start | start event |           | send |
      | send  | throw event | signal go | wait |
      | wait  | catch event | signal go | done |
      | done  | end event   |           |      |
    And an instance started
    Then the instance is waiting at "wait"
    When the signal "go" is broadcast
    Then the instance has completed

  @id:void-caught-is-not-kept @bpmn @SRD-020:NFR-1 @SRD-020:FR-3 @BPMN:signal @BPMN:catch
  Scenario: A signal that one instance caught is not kept for another
    Given the process "purchase":
      | id    | element     | trigger   | next  |
      | start | start event |           | enter |
      | enter | user task   |           | wait  |
      | wait  | catch event | signal go | done  |
      | done  | end event   |           |       |
    And an instance "timely" started
    And an instance "late" started
    When "enter" is completed in "timely"
    And the signal "go" is broadcast
    Then the instance "timely" has completed
    When "enter" is completed in "late"
    Then the instance "late" is waiting at "wait"

  @id:void-wrong-order @bpmn @SRD-020:NFR-1 @SRD-020:FR-4 @BPMN:signal @BPMN:catch
  Scenario: A signal for the second of two catches is lost while the first waits
    Given the process "purchase":
      | id      | element     | trigger       | next    |
      | start   | start event |               | payment |
      | payment | catch event | signal paid   | parcel  |
      | parcel  | catch event | signal packed | done    |
      | done    | end event   |               |         |
    And an instance started
    When the signal "packed" is broadcast
    And the signal "paid" is broadcast
    Then the instance is waiting at "parcel"
    When the signal "packed" is broadcast
    Then the instance has completed

  @id:void-reached-by-same-throw @srd @SRD-020:NFR-1 @SRD-020:FR-3
  Scenario: A catch that a throw causes another instance to reach misses that throw
    Given the process "relay":
      | id    | element     | trigger        | next |
      | start | start event |                | wait |
      | wait  | catch event | signal go      | send |
      | send  | throw event | signal advance | done |
      | done  | end event   |                |      |
    And the process "listener":
      | id    | element     | trigger        | next |
      | start | start event |                | gate |
      | gate  | catch event | signal advance | wait |
      | wait  | catch event | signal go      | done |
      | done  | end event   |                |      |
    And an instance "middle" of "relay" started
    And an instance "catcher" of "listener" started
    When the signal "go" is broadcast
    Then the instance "catcher" is waiting at "wait"
    When the signal "go" is broadcast
    Then the instance "catcher" has completed
