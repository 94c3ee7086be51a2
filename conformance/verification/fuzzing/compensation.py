"""The rulings that compensation or a cancel can come to rest on. Each test errs towards yes."""

from collections.abc import Iterator, Sequence

from conformance.scenarios.model_table import ModelTable, Row
from conformance.verification.fuzzing.loops import rulings_of_undoing
from refengine import Instance
from refengine.bpmn import catalogue as kinds
from refengine.core.instance import Token, Watch, outwards
from refengine.core.model import Role
from refengine.core.steps import Apply, Run
from refengine.elements.compensation.log import Log, Visit
from refengine.elements.compensation.order import stages_of
from refengine.elements.compensation.undoing import CompensationThrow, Undoing, compensation_of, handlers_of
from refengine.elements.error import Error, Failing, Raising
from refengine.elements.escalation import Escalating
from refengine.elements.loops.repeating import Iteration, Repetition, activity_of
from refengine.elements.terminate import Terminating
from refengine.elements.transaction import Cancel, Cancelling, Transaction

_AT_ONCE = (kinds.TASK, kinds.SCRIPT_TASK)


class CompensationRulings:
    """For one instance, as it stands before a step or a fire."""

    def __init__(self, instance: Instance, table: ModelTable) -> None:
        self.instance, self.table = instance, table
        self.handlers = handlers_of(instance.process)

    def of_step(self, step: Run | Apply) -> Iterator[str]:
        if not self.handlers:
            return
        if isinstance(step, Run):
            if isinstance(step.token.node, CompensationThrow):
                yield from self.of_throw(step.token, step.token.node)
            return
        event = self.instance.queue[0]
        match event.raising if isinstance(event, Failing) else event:
            case Cancelling(token) if self.instance.holds(token):
                yield from self.of_cancel(token)
            case Raising(token) as error if self.instance.holds(token):
                yield from self.of_error(token, error.catchers(self.instance)[:1])
            case Escalating(token) if any(isinstance(each.node, Undoing) for each in outwards(token)):
                yield "error-in-compensation"
            case Terminating(token) if self.instance.holds(token) and token.data_scope.scope:
                yield from self.of_interruption(token.data_scope)

    def of_fire(self, watch: Watch) -> Iterator[str]:
        if self.handlers and watch.wait.role is Role.HANDLER:
            if self.is_undoable_from_outside(watch.wait.handler):
                yield "event-sub-process-work"
            if watch.wait.interrupting:
                yield from self.of_interruption(watch.owner)

    def of_throw(self, token: Token, throw: CompensationThrow) -> Iterator[str]:
        own, seen = token.data_scope, throw.scopes_seen(token)
        outer = own.data_scope.node
        on_error = any(
            each.handler == own.node.id and isinstance(each.trigger, Error) for each in outer.waits
        )
        if own.node.is_handler and not (on_error or isinstance(outer, Undoing)):
            yield "compensation-from-handler"
        if any(self.logged(scope) for scope in self.inside(seen[0]) if scope not in seen):
            yield "implicit-compensation"
        if any(
            isinstance(each.node, Undoing) and each not in outwards(token) for each in self.inside(seen[0])
        ):
            yield "interrupted-compensation"
        yield from self.of_visits([visit for scope in seen for visit in self.logged(scope, throw.activity)])

    def of_cancel(self, token: Token) -> Iterator[str]:
        transaction = token.data_scope
        visits = self.logged(transaction)
        boundaries = (wait for wait in transaction.node.waits if wait.role is Role.BOUNDARY)
        if visits and not all(isinstance(wait.trigger, Cancel) for wait in boundaries):
            yield "boundary-outlasts-cancel"
        if any(map(self.logged, self.inside(transaction))):
            yield "cancel-spares-unfinished"
        if self.is_undoing(transaction):
            yield "interrupted-compensation"
        yield from self.of_visits(visits)

    def of_error(self, thrower: Token, catchers: Sequence[Watch]) -> Iterator[str]:
        """The standard is clear only on a scope that handles the error itself, and on a transaction."""
        if any(isinstance(token.node, Undoing) for token in outwards(thrower)):
            yield "error-in-compensation"
        for catcher in catchers:
            is_clear = catcher.wait.role is Role.HANDLER or isinstance(catcher.owner.node, Transaction)
            left = [*self.inside(catcher.owner), *([] if is_clear else [catcher.owner])]
            if any(self.logged(scope) for scope in left if scope in self.instance.scopes):
                yield "error-compensates-nothing"

    def of_interruption(self, scope: Token) -> Iterator[str]:
        if scope.scope and self.is_undoable_from_outside(scope.node.id):
            yield "unsuccessful-sub-process"
        if self.is_undoing(scope):
            yield "interrupted-compensation"

    def of_visits(self, visits: Sequence[Visit]) -> Iterator[str]:
        batches = compensation_of(self.instance).batches(self.instance, visits).values() if visits else ()
        side_by_side = sum(not batch.waits_for for batch in batches) > 1 or any(
            len(batch.frees) > 1 or (batch.left > 1 and not batch.in_turn) for batch in batches
        )
        # If no handler waits, one at a time is among the schedules anyway.
        if side_by_side and not all(self.is_undone_at_once(visit.activity) for visit in visits):
            yield "concurrent-compensation"
        for batch in batches:
            row = self.table.by_id[activity_of(batch.visits[0].activity)]
            if batch.in_turn and batch.left > 1 and self.may_fork(row):
                yield "compensation-in-loops"
        for visit in visits:
            if isinstance(node := self.instance.process.nodes[visit.activity], Repetition):
                yield from rulings_of_undoing(self.instance.process, node)
            if isinstance(node, Repetition | Iteration):
                yield from self.of_visits(visit.inside)
            elif visit.activity not in self.handlers:
                yield "implicit-compensation"
                yield from self.of_visits(visit.inside)

    def logged(self, scope: Token, activity: str = "") -> tuple[Visit, ...]:
        return Log(self.instance.scopes[scope].memory.copy(), stages_of(self.instance.process)).take(activity)

    def inside(self, scope: Token) -> list[Token]:
        """The open scopes, at any depth."""
        return [each for each in self.instance.scopes if each is not scope and scope in outwards(each)]

    def is_undoing(self, scope: Token) -> bool:
        return any(isinstance(each.node, Undoing) for each in self.inside(scope))

    def is_undone_at_once(self, activity: str) -> bool:
        return activity in self.handlers and self.table.by_id[self.handlers[activity]].kind in _AT_ONCE

    def may_fork(self, neighbour: Row) -> bool:
        """Whether its scope may hold two tokens at once."""
        return any(
            row.kind is kinds.NON_INTERRUPTING_BOUNDARY
            or (len(row.exits) > 1 and row.kind not in (kinds.EXCLUSIVE_GATEWAY, kinds.EVENT_BASED_GATEWAY))
            for row in self.table.inside(self.table.scope_of(neighbour))
        )

    def is_undoable_from_outside(self, scope: str) -> bool:
        """Going by the model alone: it has or holds a handler, and something outside it compensates."""

        def is_within(row: Row) -> bool:
            return row.id == scope or bool(row.scope and is_within(self.table.by_id[row.scope]))

        undoers = (kinds.COMPENSATE, kinds.CANCEL)
        throwers = (row for row in self.table.rows if any(each.kind in undoers for each in row.triggers))
        has_handler = any(is_within(self.table.by_id[activity]) for activity in self.handlers)
        return has_handler and not all(map(is_within, throwers))
