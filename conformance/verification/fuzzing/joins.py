"""The rulings that inclusive gateways and parallel multiple events can rest on. Each errs towards yes."""

from collections.abc import Iterator
from functools import lru_cache

from conformance.verification.checking.triggers import needs_all
from conformance.verification.checking.views import truth
from conformance.verification.generating.palette import HALF_ARMED
from refengine import Instance
from refengine.core.instance import Watch
from refengine.core.model import Process, Signal
from refengine.elements.inclusive_gateway import InclusiveGateway, paths_to_joins
from refengine.elements.message import Message
from refengine.elements.parallel_multiple import counted_beside
from refengine.elements.reachability import flows_with_boundaries


@lru_cache(maxsize=64)
def rulings_of_gateways(process: Process) -> frozenset[str]:
    """From the model alone, since a reduced search does not visit every state that a join could see."""
    met, paths = set(), paths_to_joins(process)
    for name, node in process.nodes.items():
        is_inclusive = isinstance(node, InclusiveGateway)
        if is_inclusive and node.default and any(flow.holds is None for flow in node.outgoing):
            met.add("plain-flow-is-true")
        for join, incoming in paths.incoming.items():
            ours, theirs = paths.flows(name, join), flows_with_boundaries(process, name, join)
            # A token with a path to no flow and one with a path to every flow are alike never awaited.
            if ours != theirs and (ours or len(theirs) < len(incoming)):
                met.add("boundary-is-no-path")
    return frozenset(met)


def rulings_of_occurrence(instance: Instance, watch: Watch) -> Iterator[str]:
    """The trigger of an armed watch is about to count."""
    may_repeat = needs_all(instance.process, watch.wait) and not watch.wait.interrupting
    if may_repeat and (watch.wait.event in instance.completed or watch in counted_beside(instance, watch)):
        yield "all-triggers-afresh"


def rulings_of_commit(instance: Instance, were_true: list[Watch]) -> Iterator[str]:
    for watch in were_true:
        if needs_all(instance.process, watch.wait) and not truth(watch, instance):
            yield "condition-has-occurred"


def rulings_of_message(instance: Instance, name: str) -> Iterator[str]:
    """A wait that has had its message takes no second one."""
    for watch in instance.armed():
        is_named = isinstance(watch.wait.trigger, Message) and watch.wait.trigger.name == name
        if is_named and watch in counted_beside(instance, watch):
            yield "message-not-kept"


def situations_of_signal(instance: Instance, name: str) -> Iterator[str]:
    """An engine that arms an event's triggers one by one may count this signal, and miss a later one."""
    for token in (*instance.ready, *instance.tokens()):
        for wait in () if token in instance.watches else token.node.waits:
            is_named = isinstance(wait.trigger, Signal) and wait.trigger.name == name
            if is_named and needs_all(instance.process, wait):
                yield HALF_ARMED
