"""The rulings that an error or an escalation can come to rest on. Each test errs towards yes."""

from collections.abc import Callable, Iterator

from conformance.verification.checking.ledger import throw_in
from conformance.verification.checking.views import truth
from refengine import Engine, Instance
from refengine.core.instance import Watch, outwards
from refengine.core.model import Node, Role
from refengine.elements.calls.calling import CallActivity
from refengine.elements.error import Failing, Raising
from refengine.elements.escalation import Escalating
from refengine.elements.propagation import Propagating, code_of
from refengine.elements.terminate import Terminate

Rests = Callable[[Instance, str], bool]  # Whether all that follows this element only waits.


def propagation_rulings(engine: Engine, instance: Instance, rests: Rests) -> Iterator[str]:
    """Those met by the loop event that is about to be applied."""
    if not (throw := throw_in(instance, event := instance.queue[0])):
        return
    for onward, holder in throw.climb(engine.roster, instance):
        if holder is not instance and _gives_outputs(onward.token.node):
            yield "no-outputs-on-error"
        if _passes_a_withdrawn_handler(holder, onward):
            yield "no-second-handler"
        if catchers := onward.catchers(holder):
            break
    else:
        yield "uncaught-error" if isinstance(throw, Raising) else "uncaught-escalation"
        return
    if _leaves_a_handler_as_another_event(onward, catchers[0]):
        yield "boundary-around-handler"
    yield from _of_rivals(holder, onward, catchers[0])
    if isinstance(event, Failing) and event.changes:
        yield from (
            _of_variables(instance, catchers[0], rests) if holder is instance else ["catch-before-sweep"]
        )
    runs_on = isinstance(throw, Escalating) and not rests(instance, throw.token.node.id)
    if runs_on and (instance.caller or _shows_a_late_catch(instance, throw, catchers[0])):
        yield "catch-before-next-node"


def _gives_outputs(call: Node) -> bool:
    return isinstance(call, CallActivity) and bool(call.outward.if_set)


def _passes_a_withdrawn_handler(instance: Instance, throw: Propagating) -> bool:
    return any(
        wait.handler not in ("", token.node.id) and throw.matches(wait.trigger)
        for token in outwards(throw.token)
        if token.scope and instance.scopes[token.scope].interrupted
        for wait in token.scope.node.waits
    )


def _leaves_a_handler_as_another_event(throw: Propagating, catcher: Watch) -> bool:
    """The standard lets an interrupting handler reach a boundary of its scope only with its own event."""
    passed = {token.node.id for token in outwards(throw.token)}
    return any(
        wait.interrupting and wait.handler in passed and not (throw.matches(wait.trigger) and code_of(wait))
        for wait in catcher.owner.node.waits
    )


def _shows_a_late_catch(instance: Instance, throw: Propagating, catcher: Watch) -> bool:
    """The thrower would do work that the catch prevents, or could end the catcher's scope first."""
    if catcher.wait.interrupting and throw.token.node.outgoing:
        return True
    around = (wait for scope in outwards(catcher.owner) for wait in scope.node.waits)
    can_be_ended = any(wait.interrupting and wait is not catcher.wait for wait in around)
    terminates = any(isinstance(node, Terminate) for node in instance.process.nodes.values())
    return not catcher.wait.interrupting and (can_be_ended or terminates)


def _of_rivals(instance: Instance, throw: Propagating, catcher: Watch) -> Iterator[str]:
    winner, passed = catcher.wait, {token.node.id for token in outwards(throw.token)}
    for rival in (each.wait for each in instance.watches[catcher.owner] if throw.matches(each.wait.trigger)):
        if rival.event == winner.event or rival.handler in passed:
            continue
        if code_of(rival) != code_of(winner):
            yield "code-before-catch-all" if rival.role is winner.role else "handler-before-boundary"
        if rival.role is not winner.role and not winner.interrupting:
            yield "handler-absorbs-escalation"


def _of_variables(instance: Instance, catcher: Watch, rests: Rests) -> Iterator[str]:
    """When the commit is swept matters, unless it and the error each only lead to waits of their own."""
    for watch, last in instance.last_seen.items():
        if truth(watch, instance) != last:
            cancels = watch.wait.interrupting and watch.wait.role is not Role.CATCH
            if cancels or catcher.owner in outwards(watch.owner) or not rests(instance, watch.wait.event):
                yield "catch-before-sweep"
            if not rests(instance, catcher.wait.event):
                yield "sweep-before-next-node"
