"""A scenario with much in it that its failure does not need."""

PADDED = """
Feature: Padded
  @bpmn @BPMN:signal @BPMN:interrupting-boundary
  Scenario: A signal wakes a catch
    Given the process "order":
      | id     | element               | on    | trigger      | next        |
      | start  | start event           |       |              | check       |
      | check  | user task             |       |              | note        |
      | late   | interrupting boundary | check | after 1 hour | gone        |
      | gone   | end event             |       |              |             |
      | note   | task                  |       |              | fork        |
      | fork   | parallel gateway      |       |              | wait, other |
      | other  | user task             |       |              | done        |
      | wait   | catch event           |       | signal go    | ship        |
      | ship   | user task             |       |              | done        |
      | done   | end event             |       |              |             |
    And an instance started with unused = 1
    When "check" is completed
    Then "wait" is waiting
    When the signal "go" is broadcast
    Then "wait" has fired once
    And "ship" is waiting
"""
