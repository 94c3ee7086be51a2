"""Which steps of a process are independent of all others, from the footprints of its nodes and triggers."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache, reduce
from operator import or_

from conformance.verification.exploring.joins import moves_unnoticed
from refengine import Instance
from refengine.bpmn.language.expressions import paths_read
from refengine.core.instance import Arrived, Token, Triggered, Watch
from refengine.core.model import Container, Node, Process, Wait
from refengine.core.steps import Apply, Deliver, EngineStep, Run
from refengine.footprints import Footprint, Part, footprint_of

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
    thrown = {signal for footprints in declared.values() for signal in _thrown(footprints)}
    heard = {signal for footprints in declared.values() for signal in _heard(footprints)}
    return {process: Independence(process, declared[process], thrown & heard) for process in processes}


def _thrown(footprints: _Footprints) -> set[str]:
    return {signal for footprint in footprints.values() for signal in footprint.throws}


def _heard(footprints: _Footprints) -> set[str]:
    return {signal for footprint in footprints.values() for signal in footprint.hears}


def _targets(node: Node) -> list[str]:
    return [flow.target for flow in (*node.outgoing, node.default) if flow]


class Independence:
    """What can be known of one process before it runs."""

    def __init__(self, process: Process, footprints: _Footprints, live_signals: set[str]) -> None:
        self.process, self.footprints = process, footprints
        self.live_signals = live_signals  # Thrown by some process, and heard by some process.
        self.isolated = not live_signals & (_thrown(footprints) | _heard(footprints))
        self.shows_data = any(
            each.shows_data and live_signals & (each.hears | each.throws) for each in footprints.values()
        )
        self.has_joins = any(footprint.awaits_tokens for footprint in footprints.values())
        self.queues = Counter(footprints[trigger].queue for trigger in process.triggers())
        self.at_top = {process.nodes[name] for name in process.children}
        self.exposed: set[Node] = set()  # May be cancelled from outside.
        self.watched: set[Node] = set()  # The moment at which its scope empties may matter.
        self.remembered = self._with_scopes_around(
            self._named(each.remembers for each in footprints.values())
        )
        self.summoned = self._with_contents(self._named(each.summons for each in footprints.values()))
        self.exposed |= self.summoned
        self._mark(process, exposed=False, watched=False)
        self.runs_locally = cache(self._runs_locally)
        self.bits: dict[str | int, int] = {}  # Sets of variables are bit masks.
        self.reads, self.writes = {}, {}
        for name, node in process.nodes.items():
            conditions = filter(None, (flow.expression for flow in node.outgoing))
            read_by_flows = (path[0] for each in conditions for path in paths_read(each))
            at_arming = (variable for wait in node.waits for variable in footprints[wait.trigger].reads)
            self.reads[name] = self._mask([*footprints[node].reads, *read_by_flows, *at_arming])
            self.writes[name] = self._mask(footprints[node].writes)
        self.future_reads, self.future_writes = self._downstream(self.reads), self._downstream(self.writes)
        self.summoned_reads = reduce(or_, (self.reads[node.id] for node in self.summoned), 0)
        self.summoned_writes = reduce(or_, (self.writes[node.id] for node in self.summoned), 0)

    def _named(self, groups: Iterable[frozenset[str]]) -> set[Node]:
        return {self.process.nodes[name] for names in groups for name in names}

    def _with_contents(self, nodes: set[Node]) -> set[Node]:
        inside = self._named(frozenset(node.children) for node in nodes if isinstance(node, Container))
        return nodes | self._with_contents(inside) if inside else nodes

    def _with_scopes_around(self, nodes: set[Node]) -> set[Node]:
        names = {node.id for node in nodes}
        scopes = (node for node in self.process.nodes.values() if isinstance(node, Container))
        around: set[Node] = {scope for scope in scopes if not names.isdisjoint(scope.children)}
        return nodes | self._with_scopes_around(around) if around else nodes

    def _mask(self, variables: Iterable[str | int]) -> int:
        return sum({self.bits.setdefault(name, 1 << len(self.bits)) for name in variables})

    def _downstream(self, own: dict[str, int]) -> dict[str, int]:
        """For each node, all that a token there may come to touch."""
        before = defaultdict(list)
        for name, node in self.process.nodes.items():
            inside = node.children if isinstance(node, Container) else ()
            for following in (*_targets(node), *inside, *(wait.event for wait in node.waits)):
                before[following].append(name)
        future = own.copy()
        changed = [name for name, mask in own.items() if mask]
        while changed:
            mask = future[name := changed.pop()]
            for earlier in before[name]:
                if mask & ~future[earlier]:
                    future[earlier] |= mask
                    changed.append(earlier)
        return future

    def _mark(self, scope: Container, exposed: bool, watched: bool) -> None:
        children = [self.process.nodes[name] for name in scope.children]
        exposed = exposed or any(wait.interrupting for wait in scope.waits)
        exposed = exposed or any(self.footprints[child].cancels_its_scope for child in children)
        watched = watched or bool(scope.waits) or scope.chooses or scope in self.remembered
        self.exposed.update(children if exposed else ())
        self.watched.update(children if watched else ())
        for child in children:
            if isinstance(child, Container):
                self._mark(child, exposed, watched)

    def is_local(self, instance: Instance, step: EngineStep) -> bool:
        """Nothing that could happen before it can cancel it, change what it does, or be changed by it."""
        match step, instance.queue[0] if instance.queue else None:
            case Run(), _:
                node = step.token.node
                stays = node.is_wait_state or isinstance(node, Container)
                is_alone = self.runs_locally(node) and not self._races(instance, step.token)
                return is_alone and (stays or self._spares_joins(instance, step.token))
            case Apply(), Arrived(token):
                return self.runs_locally(token.node)
            case Apply(), Triggered(payload=payload) if payload:
                return False
            case (Apply(), Triggered(watch)) | (Deliver(Watch() as watch), _):
                return self._fires_locally(watch.owner.node) and self._spares_joins(instance, watch.owner)
        return False

    def _spares_joins(self, instance: Instance, token: Token) -> bool:
        return not self.has_joins or moves_unnoticed(instance, token)

    def _runs_locally(self, node: Node) -> bool:
        """Data apart, which `_races` looks at."""
        footprint = self.footprints[node]
        wakes = (
            footprint.throws
            or footprint.fires_watches
            or (footprint.writes and (self.process.has_conditionals or self.shows_data))
        )
        if node in self.exposed or wakes or footprint.recalls:
            return False
        if node.waits or node.is_wait_state:
            # Waits are served oldest first, which tells two tokens apart only if their scopes differ.
            return node.is_wait_state and node in self.at_top and all(map(self._is_quiet, node.waits))
        if isinstance(node, Container):
            return bool(node.entries)
        return node not in self.remembered and (bool(_targets(node)) or node not in self.watched)

    def _is_quiet(self, wait: Wait) -> bool:
        """It cannot fire before the engine has settled, so when it is armed makes no difference."""
        footprint = self.footprints[wait.trigger]
        has_rivals = footprint.queue and self.queues[footprint.queue] > 1
        return not (
            footprint.fires_unprompted or footprint.reads or has_rivals or footprint.hears & self.live_signals
        )

    def _fires_locally(self, owner: Node) -> bool:
        """A catch with one trigger has no rival, and here it only passes its token on."""
        alone = len(owner.waits) == 1 and owner.waits[0].event == owner.id
        unnoticed = owner not in self.exposed and owner not in self.remembered
        return alone and unnoticed and bool(owner.outgoing) and not owner.chooses

    def _races(self, instance: Instance, token: Token) -> bool:
        """Whether another track could touch the same data first."""
        reads, writes = self.reads.get(token.node.id, 0), self.writes.get(token.node.id, 0)
        if not reads | writes:
            return False
        if self.summoned_writes & (reads | writes) or self.summoned_reads & writes:
            return True
        enclosing, scope = set(), token.scope
        while scope:
            enclosing.add(scope)
            scope = scope.scope
        # An enclosing scope cannot leave before this token does, but its waits can fire.
        rivals = [wait.handler or wait.event for scope in enclosing for wait in scope.node.waits]
        rivals += [
            other.node.id for other in instance.tokens() if other is not token and other not in enclosing
        ]
        return any(
            self.future_writes[rival] & (reads | writes) or self.future_reads[rival] & writes
            for rival in rivals
            if rival in self.process.nodes  # Any other is a scope that only holds summoned nodes.
        )
