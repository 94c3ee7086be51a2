"""The properties of compensation and cancels: from tokens, completions and flows, and never from the log."""

from collections import Counter
from functools import lru_cache

from conformance.verification.checking.ledger import Transition
from conformance.verification.checking.properties import states
from refengine import Instance
from refengine.core.instance import Token, outwards
from refengine.core.model import Container, Process
from refengine.core.steps import Apply, Run
from refengine.elements.compensation.undoing import CompensationThrow, handlers_of
from refengine.elements.reachability import predecessors
from refengine.elements.transaction import Cancel, Cancelling


def _stepping(t: Transition) -> Instance | None:
    """The instance that took the step, if it has handlers."""
    instance = t.engine.instances[t.move.instance] if isinstance(t.move, Run | Apply) else None
    return instance if instance and handlers_of(instance.process) else None


def _at_handlers(instance: Instance, tokens: list[Token]) -> list[Token]:
    return [token for token in tokens if token.node.id in handlers_of(instance.process).values()]


def _started(t: Transition) -> list[Token]:
    """The runs of handlers that this move began."""
    if not (instance := _stepping(t)):
        return []
    return [token for token in _at_handlers(instance, instance.tokens()) if token not in t.tokens_before]


def _undone_by(process: Process, handler: Token) -> list[str]:
    return [activity for activity, name in handlers_of(process).items() if name == handler.node.id]


@lru_cache(maxsize=1024)
def _leading_to(process: Process, name: str) -> frozenset[str]:
    found: set[str] = set()
    frontier = [name]
    while frontier:
        sources = set(predecessors(process).get(frontier.pop(), ())) - found
        found |= sources
        frontier += sources
    return frozenset(found)


def _only_follows(process: Process, later: Token, earlier: Token) -> bool:
    """Of two handlers: flows lead from the activity of one to that of the other, and not back."""
    return all(
        one in _leading_to(process, other) and other not in _leading_to(process, one)
        for one in _undone_by(process, earlier)
        for other in _undone_by(process, later)
    )


def _runs_of_one_throw(t: Transition) -> list[tuple[Token, Token]]:
    """Each handler that this move began, with each other that its throw was running before or after it."""
    if not (instance := _stepping(t)):
        return []
    runs = _at_handlers(instance, list(dict.fromkeys([*t.tokens_before, *instance.tokens()])))
    pairs = ((new, other) for new in _started(t) for other in runs if other is not new)
    return [(new, other) for new, other in pairs if new.data_scope.scope is other.data_scope.scope]


@states("invariant", "BPMN 13.5.5")
def only_completed_work_is_undone(t: Transition) -> str | None:
    """A handler never starts more often than its activity has completed."""
    if not (instance := _stepping(t)):
        return None
    for token in _started(t):
        completed, name = Counter(instance.completed), token.node.id
        runs = completed[name] + sum(each.node is token.node for each in instance.tokens())
        if runs > (visits := sum(completed[each] for each in _undone_by(instance.process, token))):
            return f"{name} has started {runs} times, for {visits} completed visits"
    return None


@states("invariant", "BPMN 13.5.5")
def a_throw_finds_completed_work(t: Transition) -> str | None:
    """A throw of the process starts a handler, if a task that it names or sees is not yet undone."""
    instance = _stepping(t)
    if not (
        instance and isinstance(t.move, Run) and isinstance(throw := t.move.token.node, CompensationThrow)
    ):
        return None
    process, completed = instance.process, Counter(instance.completed)
    # Otherwise an earlier throw, still running or cut short, may have the visit.
    if t.move.token.scope is not instance.root or process.waits or _at_handlers(instance, t.tokens_before):
        return None
    for activity, handler in handlers_of(process).items():
        is_seen = activity in process.children and throw.activity in ("", activity)
        is_owed = completed[activity] > completed[handler] and not isinstance(
            process.nodes[activity], Container
        )
        if is_seen and is_owed and not _started(t):
            return f"{throw.id} did not undo {activity}"
    return None


@states("invariant", "BPMN 13.5.5")
def undone_against_the_flows(t: Transition) -> str | None:
    """Of two activities that flows order, the earlier is not undone before the later, or beside it."""
    if not (instance := _stepping(t)):
        return None
    for new, other in _runs_of_one_throw(t):
        too_soon = instance.holds(other) and _only_follows(instance.process, other, new)
        if too_soon or _only_follows(instance.process, new, other):
            return f"{new.node.id} started out of order with {other.node.id}"
    return None


@states("invariant", "BPMN 10.3.5", about="tokens_before")
def cancel_stops_work_first(t: Transition) -> str | None:
    """A cancel leaves none of the tokens that were in its transaction."""
    if not (
        isinstance(t.event, Cancelling) and isinstance(t.move, Apply) and t.event.token in t.tokens_before
    ):
        return None
    instance, transaction = t.engine.instances[t.move.instance], t.event.token.data_scope
    left = (each for each in t.tokens_before if transaction in outwards(each.scope) and instance.holds(each))
    return next((f"a token is left at {token.node.id}" for token in left), None)


def _cancelled(t: Transition) -> list[Token]:
    """The transactions that this move left by their cancel boundaries."""
    return [fire.watch.owner for fire in t.fires if isinstance(fire.watch.wait.trigger, Cancel)]


@states("invariant", "BPMN 10.3.5", about="fires")
def cancel_boundary_fires_last(t: Transition) -> str | None:
    """A cancel boundary does not fire as a handler starts."""
    return next((f"{each.node.id} has yet to run" for each in _started(t)), None) if _cancelled(t) else None


@states("coverage", "BPMN 13.5.5")
def a_handler_follows_another(t: Transition) -> str | None:
    """One handler starts as that of a later activity completes."""
    instance = _stepping(t)
    pairs = _runs_of_one_throw(t)
    return (
        "seen" if instance and any(_only_follows(instance.process, old, new) for new, old in pairs) else None
    )


@states("coverage", "BPMN 13.5.5")
def a_throw_races_its_activity(t: Transition) -> str | None:
    """A throw starts a handler while another activity with a handler is active beside it."""
    instance = _stepping(t)
    if not (instance and isinstance(t.move, Run) and isinstance(t.move.token.node, CompensationThrow)):
        return None
    beside = {token.node.id for token in t.tokens_before if token.scope is t.move.token.scope}
    return "seen" if _started(t) and beside & handlers_of(instance.process).keys() else None


@states("coverage", "BPMN 10.3.5")
def a_cancel_stops_and_undoes(t: Transition) -> str | None:
    """A cancel withdraws a watch, and starts a handler."""
    return "seen" if isinstance(t.event, Cancelling) and t.disarmed and _started(t) else None
