"""The properties of compensation and cancels: from tokens, completions and flows, and never from the log."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from conformance.verification.checking.ledger import Transition
from conformance.verification.checking.properties import coverage, first, invariant
from refengine import Instance
from refengine.core.instance import Token, outwards
from refengine.core.model import Container, Process
from refengine.core.steps import Run
from refengine.elements.compensation.undoing import CompensationThrow, handlers_of
from refengine.elements.reachability import predecessors
from refengine.elements.transaction import Cancel, Cancelling


def _at_handlers(instance: Instance, tokens: Iterable[Token]) -> list[Token]:
    return [token for token in tokens if token.node.id in handlers_of(instance.process).values()]


def _started(t: Transition) -> list[Token]:
    """The runs of handlers that this move began."""
    return [token for token in _at_handlers(t.instance, t.instance.tokens()) if token not in t.tokens_before]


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
    runs = _at_handlers(t.instance, dict.fromkeys([*t.tokens_before, *t.instance.tokens()]))
    pairs = ((new, other) for new in _started(t) for other in runs if other is not new)
    return [(new, other) for new, other in pairs if new.data_scope.scope is other.data_scope.scope]


@invariant("BPMN 13.5.5", about="has_handlers")
def only_completed_work_is_undone(t: Transition) -> str | None:
    """A handler never starts more often than its activity has completed."""
    instance = t.instance
    for token in _started(t):
        completed, name = Counter(instance.completed), token.node.id
        runs = completed[name] + sum(each.node is token.node for each in instance.tokens())
        if runs > (visits := sum(completed[each] for each in _undone_by(instance.process, token))):
            return f"{name} has started {runs} times, for {visits} completed visits"
    return None


@invariant("BPMN 13.5.5", about="has_handlers")
def a_throw_finds_completed_work(t: Transition) -> str | None:
    """A throw of the process starts a handler, if a task that it names or sees is not yet undone."""
    if not (isinstance(t.move, Run) and isinstance(throw := t.move.token.node, CompensationThrow)):
        return None
    instance = t.instance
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


@invariant("BPMN 13.5.5", about="has_handlers")
def undone_against_the_flows(t: Transition) -> str | None:
    """Of two activities that flows order, the earlier is not undone before the later, or beside it."""
    instance = t.instance
    for new, other in _runs_of_one_throw(t):
        too_soon = instance.holds(other) and _only_follows(instance.process, other, new)
        if too_soon or _only_follows(instance.process, new, other):
            return f"{new.node.id} started out of order with {other.node.id}"
    return None


@invariant("BPMN 10.3.5", about="tokens_before")
def cancel_stops_work_first(t: Transition) -> str | None:
    """A cancel leaves none of the tokens that were in its transaction."""
    if not (isinstance(t.event, Cancelling) and t.event.token in t.tokens_before):
        return None
    instance, transaction = t.instance, t.event.token.data_scope
    left = (each for each in t.tokens_before if transaction in outwards(each.scope) and instance.holds(each))
    return first(f"a token is left at {token.node.id}" for token in left)


@invariant("BPMN 10.3.5", about="has_handlers")
def cancel_boundary_fires_last(t: Transition) -> str | None:
    """A cancel boundary does not fire as a handler starts."""
    if any(isinstance(fire.watch.wait.trigger, Cancel) for fire in t.fires):
        return first(f"{each.node.id} has yet to run" for each in _started(t))
    return None


@coverage("BPMN 13.5.5", about="has_handlers")
def a_handler_follows_another(t: Transition) -> object:
    """One handler starts as that of a later activity completes."""
    return any(_only_follows(t.instance.process, old, new) for new, old in _runs_of_one_throw(t))


@coverage("BPMN 13.5.5", about="has_handlers")
def a_throw_races_its_activity(t: Transition) -> object:
    """A throw starts a handler while another activity with a handler is active beside it."""
    if not (isinstance(t.move, Run) and isinstance(t.move.token.node, CompensationThrow)):
        return False
    beside = {token.node.id for token in t.tokens_before if token.scope is t.move.token.scope}
    return _started(t) and beside & handlers_of(t.instance.process).keys()


@coverage("BPMN 10.3.5", about="has_handlers")
def a_cancel_stops_and_undoes(t: Transition) -> object:
    """A cancel withdraws a watch, and starts a handler."""
    return isinstance(t.event, Cancelling) and t.disarmed and _started(t)
