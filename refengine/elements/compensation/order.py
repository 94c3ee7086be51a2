"""The order that flows force on compensation: what came later is undone first (BPMN 13.5.5).

Nodes that all lead to each other, as those of a loop do, are one *stage*. Any other node is a stage alone.
Flows order the stages. They cannot order the visits inside a loop, so those are undone newest first.
"""

from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache

from attrs import frozen

from refengine.core.model import Process
from refengine.elements.loops.repeating import Iteration
from refengine.elements.reachability import predecessors


@frozen(eq=False)
class Stages:
    of: Mapping[str, int]  # By node. Flows lead only to the same number or a higher one.
    loops: frozenset[int]
    before: Mapping[int, Collection[int]]  # The other stages with a flow into each.

    def nearest_before(self, among: Collection[int]) -> dict[int, list[int]]:
        """For each of these stages, those of them that lead to it by way of none of the others."""
        earliest = min(among)
        nearest: dict[int, list[int]] = {stage: [] for stage in among}
        for stage, found in nearest.items():
            seen, frontier = set(), list(self.before[stage])
            while frontier:
                if (earlier := frontier.pop()) >= earliest and earlier not in seen:
                    seen.add(earlier)
                    if earlier in nearest:
                        found.append(earlier)
                    else:
                        frontier += self.before[earlier]
        return nearest


@lru_cache(maxsize=16)
def stages_of(process: Process) -> Stages:
    """The strongly connected components, by Kosaraju's algorithm."""
    sources = {name: predecessors(process).get(name, []) for name in process.nodes}
    for name, node in process.nodes.items():
        if isinstance(node, Iteration) and node.in_turn:
            sources[name] = [name]  # Each follows the one before, as if by a flow.
    targets: dict[str, list[str]] = {name: [] for name in sources}
    for name in sources:
        for source in sources[name]:
            targets[source].append(name)
    seen: set[str] = set()
    finished = [name for root in targets for name in _depth_first(root, targets, seen)]
    seen.clear()
    stage = {
        name: number
        for number, root in enumerate(reversed(finished))
        for name in _depth_first(root, sources, seen)
    }
    before: dict[int, set[int]] = {number: set() for number in stage.values()}
    for name, number in stage.items():
        before[number].update(stage[source] for source in sources[name])
    loops = frozenset(number for number in before if number in before[number])
    return Stages(stage, loops, {number: sorted(each - {number}) for number, each in before.items()})


def _depth_first(root: str, edges: Mapping[str, list[str]], seen: set[str]) -> Iterator[str]:
    """The nodes not yet seen that the root leads to, each after those that were first reached from it."""
    path = [] if root in seen else [(root, iter(edges[root]))]
    seen.add(root)
    while path:
        if (name := next((each for each in path[-1][1] if each not in seen), None)) is None:
            yield path.pop()[0]
        else:
            seen.add(name)
            path.append((name, iter(edges[name])))
