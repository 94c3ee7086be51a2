"""A faster way to the first of `delivery.matching_waits`, for engines with many waits.

It decides nothing of its own. It is derived from the instances, so a copy of the engine starts without one.
An entry that has gone stale is dropped when a letter meets it.
"""

import heapq
from collections.abc import Hashable, Iterator

from attrs import Factory, define

from refengine.bpmn.language.values import Variables, same
from refengine.core.instance import Change, Instance, Token, Watch
from refengine.core.tracks import Tracks
from refengine.elements.message.keys import Key, Unset
from refengine.elements.message.letters import Address, Addressed, Letter, declines, held_by, is_taken

FEWEST_INDEXED = 32

_Values = tuple[Hashable, ...]
_Entry = tuple[int, int, Watch]  # By instance, then in arming order.


@define(eq=False)
class _Shelf:
    """The waits at one address with one `Key`, by what they hold under some names."""

    heaps: dict[_Values, list[_Entry]] = Factory(dict)
    gaps: set[tuple[bool, ...]] = Factory(set)  # Each pattern of unset properties among them.


class _Index:
    def __init__(self, tracks: Tracks) -> None:
        self.tracks = tracks
        self.entries: dict[Watch, _Entry] = {}
        self.armings = 0
        self.shelves: dict[Address, dict[Key, dict[tuple[str, ...], _Shelf]]] = {}
        self.variables: set[str] = set()  # Those that some shelf is sorted by.
        self.taken: set[Watch] = set()
        for instance in tracks.roster.instances:
            for watch in instance.armed():
                self.file(watch)
                self.taken.update([watch] if is_taken(instance, watch) else [])

    def file(self, watch: Watch) -> None:
        """Under what it holds now."""
        if not isinstance(trigger := watch.wait.trigger, Addressed):
            return
        self.armings += 1
        self.entries.setdefault(watch, (watch.instance, self.armings, watch))
        for address in self._addresses(watch):
            by_key = self.shelves.setdefault(address, {})
            if (key := trigger.key) not in by_key:
                # Ready for the whole key that the model declares. Other names get a shelf when first asked.
                by_key[key] = {tuple(sorted(each.name for each in key.properties)): _Shelf()}
                self.variables |= frozenset() if key.is_pinned else key.reads
            for names, shelf in by_key[key].items():
                self._put(watch, key, names, shelf)

    def first_wait(self, letter: Letter) -> Watch | None:
        found = [each for key in self.shelves.get(letter.address, ()) for each in self._firsts(letter, key)]
        return min(found)[1][2] if found else None

    def _firsts(self, letter: Letter, key: Key) -> Iterator[tuple[bool, _Entry]]:
        asked = key.asked(letter.key, letter.payload)
        shelf = self._shelf(letter.address, key, tuple(asked))
        for gaps in shelf.gaps:
            pairs = zip(gaps, asked.values(), strict=True)
            values = tuple([Unset.MATCHES_ALL if is_unset else value for is_unset, value in pairs])
            heap, declining = shelf.heaps.get(values, []), []
            while heap:
                instance, watch = self.tracks.roster.instances[heap[0][0]], heap[0][2]
                is_current = watch in self.entries and held_by(self.tracks, watch, key, asked) == values
                if not is_current or watch in self.taken:
                    heapq.heappop(heap)
                elif declines(instance, watch, letter):
                    declining.append(heapq.heappop(heap))
                else:
                    yield any(gaps), heap[0]
                    break
            for entry in declining:
                heapq.heappush(heap, entry)

    def _shelf(self, address: Address, key: Key, names: tuple[str, ...]) -> _Shelf:
        shelves = self.shelves[address][key]
        if names not in shelves:
            shelves[names] = _Shelf()
            self.variables.update(names)
            for watch in self.entries:
                if _trigger(watch).key is key and address in self._addresses(watch):
                    self._put(watch, key, names, shelves[names])
        return shelves[names]

    def _put(self, watch: Watch, key: Key, names: tuple[str, ...], shelf: _Shelf) -> None:
        values = held_by(self.tracks, watch, key, names)
        shelf.gaps.add(tuple([value is Unset.MATCHES_ALL for value in values]))
        heapq.heappush(shelf.heaps.setdefault(values, []), self.entries[watch])

    def _addresses(self, watch: Watch) -> list[Address]:
        process = self.tracks.roster.instances[watch.instance].process
        return _trigger(watch).addresses(process, watch.wait.event)


def _trigger(watch: Watch) -> Addressed:
    assert isinstance(watch.wait.trigger, Addressed)
    return watch.wait.trigger


class IndexedTracks(Tracks):
    index: _Index | None = None

    def index_if_large(self, waits: int = 0) -> _Index | None:
        if not self.index and len(self.roster.instances) + waits >= FEWEST_INDEXED:
            self.index = _Index(self)
        return self.index

    def note_armed(self, instance: Instance, watch: Watch) -> None:
        if index := self.index_if_large(len(instance.watches)):
            index.file(watch)

    def note_served(self, watch: Watch) -> None:
        if self.index and watch.wait.interrupting:
            self.index.taken.add(watch)

    def note_lost(self, letter: Letter) -> None:
        """Nothing took it. That matters only to a search."""

    def note_disarmed(self, watch: Watch) -> None:
        if self.index:
            self.index.entries.pop(watch, None)
            self.index.taken.discard(watch)

    def commit(self, instance: Instance, scope: Token, writes: Variables) -> tuple[Change, ...]:
        """A key follows its data."""
        if not self.index or self.index.variables.isdisjoint(writes):
            return super().commit(instance, scope, writes)
        old, names = self.visible(instance, scope), self.index.variables.intersection(writes)
        is_rekeyed = any(name not in old or not same(old[name], writes[name]) for name in names)
        changes = super().commit(instance, scope, writes)
        for watch in instance.armed() if is_rekeyed else ():
            self.index.file(watch)
        return changes
