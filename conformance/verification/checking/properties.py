"""The properties. Each monitor returns what it saw: a breach of an invariant or claim, or a goal met.

An *invariant* must always hold. A *claim* is something the specification says of itself: if the engine
follows the specification and the claim fails, the claim is refuted. A *coverage* goal must be met sometimes,
or the search never put the invariants to the test.
"""

from collections.abc import Callable
from typing import Any, Literal, TypeVar

from attrs import frozen

from conformance.verification.checking.ledger import (
    Ledger,
    Transition,
    callers_of,
    count_arrivals,
    is_honest,
    watch_state,
)
from conformance.verification.checking.views import truth
from refengine import Engine, Instance, State
from refengine.bpmn.language.paths import format_path
from refengine.core.hub import Starter
from refengine.core.instance import Action, Triggered, Watch
from refengine.core.model import Conditional, Role, Signal
from refengine.core.steps import Apply, Deliver

Kind = Literal["invariant", "claim", "coverage"]
_Monitor = TypeVar("_Monitor", bound=Callable[..., str | None])


@frozen
class Property:
    name: str
    kind: Kind
    clause: str
    monitor: Callable[..., str | None]
    about: str = "move"  # The field of a `Transition` without which it has nothing to say.

    @property
    def statement(self) -> str:
        return " ".join((self.monitor.__doc__ or "").split())


OF_MOVES: list[Property] = []
OF_SETTLED_STATES: list[Property] = []


def states(
    kind: Kind, clause: str, among: list[Property] = OF_MOVES, about: str = "move"
) -> Callable[[_Monitor], _Monitor]:
    def declare(monitor: _Monitor) -> _Monitor:
        among.append(Property(monitor.__name__.replace("_", "-"), kind, clause, monitor, about))
        return monitor

    return declare


def _first(breaches: Any) -> str | None:
    return next(breaches, None)


@states("invariant", "SRD-048 NFR-2")
def single_writer(t: Transition) -> str | None:
    """Only an instance's own loop changes its watch state. Across calls, a loop also fires a caller's
    catcher of what it throws, and ends the callees of whatever it cancels."""
    loop = t.engine.instances[t.move.instance] if isinstance(t.move, Apply) else None
    return _first(
        f"the watches of {instance.process.id} changed outside its loop"
        for instance, before in zip(t.engine.instances, t.watch_state, strict=False)
        if instance is not loop and watch_state(instance) != before
        if not (loop and _may_reach(t, loop, instance))
    )


def _may_reach(t: Transition, loop: Instance, other: Instance) -> bool:
    fired = {fire.watch.instance for fire in t.fires if t.throw}
    catching = [each for each in callers_of(t.engine, loop) if each.number in fired]
    is_cancelled = other.state is State.TERMINATED and {loop, *catching} & set(callers_of(t.engine, other))
    return other in catching or bool(is_cancelled)


@states("invariant", "SRD-048 FR-10", about="sweeps")
def commits_swept_in_order(t: Transition) -> str | None:
    """Each sweep is for the oldest commit not yet swept, with exactly its changes."""
    return _first(
        f"the sweep of {sorted(map(format_path, sweep.changes))} is not for the oldest unswept commit"
        for sweep in t.sweeps
        if sweep.changes != sweep.oldest_unswept
    )


@states("invariant", "SRD-048 FR-10", OF_SETTLED_STATES)
def every_commit_swept(engine: Engine, ledger: Ledger) -> str | None:
    """No commit of an active instance is left unswept."""
    return "a commit was never swept" if ledger.unswept else None


@states("invariant", "SRD-048 §4.3", about="readings")
def one_sweep_one_state(t: Transition) -> str | None:
    """All that one sweep reads was so at one moment."""
    return _first(
        "no one state gives "
        + ", ".join(f"{w.wait.event} {value}".lower() for w, value in reading.values.items())
        for reading in t.readings
        if not any(
            all(state.get(w) == value for w, value in reading.values.items()) for state in reading.states
        )
    )


@states("invariant", "SRD-048 FR-11", about="readings")
def fires_in_arming_order(t: Transition) -> str | None:
    """The fires of one sweep are applied in the order of arming."""
    for reading in t.readings:
        fired = [fire.watch for fire in t.fires if fire.watch in reading.edges]
        if fired != sorted(fired, key=reading.edges.index):
            return "the order of fires was " + ", ".join(watch.wait.event for watch in fired)
    return None


@states("invariant", "SRD-048 FR-11", about="fires")
def no_fire_after_disarming(t: Transition) -> str | None:
    """A watch that was voided or disarmed, or whose token is gone, never fires."""
    return _first(
        f"{fire.watch.wait.event} fired after it was withdrawn" for fire in t.fires if not fire.live
    )


@states("invariant", "SRD-048 FR-9, FR-11", about="fires")
def no_fire_without_edge(t: Transition) -> str | None:
    """A condition fires only when true at arming or read true after false, and then once."""
    edges = [watch for reading in t.readings for watch in reading.edges]
    fired = [fire.watch for fire in t.fires if isinstance(fire.watch.wait.trigger, Conditional)]
    return _first(f"{w.wait.event} fired without an edge" for w in fired if fired.count(w) > edges.count(w))


@states("invariant", "SRD-048 FR-11", about="readings")
def every_seen_edge_fires(t: Transition) -> str | None:
    """An edge that a sweep reads fires, unless an earlier fire voids it."""
    return _first(
        f"{watch.wait.event} was read true after false, and did not fire"
        for watch in _unfired_edges(t)
        if watch in t.ledger.armed or not t.fires
    )


def _unfired_edges(t: Transition) -> list[Watch]:
    taken = [*(fire.watch for fire in t.fires), *t.earlier_triggers]
    return [watch for reading in t.readings for watch in reading.edges if watch not in taken]


def _honest_conditions(ledger: Ledger) -> list[Watch]:
    return [w for w in ledger.armed if isinstance(w.wait.trigger, Conditional) and is_honest(w.wait.trigger)]


@states("invariant", "SRD-048 §4.3", OF_SETTLED_STATES)
def no_lasting_change_unseen(engine: Engine, ledger: Ledger) -> str | None:
    """Once settled, each watch with honest dependencies has read its condition as it now is."""
    return _first(
        f"{watch.wait.event} last read {ledger.armed[watch]}, which is no longer so"
        for watch in _honest_conditions(ledger)
        if truth(watch, engine.instances[watch.instance]) != ledger.armed[watch]
    )


@states("invariant", "SRD-048 FR-14", about="fires")
def gateway_has_one_winner(t: Transition) -> str | None:
    """A token that waits is released by one fire, which withdraws the token and every rival."""
    for winner in (fire.watch for fire in t.fires if fire.watch.wait.role is Role.CATCH):
        rivals = [fire.watch for fire in t.fires if fire.watch.wait.role is Role.CATCH]
        rivals = [watch for watch in (*rivals, *t.ledger.armed) if watch.owner is winner.owner]
        if rivals != [winner] or t.engine.instances[winner.instance].holds(winner.owner):
            return f"{winner.wait.event} won, and {winner.owner.node.id} is not done with"
    return None


@states("invariant", "SRD-020 FR-3, NFR-1")
def broadcast_reaches_only_its_catchers(t: Transition) -> str | None:
    """A signal is delivered only to those who waited when it was thrown, and once to each."""
    return None if t.was_owed else "a signal was delivered that no throw owed to that catcher"


@states("invariant", "SRD-020 FR-3, NFR-1", OF_SETTLED_STATES)
def broadcast_reaches_all_its_catchers(engine: Engine, ledger: Ledger) -> str | None:
    """A signal is delivered to all who waited when it was thrown."""
    events = (each.event if isinstance(each, Starter) else each.wait.event for each in ledger.owed)
    return _first(f"{event} never got its signal" for event in events)


@states("invariant", "SRD-020 FR-3")
def delivery_arrives_once(t: Transition) -> str | None:
    """A delivery to an armed watch reaches its loop once, and one to a start event makes one instance."""
    if not isinstance(t.move, Deliver):
        return None
    catcher = t.move.catcher
    arrivals = count_arrivals(t.engine, catcher) - t.arrivals_before
    awaited = isinstance(catcher, Starter) or catcher in t.ledger.armed
    return f"one delivery arrived {arrivals} times" if awaited and arrivals != 1 else None


@states("invariant", "SRD-048 FR-14")
def delivery_wakes_its_own_wait(t: Transition) -> str | None:
    """A delivery fires the watch it was made for, if that is still armed, and no other."""
    if isinstance(t.event, Action):
        return None  # An element fires its own catchers, as an error does.
    woken = [
        f.watch
        for f in t.fires
        if isinstance(t.event, Triggered) or not isinstance(f.watch.wait.trigger, Conditional)
    ]
    addressee = t.event.watch if isinstance(t.event, Triggered) else None
    if woken != ([addressee] if t.was_armed and addressee not in t.earlier_triggers else []):
        names = ", ".join(watch.wait.event for watch in woken) or "nothing"
        return f"{f'the delivery for {addressee.wait.event}' if addressee else 'no delivery'} woke {names}"
    return None


@states("invariant", "SRD-048 FR-8, SRD-020 NFR-2")
def nothing_leaks(t: Transition) -> str | None:
    """No watch, waiter or timer outlives its token, and an instance that has ended holds nothing."""
    engine = t.engine
    subscribed = [
        each for waiter in engine.hub.waiters.values() for each in waiter if isinstance(each, Watch)
    ]
    timed = [each for each in engine.clock.alarms if isinstance(each, Watch)]
    for watch in (*t.ledger.armed, *subscribed, *timed):
        if watch not in t.ledger.armed or not engine.instances[watch.instance].holds(watch.owner):
            return f"the watch of {watch.wait.event} is left behind"
    for each in engine.instances:
        held = each.scopes or each.ready or each.parked or each.queue or each.watches or each.conditions
        if held and each.state is not State.ACTIVE:
            return f"{each.process.id} has ended and still holds something"
    return None if all(engine.hub.waiters.values()) else "the hub keeps an empty waiter"


@states("invariant", "SRD-048 §10.3", OF_SETTLED_STATES)
def no_deadlock(engine: Engine, ledger: Ledger) -> str | None:
    """The engine stops only when every token is waiting for something from outside, or for a callee."""
    armed = {watch.owner for watch in ledger.armed}
    calling = {each.caller.returning.token for each in engine.instances if each.caller and each.scopes}
    for instance in engine.instances:
        for token in instance.tokens():
            is_listening = token.node.is_wait_state and (token in armed or token in instance.parked)
            if not (is_listening or token in calling) and instance.is_empty(token):
                return f"no step is enabled, and the token at {token.node.id} is stuck"
        if instance.queue or (instance.state is State.ACTIVE and instance.is_empty(instance.root)):
            return f"no step is enabled, and the loop of {instance.process.id} has work left"
    return None


@states("claim", "SRD-048 §4.3", OF_SETTLED_STATES)
def no_edge_is_lost(engine: Engine, ledger: Ledger) -> str | None:
    """Each time a commit takes a condition from false to true, its watch fires."""
    return _first(
        f"the condition of {watch.wait.event} went from false to true, and it never fired for that"
        for watch in _honest_conditions(ledger)
        if ledger.unfired.get(watch, 0) > 0
    )


def _covered(happened: object) -> str | None:
    return "seen" if happened else None


@states("coverage", "SRD-048 FR-11", about="readings")
def a_fire_is_voided(t: Transition) -> str | None:
    """A sweep reads an edge, and an earlier fire disarms its watch."""
    return _covered(t.readings and any(watch in t.disarmed for watch in _unfired_edges(t)))


@states("coverage", "SRD-048 FR-11", about="sweeps")
def one_sweep_fires_twice(t: Transition) -> str | None:
    """Two fires are there to be put in order."""
    return _covered(t.sweeps and len(t.fires) > 1)


@states("coverage", "SRD-048 §4.3", about="sweeps")
def a_commit_overtakes_a_sweep(t: Transition) -> str | None:
    """A sweep runs when a later commit has already landed."""
    return _covered(t.sweeps and isinstance(t.move, Apply) and t.move.instance in t.ledger.unswept)


@states("coverage", "SRD-048 FR-11", about="sweeps")
def a_dependency_skips_a_watch(t: Transition) -> str | None:
    """A sweep leaves an armed condition unread."""
    if not (t.sweeps and t.readings and isinstance(t.move, Apply)):
        return None
    return _covered(
        any(w.instance == t.move.instance and w not in t.readings[0].values for w in t.ledger.unfired)
    )


@states("coverage", "SRD-020 NFR-1", about="throws")
def a_throw_races_a_catch(t: Transition) -> str | None:
    """A signal is thrown when a token has reached its catch and is not yet armed."""
    return _covered(
        any(
            isinstance(wait.trigger, Signal) and wait.trigger.name == signal
            for signal, catchers in t.throws
            for instance in t.engine.instances
            for token in instance.ready
            if not any(isinstance(each, Watch) and each.owner is token for each in catchers)
            for wait in token.node.waits
        )
    )


@states("coverage", "SRD-020 FR-2", about="throws")
def a_broadcast_crosses_instances(t: Transition) -> str | None:
    """One throw has catchers in two instances."""
    reached = ({each.instance for each in catchers if isinstance(each, Watch)} for _, catchers in t.throws)
    return _covered(t.throws and any(len(instances) > 1 for instances in reached))


@states("coverage", "SRD-048 FR-14")
def a_delivery_comes_too_late(t: Transition) -> str | None:
    """A delivery reaches the loop after its watch has gone."""
    return _covered(isinstance(t.event, Triggered) and not t.was_armed)


@states("coverage", "SRD-048 FR-8")
def an_instance_ends_while_armed(t: Transition) -> str | None:
    """An instance fails or terminates with watches to withdraw."""
    ended = (State.FAILED, State.TERMINATED)
    return _covered(t.disarmed and t.engine.instances[t.disarmed[0].instance].state in ended)


@states("coverage", "SRD-048 NFR-2")
def three_tracks_and_three_watches(t: Transition) -> str | None:
    """Three tracks can run at once, with three watches armed, in an engine with two instances."""
    instances = t.engine.instances
    busy = len(t.ledger.armed) > 2 and len(instances) > 1
    return _covered(busy and sum(len(instance.ready) for instance in instances) > 2)
