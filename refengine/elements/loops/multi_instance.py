"""A multi-instance activity runs a number of times that is fixed as it begins (BPMN 13.3.7)."""

from attrs import evolve, frozen

from refengine.bpmn.language.assignments import Assignment
from refengine.bpmn.language.evaluation import Test
from refengine.bpmn.language.expressions import Expression
from refengine.bpmn.language.values import KINDS, Snapshot, Value, Variables
from refengine.core.instance import Change, Instance, Token
from refengine.core.loop import Loop
from refengine.core.tracks import Tracks
from refengine.elements.loops.repeating import (
    MAX_ITERATIONS,
    Number,
    Progress,
    Repetition,
    open_whole,
    progress_of,
)
from refengine.errors import OUR_LIMIT, EvaluationError

# Variables of the loop as a whole. No expression can spell these.
ITEMS, RESULTS = "loop data input", "loop data output"


def counts(progress: Progress) -> Variables:
    """Table 10.30, and the same under the names that Camunda 7 and Flowable use."""
    values = {
        "Instances": progress.planned,
        "ActiveInstances": progress.begun - progress.completed,
        "CompletedInstances": progress.completed,
    }
    spelled = {prefix + name: count for prefix in ("numberOf", "nrOf") for name, count in values.items()}
    return spelled | {"numberOfTerminatedInstances": 0}


@frozen(eq=False, kw_only=True)
class MultiInstance(Repetition):
    in_turn: bool
    cardinality: Assignment | None
    collection: Assignment | None  # Its variable is that of each iteration's item, or empty.
    result: Assignment | None  # What is collected from each iteration. Its variable is local there.
    completion: Expression | None
    is_complete: Test | None
    counts_read: tuple[str, ...]  # Only these are kept up, so that an iteration's end wakes no condition.

    def run(self, tracks: Tracks, instance: Instance, token: Token) -> None:
        """With no iteration to run, it completes at once."""
        outer = tracks.visible(instance, token)
        items = self.items(outer)
        planned = self.count(outer, items)
        open_whole(instance, token, planned)
        own = instance.locals.setdefault(token, {})
        if self.collection and self.collection.variable:
            own[ITEMS] = items
        for _ in range(min(planned, 1) if self.in_turn else planned):
            self.begin_next(tracks, instance, token)
        own |= self.counts_now(instance, token)
        if not planned:
            self.collect(instance, token)
            tracks.finish(instance, token)

    def items(self, variables: Variables) -> list[Value]:
        items = self.collection.evaluate(variables) if self.collection else []
        if not isinstance(items, list):
            raise EvaluationError(f"the {self.id} needs a list, and found {KINDS[type(items)]}")
        return items

    def count(self, variables: Variables, items: list[Value]) -> int:
        count = self.cardinality.evaluate(variables) if self.cardinality else len(items)
        if KINDS[type(count)] != "number" or count < 0 or count % 1:
            raise EvaluationError(f"the {self.id} cannot run {Snapshot.of(count).text[:40]} times")
        if self.collection and self.collection.variable and count > len(items):
            raise EvaluationError(f"the {self.id} has {len(items)} items for {count} iterations")
        if count > MAX_ITERATIONS:
            raise EvaluationError(f"the {self.id} has over {MAX_ITERATIONS:,} iterations, {OUR_LIMIT}")
        return int(count)

    def begin_next(self, tracks: Tracks, instance: Instance, whole: Token) -> None:
        data: Variables = {self.result.variable: None} if self.result and self.result.variable else {}
        if self.collection and self.collection.variable:
            data[self.collection.variable] = instance.locals[whole][ITEMS][progress_of(instance, whole).begun]
        self.begin(tracks, instance, whole, data)

    def go_on(self, loop: Loop, instance: Instance, iteration: Token) -> tuple[Change, ...]:
        """The completion condition sees the data of the iteration that has just completed."""
        tracks, whole = loop.tracks, iteration.data_scope
        memory, progress = instance.scopes[whole].memory, progress_of(instance, whole)
        progress = memory[Progress] = evolve(progress, completed=progress.completed + 1)
        visible = tracks.visible(instance, iteration) | self.counts_now(instance, whole)
        if self.result:
            memory[instance.scopes[iteration].memory[Number]] = Snapshot.of(self.result.evaluate(visible))
        if (self.is_complete and self.is_complete(visible)) or progress.completed == progress.planned:
            self.cancel_the_rest(loop, instance, iteration)
            self.collect(instance, whole)
            return ()
        if self.in_turn:
            self.begin_next(tracks, instance, whole)
        return tracks.commit(instance, whole, self.counts_now(instance, whole)) if self.counts_read else ()

    def counts_now(self, instance: Instance, whole: Token) -> Variables:
        now = counts(progress_of(instance, whole)) if self.counts_read else {}
        return {name: now[name] for name in self.counts_read}

    def cancel_the_rest(self, loop: Loop, instance: Instance, iteration: Token) -> None:
        for other in list(instance.scopes[iteration.data_scope].tokens):
            if other is not iteration:
                loop.cancel(instance, other)

    def collect(self, instance: Instance, whole: Token) -> None:
        """In the order of the items, with null for an iteration that did not complete."""
        if self.result:
            memory, planned = instance.scopes[whole].memory, progress_of(instance, whole).planned
            results = (memory.pop(Number(nth + 1), None) for nth in range(planned))
            instance.locals[whole][RESULTS] = [each and each.value for each in results]
