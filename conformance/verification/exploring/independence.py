"""What is known of a process before it runs, from the footprints of its nodes and triggers."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache, reduce
from operator import or_

from attrs import evolve

from refengine import Instance
from refengine.bpmn.language.assignments import variables_read
from refengine.core.instance import Token, outwards
from refengine.core.model import Container, Node, Process
from refengine.elements.loops.footprints import between_iterations
from refengine.elements.loops.repeating import EndOfIteration, Repetition
from refengine.elements.reachability import flows_out_of
from refengine.footprints import ANY_VARIABLE, Footprint, Part, footprint_of

_Footprints = dict[Part, Footprint]


@lru_cache(maxsize=16)
def analyse(processes: frozenset[Process]) -> "dict[Process, Independence] | None":
    """None if a kind in one of them declares no footprint, and so could touch anything."""
    declared: dict[Process, _Footprints] = {}
    for process in processes:
        parts: list[Part] = [process, *process.nodes.values(), *process.triggers(), *process.followers]
        parts += [trigger for trigger, _ in process.starts]
        declared[process] = {part: footprint for part in parts if (footprint := footprint_of(part))}
        if len(declared[process]) < len(set(parts)):
            return None
    everything = [footprint for footprints in declared.values() for footprint in footprints.values()]
    return {process: Independence(process, declared[process], everything) for process in processes}


def _thrown(footprints: Iterable[Footprint]) -> set[str]:
    return {signal for footprint in footprints for signal in footprint.throws}


def _heard(footprints: Iterable[Footprint]) -> set[str]:
    return {signal for footprint in footprints for signal in footprint.hears}


class Independence:
    def __init__(self, process: Process, footprints: _Footprints, of_all_processes: list[Footprint]) -> None:
        self.process, self.footprints = process, footprints
        nodes, own = process.nodes, footprints.values()
        self.scopes = {
            nodes[name]: scope
            for scope in (process, *nodes.values())
            if isinstance(scope, Container)
            for name in scope.children
        }
        self.cancellers: defaultdict[Node, set[Node]] = defaultdict(set)  # By the scope that they empty.
        calls_may_cancel = any(each.cancels_far for each in of_all_processes)
        for node, scope in self.scopes.items():
            if isinstance(node, EndOfIteration) and isinstance(loop := self.scopes[scope], Repetition):
                scope, footprints[node] = loop, between_iterations(loop)
            if footprints[node].cancels_its_scope:
                self.cancellers[scope].add(node)
            if footprints[node].cancels_far or (footprints[node].calls and calls_may_cancel):
                for outer in {process, *self._with_scopes_around({node})} - {node}:
                    self.cancellers[outer].add(node)
        self._charge_payloads([each for each in of_all_processes if each.carries])
        self.live = _thrown(of_all_processes) & _heard(of_all_processes)  # Signals and messages.
        self.isolated = not (self.live & (_thrown(own) | _heard(own)) or any(each.calls for each in own))
        # A message that one instance sends goes to the oldest that waits for it.
        self.serves_oldest = any(each.queue and each.hears & self.live for each in of_all_processes)
        self.writes_wake = process.has_conditionals or any(
            each.shows_data and self.live & (each.hears | each.throws) for each in own
        )
        calls_may_throw = any(each.fires_watches for each in of_all_processes)
        self.throwers = {  # Of what climbs to a catcher.
            node
            for node in nodes.values()
            if footprints[node].fires_watches or (footprints[node].calls and calls_may_throw)
        }
        self.has_joins = any(each.awaits_tokens for each in own)
        self.queues = Counter(footprints[trigger].queue for trigger in process.triggers())
        self.remembered = self._with_scopes_around(self._named(each.remembers for each in own))
        self.summoned = self._with_contents(self._named(each.summons for each in own))
        self.data = DataUse(process, footprints, self.summoned)

    def _charge_payloads(self, senders: list[Footprint]) -> None:
        """An event writes whatever a message that it hears may carry."""
        nodes, footprints = self.process.nodes, self.footprints
        for wait in (wait for owner in (self.process, *nodes.values()) for wait in owner.waits):
            carried = [each.carries for each in senders if each.throws & footprints[wait.trigger].hears]
            event = nodes[wait.event]
            footprints[event] = evolve(footprints[event], writes=footprints[event].writes.union(*carried))

    def _named(self, groups: Iterable[Iterable[str]]) -> set[Node]:
        return {self.process.nodes[name] for names in groups for name in names}

    def _with_contents(self, nodes: set[Node]) -> set[Node]:
        inside = self._named(node.children for node in nodes if isinstance(node, Container))
        return nodes | self._with_contents(inside) if inside else nodes

    def _with_scopes_around(self, nodes: set[Node]) -> set[Node]:
        around: set[Node] = {self.scopes[node] for node in nodes if self.scopes[node] is not self.process}
        return nodes | self._with_scopes_around(around) if around else nodes


class DataUse:
    """Which variables each node uses, now and downstream. Sets of them are bit masks."""

    def __init__(self, process: Process, footprints: _Footprints, summoned: set[Node]) -> None:
        self.process = process
        self.bits: dict[str, int] = {ANY_VARIABLE: -1}
        self.names: dict[Node, frozenset[str]] = {}
        self.reads, self.writes = {}, {}
        for node in (process, *process.nodes.values()):
            by_flows = variables_read(flow.expression for flow in node.outgoing if flow.expression)
            at_arming = (footprints[wait.trigger].reads for wait in node.waits)
            reads, writes = footprints[node].reads.union(by_flows, *at_arming), footprints[node].writes
            self.names[node] = reads | writes
            self.reads[node], self.writes[node] = self._mask(reads), self._mask(writes)
        self.future_reads, self.future_writes = self._downstream(self.reads), self._downstream(self.writes)
        self.summoned = summoned

    def _mask(self, variables: Iterable[str]) -> int:
        return reduce(or_, (self.bits.setdefault(name, 1 << len(self.bits)) for name in variables), 0)

    def _downstream(self, own: dict[Node, int]) -> dict[Node, int]:
        """For each node, all that a token there may come to touch."""
        nodes, before = self.process.nodes, defaultdict(list)
        for node in nodes.values():
            inside = node.children if isinstance(node, Container) else ()
            onward = (flow.target for flow in flows_out_of(node))
            for following in (*onward, *inside, *(wait.event for wait in node.waits)):
                before[nodes[following]].append(node)
        future = own.copy()
        changed = [node for node, mask in own.items() if mask]
        while changed:
            mask = future[node := changed.pop()]
            for earlier in before[node]:
                if mask & ~future[earlier]:
                    future[earlier] |= mask
                    changed.append(earlier)
        return future

    def is_raced_for(self, instance: Instance, token: Token) -> bool:
        """Whether a track outside the token could touch the same data first."""
        by_owner: defaultdict[Token, int] = defaultdict(int)
        for name in self.names[token.node]:
            by_owner[instance.owner(token.data_scope, name)] |= self.bits[name]
        for owner, mask in by_owner.items():
            reads, writes = self.reads[token.node] & mask, self.writes[token.node] & mask
            for rival in self._rivals(instance, token, owner):
                # A node that is in no model is a scope that only holds summoned nodes.
                if (
                    self.future_writes.get(rival, 0) & (reads | writes)
                    or self.future_reads.get(rival, 0) & writes
                ):
                    return True
        return False

    def _rivals(self, instance: Instance, token: Token, owner: Token) -> set[Node]:
        """Where the tracks are that can see the owner's variables, or where new ones may begin."""
        enclosing = set(outwards(token.scope))
        # An enclosing scope cannot leave before this token does, but its waits can fire.
        waits = (wait for scope in enclosing for wait in scope.node.waits)
        rivals = {self.process.nodes[wait.handler or wait.event] for wait in waits} | self.summoned
        for scope in outwards(token.scope):
            others = instance.scopes[scope].tokens
            # A scope stands for all that is inside it.
            rivals.update(each.node for each in others if each is not token and each not in enclosing)
            if scope is owner:
                break
        return rivals
