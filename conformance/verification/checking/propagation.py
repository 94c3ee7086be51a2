"""The properties of errors and escalations. Who could catch is read from the ledger, not from the thrower."""

from conformance.verification.checking.ledger import Transition, callers_of
from conformance.verification.checking.properties import coverage, invariant
from refengine import State
from refengine.core.instance import Token, Watch, outwards
from refengine.elements.error import Error, Raising
from refengine.elements.escalation import Escalating, Escalation
from refengine.elements.propagation import Propagated, Propagating, code_of


def _caught_by(t: Transition) -> list[Watch]:
    return [fire.watch for fire in t.fires if isinstance(fire.watch.wait.trigger, Propagated)]


def _could_catch(t: Transition) -> list[Watch]:
    """Those that matched when the move began: around the thrower, then around each call that led to it."""
    if not t.throw:
        return []
    called = (t.instance, *callers_of(t.engine, t.instance))
    calls = [each.caller.returning.token for each in called if each.caller]
    return [watch for token in (t.throw.token, *calls) for watch in _matching_around(t, t.throw, token)]


def _matching_around(t: Transition, throw: Propagating, token: Token) -> list[Watch]:
    """No handler takes its own throw."""
    kind, around = Error if isinstance(throw, Raising) else Escalation, list(outwards(token))
    return [
        watch
        for owner in around
        for watch in (*t.ledger.armed, *t.disarmed)
        if watch.owner is owner and isinstance(watch.wait.trigger, kind)
        if code_of(watch.wait) in ("", throw.code)
        if all(watch.wait.handler != each.node.id for each in around)
    ]


@invariant("BPMN 10.5.1", about="throw fires")
def innermost_catcher_takes_a_throw(t: Transition) -> str | None:
    """An error or escalation is caught in the innermost scope that can, across calls, and by nothing else."""
    caught_by, could = _caught_by(t), _could_catch(t)
    for watch in caught_by:
        if watch not in could or watch.owner is not could[0].owner:
            return f"{watch.wait.event} caught what was not for it"
    return f"{could[0].wait.event} could have caught, and nothing did" if could and not caught_by else None


@invariant("BPMN 10.5.6", about="throw")
def interrupting_catch_leaves_no_work(t: Transition) -> str | None:
    """An error, or an escalation whose catcher interrupts, leaves no token of the work that it ends."""
    if not t.throw:
        return None
    instance, ended = t.instance, [each for each in _caught_by(t) if each.wait.interrupting]
    if isinstance(t.throw, Raising) and not ended and instance.state is State.ACTIVE:
        return f"the error of {t.throw.token.node.id} interrupted nothing"
    for catcher in ended:
        if catcher.instance != instance.number and instance.state is State.ACTIVE:
            return f"{catcher.wait.event} fired, and {instance.process.id} runs on"
        for token in t.engine.instances[catcher.instance].tokens():
            if catcher.owner in outwards(token) and not _is_for_handler(token, catcher):
                return f"{catcher.wait.event} fired, and a token is left at {token.node.id}"
    return None


def _is_for_handler(token: Token, catcher: Watch) -> bool:
    """An event sub-process keeps its scope open, and runs in it."""
    return bool(catcher.wait.handler) and (token is catcher.owner or token.node.id == catcher.wait.handler)


@invariant("BPMN 10.5.1", about="throw")
def escalation_lets_thrower_go_on(t: Transition) -> str | None:
    """Unless its catcher interrupts, the token that throws an escalation follows its flows."""
    if not isinstance(t.throw, Escalating) or any(each.wait.interrupting for each in _caught_by(t)):
        return None
    thrower = t.throw.token
    scope = t.instance.scopes.get(thrower.data_scope)
    reached = {node.id for node in (*scope.held, *(each.node for each in scope.tokens))} if scope else set()
    missed = [flow.target for flow in thrower.node.outgoing if flow.target not in reached]
    return f"no token went on to {missed[0]}" if missed and not thrower.node.chooses else None


@coverage("BPMN 10.5.1", about="fires")
def a_throw_passes_a_scope(t: Transition) -> object:
    """An error or escalation is caught further out than the scope that it is thrown in."""
    near = (t.throw.token, t.throw.token.scope) if t.throw else ()
    return any(each.owner not in near for each in _caught_by(t))


@coverage("BPMN 10.5.6", about="throw")
def an_error_interrupts_other_work(t: Transition) -> object:
    """An error withdraws a watch of another token inside the scope that catches it."""
    if not (isinstance(t.throw, Raising) and _caught_by(t)):
        return False
    return {each.owner for each in t.disarmed} - set(outwards(t.throw.token))


@coverage("BPMN 10.5.1", about="throw")
def a_thrower_runs_beside_its_catcher(t: Transition) -> object:
    """An escalation with a way out is caught, and not interrupted."""
    goes_on = isinstance(t.throw, Escalating) and t.throw.token.node.outgoing
    return goes_on and any(not each.wait.interrupting for each in _caught_by(t))
