"""Misreadings of which conditions a commit concerns."""

from collections.abc import Sequence

from conformance.mutants.mutant import breaks
from refengine import Instance
from refengine.bpmn.language.expressions import paths_read
from refengine.bpmn.language.paths import DataPath, format_path
from refengine.core.data import overlap
from refengine.core.instance import Change, Watch
from refengine.core.loop import Loop
from refengine.core.model import Conditional


class DependencyFilter(Loop):
    """The reference's filter without its index, so that each half can be replaced."""

    def paths(self, condition: Conditional) -> Sequence[DataPath] | None:
        """None if it may read anything."""
        return condition.dependencies or None

    def overlaps(self, declared: DataPath, changed: DataPath) -> bool:
        return overlap(declared, changed)

    def due(self, instance: Instance, changes: tuple[Change, ...]) -> list[Watch]:
        return [
            watch
            for watch, condition in instance.conditions.items()
            for paths in [self.paths(condition)]
            if any(
                (paths is None or any(self.overlaps(path, change.path) for path in paths))
                and instance.owner(watch.data_scope, change.path[0]) is change.scope
                for change in changes
            )
        ]


@breaks("SRD-048:FR-1")
class UndeclaredMeansNothing(DependencyFilter):
    """A condition that declares no paths is never evaluated again."""

    def paths(self, condition: Conditional) -> Sequence[DataPath] | None:
        return condition.dependencies


@breaks("SRD-048:FR-1")
class FirstDependencyOnly(DependencyFilter):
    """Only the first declared path counts."""

    def paths(self, condition: Conditional) -> Sequence[DataPath] | None:
        return condition.dependencies[:1] or None


@breaks("SRD-048:FR-11")
class DependenciesIgnored(DependencyFilter):
    """Every condition is evaluated after every commit, whatever it declares."""

    def paths(self, condition: Conditional) -> Sequence[DataPath] | None:
        return None


@breaks("SRD-048:NFR-4")
class DependencyGuessed(DependencyFilter):
    """A condition that declares no paths is taken to depend on the first one it reads."""

    def paths(self, condition: Conditional) -> Sequence[DataPath] | None:
        return condition.dependencies or list(paths_read(condition.expression))[:1]


@breaks("SRD-048:FR-12")
class StringPrefixOverlap(DependencyFilter):
    """Paths are compared as text, so `order` overlaps `orders`."""

    def overlaps(self, declared: DataPath, changed: DataPath) -> bool:
        one, other = format_path(declared), format_path(changed)
        return one.startswith(other) or other.startswith(one)


@breaks("SRD-048:FR-12")
class OverlapDownwardOnly(DependencyFilter):
    """A change below a declared path counts, and one above it does not."""

    def overlaps(self, declared: DataPath, changed: DataPath) -> bool:
        return changed[: len(declared)] == declared


@breaks("SRD-048:FR-12")
class OverlapUpwardOnly(DependencyFilter):
    """A change above a declared path counts, and one below it does not."""

    def overlaps(self, declared: DataPath, changed: DataPath) -> bool:
        return declared[: len(changed)] == changed
