"""Other choices on inclusive gateways, and on events that wait for all of their triggers."""

from collections.abc import Sequence

from conformance.mutants.mutant import differs_on
from refengine import Instance
from refengine.bpmn.language.values import Variables
from refengine.core.instance import Watch
from refengine.core.model import Flow, Node, Process
from refengine.elements.inclusive_gateway import InclusiveGateway
from refengine.elements.parallel_multiple import ParallelMultiple, counted_beside, remember
from refengine.elements.reachability import flows_with_boundaries


@differs_on("boundary-is-no-path")
class BoundaryIsAPath(InclusiveGateway):
    """A token at an activity has a path to wherever the activity's boundaries lead."""

    def flows_from(self, process: Process, place: Node) -> frozenset[Flow]:
        return flows_with_boundaries(process, place.id, self.id)


@differs_on("plain-flow-is-true")
class DefaultBesidePlainFlow(InclusiveGateway):
    """An inclusive gateway takes its default if no condition is true, as an activity does."""

    def choose(self, variables: Variables) -> Sequence[Flow]:
        return Node.choose(self, variables)


@differs_on("condition-has-occurred")
class ConditionMustStillHold(ParallelMultiple):
    """A condition counts only for as long as it is true."""

    def holds_back(self, instance: Instance, watch: Watch) -> bool:
        counted = counted_beside(instance, watch)
        remember(instance, watch, frozenset(each for each in counted if instance.last_seen.get(each, True)))
        return super().holds_back(instance, watch)


class _Tallies(ParallelMultiple):
    def tally(self, instance: Instance, watch: Watch, change: int = 0) -> int:
        memory = instance.scopes[watch.data_scope].memory
        count: int = memory.get(watch, 0) + change
        memory[watch] = count
        return count


@differs_on("all-triggers-afresh")
class TriggersStayCounted(_Tallies):
    """Once all have occurred, each further trigger fires a non-interrupting event again."""

    def is_whole(self, instance: Instance, watch: Watch, missing: set[Watch]) -> bool:
        self.tally(instance, watch, 1)
        return all(self.tally(instance, each) for each in missing)


@differs_on("all-triggers-afresh")
class SpareTriggersAreKept(_Tallies):
    """A fire uses up one occurrence of each trigger, and spare ones count for the next."""

    def is_whole(self, instance: Instance, watch: Watch, missing: set[Watch]) -> bool:
        self.tally(instance, watch, 1)
        needed = [each for each in instance.watches[watch.owner] if each.wait.event == watch.wait.event]
        if is_whole := all(self.tally(instance, each) for each in needed):
            for each in needed:
                self.tally(instance, each, -1)
        return is_whole
