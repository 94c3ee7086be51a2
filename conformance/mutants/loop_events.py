"""Misreadings that take one iteration for the whole activity, or the whole for one iteration."""

from collections.abc import Sequence

from attrs import evolve

from conformance.mutants.liberties import as_if
from conformance.mutants.mutant import breaks
from refengine import Instance
from refengine.core.instance import Change, Token, Watch
from refengine.core.loop import Loop
from refengine.core.model import Role, Wait
from refengine.elements.compensation.log import Visit
from refengine.elements.compensation.undoing import Compensation, CompensationThrow, log_of
from refengine.elements.loops.repeating import EndOfIteration, Repetition, iteration_of, loop_around
from refengine.elements.terminate import Terminating
from refengine.elements.transaction import Cancel

_ONE_FOR_ALL, _ALL_FOR_ONE = "iteration-taken-for-activity", "activity-taken-for-iteration"


def siblings_of(instance: Instance, activity: Token) -> list[Token]:
    """The tokens at this repeated sub-process in its other iterations."""
    whole = loop_around(activity)
    iterations = instance.scopes[whole].tokens if whole else ()
    tokens = (token for each in iterations for token in instance.scopes[each].tokens)
    return [token for token in tokens if token is not activity and token in instance.scopes]


def _iterations_under(instance: Instance, boundary: Watch) -> list[Token]:
    is_on_loop = boundary.wait.role is Role.BOUNDARY and isinstance(boundary.owner.node, Repetition)
    return list(instance.scopes[boundary.owner].tokens) if is_on_loop else []


@breaks("BPMN:loop-boundary", fault=_ONE_FOR_ALL)
class BoundaryFiresForEachIteration(Loop):
    """A boundary starts one token for each active iteration."""

    def fire(self, instance: Instance, watch: Watch) -> None:
        for _ in _iterations_under(instance, watch)[1:]:
            super().fire(instance, as_if(watch, interrupting=False))
        super().fire(instance, watch)


@breaks("BPMN:loop-boundary", fault=_ONE_FOR_ALL)
class BoundaryInterruptsOneIteration(Loop):
    """An interrupting boundary cancels one iteration, and the others go on."""

    def fire(self, instance: Instance, watch: Watch) -> None:
        if watch.wait.interrupting and len(iterations := _iterations_under(instance, watch)) > 1:
            self.cancel(instance, iterations[0])
            watch = as_if(watch, interrupting=False)
        super().fire(instance, watch)


class _ArmsAsIterationEnds(Loop):
    def finish(self, instance: Instance, token: Token, changes: tuple[Change, ...]) -> None:
        whole = loop_around(token) if isinstance(token.node, EndOfIteration) else None
        super().finish(instance, token, changes)
        if whole and whole in instance.watches and not instance.is_empty(whole):
            self.disarm(instance, whole)
            self.arm(instance, whole, self.waits_for_the_rest(whole))

    def waits_for_the_rest(self, whole: Token) -> Sequence[Wait]:
        return whole.node.waits


@breaks("BPMN:loop-boundary", fault=_ONE_FOR_ALL)
class BoundaryArmedForEachIteration(_ArmsAsIterationEnds):
    """The end of an iteration arms the boundaries anew, so a timer starts again."""


@breaks("BPMN:loop-boundary", fault=_ONE_FOR_ALL)
class BoundaryEndsWithFirstIteration(_ArmsAsIterationEnds):
    """The first iteration to complete withdraws the boundaries."""

    def waits_for_the_rest(self, whole: Token) -> Sequence[Wait]:
        return [wait for wait in whole.node.waits if isinstance(wait.trigger, Cancel)]


@breaks("BPMN:iteration-events", fault=_ALL_FOR_ONE)
class TerminateEndsEveryIteration(Terminating):
    """A terminate end event in a repeated sub-process ends the whole activity."""

    def terminate(self, loop: Loop, instance: Instance, scope: Token) -> None:
        super().terminate(loop, instance, loop_around(scope) or scope)


@breaks("BPMN:iteration-events", fault=_ALL_FOR_ONE)
class HandlerInterruptsEveryIteration(Loop):
    """An interrupting event sub-process also cancels the other iterations."""

    def clear_for_handler(self, instance: Instance, scope: Token) -> None:
        for sibling in siblings_of(instance, scope):
            self.cancel(instance, sibling.data_scope)
        super().clear_for_handler(instance, scope)


@breaks("BPMN:iteration-events")
class OnlyFirstIterationListens(Loop):
    """What is inside a repeated activity is armed in its first iteration alone."""

    def arm(self, instance: Instance, owner: Token, waits: Sequence[Wait]) -> None:
        is_later = (iteration_of(instance, owner) or 1) > 1
        super().arm(instance, owner, () if is_later else waits)


class _RewritesIterations(Compensation):
    def record(self, instance: Instance, token: Token, visit: Visit) -> None:
        if isinstance(token.node, Repetition):
            visit = evolve(visit, inside=self.rewritten(visit.inside))
        super().record(instance, token, visit)

    def rewritten(self, iterations: tuple[Visit, ...]) -> tuple[Visit, ...]:
        raise NotImplementedError


@breaks("BPMN:loop-compensation")
class IterationsUndoneForwards(_RewritesIterations):
    """A sequence is undone from its first iteration."""

    def rewritten(self, iterations: tuple[Visit, ...]) -> tuple[Visit, ...]:
        return iterations[::-1]


@breaks("BPMN:loop-compensation")
class OnlyLastIterationUndone(_RewritesIterations):
    """Each iteration replaces the one before it in the record of what can be undone."""

    def rewritten(self, iterations: tuple[Visit, ...]) -> tuple[Visit, ...]:
        return iterations[-1:]


@breaks("BPMN:loop-compensation")
class IterationsUndoneWithLastItem(_RewritesIterations):
    """Every iteration is undone with the data of the last."""

    def rewritten(self, iterations: tuple[Visit, ...]) -> tuple[Visit, ...]:
        return tuple(evolve(each, data=iterations[-1].data) for each in iterations)


@breaks("BPMN:loop-compensation")
class InterruptedLoopIsUndone(Loop):
    """What an interrupted activity's iterations had completed can still be compensated."""

    def fire(self, instance: Instance, watch: Watch) -> None:
        whole = watch.owner
        is_interrupted = watch.wait.interrupting and _iterations_under(instance, watch)
        if is_interrupted and (done := log_of(instance, whole).take()):
            log_of(instance, whole.data_scope).add(Visit(whole.node.id, done))
        super().fire(instance, watch)


@breaks("BPMN:loop-compensation", fault=_ALL_FOR_ONE)
class ThrowUndoesEveryIteration(CompensationThrow):
    """A throw inside one iteration also undoes the work of the others."""

    def claim(self, instance: Instance, token: Token) -> list[Visit]:
        siblings = siblings_of(instance, token.data_scope)
        theirs = [visit for each in siblings for visit in log_of(instance, each).take(self.activity)]
        return super().claim(instance, token) + theirs
