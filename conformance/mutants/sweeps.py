"""Misreadings of the edge rule, of arming, and of the order and voiding of a sweep's fires."""

from collections.abc import Hashable, Iterable
from functools import cached_property

from conformance.mutants.liberties import FiresDisarmed
from conformance.mutants.mutant import breaks
from refengine import Instance
from refengine.core.instance import Change, Watch
from refengine.core.loop import Loop
from refengine.core.model import Conditional

# The edge rule


@breaks("SRD-048:FR-11")
class LevelTriggered(Loop):
    """A condition fires whenever it is found true, edge or not."""

    def edge_rule(self, instance: Instance, watch: Watch, now: bool) -> bool:
        return now


@breaks("BPMN:condition")
class BothEdges(Loop):
    """A condition fires on becoming false too."""

    def edge_rule(self, instance: Instance, watch: Watch, now: bool) -> bool:
        last = instance.last_seen[watch]
        return super().edge_rule(instance, watch, now) or (last and not now)


@breaks("SRD-048:FR-15")
class FalseDoesNotRearm(Loop):
    """A condition that has been true is never recorded as false again."""

    def edge_rule(self, instance: Instance, watch: Watch, now: bool) -> bool:
        return super().edge_rule(instance, watch, now or instance.last_seen[watch])


class _SharedEdge(Loop):
    @cached_property
    def last_seen(self) -> dict[Hashable, bool]:
        return {}

    def key(self, watch: Watch) -> Hashable:
        raise NotImplementedError

    def edge_rule(self, instance: Instance, watch: Watch, now: bool) -> bool:
        instance.last_seen[watch] = self.last_seen.get(self.key(watch), False)
        self.last_seen[self.key(watch)] = now
        return super().edge_rule(instance, watch, now)


@breaks("SRD-048:FR-8")
class EdgeKeptAcrossVisits(_SharedEdge):
    """The last value belongs to the event, so a later visit inherits it."""

    def key(self, watch: Watch) -> Hashable:
        return watch.instance, watch.wait


@breaks("SRD-048:FR-8")
class EdgeSharedByActivity(_SharedEdge):
    """All the conditions on one activity share one last value."""

    def key(self, watch: Watch) -> Hashable:
        return watch.owner


@breaks("SRD-048:NFR-3")
class EdgeSharedByInstances(_SharedEdge):
    """The last value is kept on the model, where every instance reads and writes it."""

    def key(self, watch: Watch) -> Hashable:
        return watch.wait

    def subscribe(self, instance: Instance, watch: Watch) -> None:
        self.last_seen.pop(watch.wait, None)
        super().subscribe(instance, watch)


# Arming


@breaks("SRD-048:FR-9", fault="no-evaluation-at-arming")
class NoEvaluationAtArming(Loop):
    """A condition is first evaluated at the next commit."""

    def sweep(self, instance: Instance, watches: Iterable[Watch]) -> None:
        pass

    def sweep_commit(self, instance: Instance, changes: tuple[Change, ...]) -> None:
        super().sweep_commit(instance, changes)  # It reports the commit, and sweeps nothing.
        super().sweep(instance, self.due(instance, changes))


@breaks("SRD-048:FR-9")
class TrueAtArmingIsNoEdge(Loop):
    """A condition that is true when armed must become false before it can fire."""

    def subscribe(self, instance: Instance, watch: Watch) -> None:
        super().subscribe(instance, watch)
        if watch in instance.last_seen:
            instance.last_seen[watch] = True


# Order and voiding


@breaks("SRD-048:FR-11")
class ReversedSweep(Loop):
    """The watch armed last fires first."""

    def due(self, instance: Instance, changes: tuple[Change, ...]) -> list[Watch]:
        return super().due(instance, changes)[::-1]


@breaks("SRD-048:FR-11")
class SweepInDocumentOrder(Loop):
    """Fires are applied in the order of the file, whenever their watches were armed."""

    def due(self, instance: Instance, changes: tuple[Change, ...]) -> list[Watch]:
        nodes = list(instance.process.nodes)
        return sorted(super().due(instance, changes), key=lambda watch: nodes.index(watch.wait.event))


@breaks("SRD-048:FR-11")
class InterruptionsFirst(Loop):
    """Interrupting fires are applied before the others, whenever their watches were armed."""

    def due(self, instance: Instance, changes: tuple[Change, ...]) -> list[Watch]:
        return sorted(super().due(instance, changes), key=lambda watch: not watch.wait.interrupting)


@breaks("SRD-048:FR-11")
class NoVoiding(FiresDisarmed):
    """Every fire that a sweep collects is applied, though an earlier one disarmed its watch."""

    def escapes(self, watch: Watch) -> bool:
        return isinstance(watch.wait.trigger, Conditional)


@breaks("SRD-048:FR-11")
class VoidsTooMuch(Loop):
    """A disarming fire voids all the later ones of its sweep, on any track."""

    def sweep(self, instance: Instance, watches: Iterable[Watch]) -> None:
        for watch in list(watches):
            super().sweep(instance, [watch])
            if self.voided(instance, watch):
                return
