"""The rulings that a call can come to rest on. Each test errs towards yes."""

from collections import defaultdict
from collections.abc import Iterator

from conformance.verification.generating.palette import UNNUMBERED
from refengine import Engine, Instance, State
from refengine.bpmn.language.expressions import Constant
from refengine.core.instance import Token
from refengine.elements.calls.calling import CallActivity
from refengine.elements.loops.repeating import loop_around
from refengine.elements.terminate import Terminate


def situations_of_ending(engine: Engine, known: int) -> Iterator[str]:
    made: defaultdict[str, set[Token]] = defaultdict(set)
    for called in engine.instances:
        if not called.caller:
            continue
        if called.state is State.FAILED:
            yield from ("failed-callee", "only-what-is-mapped")  # It may have missed a variable.
        if called.number >= known:
            call = called.caller.returning.token
            made[called.process.id].add(loop_around(call) or call)
    # The iterations of one call are alike, so their numbers tell nothing.
    if any(len(calls) > 1 for calls in made.values()):
        yield UNNUMBERED


def rulings_of_run(engine: Engine, instance: Instance, token: Token) -> Iterator[str]:
    node = token.node
    if isinstance(node, Terminate) and instance.caller and token.scope is instance.root:
        yield "terminated-callee"
    callee = node.callee.expression if isinstance(node, CallActivity) else None
    if isinstance(callee, Constant) and callee.value not in engine.processes:
        yield "missing-callee"
