"""Misreadings of sub-processes, event sub-processes and terminate end events."""

from collections.abc import Sequence

from attrs import evolve

from conformance.mutants.liberties import ArmsOnce, Withdraws, is_sub_process
from conformance.mutants.mutant import breaks
from refengine import Instance
from refengine.core.instance import Change, Token, Watch
from refengine.core.loop import Loop
from refengine.core.model import Flow, Role
from refengine.core.tracks import Tracks
from refengine.elements.terminate import Terminating


def _handler_runs(instance: Instance, scope: Token) -> list[Token]:
    handlers = {wait.handler for wait in scope.node.waits}
    return [token for token in instance.scopes[scope].tokens if token.node.id in handlers]


def _starts_beside(watch: Watch) -> bool:
    return watch.wait.role is Role.HANDLER and not watch.wait.interrupting


# Sub-processes


@breaks("BPMN:sub-process")
class FirstEndLeavesSubProcess(Tracks):
    """A sub-process sends on a token whenever one inside it ends."""

    def follow(self, instance: Instance, flows: Sequence[Flow], scope: Token) -> None:
        if not flows and is_sub_process(scope) and scope.node.outgoing and not instance.is_empty(scope):
            super().follow(instance, scope.node.outgoing, scope.data_scope)
        super().follow(instance, flows, scope)


@breaks("BPMN:sub-process")
class HandlersArmedOnce(ArmsOnce):
    """A sub-process has its event sub-processes on the first entry only."""

    role = Role.HANDLER


# Non-interrupting event sub-processes


@breaks("BPMN:non-interrupting-event-sub-process", fault="handler-used-up")
class HandlerUsedUp(Withdraws):
    """A non-interrupting event sub-process runs once per visit to its scope."""

    def fire(self, instance: Instance, watch: Watch) -> None:
        super().fire(instance, watch)
        if _starts_beside(watch):
            self.withdraw(instance, watch.owner, [watch.wait])


@breaks("BPMN:non-interrupting-event-sub-process", fault="handler-kills-neighbour")
class HandlerKillsNeighbour(Withdraws):
    """Starting an event sub-process disarms the boundaries of its scope."""

    def fire(self, instance: Instance, watch: Watch) -> None:
        super().fire(instance, watch)
        if _starts_beside(watch):
            boundaries = [wait for wait in watch.owner.node.waits if wait.role is Role.BOUNDARY]
            self.withdraw(instance, watch.owner, boundaries)


@breaks("BPMN:non-interrupting-event-sub-process")
class OneHandlerRunAtOnce(Loop):
    """A trigger is dropped while a run of its event sub-process is under way."""

    def fire(self, instance: Instance, watch: Watch) -> None:
        runs = _handler_runs(instance, watch.owner) if _starts_beside(watch) else []
        if all(run.node.id != watch.wait.handler for run in runs):
            super().fire(instance, watch)


# Interrupting event sub-processes


@breaks("BPMN:interrupting-event-sub-process")
class HandlerCancelsNothing(Withdraws):
    """An interrupting event sub-process leaves the rest of its scope running."""

    def clear_for_handler(self, instance: Instance, scope: Token) -> None:
        self.withdraw(instance, scope, [wait for wait in scope.node.waits if wait.handler])


@breaks("BPMN:interrupting-event-sub-process")
class HandlerStaysArmed(Loop):
    """An interrupting event sub-process can be interrupted by itself or by its neighbours."""

    def clear_for_handler(self, instance: Instance, scope: Token) -> None:
        self.cancel_contents(instance, scope)


@breaks("BPMN:interrupting-event-sub-process")
class JoinSurvivesInterruption(Loop):
    """Tokens that wait at a join are left behind when their scope is cleared."""

    def clear_for_handler(self, instance: Instance, scope: Token) -> None:
        joins = instance.scopes[scope].held.copy()
        super().clear_for_handler(instance, scope)
        instance.scopes[scope].held = joins


@breaks("BPMN:non-interrupting-event-sub-process")
class HandlerStartsInCompletingScope(Loop):
    """A scope that only waits for a running event sub-process still starts others."""

    def finish(self, instance: Instance, token: Token, changes: tuple[Change, ...]) -> None:
        if instance.is_empty(token):
            super().finish(instance, token, changes)


# Terminate end events


@breaks("BPMN:terminate")
class TerminateEndsInstance(Terminating):
    """A terminate end event in a sub-process ends the whole instance."""

    def perform(self, loop: Loop, instance: Instance) -> None:
        Terminating(evolve(self.token, scope=instance.root)).perform(loop, instance)
