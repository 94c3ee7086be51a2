"""Which nodes of a scope can lead to which, for the elements whose rules speak of paths."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from refengine.core.model import Flow, Node, Process, Role


def flows_out_of(node: Node) -> tuple[Flow, ...]:
    return (*node.outgoing, node.default) if node.default else node.outgoing


@lru_cache(maxsize=16)
def predecessors(process: Process) -> dict[str, list[str]]:
    """A token at an activity may leave by a boundary, so that counts as a path too."""
    before = defaultdict(list)
    for name, node in process.nodes.items():
        for flow in flows_out_of(node):
            before[flow.target].append(name)
        for wait in node.waits:
            if wait.role is Role.BOUNDARY:
                before[wait.event].append(name)
    return dict(before)


@lru_cache(maxsize=4096)
def flows_with_boundaries(process: Process, source: str, join: str) -> frozenset[Flow]:
    """The flows into a join that a token could reach, were the way to a boundary a path."""
    flows: set[Flow] = set()
    seen, frontier = {join}, [source]
    while frontier:
        if (name := frontier.pop()) not in seen and name in process.nodes:
            seen.add(name)
            node = process.nodes[name]
            flows.update(flows_out_of(node))
            frontier += [flow.target for flow in flows_out_of(node)]
            frontier += [wait.event for wait in node.waits if wait.role is Role.BOUNDARY]
    return frozenset(flow for flow in flows if flow.target == join)


class PathsToJoins:
    """For each node, the flows into a join that it has a path of sequence flows to, not visiting that join.

    Every node of a long model may lead to every later join, so the sets are bits of an integer.
    """

    def __init__(self, process: Process, joins: Iterable[str]) -> None:
        self.incoming: dict[str, list[Flow]] = {join: [] for join in joins}
        for node in process.nodes.values():
            for flow in flows_out_of(node):
                self.incoming.get(flow.target, []).append(flow)
        flows = (flow for incoming in self.incoming.values() for flow in incoming)
        self.bits = {flow: bit for bit, flow in enumerate(flows)}
        self.reached = dict.fromkeys(process.nodes, 0)
        self.sets: dict[tuple[str, int], frozenset[Flow]] = {}
        nodes = _last_first(process)
        while sum(map(self._extend, nodes)):  # A loop takes another round.
            pass

    def flows(self, source: str, join: str) -> frozenset[Flow]:
        """Empty for a node that is in no model, as the scope of a compensation is."""
        incoming = self.incoming[join]
        bits = (self.reached.get(source, 0) >> self.bits[incoming[0]]) & ((1 << len(incoming)) - 1)
        if (join, bits) not in self.sets:
            found, rest = [], bits
            while rest:
                found.append(incoming[highest := rest.bit_length() - 1])
                rest ^= 1 << highest
            self.sets[join, bits] = frozenset(found)
        return self.sets[join, bits]

    def _extend(self, node: Node) -> bool:
        """Whether it has learnt of more flows from the nodes that follow it."""
        known, reached = self.reached[node.id], 0
        for flow in flows_out_of(node):
            reached |= self.reached[flow.target] | (1 << self.bits[flow] if flow in self.bits else 0)
        if own := self.incoming.get(node.id):
            reached &= ~(((1 << len(own)) - 1) << self.bits[own[0]])
        self.reached[node.id] = reached
        return reached != known


def _last_first(process: Process) -> list[Node]:
    """Each node after those that it flows into, unless that flow closes a loop."""
    ordered, seen = [], set()
    stack = [(node, False) for node in process.nodes.values()]
    while stack:
        node, is_done = stack.pop()
        if is_done:
            ordered.append(node)
        elif node not in seen:
            seen.add(node)
            stack += [(node, True), *((process.nodes[flow.target], False) for flow in flows_out_of(node))]
    return ordered
