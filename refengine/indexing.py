"""A faster way to `Loop.due`, for instances with many conditions. It decides nothing of its own."""

from collections import defaultdict
from functools import cached_property

from refengine.bpmn.language.paths import DataPath
from refengine.core.data import overlap
from refengine.core.instance import Change, Instance, Watch
from refengine.core.loop import Loop
from refengine.core.model import Conditional

FEWEST_INDEXED = 8


class _Index:
    """The armed conditions by the variables that they declare, each watch with its rank in arming order."""

    def __init__(self, conditions: dict[Watch, Conditional]) -> None:
        self.version = _version(conditions)
        self.always: dict[Watch, int] = {}
        self.by_variable: defaultdict[str | int, list[tuple[DataPath, Watch, int]]] = defaultdict(list)
        for rank, (watch, condition) in enumerate(conditions.items()):
            if not condition.dependencies:
                self.always[watch] = rank
            for path in condition.dependencies:
                self.by_variable[path[0]].append((path, watch, rank))

    def due(self, changes: tuple[Change, ...]) -> list[Watch]:
        ranks = (self.always if changes else {}) | {
            watch: rank
            for change in changes
            for path, watch, rank in self.by_variable.get(change.path[0], ())
            if overlap(path, change.path)
        }
        return sorted(ranks, key=ranks.__getitem__)


def _version(conditions: dict[Watch, Conditional]) -> tuple[int, Watch]:
    """No watch is armed twice. So with the same newest one, none was added; with as many, none has gone."""
    return len(conditions), next(reversed(conditions))


class IndexedLoop(Loop):
    @cached_property
    def indexes(self) -> dict[Instance, _Index]:
        return {}

    def due(self, instance: Instance, changes: tuple[Change, ...]) -> list[Watch]:
        if len(instance.conditions) < FEWEST_INDEXED:
            return super().due(instance, changes)
        index = self.indexes.get(instance)
        if index is None or index.version != _version(instance.conditions):
            index = self.indexes[instance] = _Index(instance.conditions)
        due = index.due(changes)
        if instance.locals or any(change.scope is not instance.root for change in changes):
            return [watch for watch in due if self.is_due(instance, watch, changes)]
        return due
