"""A call activity starts an instance of another process, and waits until that has ended."""

from attrs import frozen

from refengine.bpmn.language.assignments import Assignment, assign_apart, variables_read
from refengine.bpmn.language.expressions import Expression
from refengine.bpmn.language.values import Variables
from refengine.core.instance import Action, Caller, Instance, State, Token
from refengine.core.loop import Loop
from refengine.core.model import Node, Process
from refengine.core.tracks import Tracks
from refengine.elements.loops.multi_instance import ITEMS, RESULTS
from refengine.errors import OUR_LIMIT, EvaluationError
from refengine.footprints import ANY_VARIABLE, Footprint, touches

MAX_CALL_DEPTH = 1_000
_INHERITED = "in the called process "


@frozen(eq=False)
class Passing:
    """The variables that cross a call, one way."""

    everything: bool = False
    mapped: tuple[Assignment, ...] = ()
    if_set: tuple[str, ...] = ()
    fallbacks: tuple[Assignment, ...] = ()  # Mapped before `everything`, which overwrites them.

    @property
    def expressions(self) -> list[Expression]:
        return [each.expression for each in (*self.fallbacks, *self.mapped)]

    def take(self, variables: Variables) -> Variables:
        names = (
            (each for each in variables if each not in (ITEMS, RESULTS)) if self.everything else self.if_set
        )
        copied = {name: variables[name] for name in names if name in variables}
        return assign_apart(self.fallbacks, variables) | copied | assign_apart(self.mapped, variables)


@frozen(eq=False, kw_only=True)
class CallActivity(Node):
    callee: Assignment  # It gives the id of the process.
    inward: Passing
    outward: Passing

    def run(self, tracks: Tracks, instance: Instance, token: Token) -> None:
        visible = tracks.visible(instance, token)
        process = self.process(tracks, visible)
        depth = instance.caller.depth + 1 if instance.caller else 1
        if depth > MAX_CALL_DEPTH:
            raise EvaluationError(f"calls are nested over {MAX_CALL_DEPTH:,} deep, {OUR_LIMIT}")
        called = tracks.roster.create(process, process.entries, self.inward.take(visible), None)
        called.caller = Caller(instance.number, Returning(token), depth)
        instance.parked[token] = None
        instance.scopes[token.data_scope].memory[CallActivity, token] = called.number

    def process(self, tracks: Tracks, variables: Variables) -> Process:
        """13.3.4: a call ignores the start events that have a trigger."""
        name = self.callee.evaluate(variables)
        process = tracks.roster.processes.get(name) if isinstance(name, str) else None
        if process is None:
            raise EvaluationError(f"{self.id!r} calls {name!r:.60}, and no such process is deployed")
        if process.starts and not process.entries:
            raise EvaluationError(f"{self.id!r} calls {name!r}, which has no start event without a trigger")
        return process

    def withdraw(self, loop: Loop, instance: Instance, token: Token) -> None:
        """The called instances end with it, as a sub-process would. The deepest first: calls nest far."""
        tree = [hang_up(loop, instance, token)]
        for called in tree:
            calls = (each for each in called.parked if isinstance(each.node, CallActivity))
            tree += [called_by(loop, called, each) for each in calls]
        for called in reversed(tree):
            if called.state is State.ACTIVE:
                loop.cancel(called, called.root)
                called.end(State.TERMINATED)

    def returned(self, loop: Loop, instance: Instance, token: Token, called: Instance) -> None:
        """A terminate end event ends only the called process, so its caller goes on."""
        if called.state is State.FAILED:
            where = "" if called.failure.startswith(_INHERITED) else f"{_INHERITED}{called.process.id!r}: "
            raise EvaluationError(where + called.failure)
        loop.finish(instance, token, loop.tracks.commit(instance, token, self.outward.take(called.variables)))


@frozen
class Returning(Action):
    def perform(self, loop: Loop, instance: Instance) -> None:
        call, called = self.token.node, hang_up(loop, instance, self.token)
        assert isinstance(call, CallActivity)
        del instance.parked[self.token]
        call.returned(loop, instance, self.token, called)

    def __str__(self) -> str:
        return f"returns to {self.token.node.id}"


def called_by(loop: Loop, instance: Instance, token: Token) -> Instance:
    number: int = instance.scopes[token.data_scope].memory[CallActivity, token]
    return loop.tracks.roster.instances[number]


def hang_up(loop: Loop, instance: Instance, token: Token) -> Instance:
    """The instance that the token called, which it now forgets."""
    called = called_by(loop, instance, token)
    del instance.scopes[token.data_scope].memory[CallActivity, token]
    return called


def _footprint(call: CallActivity) -> Footprint:
    """What is passed only if set is a data input or output, and so the call's own."""
    inward, outward = call.inward, call.outward
    reads = variables_read([call.callee.expression, *inward.expressions])
    writes = frozenset(each.variable for each in outward.mapped)
    anything = frozenset({ANY_VARIABLE})
    return Footprint(
        reads=anything if inward.everything else reads,
        writes=anything if outward.everything else writes,
        calls=True,
    )


touches(CallActivity, _footprint)
