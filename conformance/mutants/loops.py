"""Misreadings of standard loops and multi-instance activities: how often they run, and with what data."""

from attrs import evolve

from conformance.mutants.models import Misreader
from conformance.mutants.mutant import breaks
from refengine import Instance
from refengine.bpmn.document import Element
from refengine.bpmn.language.assignments import variables_read
from refengine.bpmn.language.values import Value, Variables
from refengine.core.instance import Change, Token
from refengine.core.loop import Loop
from refengine.core.tracks import Tracks
from refengine.elements.loops.multi_instance import ITEMS, RESULTS, MultiInstance
from refengine.elements.loops.repeating import Progress, open_whole, progress_of
from refengine.elements.loops.standard import StandardLoop

_STANDARD, _MULTI = "//b:standardLoopCharacteristics", "//b:multiInstanceLoopCharacteristics"


class _Sets(Misreader):
    attribute: tuple[str, str]

    def edit(self, element: Element) -> None:
        element.set(*self.attribute)


@breaks("BPMN:standard-loop")
class StandardLoopIgnored(Misreader):
    """An activity with a loop marker runs once."""

    misread = _STANDARD


@breaks("BPMN:standard-loop")
class AlwaysTestsFirst(_Sets):
    """Every loop reads its condition before its first iteration."""

    misread, attribute = _STANDARD, ("testBefore", "true")


@breaks("BPMN:standard-loop")
class NeverTestsFirst(_Sets):
    """Every loop has its first iteration."""

    misread, attribute = _STANDARD, ("testBefore", "false")


@breaks("BPMN:standard-loop")
class MaximumCountsRepeats(StandardLoop):
    """The first iteration does not count towards the maximum."""

    def may_repeat(self, instance: Instance, whole: Token) -> bool:
        return self.maximum is None or progress_of(instance, whole).begun <= self.maximum


@breaks("BPMN:standard-loop")
class MaximumIsTheCount(StandardLoop):
    """A loop with a maximum runs that often, whatever its condition."""

    def wants_more(self, tracks: Tracks, instance: Instance, whole: Token) -> bool:
        return self.maximum is not None or super().wants_more(tracks, instance, whole)


@breaks("BPMN:multi-instance")
class MultiInstanceIgnored(Misreader):
    """A multi-instance activity runs once."""

    misread = _MULTI


@breaks("BPMN:multi-instance")
class AlwaysParallel(_Sets):
    """Sequential iterations all begin at once."""

    misread, attribute = _MULTI, ("isSequential", "false")


@breaks("BPMN:multi-instance")
class AlwaysSequential(_Sets):
    """Parallel iterations run one after the other."""

    misread, attribute = _MULTI, ("isSequential", "true")


@breaks("BPMN:multi-instance", fault="empty-multi-instance-hangs")
class EmptyMultiInstanceHangs(MultiInstance):
    """Only the end of an iteration lets the token go on, so with none it stays."""

    def run(self, tracks: Tracks, instance: Instance, token: Token) -> None:
        outer = tracks.visible(instance, token)
        if self.count(outer, self.items(outer)):
            super().run(tracks, instance, token)
        else:
            open_whole(instance, token, 0)


@breaks("BPMN:multi-instance")
class EmptyMultiInstanceRunsOnce(MultiInstance):
    """The first iteration begins before the count is looked at."""

    def items(self, variables: Variables) -> list[Value]:
        return super().items(variables) or [None]

    def count(self, variables: Variables, items: list[Value]) -> int:
        return super().count(variables, items) or 1


@breaks("BPMN:multi-instance")
class CountIsReadAgain(MultiInstance):
    """A sequence reads its cardinality or collection anew after each iteration."""

    def go_on(self, loop: Loop, instance: Instance, iteration: Token) -> tuple[Change, ...]:
        if self.in_turn:
            whole = iteration.data_scope
            outer = loop.tracks.visible(instance, whole)
            items = instance.locals[whole][ITEMS] = self.items(outer)
            progress = evolve(progress_of(instance, whole), planned=self.count(outer, items))
            instance.scopes[whole].memory[Progress] = progress
        return super().go_on(loop, instance, iteration)


@breaks("BPMN:multi-instance")
class EachIterationSendsAToken(MultiInstance):
    """A token leaves after each iteration, and not only after the last."""

    def go_on(self, loop: Loop, instance: Instance, iteration: Token) -> tuple[Change, ...]:
        changes, whole = super().go_on(loop, instance, iteration), iteration.data_scope
        if len(instance.scopes[whole].tokens) > 1 and self.outgoing:
            loop.tracks.follow(instance, self.outgoing, whole.data_scope)
        return changes


@breaks("BPMN:multi-instance")
class FirstIterationWins(MultiInstance):
    """A parallel activity with no completion condition ends with its first iteration."""

    def is_enough(self, variables: Variables) -> bool:
        return super().is_enough(variables) or not (self.in_turn or self.completion)


@breaks("BPMN:completion-condition")
class CompletionConditionIgnored(Misreader):
    """Every iteration runs, whatever the completion condition."""

    misread = f"{_MULTI}/b:completionCondition"


@breaks("BPMN:completion-condition")
class CompletionCancelsNothing(MultiInstance):
    """A completion condition begins no more iterations, and waits for those that are active."""

    def end_the_rest(self, loop: Loop, instance: Instance, iteration: Token) -> None:
        pass


@breaks("BPMN:completion-condition")
class CompletionIsReadAtStart(MultiInstance):
    """A completion condition that holds from the start allows no iteration."""

    def count(self, variables: Variables, items: list[Value]) -> int:
        reads_outer_data = variables_read(filter(None, [self.completion])) <= variables.keys()
        return 0 if reads_outer_data and self.is_enough(variables) else super().count(variables, items)


@breaks("BPMN:loop-data")
class IterationsShareTheirItem(MultiInstance):
    """The item is a variable of the whole activity, which each new iteration overwrites."""

    def begin(self, tracks: Tracks, instance: Instance, whole: Token, data: Variables) -> None:
        item = self.collection.variable if self.collection else ""
        instance.locals[whole] |= {name: value for name, value in data.items() if name == item}
        super().begin(tracks, instance, whole, {name: data[name] for name in data if name != item})


@breaks("BPMN:loop-data")
class IterationsShareTheirResult(MultiInstance):
    """The output item is a variable of the whole activity, which each iteration overwrites."""

    def begin(self, tracks: Tracks, instance: Instance, whole: Token, data: Variables) -> None:
        result = self.result.variable if self.result else ""
        instance.locals[whole] |= {name: value for name, value in data.items() if name == result}
        super().begin(tracks, instance, whole, {name: data[name] for name in data if name != result})


@breaks("BPMN:loop-data")
class ItemLeaks(MultiInstance):
    """Each item is also written to the instance."""

    def begin(self, tracks: Tracks, instance: Instance, whole: Token, data: Variables) -> None:
        if self.collection and (item := self.collection.variable):
            instance.variables[item] = data[item]
        super().begin(tracks, instance, whole, data)


@breaks("BPMN:loop-data")
class ItemsFromTheEnd(MultiInstance):
    """Iterations take their items from the end of the collection."""

    def items(self, variables: Variables) -> list[Value]:
        return super().items(variables)[::-1]


@breaks("BPMN:loop-data")
class OnlyLastResultKept(MultiInstance):
    """Each result replaces the output collection."""

    def collect(self, instance: Instance, whole: Token) -> None:
        super().collect(instance, whole)
        if self.result:
            del instance.locals[whole][RESULTS][:-1]


@breaks("BPMN:loop-counters")
class IterationsShareTheirCounter(MultiInstance):
    """Every iteration reads the number of the newest."""

    def begin(self, tracks: Tracks, instance: Instance, whole: Token, data: Variables) -> None:
        super().begin(tracks, instance, whole, data)
        newest = next(reversed(instance.scopes[whole].tokens))
        if self.counter:
            instance.locals[whole][self.counter] = instance.locals[newest].pop(self.counter)


@breaks("BPMN:loop-counters")
class CountsLagBehind(MultiInstance):
    """The completion condition is read before the iteration that has completed is counted."""

    def is_enough(self, variables: Variables) -> bool:
        completed, active = "numberOfCompletedInstances", "numberOfActiveInstances"
        stale = {completed: variables[completed] - 1, active: variables[active] + 1}
        return super().is_enough(variables | stale)
