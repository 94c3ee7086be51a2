"""A faster way to `Loop.due`, for instances with many conditions. It decides nothing of its own."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from refengine.core.instance import Change, Instance, Token, Watch, outwards
from refengine.core.loop import Loop
from refengine.core.model import Conditional

FEWEST_INDEXED = 8

_Key = tuple[Token, str | int | None]  # A scope, and one of its variables or, with None, any.


class _Index:
    """The armed conditions by what they could see change, each watch with its rank in arming order."""

    def __init__(self, conditions: dict[Watch, Conditional]) -> None:
        self.ranks: defaultdict[_Key, dict[Watch, int]] = defaultdict(dict)
        self.armings = 0
        for watch, condition in conditions.items():
            self.add(watch, condition)

    def add(self, watch: Watch, condition: Conditional) -> None:
        self.armings += 1
        for key in _keys(watch, condition):
            self.ranks[key][watch] = self.armings

    def remove(self, watch: Watch, condition: Conditional) -> None:
        for key in _keys(watch, condition):
            del self.ranks[key][watch]
            if not self.ranks[key]:
                del self.ranks[key]

    def candidates(self, changes: tuple[Change, ...]) -> list[Watch]:
        ranks: dict[Watch, int] = {}
        for key in {(change.scope, name) for change in changes for name in (None, change.path[0])}:
            ranks |= self.ranks.get(key, {})
        return sorted(ranks, key=ranks.__getitem__)


def _keys(watch: Watch, condition: Conditional) -> Iterator[_Key]:
    names: set[str | int | None] = {path[0] for path in condition.dependencies} or {None}
    return ((scope, name) for scope in outwards(watch.data_scope) for name in names)


class IndexedLoop(Loop):
    @cached_property
    def indexes(self) -> dict[Instance, _Index]:
        """Each is made when it is first needed, so a copy of the engine can start without any."""
        return {}

    def subscribe(self, instance: Instance, watch: Watch) -> None:
        super().subscribe(instance, watch)
        if watch in instance.conditions and (index := self.indexes.get(instance)):
            index.add(watch, instance.conditions[watch])

    def unsubscribe(self, instance: Instance, watch: Watch) -> None:
        if watch in instance.conditions and (index := self.indexes.get(instance)):
            index.remove(watch, instance.conditions[watch])
        super().unsubscribe(instance, watch)

    def due(self, instance: Instance, changes: tuple[Change, ...]) -> list[Watch]:
        if len(instance.conditions) < FEWEST_INDEXED:
            return super().due(instance, changes)
        if instance not in self.indexes:
            self.indexes[instance] = _Index(instance.conditions)
        candidates = self.indexes[instance].candidates(changes)
        # A candidate is not due if a local variable hides the change, or its paths miss it.
        may_be_hidden, conditions = bool(instance.locals), instance.conditions
        return [
            watch
            for watch in candidates
            if not (may_be_hidden or conditions[watch].dependencies) or self.is_due(instance, watch, changes)
        ]
