"""A scenario shows a problem of the model. It does not blame an engine that shows it otherwise."""

import pytest

from conformance.adapters.reference import ReferenceAdapter
from conformance.errors import Refusal
from tests.soundness.examining import (
    compiled,
    examined,
    scenario_of,
    verdict_of,
)
from tests.soundness.models import BYPASS

GAP = """
    id   | element           | next
    pick | exclusive gateway | done if n > 5
    done | end event         |
"""


class RollingBack(ReferenceAdapter):
    def start(self, **fields):
        super().start(**fields)
        if failure := self.engine.instances[-1].failure:
            self.reset()
            raise Refusal("engine", failure)


class Ignoring(ReferenceAdapter):
    def observe(self):
        return {"instances": [each | {"state": "completed"} for each in super().observe()["instances"]]}


def test_a_failure_shows_on_an_engine_that_rolls_it_back_and_not_on_one_that_goes_on(tmp_path):
    [fault] = examined(tmp_path, compiled(GAP)).faults
    assert [verdict_of(fault, tmp_path, each) for each in (RollingBack, Ignoring)] == ["pass", "fail"]


@pytest.mark.parametrize(
    ("rows", "remark"),
    [
        (BYPASS, ""),
        (GAP, "what an engine makes of a failure"),
        (
            """id | element           | script     | next
            start | script task       | ok = true  | fork
            fork  | parallel gateway  |            | spoil, pick, join
            spoil | script task       | ok = false |
            pick  | exclusive gateway |            | join if ok, done otherwise
            join  | parallel gateway  |            |
            done  | end event         |            |""",
            "a particular schedule",
        ),
        (
            """id | element          | trigger         | next
            start | start event      |                 | late
            late  | throw event      | escalation late | wait
            wait  | catch event      | when n > n      |""",
            "RULING:uncaught-escalation",
        ),
    ],
    ids=["demanded", "a failure", "a schedule", "a ruling"],
)
def test_a_scenario_is_a_ruling_if_a_correct_engine_may_differ(tmp_path, rows, remark):
    [fault] = examined(tmp_path, compiled(rows)).faults
    assert scenario_of(fault, tmp_path).may_differ == bool(remark)
    assert remark in " ".join(fault.witness.remarks)
