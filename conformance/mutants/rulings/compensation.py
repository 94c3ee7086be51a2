"""Other choices on compensation and transactions."""

from collections.abc import Sequence
from functools import cached_property
from itertools import takewhile

from attrs import evolve

from conformance.mutants.compensation import OneByOne, TimedVisit, moment_of, now
from conformance.mutants.liberties import Withdraws
from conformance.mutants.mutant import differs_on
from conformance.mutants.transactions import fire_and_undo
from refengine import Instance
from refengine.core.instance import LoopEvent, Scope, Token, Watch, outwards
from refengine.core.loop import Loop
from refengine.core.model import Container, Node, Role, Wait
from refengine.core.tracks import Tracks
from refengine.elements.compensation.log import Visit
from refengine.elements.compensation.undoing import Batch, Compensation, CompensationThrow, Undoing, log_of
from refengine.elements.error import Error
from refengine.elements.loops.repeating import Iteration, Repetition
from refengine.elements.propagation import Propagating
from refengine.elements.sub_process import SubProcess
from refengine.elements.transaction import Cancel, Cancelling


@differs_on("concurrent-compensation")
class OneHandlerAtATime(OneByOne):
    """Handlers never run side by side, even where no flow orders their activities."""

    def order(self, instance: Instance, visits: Sequence[Visit]) -> list[Visit]:
        return self.reference_order(instance, visits)


@differs_on("compensation-in-loops")
class LoopUndoneByStart(Compensation):
    """On a loop, the visit that began last is undone first."""

    @cached_property
    def began(self) -> dict[Token, int]:
        return {}

    def moved(self, tracks: Tracks, instance: Instance, scope: Token) -> None:
        for token in instance.scopes[scope].tokens:
            self.began.setdefault(token, now())
        super().moved(tracks, instance, scope)

    def record(self, instance: Instance, token: Token, visit: Visit) -> None:
        super().record(instance, token, TimedVisit.of(visit, self.began.get(token, 0)))

    def batches(self, instance: Instance, visits: Sequence[Visit]) -> dict[int, Batch]:
        return super().batches(instance, sorted(visits, key=moment_of))


@differs_on("implicit-compensation")
class NoHandlerNoCompensation(Compensation):
    """A sub-process with no handler of its own is not compensated."""

    def record(self, instance: Instance, token: Token, visit: Visit) -> None:
        if visit.activity in self.handlers or isinstance(token.node, Repetition | Iteration):
            super().record(instance, token, visit)


@differs_on("unsuccessful-sub-process")
class NormalExitIsSuccess(Compensation):
    """Every sub-process that leaves by its normal exit can be compensated."""

    def has_succeeded(self, node: Node, scope: Scope) -> bool:
        return super().has_succeeded(node, evolve(scope, interrupted=False))


@differs_on("event-sub-process-work")
class EventSubProcessWorkCounts(Compensation):
    """What an event sub-process has completed is work of the scope around it."""

    def completed(self, instance: Instance, token: Token) -> None:
        for visit in log_of(instance, token).take() if token.node.is_handler else ():
            self.record(instance, token, visit)
        super().completed(instance, token)


@differs_on("compensation-from-handler")
class OnlyErrorHandlersSeeOut(CompensationThrow):
    """Of event sub-processes, only those for errors and compensation see the scope around them."""

    def scopes_seen(self, token: Token) -> list[Token]:
        own, outer = token.data_scope, token.data_scope.data_scope.node
        on_error = any(
            wait.handler == own.node.id and isinstance(wait.trigger, Error) for wait in outer.waits
        )
        return super().scopes_seen(token) if on_error or isinstance(outer, Undoing) else [own]


@differs_on("error-compensates-nothing")
class ErrorCompensatesSubProcess(Loop):
    """An error that leaves a sub-process by its boundary has the work inside undone."""

    def fire(self, instance: Instance, watch: Watch) -> None:
        leaves = isinstance(watch.wait.trigger, Error) and watch.wait.role is Role.BOUNDARY
        if leaves and isinstance(watch.owner.node, SubProcess) and watch.owner in instance.scopes:
            fire_and_undo(self, instance, watch)
        else:
            super().fire(instance, watch)


@differs_on("error-in-compensation")
class HandlerThrowsToNobody(Propagating):
    """Nothing outside a compensation handler catches its error or escalation."""

    def catchers(self, instance: Instance) -> list[Watch]:
        within_handler = list(
            takewhile(lambda each: not isinstance(each.node, Undoing), outwards(self.token))
        )
        return [each for each in super().catchers(instance) if each.owner in within_handler]


@differs_on("interrupted-compensation")
class InterruptedThrowGivesBack(Loop):
    """A visit whose handler had not started can be undone by a later throw."""

    def cancel(self, instance: Instance, token: Token) -> None:
        for batch in instance.scopes[token].memory.values() if token in instance.scopes else ():
            for visit in batch.visits if isinstance(batch, Batch) and batch.waits_for else ():
                log_of(instance, token.data_scope).add(visit)
        super().cancel(instance, token)


@differs_on("boundary-outlasts-cancel")
class CancelDisarmsBoundaries(Withdraws):
    """Once a transaction is cancelled, only its cancel boundary can fire."""

    def handle(self, instance: Instance, event: LoopEvent, arming_order: Sequence[Wait]) -> None:
        if isinstance(event, Cancelling) and instance.holds(event.token):
            transaction = event.token.data_scope
            others = [wait for wait in transaction.node.waits if not isinstance(wait.trigger, Cancel)]
            if others:
                self.withdraw(instance, transaction, others)
        super().handle(instance, event, arming_order)


@differs_on("cancel-spares-unfinished")
class CancelUndoesUnfinished(Cancelling):
    """A cancel also undoes what the transaction's active sub-processes have completed."""

    def perform(self, loop: Loop, instance: Instance) -> None:
        self.gather(instance, self.token.data_scope)
        super().perform(loop, instance)

    def gather(self, instance: Instance, scope: Token) -> None:
        for token in instance.scopes[scope].tokens:
            if isinstance(token.node, Container) and token in instance.scopes:
                self.gather(instance, token)
                for visit in log_of(instance, token).take():
                    log_of(instance, scope).add(visit)
