Feature: Deploying a process again while its instances wait
  An instance keeps the waits that it has, whatever is deployed after it started.

  @id:redeploy-keeps-message-wait @ruling @RULING:waits-outlast-deployment
  @fault:redeploy-keeps-waits
  Scenario: A published message finds an instance of the earlier deployment
    Given the process "shop":
      | id    | element     | trigger         | next |
      | start | start event |                 | paid |
      | paid  | catch event | message payment | done |
      | done  | end event   |                 |      |
    And an instance started
    And the process "shop":
      | id    | element     | trigger          | next |
      | start | start event |                  | paid |
      | paid  | catch event | message transfer | done |
      | done  | end event   |                  |      |
    When the message "payment" is published
    Then the instance has completed

  @id:redeploy-keeps-wait @ruling @RULING:waits-outlast-deployment
  @fault:redeploy-keeps-waits
  Scenario Outline: A wait for a <case> outlasts a new form of the process
    Given the process "shop":
      | id    | element     | trigger   | next |
      | start | start event |           | wait |
      | wait  | catch event | <trigger> | done |
      | done  | end event   |           |      |
    And an instance started with open = false
    And the process "shop":
      | id    | element     | trigger   | next  |
      | start | start event |           | wait  |
      | wait  | catch event | <trigger> | check |
      | check | user task   |           | done  |
      | done  | end event   |           |       |
    When <stimulus>
    Then the instance has completed

    Examples:
      | case      | trigger      | stimulus                     |
      | signal    | signal go    | the signal "go" is broadcast |
      | timer     | after 1 hour | 2 hours pass                 |
      | condition | when open    | open is set to true          |
