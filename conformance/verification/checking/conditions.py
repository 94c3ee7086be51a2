"""The properties of commits, sweeps and edges (SRD-048)."""

from conformance.verification.checking.ledger import Ledger, Transition, is_honest
from conformance.verification.checking.properties import OF_SETTLED_STATES, claim, coverage, first, invariant
from conformance.verification.checking.views import truth
from refengine import Engine
from refengine.bpmn.language.paths import format_path
from refengine.core.instance import Watch
from refengine.core.model import Conditional


@invariant("SRD-048 FR-10", about="sweeps")
def commits_swept_in_order(t: Transition) -> str | None:
    """Each sweep is for the oldest commit not yet swept, with exactly its changes."""
    for sweep in t.sweeps:
        if sweep.changes != sweep.oldest_unswept:
            paths = sorted(map(format_path, sweep.changes))
            return f"the sweep of {paths} is not for the oldest unswept commit"
    return None


@invariant("SRD-048 FR-10", OF_SETTLED_STATES)
def every_commit_swept(engine: Engine, ledger: Ledger) -> str | None:
    """No commit of an active instance is left unswept."""
    return "a commit was never swept" if ledger.unswept else None


@invariant("SRD-048 §4.3", about="readings")
def one_sweep_one_state(t: Transition) -> str | None:
    """All that one sweep reads was so at one moment."""
    for reading in t.readings:
        if not any(reading.values.items() <= state.items() for state in reading.states):
            values = (f"{watch.wait.event} {value}".lower() for watch, value in reading.values.items())
            return f"no one state gives {', '.join(values)}"
    return None


@invariant("SRD-048 FR-11", about="fires")
def fires_in_arming_order(t: Transition) -> str | None:
    """The fires of one sweep are applied in the order of arming."""
    for reading in t.readings:
        fired = [fire.watch for fire in t.fires if fire.watch in reading.edges]
        if fired != sorted(fired, key=reading.edges.index):
            return "the order of fires was " + ", ".join(watch.wait.event for watch in fired)
    return None


@invariant("SRD-048 FR-9, FR-11", about="fires")
def no_fire_without_edge(t: Transition) -> str | None:
    """A condition fires only when true at arming or read true after false, and then once."""
    fired = [fire.watch for fire in t.fires if isinstance(fire.watch.wait.trigger, Conditional)]
    return first(f"{w.wait.event} fired without an edge" for w in fired if fired.count(w) > t.edges.count(w))


@invariant("SRD-048 FR-11", about="edges")
def every_seen_edge_fires(t: Transition) -> str | None:
    """An edge that a sweep reads fires, unless an earlier fire voids it."""
    for watch in _unfired_edges(t):
        if watch in t.ledger.armed or not t.fires:
            return f"{watch.wait.event} was read true after false, and did not fire"
    return None


def _unfired_edges(t: Transition) -> list[Watch]:
    taken = [*(fire.watch for fire in t.fires), *t.earlier_triggers]
    return [watch for watch in t.edges if watch not in taken]


def _honest_conditions(ledger: Ledger) -> list[Watch]:
    return [w for w in ledger.armed if isinstance(w.wait.trigger, Conditional) and is_honest(w.wait.trigger)]


@invariant("SRD-048 §4.3", OF_SETTLED_STATES)
def no_lasting_change_unseen(engine: Engine, ledger: Ledger) -> str | None:
    """Once settled, each watch with honest dependencies has read its condition as it now is."""
    return first(
        f"{watch.wait.event} last read {ledger.armed[watch]}, which is no longer so"
        for watch in _honest_conditions(ledger)
        if truth(watch, engine.instances[watch.instance]) != ledger.armed[watch]
    )


@claim("SRD-048 §4.3", OF_SETTLED_STATES)
def no_edge_is_lost(engine: Engine, ledger: Ledger) -> str | None:
    """Each time a commit takes a condition from false to true, its watch fires."""
    return first(
        f"the condition of {watch.wait.event} went from false to true, and it never fired for that"
        for watch in _honest_conditions(ledger)
        if ledger.unfired.get(watch, 0) > 0
    )


@coverage("SRD-048 FR-11", about="edges")
def a_fire_is_voided(t: Transition) -> object:
    """A sweep reads an edge, and an earlier fire disarms its watch."""
    return any(watch in t.disarmed for watch in _unfired_edges(t))


@coverage("SRD-048 FR-11", about="sweeps")
def one_sweep_fires_twice(t: Transition) -> object:
    """Two fires are there to be put in order."""
    return len(t.fires) > 1


@coverage("SRD-048 §4.3", about="sweeps")
def a_commit_overtakes_a_sweep(t: Transition) -> object:
    """A sweep runs when a later commit has already landed."""
    return t.event and t.instance.number in t.ledger.unswept


@coverage("SRD-048 FR-11", about="sweeps")
def a_dependency_skips_a_watch(t: Transition) -> object:
    """A sweep leaves an armed condition unread."""
    return (
        t.event and t.readings and any(w not in t.readings[0].values for w in t.ledger.conditions(t.instance))
    )
