"""A faster way to `Loop.due`, for instances with many conditions. It decides nothing of its own."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import takewhile

from refengine.core.instance import Change, Instance, Token, Watch, outwards
from refengine.core.loop import Loop
from refengine.core.model import Conditional

FEWEST_INDEXED = 8

_Key = tuple[Token, str | int | None]  # A scope, and one of its variables or, with None, any.


class _Index:
    """Conditions by what they could see change. One that has been disarmed is dropped when it is met."""

    def __init__(self) -> None:
        self.ranks: dict[Watch, int] = {}  # In arming order.
        self.by_key: defaultdict[_Key, set[Watch]] = defaultdict(set)

    def catch_up(self, conditions: dict[Watch, Conditional]) -> None:
        for watch in reversed([*takewhile(lambda each: each not in self.ranks, reversed(conditions))]):
            self.ranks[watch] = len(self.ranks)
            for key in _keys(watch, conditions[watch]):
                self.by_key[key].add(watch)

    def candidates(self, conditions: dict[Watch, Conditional], changes: tuple[Change, ...]) -> list[Watch]:
        found: set[Watch] = set()
        for key in {(change.scope, name) for change in changes for name in (None, change.path[0])}:
            if watches := self.by_key.get(key):
                watches -= watches.difference(conditions)
                found |= watches
        return sorted(found, key=self.ranks.__getitem__)


def _keys(watch: Watch, condition: Conditional) -> Iterator[_Key]:
    names: set[str | int | None] = {path[0] for path in condition.dependencies} or {None}
    return ((scope, name) for scope in outwards(watch.data_scope) for name in names)


class IndexedLoop(Loop):
    @cached_property
    def indexes(self) -> dict[Instance, _Index]:
        """Each is made when it is first needed, so a copy of the engine can start without any."""
        return {}

    def due(self, instance: Instance, changes: tuple[Change, ...]) -> list[Watch]:
        if len(instance.conditions) < FEWEST_INDEXED:
            return super().due(instance, changes)
        conditions, index = instance.conditions, self.indexes.get(instance)
        if index is None or len(index.ranks) > 2 * len(conditions):  # Most of them have gone.
            index = self.indexes[instance] = _Index()
        index.catch_up(conditions)
        candidates = index.candidates(conditions, changes)
        # A candidate is not due if a local variable hides the change, or its paths miss it.
        may_be_hidden = bool(instance.locals)
        return [
            watch
            for watch in candidates
            if not (may_be_hidden or conditions[watch].dependencies) or self.is_due(instance, watch, changes)
        ]
