"""The shipped adapters decline nothing that their engines take, and `doctor` blames none for its engine."""

import pytest

from conformance.engine_choice import EngineChoice
from conformance.judging.doctor.checks import examine
from tests.engines.shipped import PROGRAMS

ON_BOTH_JAVA_ENGINES = (
    *("the state failed", "parallel-multiple"),
    *("standard-loop", "loop-output", "global-task"),
)


@pytest.mark.parametrize(
    ("engine", "deviations"),
    [
        (
            "spiff",
            [
                *("signal-end", "link", "compensate", "a boundary once for each fire"),
                *("global-task", "data-association", "receive-by-id"),
            ],
        ),
        (
            "bpmn-engine",
            [
                *("event-sub-process", "compensate", "inclusive-gateway", "parallel-multiple"),
                *("the longest-waiting task", "a boundary once for each fire", "standard-loop"),
            ],
        ),
        ("operaton", [*ON_BOTH_JAVA_ENGINES]),
        ("flowable", [*ON_BOTH_JAVA_ENGINES, "signal-end", "cancel", "compensate", "data-association"]),
    ],
)
def test_doctor_finds_only_the_engines_own_deviations(require, engine, deviations):
    require(*PROGRAMS[engine])
    with EngineChoice(engine).clients()[0] as client:
        found = {
            each.check: each.outcome for each in examine(client) if each.outcome not in ("ok", "declined")
        }
    assert found == dict.fromkeys(deviations, "deviates")
