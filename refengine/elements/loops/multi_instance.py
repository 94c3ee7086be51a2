"""A multi-instance activity runs a number of times that is fixed as it begins (BPMN 13.3.7)."""

import re

from attrs import evolve, frozen

from refengine.bpmn.language.assignments import Assignment
from refengine.bpmn.language.evaluation import Test
from refengine.bpmn.language.expressions import Expression, Foreign
from refengine.bpmn.language.values import KINDS, Snapshot, Value, Variables
from refengine.core.instance import Change, Instance, Token
from refengine.core.loop import Loop
from refengine.core.tracks import Tracks
from refengine.elements.loops.counters import counts
from refengine.elements.loops.repeating import (
    MAX_ITERATIONS,
    EndOfIteration,
    Number,
    Progress,
    Repetition,
    open_whole,
    progress_of,
)
from refengine.errors import OUR_LIMIT, EvaluationError

MAX_SCOPES = 500_000  # Open at once in one instance. Nested loops multiply.
# Variables of the loop as a whole. No expression can spell these.
ITEMS, RESULTS = "loop data input", "loop data output"


@frozen(eq=False, kw_only=True)
class MultiInstance(Repetition):
    in_turn: bool
    cardinality: Assignment | None
    collection: Assignment | None  # Its variable is that of each iteration's item, or empty.
    result: Assignment | None  # What is collected from each iteration. Its variable is local there.
    completion: Expression | None
    is_complete: Test | None
    counts_read: tuple[str, ...]  # Inside it. Only these are kept up, since each change is a commit.

    def run(self, tracks: Tracks, instance: Instance, token: Token) -> None:
        """With no iteration to run, it completes at once."""
        outer = tracks.visible(instance, token)
        items = self.items(outer)
        planned = self.count(outer, items)
        if len(instance.scopes) + self.at_once(planned) > MAX_SCOPES:
            raise EvaluationError(f"with the {self.id}, over {MAX_SCOPES:,} scopes are open, {OUR_LIMIT}")
        open_whole(instance, token, planned)
        own = instance.locals.setdefault(token, {})
        if self.collection and self.collection.variable:
            own[ITEMS] = items
        for _ in range(self.at_once(planned)):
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
        if self.cardinality and _is_juel(self.cardinality.expression):
            count = _as_java_int(count)
        if KINDS[type(count)] != "number" or count < 0 or count % 1:
            raise EvaluationError(f"the {self.id} cannot run {Snapshot.of(count).text[:40]} times")
        if count > MAX_ITERATIONS:
            raise EvaluationError(f"the {self.id} has over {MAX_ITERATIONS:,} iterations, {OUR_LIMIT}")
        if self.collection and self.collection.variable and count > len(items):
            raise EvaluationError(f"the {self.id} has {len(items)} items for {count} iterations")
        return int(count)

    def at_once(self, planned: int) -> int:
        """How many iterations begin with the activity."""
        return min(planned, 1) if self.in_turn else planned

    def begin_next(self, tracks: Tracks, instance: Instance, whole: Token) -> None:
        data: Variables = {self.result.variable: None} if self.result and self.result.variable else {}
        if self.collection and self.collection.variable:
            data[self.collection.variable] = instance.locals[whole][ITEMS][progress_of(instance, whole).begun]
        self.begin(tracks, instance, whole, data)

    def go_on(self, loop: Loop, instance: Instance, iteration: Token) -> tuple[Change, ...]:
        tracks, whole = loop.tracks, iteration.data_scope
        if self.is_enough(self.count_in(tracks, instance, iteration)):
            self.end_the_rest(loop, instance, iteration)
        elif self.in_turn and (progress := progress_of(instance, whole)).begun < progress.planned:
            self.begin_next(tracks, instance, whole)
        if len(instance.scopes[whole].tokens) == 1:  # This one is the last to leave.
            self.collect(instance, whole)
            return ()
        return tracks.commit(instance, whole, self.counts_now(instance, whole)) if self.counts_read else ()

    def count_in(self, tracks: Tracks, instance: Instance, iteration: Token) -> Variables:
        """Count it as completed, and keep its result. What that and the completion condition can read."""
        memory = instance.scopes[iteration.data_scope].memory
        memory[Progress] = evolve(memory[Progress], completed=memory[Progress].completed + 1)
        visible = tracks.visible(instance, iteration) | counts(memory[Progress])
        if self.result:
            memory[self.place_of(instance, iteration)] = Snapshot.of(self.result.evaluate(visible))
        return visible

    def is_enough(self, variables: Variables) -> bool:
        return bool(self.is_complete and self.is_complete(variables))

    def counts_now(self, instance: Instance, whole: Token) -> Variables:
        now = counts(progress_of(instance, whole))
        return {name: now[name] for name in self.counts_read}

    def end_the_rest(self, loop: Loop, instance: Instance, iteration: Token) -> None:
        """One whose activity has completed meanwhile completes too: it has a result, and can be undone."""
        for other in [each for each in instance.scopes[iteration.data_scope].tokens if each is not iteration]:
            (token,) = instance.scopes[other].tokens
            if isinstance(token.node, EndOfIteration):
                self.count_in(loop.tracks, instance, other)
                loop.cancel(instance, token)
                loop.finish(instance, other, ())
            else:
                loop.cancel(instance, other)

    def place_of(self, instance: Instance, iteration: Token) -> Number:
        """Its result is kept under this, in the memory of the whole."""
        number: Number = instance.scopes[iteration].memory[Number]
        return number

    def collect(self, instance: Instance, whole: Token) -> None:
        """In the order of the items, with null for an iteration that did not complete."""
        if self.result:
            memory, planned = instance.scopes[whole].memory, progress_of(instance, whole).planned
            results = (memory.pop(Number(nth + 1), None) for nth in range(planned))
            instance.locals[whole][RESULTS] = [each and each.value for each in results]


def _is_juel(expression: Expression) -> bool:
    return isinstance(expression, Foreign) and expression.language == "juel"


def _as_java_int(count: Value) -> Value:
    """Camunda 7 and Flowable drop a fraction, and parse a string, as a form often gives."""
    is_digits = isinstance(count, str) and re.fullmatch(r"[+-]?[0-9]{1,9}", count)
    return int(count) if is_digits or isinstance(count, float) else count
