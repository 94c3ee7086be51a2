"""What an instance can do before it settles, while one token stands still. It errs towards more."""

from collections import defaultdict
from functools import cached_property

from attrs import frozen

from conformance.verification.exploring.independence import Independence
from refengine import Engine, Instance
from refengine.core.instance import Action, Arrived, Finished, LoopEvent, Token, Triggered, Watch, outwards
from refengine.core.model import Conditional, Container, Flow, Node, Wait
from refengine.elements.loops.repeating import EndOfIteration, Iteration
from refengine.elements.parallel_gateway import ParallelGateway
from refengine.elements.reachability import flows_out_of


@frozen
class Reach:
    running: set[Node]  # May have its effect.
    entered: set[Node]  # May get a new token.


class Prospect:
    """Each part is worked out when it is first asked for. Most steps need none."""

    def __init__(self, engine: Engine, instance: Instance, known: Independence, still: Token) -> None:
        self.engine, self.instance, self.known, self.still = engine, instance, known, still

    def may_be_cancelled(self) -> bool:
        """By anything in its own instance."""
        for token in outwards(self.still):
            cancellers = self.known.cancellers.get(token.node) if token is not self.still else None
            if cancellers and not cancellers.isdisjoint(self.reach.running):
                return True
            if token is not self.still and self.may_be_interrupted(token):
                return True
        return False

    def may_be_interrupted(self, owner: Token) -> bool:
        return any(wait.interrupting and self.may_fire(owner, wait) for wait in owner.node.waits)

    def may_fire(self, owner: Token, wait: Wait) -> bool:
        if not self.could_ever_fire(wait):
            return False
        if self.is_restless or wait in self.triggered or self.may_throw():
            return True
        if isinstance(wait.trigger, Conditional) and owner in self.instance.watches:
            return any(self.known.footprints[node].writes for node in self.reach.running)
        return self._fires_by_itself(wait)

    def may_throw(self) -> bool:
        """An error, or anything else that climbs to its catcher."""
        return bool(self.known.throwers) and not self.known.throwers.isdisjoint(self.reach.running)

    def could_ever_fire(self, wait: Wait) -> bool:
        return (
            bool(self.known.throwers)
            or self.is_restless
            or wait in self.triggered
            or self._fires_by_itself(wait)
        )

    def _fires_by_itself(self, wait: Wait) -> bool:
        footprint = self.known.footprints[wait.trigger]
        return footprint.fires_unprompted or bool(footprint.reads or footprint.hears & self.known.live)

    @cached_property
    def is_restless(self) -> bool:
        """Something is on its way whose effect is not that of any node, so any wait may fire."""
        return self.engine.clock.is_due() or not all(map(_is_plain, self.instance.queue))

    @cached_property
    def triggered(self) -> set[Wait]:
        watches = (event.watch for event in self.instance.queue if isinstance(event, Triggered))
        on_their_way = (each for each in self.engine.hub.in_flight if isinstance(each, Watch))
        return {watch.wait for watch in (*watches, *on_their_way) if watch.instance == self.instance.number}

    @cached_property
    def reach(self) -> Reach:
        walk = _Walk(self)
        return Reach(walk.running, walk.entered)


def _is_plain(event: LoopEvent) -> bool:
    match event:
        case Finished():
            return not event.changes
        case Triggered():
            return not event.payload
        case Action():
            return event.token.scope is not None
    return isinstance(event, Arrived)


class _Walk:
    """Wherever the other tokens may get. A parallel join holds those that need the one that stands still."""

    def __init__(self, prospect: Prospect) -> None:
        self.prospect, self.known, instance = prospect, prospect.known, prospect.instance
        self.nodes = instance.process.nodes
        self.running: set[Node] = set()
        self.entered: set[Node] = set()
        self.filled: defaultdict[Node, set[Flow]] = defaultdict(set)
        self.left: set[Node] = set()
        self.to_enter = list(self.known.summoned)
        for scope in instance.scopes.values():
            for join, arrived in scope.held.items():
                self.filled[join].update(arrived)
                self._try_join(join)
        standing = set(outwards(prospect.still))
        others = {
            (token.node, token in instance.scopes) for token in instance.tokens() if token not in standing
        }
        for node, is_open in others:
            self._run(node, is_open)
        for token in standing:
            self._fire(token.node)
        for event in instance.queue:
            if isinstance(event, Finished) and event.token not in standing:
                self._leave(event.token.node)
        while self.to_enter:
            if (node := self.to_enter.pop()) not in self.entered:
                self.entered.add(node)
                self._run(node, is_open=False)

    def _run(self, node: Node, is_open: bool) -> None:
        if node in self.known.footprints:  # Any other is the scope of a compensation.
            self.running.add(node)
        if isinstance(node, Container) and not is_open:
            self.to_enter += [self.nodes[name] for name in node.entries]
        if isinstance(node, EndOfIteration):
            iteration = self.known.scopes[node]
            self.to_enter += [iteration] if isinstance(iteration, Iteration) and iteration.in_turn else []
        self._fire(node)
        if not node.is_wait_state:
            self._leave(node)

    def _fire(self, owner: Node) -> None:
        for wait in filter(self.prospect.could_ever_fire, owner.waits):
            self.running.add(event := self.nodes[wait.event])
            if wait.handler:
                self.to_enter.append(self.nodes[wait.handler])
            else:
                self._leave(event)

    def _leave(self, node: Node) -> None:
        for flow in flows_out_of(node) if node not in self.left else ():
            self.filled[target := self.nodes[flow.target]].add(flow)
            self._try_join(target)
        self.left.add(node)

    def _try_join(self, node: Node) -> None:
        if not isinstance(node, ParallelGateway) or len(self.filled[node]) >= node.incoming:
            self.to_enter.append(node)
