"""The properties of broadcasts (SRD-020)."""

from conformance.verification.checking.ledger import Ledger, Transition, count_arrivals, event_of
from conformance.verification.checking.properties import OF_SETTLED_STATES, coverage, first, invariant
from refengine import Engine
from refengine.core.hub import Catcher, Starter
from refengine.core.instance import Watch
from refengine.core.model import Signal


def _is_for_a_signal(catcher: Catcher) -> bool:
    return (
        isinstance(catcher.wait.trigger, Signal) if isinstance(catcher, Watch) else type(catcher) is Starter
    )


@invariant("SRD-020 FR-3, NFR-1", about="delivery")
def broadcast_reaches_only_its_catchers(t: Transition) -> str | None:
    """A signal is delivered only to those who waited when it was thrown, and once to each."""
    if t.delivery and not t.delivery.was_owed and _is_for_a_signal(t.delivery.catcher):
        return "a signal was delivered that no throw owed to that catcher"
    return None


@invariant("SRD-020 FR-3, NFR-1", OF_SETTLED_STATES)
def broadcast_reaches_all_its_catchers(engine: Engine, ledger: Ledger) -> str | None:
    """A signal is delivered to all who waited when it was thrown."""
    return first(f"{event_of(each)} never got its signal" for each in ledger.owed if _is_for_a_signal(each))


@invariant("SRD-020 FR-3", about="delivery")
def delivery_arrives_once(t: Transition) -> str | None:
    """A delivery to an armed watch reaches its loop once, and one to a start event makes one instance."""
    if not t.delivery:
        return None
    catcher = t.delivery.catcher
    arrivals = count_arrivals(t.engine, catcher) - t.delivery.arrivals_before
    is_awaited = isinstance(catcher, Starter) or catcher in t.ledger.armed
    return f"one delivery arrived {arrivals} times" if is_awaited and arrivals != 1 else None


@coverage("SRD-020 NFR-1", about="broadcasts")
def a_throw_races_a_catch(t: Transition) -> object:
    """A signal is thrown when a token has reached its catch and is not yet armed."""
    return any(
        isinstance(wait.trigger, Signal) and wait.trigger.name == signal
        for signal, catchers in t.broadcasts
        for instance in t.engine.instances
        for token in instance.ready
        if not any(isinstance(each, Watch) and each.owner is token for each in catchers)
        for wait in token.node.waits
    )


@coverage("SRD-020 FR-2", about="broadcasts")
def a_broadcast_crosses_instances(t: Transition) -> object:
    """One throw has catchers in two instances."""
    reached = (
        {each.instance for each in catchers if isinstance(each, Watch)} for _, catchers in t.broadcasts
    )
    return any(len(instances) > 1 for instances in reached)
