Feature: A track that is born waiting
  A fork or a boundary may lead straight into a wait. SRD-048 §10.3 records a deadlock there.

  @id:fork-into-catches @srd @SRD-048:FR-9
  Scenario: A fork leads straight into a true catch and a false one
    Given the process "purchase":
      | id    | element          | trigger          | next      |
      | start | start event      |                  | enter     |
      | enter | user task        |                  | fork      |
      | fork  | parallel gateway |                  | low, high |
      | low   | catch event      | when total > 100 | join      |
      | high  | catch event      | when total > 200 | join      |
      | join  | parallel gateway |                  | done      |
      | done  | end event        |                  |           |
    And an instance started with total = 150
    When "enter" is completed
    Then the instance is waiting at "high"
    When total is set to 250
    Then the instance has completed

  @id:fork-into-every-wait @bpmn @SRD-048:FR-7 @SRD-020:FR-1 @BPMN:condition @BPMN:signal
  Scenario: A fork leads straight into a conditional catch, a signal catch and a user task
    Given the process "purchase":
      | id     | element          | trigger   | next                 |
      | start  | start event      |           | fork                 |
      | fork   | parallel gateway |           | wait, listen, review |
      | wait   | catch event      | when paid | join                 |
      | listen | catch event      | signal go | join                 |
      | review | user task        |           | join                 |
      | join   | parallel gateway |           | done                 |
      | done   | end event        |           |                      |
    And an instance started with paid = false
    Then the instance is waiting at "wait", "listen", "review"
    When the signal "go" is broadcast
    And "review" is completed with paid = true
    Then the instance has completed

  @id:fork-without-gateway @bpmn @SRD-048:FR-7 @BPMN:condition @BPMN:catch
  Scenario: Two flows out of a task lead straight into catches
    Given the process "purchase":
      | id      | element     | trigger     | next            |
      | start   | start event |             | enter           |
      | enter   | user task   |             | payment, parcel |
      | payment | catch event | when paid   | done            |
      | parcel  | catch event | when packed | done            |
      | done    | end event   |             |                 |
    And an instance started with paid = false, packed = false
    When "enter" is completed
    Then the instance is waiting at "payment", "parcel"
    When one commit sets paid = true, packed = true
    Then the instance has completed

  @id:fork-boundary-into-catch @bpmn @SRD-048:FR-7 @SRD-048:FR-15 @BPMN:condition
  @BPMN:non-interrupting-boundary
  Scenario: A non-interrupting boundary leads straight into a catch
    Given the process "purchase":
      | id     | element                   | on     | trigger          | next   |
      | start  | start event               |        |                  | review |
      | review | user task                 |        |                  | done   |
      | alert  | non-interrupting boundary | review | when total > 100 | wait   |
      | wait   | catch event               |        | when paid        | noted  |
      | noted  | end event                 |        |                  |        |
      | done   | end event                 |        |                  |        |
    And an instance started with total = 0, paid = false
    When total is set to 150
    Then the instance is waiting at "review", "wait"
    When total is set to 0
    And paid is set to true
    Then the instance is waiting at "review"

  @id:fork-into-true-boundary @srd @SRD-048:FR-7 @SRD-048:FR-9 @SRD-048:FR-15
  Scenario: A fork leads straight into a host whose boundary is already true
    Given the process "purchase":
      | id      | element               | on     | trigger      | next         |
      | start   | start event           |        |              | fork         |
      | fork    | parallel gateway      |        |              | review, pack |
      | review  | user task             |        |              | done         |
      | alert   | interrupting boundary | review | when blocked | stopped      |
      | pack    | user task             |        |              | done         |
      | stopped | end event             |        |              |              |
      | done    | end event             |        |              |              |
    And an instance started with blocked = true
    Then "alert" has fired once
    And the instance is waiting at "pack"
