Feature: Capabilities that let an engine be shaken

  Scenario: restart
    `restart` must save the engine, drop it and restore it. The instances' names and what they have
    completed are the adapter's to keep, and the restored engine must take requests.

    Given the process "probe":
      | id     | element     | next   |
      | start  | start event | first  |
      | first  | user task   | second |
      | second | user task   | done   |
      | done   | end event   |        |
    And an instance "early" started with total = 1
    When "first" is completed
    And the engine is restarted
    Then "first" has completed once
    And the instance is waiting at "second"
    And total equals 1
    When "second" is completed
    Then the instance has completed
    When the engine is restarted
    And an instance "late" started
    Then the instance "early" has completed
    And the instance "late" is waiting at "first"

  Scenario: schedule
    `reset` must take a `seed`. What the adapter then does to the engine must not change what a model means,
    and it must still reply only when the engine has settled.

    Given the process "probe":
      | id    | element          | next             |
      | start | start event      | fork             |
      | fork  | parallel gateway | left, right, far |
      | left  | task             | join             |
      | right | task             | join             |
      | far   | task             | join             |
      | join  | parallel gateway | work             |
      | work  | user task        | done             |
      | done  | end event        |                  |
    And an instance started
    Then the instance is waiting at "work"
    And "left", "right", "far", "start" have completed equally often
    When "work" is completed
    Then the instance has completed
