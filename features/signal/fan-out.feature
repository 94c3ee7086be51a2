Feature: Fan-out
  One throw reaches every catcher of its name in the engine, once each and with no correlation.

  @id:fan-out-two-instances @bpmn @SRD-020:FR-2 @SRD-020:FR-3 @SRD-020:NFR-1 @BPMN:signal @BPMN:catch
  Scenario: A throw from a third instance releases both catchers
    Counterpart of TestSignalBroadcast.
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
    And an instance "first" of "listener" started
    And an instance "second" of "listener" started
    Then the instance "first" is waiting at "wait"
    When an instance "thrower" of "sender" is started
    Then the instance "first" is waiting at "pack"
    And the instance "second" is waiting at "pack"

  @id:fan-out-different-processes @bpmn @SRD-020:FR-2 @SRD-020:FR-3 @BPMN:signal @BPMN:catch
  Scenario: A broadcast releases catchers in different processes
    Counterpart of TestBroadcastSignalFanOut.
    Given the process "billing":
      | id    | element     | trigger   | next |
      | start | start event |           | wait |
      | wait  | catch event | signal go | done |
      | done  | end event   |           |      |
    And the process "shipping":
      | id    | element     | trigger   | next |
      | start | start event |           | wait |
      | wait  | catch event | signal go | pack |
      | pack  | user task   |           | done |
      | done  | end event   |           |      |
    And an instance "bill" of "billing" started
    And an instance "parcel" of "shipping" started
    Then the instance "bill" is waiting at "wait"
    When the signal "go" is broadcast
    Then the instance "bill" has completed
    And the instance "parcel" is waiting at "pack"

  @id:fan-out-no-correlation @bpmn @SRD-020:FR-3 @BPMN:signal @BPMN:catch
  Scenario: Catchers are released whatever their data
    Given the process "listener":
      | id    | element     | trigger   | next |
      | start | start event |           | wait |
      | wait  | catch event | signal go | done |
      | done  | end event   |           |      |
    And the process "sender":
      | id    | element     | trigger   | next |
      | start | start event |           | send |
      | send  | throw event | signal go | done |
      | done  | end event   |           |      |
    And an instance "same" of "listener" started with customer = "ann"
    And an instance "different" of "listener" started with customer = "bob"
    And an instance "blank" of "listener" started
    Then the instance "different" is waiting at "wait"
    When an instance "thrower" of "sender" is started with customer = "ann"
    Then the instance "same" has completed
    And the instance "different" has completed
    And the instance "blank" has completed

  @id:fan-out-own-and-other @bpmn @SRD-020:FR-3 @SRD-020:NFR-1 @BPMN:signal @BPMN:catch
  Scenario: A throw that is caught in its own instance reaches the others too
    Given the process "purchase":
      | id      | element          | trigger   | next          |
      | start   | start event      |           | fork          |
      | fork    | parallel gateway |           | wait, approve |
      | wait    | catch event      | signal go | done          |
      | approve | user task        |           | send          |
      | send    | throw event      | signal go | done          |
      | done    | end event        |           |               |
    And an instance "first" started
    And an instance "second" started
    Then the instance "second" is waiting at "wait", "approve"
    When "approve" is completed in "first"
    Then the instance "first" has completed
    And the instance "second" is waiting at "approve"

  @id:fan-out-two-tokens @bpmn @SRD-020:FR-3 @SRD-020:FR-5 @BPMN:signal @BPMN:catch
  Scenario: Two tokens at one catch are both released
    Given the process "purchase":
      | id    | element          | trigger   | next        |
      | start | start event      |           | fork        |
      | fork  | parallel gateway |           | left, right |
      | left  | task             |           | wait        |
      | right | task             |           | wait        |
      | wait  | catch event      | signal go | done        |
      | done  | end event        |           |             |
    And an instance started
    Then the instance is waiting at "wait", "wait"
    When the signal "go" is broadcast
    Then "wait" has fired twice
    And the instance has completed

  @id:fan-out-inner-throw @bpmn @SRD-020:FR-3 @SRD-020:FR-6 @BPMN:signal @BPMN:catch
  Scenario: A throw releases two catches of its own instance
    Given the process "purchase":
      | id      | element          | trigger   | next                 |
      | start   | start event      |           | fork                 |
      | fork    | parallel gateway |           | left, right, approve |
      | left    | catch event      | signal go | done                 |
      | right   | catch event      | signal go | done                 |
      | approve | user task        |           | send                 |
      | send    | throw event      | signal go | done                 |
      | done    | end event        |           |                      |
    And an instance started
    Then the instance is waiting at "left", "right", "approve"
    When "approve" is completed
    Then "left" has fired once
    And "right" has fired once

  @id:fan-out-skips-finished @bpmn @SRD-020:FR-3 @SRD-020:FR-5 @BPMN:signal @BPMN:catch
  Scenario: An instance that has finished does not hinder the next broadcast
    Given the process "purchase":
      | id    | element     | trigger   | next |
      | start | start event |           | wait |
      | wait  | catch event | signal go | done |
      | done  | end event   |           |      |
    And an instance "first" started
    When the signal "go" is broadcast
    And an instance "second" is started
    Then the instance "second" is waiting at "wait"
    When the signal "go" is broadcast
    Then "wait" has fired once in "first"
    And "wait" has fired once in "second"

  @id:fan-out-failing-catcher @srd @SRD-020:FR-3 @SRD-048:FR-13
  @cell:signal:catch @fault:failure-spreads
  Scenario: A catcher that fails between two others harms neither them nor the thrower
    The instance without a total fails at the conditional catch.
    Given the process "listener":
      | id    | element     | trigger          | next  |
      | start | start event |                  | wait  |
      | wait  | catch event | signal go        | check |
      | check | catch event | when total > 100 | done  |
      | done  | end event   |                  |       |
    And the process "sender":
      | id    | element     | trigger   | next |
      | start | start event |           | send |
      | send  | throw event | signal go | done |
      | done  | end event   |           |      |
    And an instance "before" of "listener" started with total = 0
    And an instance "broken" of "listener" started
    And an instance "after" of "listener" started with total = 0
    When an instance "thrower" of "sender" is started
    Then the instance "before" is waiting at "check"
    And the instance "after" is waiting at "check"
    And the instance "thrower" has completed
    And the instance "broken" has failed

  @id:fan-out-skips-failed @srd @SRD-048:FR-13
  Scenario: An instance that has failed catches nothing
    Given the process "purchase":
      | id    | element          | trigger                    | next        |
      | start | start event      |                            | fork        |
      | fork  | parallel gateway |                            | wait, check |
      | wait  | catch event      | signal go                  | done        |
      | check | catch event      | when ready and total > 100 | done        |
      | done  | end event        |                            |             |
    And an instance "broken" started with ready = false
    And an instance "sound" started with ready = false
    When ready is set to true in "broken"
    Then the instance "broken" has failed
    When the signal "go" is broadcast
    Then "wait" has not fired in "broken"
    And "wait" has fired once in "sound"
