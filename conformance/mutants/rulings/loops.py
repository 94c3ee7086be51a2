"""Other choices on standard loops and multi-instance activities."""

from attrs import evolve

from conformance.mutants.loop_events import siblings_of
from conformance.mutants.mutant import differs_on
from refengine import Instance
from refengine.bpmn.language.values import Value, Variables
from refengine.core.instance import Change, Scope, Token
from refengine.core.loop import Loop
from refengine.core.model import Node
from refengine.core.tracks import Tracks
from refengine.elements.compensation.log import Visit
from refengine.elements.compensation.undoing import Compensation, log_of
from refengine.elements.loops.multi_instance import ITEMS, RESULTS, MultiInstance
from refengine.elements.loops.repeating import (
    Iteration,
    Number,
    Progress,
    Repetition,
    loop_around,
    progress_of,
)
from refengine.elements.loops.standard import StandardLoop
from refengine.elements.terminate import Terminating
from refengine.elements.transaction import Cancelling
from refengine.errors import EvaluationError


@differs_on("counter-from-one")
class CounterFromZero(MultiInstance):
    """The counter is an index into the collection."""

    def begin(self, tracks: Tracks, instance: Instance, whole: Token, data: Variables) -> None:
        counter = {self.counter: progress_of(instance, whole).begun} if self.counter else {}
        super().begin(tracks, instance, whole, counter | data)


@differs_on("counter-from-one")
class ConditionSeesNextNumber(StandardLoop):
    """A loop's condition reads the number of the iteration that it would begin."""

    def wants_more(self, tracks: Tracks, instance: Instance, whole: Token) -> bool:
        number = progress_of(instance, whole).begun + 1
        return self.holds(tracks.visible(instance, whole) | {self.counter: number})


@differs_on("planned-total")
class TotalOfThoseCreated(MultiInstance):
    """The number of instances is that of the iterations begun so far."""

    def is_enough(self, variables: Variables) -> bool:
        begun = variables["numberOfCompletedInstances"] + variables["numberOfActiveInstances"]
        return super().is_enough(variables | {"numberOfInstances": begun})


@differs_on("fixed-items")
class ItemsAreReadLate(MultiInstance):
    """An iteration takes its item from the collection as it then is, if that is long enough."""

    def begin_next(self, tracks: Tracks, instance: Instance, whole: Token) -> None:
        items = self.items(tracks.visible(instance, whole))
        if len(items) >= progress_of(instance, whole).planned:
            instance.locals[whole][ITEMS] = items
        super().begin_next(tracks, instance, whole)


@differs_on("unusable-count")
class UnusableCountIsZero(MultiInstance):
    """With no usable count, the activity is skipped."""

    def items(self, variables: Variables) -> list[Value]:
        try:
            return super().items(variables)
        except EvaluationError:
            return []

    def count(self, variables: Variables, items: list[Value]) -> int:
        try:
            return super().count(variables, items)
        except EvaluationError:
            return 0


@differs_on("results-by-position")
class ResultsAreAppended(MultiInstance):
    """Each result goes to the end of the list as its iteration completes."""

    def place_of(self, instance: Instance, iteration: Token) -> Number:
        return Number(progress_of(instance, iteration.data_scope).completed)

    def collect(self, instance: Instance, whole: Token) -> None:
        super().collect(instance, whole)
        if self.result:
            del instance.locals[whole][RESULTS][progress_of(instance, whole).completed :]


@differs_on("results-at-the-end")
class ResultsAsTheyCome(MultiInstance):
    """The list is written whenever an iteration completes."""

    def go_on(self, loop: Loop, instance: Instance, iteration: Token) -> tuple[Change, ...]:
        changes, whole = super().go_on(loop, instance, iteration), iteration.data_scope
        if self.result and len((scope := instance.scopes[whole]).tokens) > 1:
            memory = scope.memory.copy()
            self.collect(instance, whole)
            scope.memory = memory
            changes += loop.tracks.hand_over(instance, whole)
        return changes


@differs_on("results-at-the-end")
class NoIterationNoResults(Tracks):
    """With no iteration, the output collection is left as it was."""

    def hand_over(self, instance: Instance, token: Token) -> tuple[Change, ...]:
        is_empty = isinstance(token.node, MultiInstance) and not progress_of(instance, token).planned
        return () if is_empty else super().hand_over(instance, token)


@differs_on("last-iteration-commit")
class LastIterationDisarms(Loop):
    """The boundaries are withdrawn before the commit of the last planned iteration is swept."""

    def finish(self, instance: Instance, token: Token, changes: tuple[Change, ...]) -> None:
        whole = loop_around(token) if changes and instance.holds(token) else None
        if whole and (progress := progress_of(instance, whole)).completed + 1 == progress.planned:
            self.disarm(instance, whole)
        super().finish(instance, token, changes)


@differs_on("terminated-iteration")
class TerminateBeginsNoMore(Terminating):
    """A sequence ends with an iteration that is terminated."""

    def terminate(self, loop: Loop, instance: Instance, scope: Token) -> None:
        whole, iteration = loop_around(scope), scope.data_scope.node
        is_in_turn = isinstance(iteration, Iteration) and iteration.in_turn
        super().terminate(loop, instance, whole if whole and is_in_turn else scope)


@differs_on("handler-for-each-iteration")
class OneHandlerForAllIterations(Compensation):
    """The activity that is associated with a repeated one runs once, and undoes all of it."""

    def completed(self, instance: Instance, token: Token) -> None:
        nodes, node = instance.process.nodes, token.node
        if isinstance(node, Repetition) and isinstance(iteration := nodes[node.entries[0]], Iteration):
            activity = iteration.entries[0]
            if activity in self.handlers and not nodes[self.handlers[activity]].is_handler:
                last = log_of(instance, token).take()[-1:] or (Visit(iteration.id, (Visit(activity),)),)
                log_of(instance, token).add(evolve(last[0], turn=0))
        super().completed(instance, token)


@differs_on("cut-short-is-compensated")
class CutShortIsNotCompensated(Compensation):
    """An activity is compensated only if every planned iteration has completed."""

    def has_succeeded(self, node: Node, scope: Scope) -> bool:
        progress = scope.memory[Progress] if isinstance(node, MultiInstance) else None
        is_cut_short = progress and progress.completed < progress.planned
        return not is_cut_short and super().has_succeeded(node, scope)


@differs_on("cancel-in-iteration")
class CancelUndoesEveryIteration(Cancelling):
    """A cancel also undoes what the other active iterations have completed."""

    def perform(self, loop: Loop, instance: Instance) -> None:
        transaction = self.token.data_scope
        for sibling in siblings_of(instance, transaction):
            for visit in log_of(instance, sibling).take():
                log_of(instance, transaction).add(visit)
        super().perform(loop, instance)
