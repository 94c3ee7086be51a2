"""The systems are what they are taken for."""

import pytest

from conformance.verification.checking.systems import systems
from conformance.verification.checking.tables import WATCHERS
from conformance.verification.exploring.moves import SearchObserver, make, manual_scheduler
from conformance.verification.exploring.search import Search
from refengine import Engine

SYSTEMS = {each.name: each for each in systems(2)}


def test_no_request_is_refused():
    """A search goes on past a refusal, so a model that was rejected would break no invariant."""
    for system in SYSTEMS.values():
        engine = Engine(observer=SearchObserver())
        assert [make(engine, request) for request in system.requests()] == [None] * len(system.steps)


class Census(SearchObserver):
    """The states with no token at the gate, by the ids of their elements, as two models share no node."""

    def __init__(self):
        self.states = set()

    def after(self, engine, move):
        if not any("gate" in (token.node.id for token in each.tokens()) for each in engine.instances):
            in_flight = sorted(watch.wait.event for watch in engine.hub.in_flight)
            self.states.add(repr([in_flight, *map(self.describe, engine.instances)]))

    def describe(self, instance):
        return (
            instance.state,
            instance.variables,
            sorted(name for name in instance.completed if name != "gate"),
            sorted((token.node.id, token in instance.ready) for token in instance.tokens()),
            [(watch.wait.event, value) for watch, value in instance.last_seen.items()],
            [type(event).__name__ for event in instance.queue],
        )


def states_of(system):
    start = Engine(manual_scheduler, census := Census())
    assert Search([start], system.requests(), reduce=False).run().complete
    return census.states


@pytest.mark.parametrize("cast", ["raise, lower", "copy, throw", "raise, stop"])
@pytest.mark.parametrize("watcher", WATCHERS)
def test_a_system_that_is_said_to_add_no_schedule_adds_no_state(watcher, cast):
    gated, twin = SYSTEMS[f"{watcher} and then {cast}"], SYSTEMS[f"{watcher} with {cast}"]
    assert gated.adds_no_schedule and not twin.adds_no_schedule
    assert states_of(gated) < states_of(twin)
