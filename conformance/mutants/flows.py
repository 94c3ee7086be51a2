"""Misreadings of sequence flows and of exclusive and parallel gateways."""

from collections.abc import Sequence

from attrs import evolve

from conformance.mutants.mutant import breaks
from refengine.bpmn.language.values import Variables
from refengine.core.instance import Scope
from refengine.core.model import Flow, Node
from refengine.elements.exclusive_gateway import ExclusiveGateway
from refengine.elements.inclusive_gateway import InclusiveGateway
from refengine.elements.parallel_gateway import ParallelGateway


def has_no_way_out(node: Node, variables: Variables) -> bool:
    closed = (flow.holds and not flow.holds(variables) for flow in node.outgoing)
    return node.chooses and not node.default and all(closed)


def is_split(node: Node) -> bool:
    """It chooses by a rule of its own, and not as an activity does."""
    return isinstance(node, ExclusiveGateway | InclusiveGateway)


@breaks("BPMN:sequence-flow")
class ExclusiveTakesLast(ExclusiveGateway):
    """An exclusive gateway takes the last true flow."""

    def choose(self, variables: Variables) -> Sequence[Flow]:
        return ExclusiveGateway.choose(evolve(self, outgoing=self.outgoing[::-1]), variables)


@breaks("BPMN:sequence-flow")
class ExclusiveSwallowsToken(ExclusiveGateway):
    """An exclusive gateway with no true flow ends its token, and throws nothing."""

    def choose(self, variables: Variables) -> Sequence[Flow]:
        return () if has_no_way_out(self, variables) else super().choose(variables)


@breaks("BPMN:sequence-flow")
class TaskTakesOneFlow(Node):
    """Conditions on the flows out of an activity are read as an exclusive choice."""

    def choose(self, variables: Variables) -> Sequence[Flow]:
        flows = super().choose(variables)
        return flows if is_split(self) else flows[:1]


@breaks("BPMN:sequence-flow")
class JoinCountsTokens(ParallelGateway):
    """A join counts tokens, whichever flows they came by."""

    def admits(self, scope: Scope, flow: Flow) -> bool:
        return super().admits(scope, evolve(flow))
