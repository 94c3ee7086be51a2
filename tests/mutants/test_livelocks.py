"""A run is cut short only if the step limit would have stopped it."""

from pathlib import Path

import pytest

from conformance.mutants import mutant_named
from conformance.mutants.hunt import hunt
from conformance.mutants.livelocks import SeesLivelocks
from conformance.scenarios.feature_files import parse_feature
from refengine.core.tracks import Tracks
from refengine.scheduling import STEP_LIMIT

FEATURE = """Feature: Laps
  @id:laps @BPMN:task
  Scenario: Laps
    Given the process "laps":
      | id    | element           | script   | trigger   | next                               |
      | start | start event       |          |           | work                               |
      | work  | user task         |          |           | lap                                |
      | lap   | {element}         | {script} | {trigger} | again                              |
      | again | exclusive gateway |          |           | work if {goes_on}, done otherwise  |
      | done  | end event         |          |           |                                    |
    And an instance started with laps = 0
    When 2000 seconds pass
    Then the instance is waiting at "work"
"""


def laps(element="task", script="", trigger="", goes_on="laps == 0"):
    """The reference waits in the first lap, and the mutant does not."""
    text = FEATURE.format(element=element, script=script, trigger=trigger, goes_on=goes_on)
    return hunt(mutant_named("work-is-not-awaited"), parse_feature(text, Path("laps.feature")))


def test_a_state_that_comes_again_ends_the_run_as_the_limit_would(monkeypatch):
    steps, run = [], Tracks.run
    monkeypatch.setattr(Tracks, "run", lambda *arguments: steps.append(run(*arguments)))
    assert laps().crashes == ("laps",)
    assert 0 < len(steps) < STEP_LIMIT / 20


def test_a_long_loop_that_ends_is_a_catch():
    assert laps("script task", script="laps = laps + 1", goes_on="laps < 4000").citing == ("laps",)


def test_a_loop_in_which_time_passes_is_a_catch():
    assert laps("catch event", trigger="after 1 second").citing == ("laps",)


def test_under_a_seed_the_same_state_may_lead_elsewhere(monkeypatch):
    monkeypatch.setattr(SeesLivelocks, "_looking", lambda *_: pytest.fail("it looked"))
    adapter = mutant_named("work-is-not-awaited").new_adapter()
    adapter.reset(seed=1)
    adapter.signal("go")
