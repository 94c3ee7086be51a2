"""A reduced search beside a full one."""

from hypothesis import Phase, assume, given, settings

from conformance.scenarios.plan import Request
from conformance.verification.checking.monitor import Monitor
from conformance.verification.checking.properties import OF_MOVES, OF_SETTLED_STATES
from conformance.verification.exploring.addressing import NOTHING_FOLLOWS
from conformance.verification.exploring.moves import SearchObserver, manual_scheduler
from conformance.verification.exploring.outcomes import outcomes
from conformance.verification.exploring.search import Search
from conformance.verification.generating.palette import Palette
from refengine import Engine
from tests.fuzzing.generated import cases

COVERAGE = {each.name for each in (*OF_MOVES, *OF_SETTLED_STATES) if each.kind == "coverage"}


def starting(*models, **variables):
    """The requests that deploy the models, and start `p` as the instance `i`."""
    start = Request("start", {"process": "p", "instance": "i", "variables": {"a": 0, **variables}})
    return [*(Request("deploy", {"xml": model}) for model in models), start]


def explored(requests, addressing=NOTHING_FOLLOWS, reduce=True):
    found = Search(
        [Engine(manual_scheduler, SearchObserver())], requests, reduce, addressing=addressing
    ).run()
    assert found.complete
    return found


def summary(requests, reduce, engine_type=Engine):
    """The outcomes and the violated properties. False if there are too many states."""
    start = engine_type(manual_scheduler, Monitor())
    found = Search([start], requests, reduce, max_states=5000 if reduce else 1500).run()
    return found.complete and (set(outcomes(found.endings)), found.findings.keys() - COVERAGE)


def assert_race_survives(requests, addressing=NOTHING_FOLLOWS):
    """Also with only as much care for the order of like things as `addressing` asks."""
    full = summary(requests, reduce=False)
    assert len(full[0]) > 1
    assert summary(requests, reduce=True) == full
    assert set(outcomes(explored(requests, addressing).endings)) == full[0]


def compare_generated(number, avoided=(), needed=()):
    """The requests of the cases that were compared."""
    compared = []

    @settings(max_examples=number, phases=[Phase.generate], derandomize=True)
    @given(cases(Palette(frozenset(avoided))))
    def compare(case):
        assume(case.plan.needs.issuperset(needed))
        requests = [stage.request for stage in case.stages]
        assume(full := summary(requests, reduce=False))
        assert summary(requests, reduce=True) == full
        compared.append(requests)

    compare()
    return compared
