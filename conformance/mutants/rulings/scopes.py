"""Other choices on how a token or a scope ends."""

from collections.abc import Sequence

from attrs import evolve

from conformance.mutants.flows import has_no_way_out, is_split
from conformance.mutants.liberties import Withdraws
from conformance.mutants.mutant import differs_on
from refengine import Instance
from refengine.bpmn.language.values import Variables
from refengine.core.instance import Change, Scope, Token, Watch
from refengine.core.loop import Loop
from refengine.core.model import Flow, Node, Wait
from refengine.core.tracks import Tracks
from refengine.elements.propagation import Propagated, code_of
from refengine.elements.sub_process import EventSubProcess
from refengine.elements.terminate import Terminating


@differs_on("no-way-out")
class ClosedFlowsEndToken(Node):
    """A token with no open flow out of an activity ends there, and the instance goes on."""

    def choose(self, variables: Variables) -> Sequence[Flow]:
        ends = has_no_way_out(self, variables) and not is_split(self)
        return () if ends else super().choose(variables)


@differs_on("no-way-out")
class ClosedFlowsHoldToken(Tracks):
    """A token with no open flow stays, as an incident, and the instance stays active."""

    def leave(self, instance: Instance, token: Token) -> None:
        if not has_no_way_out(token.node, self.visible(instance, token.data_scope)):
            super().leave(instance, token)


@differs_on("completing-process")
class ProcessKeepsItsHandlers(Loop):
    """A process that only waits for a running event sub-process still starts others."""

    def finish(self, instance: Instance, token: Token, changes: tuple[Change, ...]) -> None:
        if token.scope or instance.is_empty(token):
            super().finish(instance, token, changes)


def catch_alike(one: Wait, other: Wait) -> bool:
    """Whether one error or escalation could match both."""
    if not isinstance(one.trigger, Propagated) or type(one.trigger) is not type(other.trigger):
        return False
    return len({code_of(one), code_of(other)} - {""}) < 2


@differs_on("boundary-outlasts-handler")
class HandlerDisarmsBoundaries(Withdraws):
    """An interrupting event sub-process disarms the boundaries of its scope, but those for its own event."""

    def fire(self, instance: Instance, watch: Watch) -> None:
        super().fire(instance, watch)
        if watch.wait.handler and watch.wait.interrupting and instance.scopes[watch.owner].interrupted:
            others = [each for each in watch.owner.node.waits if not catch_alike(each, watch.wait)]
            self.withdraw(instance, watch.owner, others)


@differs_on("terminated-sub-process")
class TerminatedTokenVanishes(Terminating):
    """A terminated sub-process sends on no token."""

    def perform(self, loop: Loop, instance: Instance) -> None:
        scope = self.token.scope
        if scope and scope.scope:
            instance.completed.append(self.token.node.id)
            loop.cancel(instance, scope)
            loop.tracks.follow(instance, (), scope.scope)
        else:
            super().perform(loop, instance)


@differs_on("terminate-in-handler")
class TerminateInHandlerEndsParent(Terminating):
    """A terminate end event in an event sub-process ends the scope that holds the handler."""

    def perform(self, loop: Loop, instance: Instance) -> None:
        token = self.token
        if token.scope and isinstance(token.scope.node, EventSubProcess):
            token = evolve(token, scope=token.scope.scope)
        Terminating(token).perform(loop, instance)


@differs_on("empty-sub-process")
class EmptySubProcessWaits(Tracks):
    """A sub-process with nothing in it keeps its token."""

    def open(self, instance: Instance, scope: Token, entries: Sequence[str]) -> None:
        if entries:
            super().open(instance, scope, entries)
        else:
            instance.scopes[scope] = Scope({}, {}, {})
