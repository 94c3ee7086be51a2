"""The reduced search must find what the full one finds."""

import pytest

from conformance.verification.checking.properties import OF_MOVES, OF_SETTLED_STATES
from conformance.verification.checking.systems import systems
from conformance.verification.checking.tables import WATCHERS
from conformance.verification.checking.variants import VARIANTS
from conformance.verification.exploring.moves import SearchObserver, fork, make, manual_scheduler
from conformance.verification.exploring.outcomes import outcome_of, outcomes
from refengine import Engine
from refengine.schedules import enabled
from tests.exploring.comparing import assert_race_survives, compare_generated, explored, starting, summary
from tests.exploring.models import xml

INVARIANTS = {each.name for each in (*OF_MOVES, *OF_SETTLED_STATES) if each.kind == "invariant"}


# Without conditionals, scripts are reduced too; without interruption, nearly everything is.
@pytest.mark.parametrize(
    "avoided", [(), ("conditional",), ("interrupting-boundary", "interrupting-start", "terminate")]
)
def test_generated_models_have_the_same_outcomes_and_violations(avoided):
    assert compare_generated(50, avoided)


@pytest.mark.parametrize(("engine_type", "named"), [(Engine, ""), (VARIANTS["lock-per-read"], "boundaries ")])
def test_the_checkers_systems_have_the_same_outcomes_and_violations(engine_type, named):
    violated = set()
    for system in (each for each in systems(2) if each.name.startswith(named)):
        full = summary(requests := system.requests(), False, engine_type)
        assert summary(requests, True, engine_type) == full, system.name
        violated |= full[1]
    assert (engine_type is Engine) == violated.isdisjoint(INVARIANTS)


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
    assert_race_survives(starting(xml(RACES[name])))


def test_merging_states_loses_no_outcome():
    """Against plain recursion over every schedule, which compares no states at all."""

    def every_ending(engine, requests):
        moves, rest = (steps, requests) if (steps := enabled(engine)) else (requests[:1], requests[1:])
        if not moves:
            yield outcome_of(engine)
        for move in moves:
            make(successor := fork(engine), move)
            yield from every_ending(successor, rest)

    # The larger watchers have too many schedules to take one by one.
    small = [each for each in systems(2) if each.name.partition(" and then ")[0] in WATCHERS]
    assert small
    for system in (each for each in small if each.name.count("throw") < 2):
        requests = system.requests()
        endings = every_ending(Engine(manual_scheduler, SearchObserver()), requests)
        assert set(endings) == outcomes(explored(requests, reduce=False).endings).keys(), system.name
