@ruling @RULING:restart-unseen
Feature: Restarts
  Neither the standard nor the SRDs speak of saving an engine, so these rest on a ruling. They are the
  smallest of their kinds: `run --shake restart` puts a restart into every other scenario.

  @id:restart-keeps-signal-wait @fault:lost-in-restart
  Scenario: A signal after a restart reaches the catch that waited before it
    Given the process "order":
      | id    | element     | trigger   | next |
      | start | start event |           | wait |
      | wait  | catch event | signal go | ship |
      | ship  | task        |           | done |
      | done  | end event   |           |      |
    And an instance started
    When the engine is restarted
    Then the instance is waiting at "wait"
    When the signal "go" is broadcast
    Then "ship" has completed once
    And the instance has completed

  @id:restart-keeps-deadline @fault:lost-in-restart
  Scenario: A timer keeps its deadline, and does not count from the restart
    Given the process "order":
      | id    | element     | trigger       | next |
      | start | start event |               | due  |
      | due   | catch event | after 3 hours | done |
      | done  | end event   |               |      |
    And an instance started
    When 2 hours pass
    And the engine is restarted
    Then the instance is waiting at "due"
    When 90 minutes pass
    Then the instance has completed

  @id:restart-keeps-last-value @fault:lost-in-restart
  Scenario: A condition that stays true across a restart has no new edge
    Given the process "order":
      | id     | element                   | on     | trigger          | next   |
      | start  | start event               |        |                  | review |
      | review | user task                 |        |                  | done   |
      | alert  | non-interrupting boundary | review | when total > 100 | noted  |
      | noted  | end event                 |        |                  |        |
      | done   | end event                 |        |                  |        |
    And an instance started with total = 0
    When total is set to 150
    And the engine is restarted
    And total is set to 200
    Then "alert" has fired once
    When total is set to 0
    And total is set to 150
    Then "alert" has fired twice

  @id:restart-keeps-join-tokens @fault:lost-in-restart
  Scenario: A token that reached a join before a restart still counts after it
    Given the process "order":
      | id    | element          | next      |
      | start | start event      | fork      |
      | fork  | parallel gateway | pay, pack |
      | pay   | user task        | join      |
      | pack  | user task        | join      |
      | join  | parallel gateway | done      |
      | done  | end event        |           |
    And an instance started
    When "pay" is completed
    And the engine is restarted
    And "pack" is completed
    Then "done" has fired once
    And the instance has completed

  @id:restart-replays-nothing @fault:replayed-in-restart
  Scenario: What was done before a restart is not done again
    Given the process "order":
      | id     | element     | script                | next   |
      | start  | start event |                       | charge |
      | charge | script task | charges = charges + 1 | review |
      | review | user task   |                       | done   |
      | done   | end event   |                       |        |
    And an instance started with charges = 0
    When the engine is restarted
    Then charges equals 1
    And the instance is waiting at "review"
    When "review" is completed
    Then the instance has completed

  @id:restart-keeps-replaced-version
  Scenario: An instance of a replaced version goes on with it after a restart
    Given the process "order":
      | id     | element     | next   |
      | start  | start event | review |
      | review | user task   | done   |
      | done   | end event   |        |
    And an instance "old" started
    And the process "order":
      | id     | element     | next   |
      | start  | start event | review |
      | review | user task   | audit  |
      | audit  | user task   | done   |
      | done   | end event   |        |
    When the engine is restarted
    And an instance "new" is started
    And "review" is completed in "old"
    And "review" is completed in "new"
    Then the instance "old" has completed
    And the instance "new" is waiting at "audit"
