"""The properties of calls: from the instances and their tokens, and never from a call's own memory."""

from collections import Counter

from conformance.verification.checking.ledger import Ledger, Transition, callers_of
from conformance.verification.checking.properties import OF_SETTLED_STATES, coverage, invariant
from refengine import Engine, State
from refengine.core.steps import Apply, Run
from refengine.elements.calls.calling import CallActivity, Returning


@invariant("BPMN 13.3.4")
def no_callee_outlives_its_call(t: Transition) -> str | None:
    """A called instance is active only while the token that called it is at its call activity."""
    for called in t.engine.instances:
        if (caller := called.caller) and called.state is State.ACTIVE:
            token = caller.returning.token
            if not t.engine.instances[caller.instance].holds(token):
                return f"{called.process.id} runs on, and {token.node.id} is over"
    return None


@invariant("BPMN 13.3.4", OF_SETTLED_STATES)
def a_call_waits_for_one_callee(engine: Engine, ledger: Ledger) -> str | None:
    """Once settled, each token at a call activity has exactly one called instance that is active."""
    active = (each for each in engine.instances if each.state is State.ACTIVE)
    callees = Counter(each.caller.returning.token for each in active if each.caller)
    for token in (token for instance in engine.instances for token in instance.tokens()):
        if isinstance(token.node, CallActivity) and callees[token] != 1:
            return f"{token.node.id} waits for {callees[token]} instances"
    return None


@invariant("BPMN 10.4.1", about="commits")
def no_write_across_a_call(t: Transition) -> str | None:
    """Neither a caller nor its callee commits to the other's data, unless it throws to a catcher there."""
    if not isinstance(t.move, Run | Apply) or t.throw:
        return None
    writer = t.instance
    for written in (commit.instance for commit in t.commits):
        if written in callers_of(t.engine, writer) or writer in callers_of(t.engine, written):
            return f"a step of {writer.process.id} wrote to {written.process.id}"
    return None


@coverage("BPMN 13.3.4", about="throw")
def a_throw_crosses_two_calls(t: Transition) -> object:
    """An error or escalation is caught beyond the thrower's own caller."""
    beyond = [each.number for each in callers_of(t.engine, t.instance)[1:]]
    return any(fire.watch.instance in beyond for fire in t.fires)


@coverage("BPMN 13.3.4", about="disarmed")
def an_interruption_reaches_two_calls_down(t: Transition) -> object:
    """A loop withdraws a watch of its callee's callee."""
    reached = (callers_of(t.engine, t.engine.instances[watch.instance])[1:] for watch in t.disarmed)
    return t.event and any(t.instance in callers for callers in reached)


@coverage("BPMN 13.3.4")
def a_return_comes_too_late(t: Transition) -> object:
    """A called instance has ended, and its call is interrupted before the caller hears of it."""
    waiting = ((each, event) for each in t.engine.instances for event in each.queue)
    return any(isinstance(event, Returning) and not each.holds(event.token) for each, event in waiting)
