"""Misreadings of inclusive gateways."""

from collections.abc import Sequence

from attrs import evolve

from conformance.mutants.flows import has_no_way_out
from conformance.mutants.mutant import breaks
from refengine import Instance
from refengine.bpmn.language.values import Variables
from refengine.core.instance import Scope, Token, Watch
from refengine.core.loop import Loop
from refengine.core.model import Container, Flow, Node, Process, Role
from refengine.core.tracks import Tracks
from refengine.elements.inclusive_gateway import InclusiveGateway, paths_to_joins
from refengine.elements.link import Link
from refengine.elements.reachability import PathsToJoins, flows_out_of


@breaks("BPMN:inclusive-split")
class InclusiveTakesOneFlow(InclusiveGateway):
    """An inclusive gateway takes only the first true flow."""

    def choose(self, variables: Variables) -> Sequence[Flow]:
        return super().choose(variables)[:1]


@breaks("BPMN:inclusive-split")
class InclusiveTakesEveryFlow(InclusiveGateway):
    """An inclusive gateway forks as a parallel one does, whatever its conditions."""

    def choose(self, variables: Variables) -> Sequence[Flow]:
        return flows_out_of(self)


@breaks("BPMN:inclusive-split")
class InclusiveAlwaysTakesDefault(InclusiveGateway):
    """The default has no condition, so it is taken beside the true flows."""

    def choose(self, variables: Variables) -> Sequence[Flow]:
        return InclusiveGateway.choose(evolve(self, outgoing=flows_out_of(self)), variables)


@breaks("BPMN:inclusive-split")
class InclusiveSwallowsToken(InclusiveGateway):
    """An inclusive gateway with no true flow ends its token, and throws nothing."""

    def choose(self, variables: Variables) -> Sequence[Flow]:
        return () if has_no_way_out(self, variables) else super().choose(variables)


@breaks("BPMN:inclusive-join", fault="inclusive-join-does-not-join")
class InclusiveJoinMerges(InclusiveGateway):
    """An inclusive join passes on each token as it comes."""

    def admits(self, scope: Scope, flow: Flow) -> bool:
        return True

    def run(self, tracks: Tracks, instance: Instance, token: Token) -> None:
        tracks.leave(instance, token)


@breaks("BPMN:inclusive-join")
class InclusiveJoinNeedsEveryFlow(InclusiveGateway):
    """An inclusive join waits for every incoming flow, as a parallel one does."""

    def is_enabled(self, process: Process, scope: Scope) -> bool:
        return len(scope.held[self]) == len(paths_to_joins(process).incoming[self.id])


@breaks("BPMN:inclusive-join")
class InclusiveJoinAwaitsWholeScope(InclusiveGateway):
    """An inclusive join waits until no other token of its scope can move."""

    def is_enabled(self, process: Process, scope: Scope) -> bool:
        return all(token.node is self for token in scope.tokens)


@breaks("BPMN:inclusive-join")
class InclusiveJoinAwaitsAllUpstream(InclusiveGateway):
    """An inclusive join waits for every token with a path to it, even to a filled flow."""

    def awaits(self, process: Process, scope: Scope, place: Node) -> bool:
        return bool(self.flows_from(process, place))


@breaks("BPMN:inclusive-join")
class InclusiveSplitAwaitsUpstream(InclusiveGateway):
    """A gateway with one incoming flow joins too: of the tokens on their way, it passes only the last."""

    def run(self, tracks: Tracks, instance: Instance, token: Token) -> None:
        tokens, paths = instance.scopes[token.data_scope].tokens, PathsToJoins(instance.process, [self.id])
        if not self.joins and any(paths.flows(other.node.id, self.id) for other in tokens):
            del tokens[token]
        else:
            super().run(tracks, instance, token)


@breaks("BPMN:inclusive-join")
class InclusiveJoinExcusesNoToken(InclusiveGateway):
    """A token with a path to an empty flow is awaited, though it has one to a filled flow too."""

    def awaits(self, process: Process, scope: Scope, place: Node) -> bool:
        return not self.flows_from(process, place) <= scope.held[self].keys()


@breaks("BPMN:inclusive-join")
class InclusiveJoinLooksOneStepBack(InclusiveGateway):
    """An inclusive join sees only the tokens at the nodes that flow straight into it."""

    def flows_from(self, process: Process, place: Node) -> frozenset[Flow]:
        return frozenset(flow for flow in flows_out_of(place) if flow.target == self.id and place is not self)


class _SearchesForward(InclusiveGateway):
    def goes_through(self, node: Node) -> bool:
        raise NotImplementedError

    def flows_from(self, process: Process, place: Node) -> frozenset[Flow]:
        flows: set[Flow] = set()
        frontier = [] if place is self else [place]
        while frontier:
            new = set(flows_out_of(frontier.pop())) - flows
            flows |= new
            frontier += filter(self.goes_through, (process.nodes[flow.target] for flow in new))
        return frozenset(flow for flow in flows if flow.target == self.id)


@breaks("BPMN:inclusive-join")
class InclusivePathVisitsJoin(_SearchesForward):
    """A path may lead through the join, and round a loop to another of its flows."""

    def goes_through(self, node: Node) -> bool:
        return True


@breaks("BPMN:inclusive-join")
class InclusivePathEndsAtLink(_SearchesForward):
    """The search for paths to a join does not follow links."""

    def goes_through(self, node: Node) -> bool:
        return node is not self and not isinstance(node, Link)


@breaks("BPMN:inclusive-join")
class InclusiveJoinOverlooksOtherJoins(InclusiveGateway):
    """A token that stands before another join is inactive, and so is not awaited."""

    def is_enabled(self, process: Process, scope: Scope) -> bool:
        return not any(self.awaits(process, scope, token.node) for token in scope.tokens)


@breaks("BPMN:inclusive-join")
class InclusiveJoinOverlooksSubProcess(InclusiveGateway):
    """The tokens in a sub-process have no path out of it, so a running one is not awaited."""

    def awaits(self, process: Process, scope: Scope, place: Node) -> bool:
        return not isinstance(place, Container) and super().awaits(process, scope, place)


@breaks("BPMN:inclusive-join")
class InclusiveJoinConsumesSpares(InclusiveGateway):
    """An inclusive join takes every token that stands before it, and not one from each flow."""

    def consume(self, scope: Scope) -> None:
        del scope.held[self]


@breaks("BPMN:inclusive-join")
class InclusiveJoinAskedOnArrival(Tracks):
    """An inclusive join looks upstream only when a token arrives, so it misses one that turns away."""

    def follow(self, instance: Instance, flows: Sequence[Flow], scope: Token) -> None:
        inside = instance.scopes[scope]
        before = set(inside.tokens)
        super().follow(instance, flows, scope)
        for token in inside.tokens.keys() - before:
            if token.node in inside.held and all(flow.target != token.node.id for flow in flows):
                del inside.tokens[token]
                instance.ready.remove(token)


@breaks("BPMN:inclusive-join")
class InclusiveJoinAwaitsInterrupted(Loop):
    """An activity that a boundary has interrupted is still counted as on its way to the join."""

    def fire(self, instance: Instance, watch: Watch) -> None:
        if watch.wait.role is Role.BOUNDARY and watch.wait.interrupting:
            host, held = watch.owner.node, instance.scopes[watch.data_scope].held
            if any(isinstance(join, InclusiveGateway) for join in held):
                held[host] = {}
        super().fire(instance, watch)


@breaks("BPMN:inclusive-join")
class HandlerSparesInclusiveJoin(Loop):
    """An interrupting event sub-process overlooks the tokens before an inclusive join, which then fires."""

    def clear_for_handler(self, instance: Instance, scope: Token) -> None:
        held = instance.scopes[scope].held
        spared = [(join, flows) for join, flows in held.items() if isinstance(join, InclusiveGateway)]
        super().clear_for_handler(instance, scope)
        held.update(spared)
