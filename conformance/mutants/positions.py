"""Misreadings of catch events, event-based gateways and boundaries."""

from collections.abc import Sequence
from functools import cached_property

from conformance.mutants.liberties import (
    ArmsOnce,
    FiresDisarmed,
    Lingers,
    Remembers,
    Withdraws,
    as_if,
    is_arm,
    is_sub_process,
)
from conformance.mutants.mutant import breaks
from refengine import Instance, Observer
from refengine.core.instance import Token, Watch
from refengine.core.loop import Loop
from refengine.core.model import Conditional, Role, Wait
from refengine.elements.catch import Catch
from refengine.elements.parallel_gateway import ParallelGateway

# Catch events


@breaks("SRD-048:FR-7")
class CatchAfterForkUnarmed(Loop):
    """A conditional catch that a fork leads straight into is not armed."""

    def arm(self, instance: Instance, owner: Token, waits: Sequence[Wait]) -> None:
        forks = (node for node in instance.process.nodes.values() if isinstance(node, ParallelGateway))
        born_at = {flow.target for fork in forks if len(fork.outgoing) > 1 for flow in fork.outgoing}
        missed = [wait for wait in waits if wait.event in born_at and isinstance(wait.trigger, Conditional)]
        super().arm(instance, owner, [wait for wait in waits if wait not in missed])


@breaks("BPMN:catch")
class CatchStaysOpen(Remembers):
    """A catch that one token has reached lets later ones through."""

    def arm(self, instance: Instance, owner: Token, waits: Sequence[Wait]) -> None:
        super().arm(instance, owner, waits)
        own = [watch for watch in instance.watches.get(owner, ()) if watch.wait.event == owner.node.id]
        if self.is_revisit(instance, owner) and own:
            self.fire(instance, own[0])


@breaks("SRD-048:FR-16")
class DisarmingUnreported(Loop):
    """No fact tells that a watch was dropped or disarmed."""

    def unsubscribe(self, instance: Instance, watch: Watch) -> None:
        Loop(self.tracks, self.hub, self.clock, Observer()).unsubscribe(instance, watch)


# Event-based gateways


@breaks("SRD-048:FR-6")
class ConditionalArmUnarmed(Loop):
    """A gateway accepts a conditional arm, which never wins."""

    def edge_rule(self, instance: Instance, watch: Watch, now: bool) -> bool:
        return not is_arm(watch) and super().edge_rule(instance, watch, now)


@breaks("BPMN:event-gateway", fault="two-winners")
class TwoWinners(FiresDisarmed):
    """Arms that become ready together all get a token."""

    def escapes(self, watch: Watch) -> bool:
        return is_arm(watch)


@breaks("SRD-048:FR-14", fault="loser-not-withdrawn")
class LoserNotWithdrawn(Lingers):
    """An arm that lost stays armed, and its trigger sends on a second token."""

    @cached_property
    def winners(self) -> set[Watch]:
        return set()

    def fire(self, instance: Instance, watch: Watch) -> None:
        self.winners.add(watch)
        super().fire(instance, watch)

    def escapes(self, watch: Watch) -> bool:
        return is_arm(watch) and watch not in self.winners


@breaks("BPMN:event-gateway", fault="gateway-not-re-armed")
class GatewayNotRearmed(Remembers):
    """A gateway arms its events for the first token only."""

    def arm(self, instance: Instance, owner: Token, waits: Sequence[Wait]) -> None:
        is_gateway = isinstance(owner.node, Catch) and all(wait.event != owner.node.id for wait in waits)
        super().arm(instance, owner, () if is_gateway and self.is_revisit(instance, owner) else waits)


# Boundaries


@breaks("BPMN:interrupting-boundary")
class BoundaryNeverInterrupts(Loop):
    """An interrupting boundary leaves its activity running."""

    def fire(self, instance: Instance, watch: Watch) -> None:
        is_boundary = watch.wait.role is Role.BOUNDARY
        super().fire(instance, as_if(watch, interrupting=False) if is_boundary else watch)


@breaks("BPMN:non-interrupting-boundary")
class BoundaryAlwaysInterrupts(Loop):
    """A non-interrupting boundary cancels its activity."""

    def fire(self, instance: Instance, watch: Watch) -> None:
        is_boundary = watch.wait.role is Role.BOUNDARY
        super().fire(instance, as_if(watch, interrupting=True) if is_boundary else watch)


@breaks("BPMN:non-interrupting-boundary", fault="handler-used-up")
class BoundaryUsedUp(Withdraws):
    """A non-interrupting boundary fires once per visit."""

    def fire(self, instance: Instance, watch: Watch) -> None:
        super().fire(instance, watch)
        if watch.wait.role is Role.BOUNDARY and not watch.wait.interrupting:
            self.withdraw(instance, watch.owner, [watch.wait])


@breaks("BPMN:interrupting-boundary", fault="both-exits")
class BothExits(Loop):
    """An interrupted sub-process leaves by its normal flow as well."""

    def fire(self, instance: Instance, watch: Watch) -> None:
        super().fire(instance, watch)
        wait, host = watch.wait, watch.owner
        if wait.role is Role.BOUNDARY and wait.interrupting and is_sub_process(host):
            assert host.scope
            self.tracks.follow(instance, host.node.outgoing, host.scope)


@breaks("SRD-048:FR-8")
class ConditionOutlivesActivity(Lingers):
    """A non-interrupting conditional boundary stays armed after its activity has ended."""

    def escapes(self, watch: Watch) -> bool:
        wait = watch.wait
        is_boundary = wait.role is Role.BOUNDARY and not wait.interrupting
        return is_boundary and isinstance(wait.trigger, Conditional)


@breaks("BPMN:interrupting-boundary")
class BoundaryArmedOnce(ArmsOnce):
    """An activity has its boundaries on the first visit only."""

    role = Role.BOUNDARY
