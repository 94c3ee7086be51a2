"""The properties of every watch, whatever it waits for, and of the loop that keeps it."""

from itertools import chain

from conformance.verification.checking.ledger import Ledger, Transition, callers_of
from conformance.verification.checking.properties import (
    OF_SEARCHES,
    OF_SETTLED_STATES,
    coverage,
    first,
    invariant,
)
from conformance.verification.exploring.search import Exploration
from refengine import Engine, Instance, State
from refengine.core.instance import Action, Triggered, Watch
from refengine.core.model import Conditional, Role
from refengine.core.steps import Apply


@invariant("SRD-048 NFR-2")
def single_writer(t: Transition) -> str | None:
    """Only an instance's own loop changes its watch state. Across calls, a loop also fires a caller's
    catcher of what it throws, and ends the callees of whatever it cancels."""
    for instance, watches, last_seen in t.bystanders:
        is_changed = instance.watches != watches or instance.last_seen != last_seen
        if is_changed and not (isinstance(t.move, Apply) and _may_reach(t, t.instance, instance)):
            return f"the watches of {instance.process.id} changed outside its loop"
    return None


def _may_reach(t: Transition, loop: Instance, other: Instance) -> bool:
    fired = {fire.watch.instance for fire in t.fires if t.throw}
    catching = [each for each in callers_of(t.engine, loop) if each.number in fired]
    is_cancelled = other.state is State.TERMINATED and {loop, *catching} & set(callers_of(t.engine, other))
    return other in catching or bool(is_cancelled)


@invariant("SRD-048 FR-11", about="fires")
def no_fire_after_disarming(t: Transition) -> str | None:
    """A watch that was voided or disarmed, or whose token is gone, never fires."""
    return first(f"{fire.watch.wait.event} fired after it was withdrawn" for fire in t.fires if not fire.live)


@invariant("SRD-048 FR-14", about="fires")
def gateway_has_one_winner(t: Transition) -> str | None:
    """A token that waits is released by one fire, which withdraws the token and every rival."""
    winners = [fire.watch for fire in t.fires if fire.watch.wait.role is Role.CATCH]
    for winner in winners:
        rivals = [watch for watch in (*winners, *t.ledger.armed) if watch.owner is winner.owner]
        if rivals != [winner] or t.engine.instances[winner.instance].holds(winner.owner):
            return f"{winner.wait.event} won, and {winner.owner.node.id} is not done with"
    return None


@invariant("SRD-048 FR-14", about="fires was_armed")
def delivery_wakes_its_own_wait(t: Transition) -> str | None:
    """A delivery fires the watch it was made for, if that is still armed, and no other."""
    if isinstance(t.event, Action):
        return None  # An element fires its own catchers, as an error does.
    addressee = t.event.watch if isinstance(t.event, Triggered) else None
    # The sweep of a payload may find edges. Without a delivery, `no-fire-without-edge` judges conditions.
    woken = [
        watch
        for watch in (fire.watch for fire in t.fires)
        if watch not in t.edges and (addressee or not isinstance(watch.wait.trigger, Conditional))
    ]
    if woken != ([addressee] if t.was_armed and addressee not in t.earlier_triggers else []):
        names = ", ".join(watch.wait.event for watch in woken) or "nothing"
        cause = f"the delivery for {addressee.wait.event}" if addressee else "no delivery"
        return f"{cause} woke {names}"
    return None


@invariant("SRD-048 FR-8, SRD-020 NFR-2")
def nothing_leaks(t: Transition) -> str | None:
    """No watch, waiter or timer outlives its token, and an instance that has ended holds nothing."""
    engine, armed = t.engine, t.ledger.armed
    for watch in armed:
        if not engine.instances[watch.instance].holds(watch.owner):
            return f"the watch of {watch.wait.event} is left behind"
    for catcher in chain(engine.clock.alarms, *engine.hub.waiters.values()):
        if isinstance(catcher, Watch) and catcher not in armed:
            return f"the watch of {catcher.wait.event} is left behind"
    for each in engine.instances:
        if each.state is not State.ACTIVE and (
            each.scopes or each.ready or each.parked or each.queue or each.watches or each.conditions
        ):
            return f"{each.process.id} has ended and still holds something"
    return None if all(engine.hub.waiters.values()) else "the hub keeps an empty waiter"


@invariant("SRD-048 §10.3", OF_SETTLED_STATES)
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


@invariant("SRD-048 §10.3", OF_SEARCHES)
def every_schedule_settles(found: Exploration) -> str | None:
    """In a model with no endless loop, no schedule comes back to a state that it was in."""
    return "the last step leads back to an earlier state" if found.endless else None


@coverage("SRD-048 FR-14", about="event")
def a_delivery_comes_too_late(t: Transition) -> object:
    """A delivery reaches the loop after its watch has gone."""
    return isinstance(t.event, Triggered) and not t.was_armed


@coverage("SRD-048 FR-8", about="disarmed")
def an_instance_ends_while_armed(t: Transition) -> object:
    """An instance fails or terminates with watches to withdraw."""
    ended = (State.FAILED, State.TERMINATED)
    return t.engine.instances[t.disarmed[0].instance].state in ended


@coverage("SRD-048 NFR-2")
def three_tracks_and_three_watches(t: Transition) -> object:
    """Three tracks can run at once, with three watches armed, in an engine with two instances."""
    instances = t.engine.instances
    busy = len(t.ledger.armed) > 2 and len(instances) > 1
    return busy and sum(len(instance.ready) for instance in instances) > 2
