"""A global task that is deployed after its caller changes the call, and nothing else."""

import pytest

from tests.scenarios.running import judgement, scenario_of


@pytest.mark.parametrize("restart", ["", "And the engine is restarted"])
@pytest.mark.parametrize(("hours", "before", "after"), [(2, 0, 1), (4, 1, 2), (7, 2, 2)])
def test_the_callers_start_timer_runs_on(hours, before, after, restart):
    steps = f"""
        Given the process "p":
          | id    | element       | trigger                | calls | next |
          | start | start event   | every 3 hours, 2 times |       | call |
          | call  | call activity |                        | sign  |      |
        When {hours} hours pass
        Then the process "p" has {before} instances
        Given the global tasks:
          | id   | element          |
          | sign | global user task |
        {restart}
        When 2 hours pass
        Then the process "p" has {after} instances
        When 1 day passes
        Then the process "p" has 2 instances
        And the instance "p#2" {"has failed" if before == 2 else "is active"}
    """
    result = judgement(scenario_of(steps))
    assert result.verdict == "pass", result
