"""The rulings that a loop can come to rest on. Each test errs towards yes."""

from collections.abc import Iterator

from refengine import Engine, Instance
from refengine.core.instance import Token, Watch
from refengine.core.model import Process, Role
from refengine.elements.compensation.undoing import handlers_of
from refengine.elements.loops.multi_instance import MultiInstance
from refengine.elements.loops.repeating import Repetition, activity_of, loop_around
from refengine.elements.propagation import Propagated
from refengine.elements.terminate import Terminate
from refengine.elements.transaction import CancelEnd


def rulings_of_run(engine: Engine, instance: Instance, token: Token) -> Iterator[str]:
    if isinstance(token.node, Terminate) and loop_around(token.data_scope):
        yield "terminated-iteration"
    if isinstance(token.node, CancelEnd) and loop_around(token.data_scope) and handlers_of(instance.process):
        yield "cancel-in-iteration"
    whole = loop_around(token)
    may_be_interrupted = engine.hub.in_flight or instance.queue or len(instance.ready) > 1
    if whole and isinstance(whole.node, MultiInstance) and whole.node.result and may_be_interrupted:
        yield "results-at-the-end"


def rulings_of_fire(watch: Watch) -> Iterator[str]:
    """What is ruled of a handler and a boundary of one sub-process holds if the boundary is its loop's."""
    whole = loop_around(watch.owner) if watch.wait.role is Role.HANDLER else None
    if whole and whole.node.waits:
        if watch.wait.interrupting:
            yield "boundary-around-handler"
        if isinstance(watch.wait.trigger, Propagated):
            yield "handler-before-boundary" if watch.wait.interrupting else "handler-absorbs-escalation"


def rulings_of_undoing(process: Process, loop: Repetition) -> Iterator[str]:
    handler = handlers_of(process).get(activity_of(loop.id))
    if handler and not process.nodes[handler].is_handler:
        yield "handler-for-each-iteration"
    if isinstance(loop, MultiInstance) and loop.completion:
        yield "cut-short-is-compensated"
