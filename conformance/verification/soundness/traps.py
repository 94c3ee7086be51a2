"""The worlds from which an instance can never end, whatever the outside world does.

A world that was not followed in full is taken to lead to an end, unless the drawing alone shows a dead join.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from functools import cache

from attrs import frozen

from conformance.verification.outside.naming import ElementId
from conformance.verification.soundness.graph import Graph, Vertex
from conformance.verification.soundness.prospects import dead_joins
from conformance.verification.soundness.worlds import Place


@frozen
class Deadlock:
    """Tokens that can never move, though a boundary or an event sub-process may still fire beside them."""

    vertex: Vertex
    places: tuple[Place, ...]

    @property
    def key(self) -> Hashable:
        return self.places


@frozen
class Livelock:
    """Something must always move on, and can only come round again."""

    vertex: Vertex
    family: str
    elements: frozenset[ElementId]
    places: tuple[Place, ...]  # Where it waits on its way round.

    @property
    def key(self) -> Hashable:
        return self.elements


class Traps:
    def __init__(self, graph: Graph, with_stand_ins: bool = True) -> None:
        self.vertices = list(graph.vertices.values())
        self.edges = {
            vertex: [(act, target) for act, target in vertex.edges if with_stand_ins or not act.stands_in]
            for vertex in self.vertices
        }
        self.sources: defaultdict[Vertex, list[Vertex]] = defaultdict(list)
        for vertex in self.vertices:
            for _, target in self.edges[vertex]:
                self.sources[target].append(vertex)
        # An engine that may never settle is reported as that, and is in no trap on that account.
        self.unknown = {
            each: dead_joins(each.world) for each in self.vertices if each.spins or not each.is_whole
        }

    def find(self) -> Iterator[Deadlock | Livelock]:
        for family in dict.fromkeys(place.family for each in self.vertices for place in each.world.marking):
            yield from self._of(family)

    def _of(self, family: str) -> Iterator[Deadlock | Livelock]:
        def resting(vertex: Vertex) -> list[Place]:
            return sorted(place for place in vertex.world.marking if place.family == family and place.rests)

        hopeful = (each for each, dead in self.unknown.items() if all(p.family != family for p in dead))
        may_end = self._leading_to([*hopeful, *(each for each in self.vertices if not resting(each))])
        doomed = [each for each in self.vertices if each not in may_end]
        may_move = cache(
            lambda place: self._leading_to((v for v in doomed if self._frees(v, place)), may_end)
        )
        frozen = {each: tuple(p for p in resting(each) if each not in may_move(p)) for each in doomed}
        at_rest = [each for each in doomed if len(frozen[each]) == len(resting(each))]
        yield from (Deadlock(each, frozen[each]) for each in at_rest)
        explained = self._leading_to(at_rest)
        for vertex in (each for each in doomed if each not in explained):
            ahead = self._ahead_of(vertex)
            if any(each in self.unknown for each in ahead):
                if frozen[vertex]:
                    yield Deadlock(vertex, frozen[vertex])
                    explained |= self._leading_to([vertex]) | ahead.keys()
                continue
            while not (back := self._leading_to([vertex])).issuperset(ahead):
                vertex = next(each for each in reversed(ahead) if each not in back)
                ahead = self._ahead_of(vertex)
            explained |= back
            yield from self._livelock(next(each for each in doomed if each in ahead), family, ahead)

    def _frees(self, vertex: Vertex, place: Place) -> bool:
        return (
            place not in vertex.world.marking
            or (vertex in self.unknown and place not in self.unknown[vertex])
            or any(place.id in act.reached for act, _ in self.edges[vertex])
        )

    def _leading_to(self, targets: Iterable[Vertex], apart_from: Iterable[Vertex] = ()) -> set[Vertex]:
        """Those included."""
        found = {*targets}
        pending = list(found)
        found.update(apart_from)
        while pending:
            new = set(self.sources[pending.pop()]) - found
            found |= new
            pending += new
        return found

    def _ahead_of(self, vertex: Vertex) -> dict[Vertex, None]:
        """Itself included, and nearest first."""
        found, pending = {vertex: None}, [vertex]
        for each in pending:
            new = {target: None for _, target in self.edges[each] if target not in found}
            found |= new
            pending += new
        return found

    def _livelock(self, vertex: Vertex, family: str, cycle: Iterable[Vertex]) -> Iterator[Livelock]:
        """Not if instances do end there, while others take their place."""
        acts = [act for each in cycle for act, _ in self.edges[each]]
        if not any(family in act.ended for act in acts):
            places = {place for each in cycle for place in each.world.marking if place.family == family}
            own = {place.process for place in places}
            reached = frozenset(element for act in acts for element in act.reached if element[0] in own)
            yield Livelock(vertex, family, reached, tuple(sorted(each for each in places if each.rests)))
