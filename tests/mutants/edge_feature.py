"""A feature file of one scenario, on the edge rule."""

FEATURE = """Feature: Edges
  @id:edge @{clause}
  Scenario: Edge
    Given the process "order":
      | id     | element                   | on     | trigger          | next   |
      | start  | start event               |        |                  | review |
      | review | user task                 |        |                  | done   |
      | alert  | non-interrupting boundary | review | when total > 100 | done   |
      | done   | end event                 |        |                  |        |
    And an instance started with total = 0
    When total is set to 150
    And total is set to 200
    Then {then}
"""
ONCE = '"alert" has fired once'


def feature(then=ONCE, clause="SRD-048:FR-11"):
    return FEATURE.format(then=then, clause=clause)
