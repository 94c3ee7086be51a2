"""The reduced search must find what the full one finds."""

import pytest
from hypothesis import Phase, assume, given, settings

from conformance.scenarios.plan import Request
from conformance.verification.checking.monitor import Monitor
from conformance.verification.checking.properties import OF_MOVES, OF_SETTLED_STATES
from conformance.verification.checking.systems import systems
from conformance.verification.checking.tables import WATCHERS
from conformance.verification.checking.variants import VARIANTS
from conformance.verification.exploring.moves import SearchObserver, fork, make, manual_scheduler
from conformance.verification.exploring.outcomes import outcome_of, outcomes
from conformance.verification.exploring.search import Search
from conformance.verification.generating.palette import Palette
from refengine import Engine
from refengine.schedules import enabled
from tests.exploring.models import xml
from tests.fuzzing.generated import cases

COVERAGE = {each.name for each in (*OF_MOVES, *OF_SETTLED_STATES) if each.kind == "coverage"}


def summary(requests, reduce, engine_type=Engine):
    found = Search(
        [engine_type(manual_scheduler, Monitor())],
        requests,
        reduce=reduce,
        max_states=5000 if reduce else 1500,
    ).run()
    return found.complete and (set(outcomes(found.endings)), found.findings.keys() - COVERAGE)


# Without conditionals, scripts are reduced too; without interruption, nearly everything is.
@pytest.mark.parametrize(
    "avoided", [(), ("conditional",), ("interrupting-boundary", "interrupting-start", "terminate")]
)
def test_generated_models_have_the_same_outcomes_and_violations(avoided):
    @settings(max_examples=50, phases=[Phase.generate])
    @given(cases(Palette(frozenset(avoided))))
    def check(case):
        requests = [stage.request for stage in case.stages]
        assume(full := summary(requests, reduce=False))
        assert summary(requests, reduce=True) == full

    check()


@pytest.mark.parametrize("engine_type", [Engine, VARIANTS["lock-per-read"]])
def test_the_checkers_systems_have_the_same_outcomes_and_violations(engine_type):
    for system in systems(2):
        full = summary(system.requests(), False, engine_type)
        assert full
        assert summary(system.requests(), True, engine_type) == full, system.name


RACES = {
    "a failure cuts a sibling short": """
        fork  | parallel gateway | | | |             | fail, one
        fail  | script task      | | | | a = missing |
        one   | task             | | | |             | two
        two   | task             | | | |             |
    """,
    "a gateway reads what a sibling will write": """
        fork  | parallel gateway  | | | |       | pick, first
        pick  | exclusive gateway | | | |       | yes if a == 1, no otherwise
        yes   | end event         | | | |       |
        no    | end event         | | | |       |
        first | task              | | | |       | write
        write | script task       | | | | a = 1 |
    """,
    "two tokens run one script": """
        fork   | parallel gateway | | | |           | left, right, reset
        left   | task             | | | |           | double
        right  | task             | | | |           | double
        double | script task      | | | | a = a * 2 |
        reset  | script task      | | | | a = 1     |
    """,
    "a scope's exit reads what a cousin writes": """
        fork  | parallel gateway |     | | |       | box, write
        box   | sub-process      |     | | |       | yes if a == 1, no otherwise
        inner | task             | box | | |       |
        yes   | end event        |     | | |       |
        no    | end event        |     | | |       |
        write | script task      |     | | | a = 1 |
    """,
    "a scope empties while its handler is on its way": """
        throw | task                   |      | |           | | go
        go    | end event              |      | | signal go | |
        side  | event sub-process      |      | |           | |
        hear  | non-interrupting start | side | | signal go | |
    """,
    "a timer that is due at once": """
        work  | task                  | |      |                 | |
        timer | interrupting boundary | | work | after 0 seconds | |
    """,
}


@pytest.mark.parametrize("name", RACES)
def test_each_kind_of_race_survives_reduction(name):
    start = Request("start", {"process": "p", "instance": "i", "variables": {"a": 0}})
    requests = [Request("deploy", {"xml": xml(RACES[name])}), start]
    full = summary(requests, reduce=False)
    assert len(full[0]) > 1
    assert summary(requests, reduce=True) == full


def test_merging_states_loses_no_outcome():
    """Against plain recursion over every schedule, which compares no states at all."""

    def every_ending(engine, requests):
        moves, rest = (steps, requests) if (steps := enabled(engine)) else (requests[:1], requests[1:])
        if not moves:
            yield outcome_of(engine)
        for move in moves:
            make(successor := fork(engine), move)
            yield from every_ending(successor, rest)

    for system in systems(2):
        # The larger watchers have too many schedules to take one by one.
        if system.name.partition(" and then ")[0] in WATCHERS and system.name.count("throw") < 2:
            requests = system.requests()
            assert (
                set(every_ending(Engine(manual_scheduler, SearchObserver()), requests))
                == summary(requests, False)[0]
            ), system.name
