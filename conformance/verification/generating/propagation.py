"""Errors and escalations in random processes: who catches them, and where they are thrown."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from conformance.scenarios.model_table import ModelTable, Row
from conformance.scenarios.triggers import Named, Trigger, Unnamed
from conformance.verification.generating.builder import Block, ProcessBuilder
from refengine.bpmn import catalogue as kinds
from refengine.bpmn.kinds import DefinitionKind, Position

CODES = ("late", "later")  # Errors and escalations share them, and one begins the other.
_EVENTS = {
    Position.INTERRUPTING_BOUNDARY: kinds.INTERRUPTING_BOUNDARY,
    Position.NON_INTERRUPTING_BOUNDARY: kinds.NON_INTERRUPTING_BOUNDARY,
    Position.INTERRUPTING_START: kinds.INTERRUPTING_START,
    Position.NON_INTERRUPTING_START: kinds.NON_INTERRUPTING_START,
}


class PropagationGenerator:
    def __init__(self, process: ProcessBuilder) -> None:
        self.process, self.choose, self.palette = process, process.choose, process.palette
        self.caught: list[Named] = []  # By the scopes around what is being generated.
        self.has_process_handler = False

    def blocks(self, nests: bool) -> dict[Callable[[str, int], Block], int]:
        """With their weights."""
        has_boxes = nests and bool(self.palette.has("sub-process"))
        throwable = [
            each for each in (kinds.ERROR, kinds.ESCALATION) if self.palette.allows(each, Position.END)
        ]
        caught = [kind for kind in throwable if has_boxes and self.palette.positions(kind, _EVENTS)]
        can_fail = self.palette.has("fail") and self.palette.allows(
            kinds.ERROR, Position.INTERRUPTING_BOUNDARY
        )
        return {
            **{partial(self.guarded_scope, kind): 2 + 2 * bool(self.caught) for kind in caught},
            self.guarded_task: int(can_fail),
            self.escalation: 12 * bool(self.escalations()),
        }

    def escalations(self) -> list[Named]:
        return [each for each in self.caught if self.palette.allows(each.kind, Position.THROW)]

    def escalation(self, scope: str, depth: int) -> Block:
        row = self.process.add(kinds.THROW_EVENT, scope, self.choose.one_of(self.escalations()))
        # Unless the thrower goes on to wait, whether it or the catcher comes first is often a ruling.
        return row, self.process.follow(row, kinds.USER_TASK) if self.choose.sometimes(3, 4) else row

    def end(self, row: Row) -> None:
        """An end event after the row, which throws to any of the scopes around it."""
        self.process.follow(row, kinds.END_EVENT, self.choose.one_of(self.caught))

    def guarded_task(self, scope: str, depth: int) -> Block:
        """A user task whose failure its own boundaries catch or, once, the process's event sub-process."""
        (task, _), error = self.process.user_task(scope, depth), Named(kinds.ERROR, self.choose.one_of(CODES))
        may_handle = not self.has_process_handler and self.palette.allows(
            kinds.ERROR, Position.INTERRUPTING_START
        )
        if may_handle and self.choose.sometimes(1, 3):
            self.has_process_handler, caught, self.caught = True, self.caught, []
            self.handler("", Position.INTERRUPTING_START, error, depth)
            self.caught = caught
        else:
            for trigger in self.triggers_around(error):
                self.boundary(task, Position.INTERRUPTING_BOUNDARY, trigger, depth)
        return task, task

    def guarded_scope(self, kind: DefinitionKind, scope: str, depth: int) -> Block:
        """A sub-process that throws, with boundaries, event sub-processes or both."""
        rivalled = [each.name for each in self.caught]  # So that the innermost catcher must win.
        process, thrown = self.process, Named(kind, self.choose.one_of([*CODES, *rivalled * 2]))
        box = process.add(kinds.SUB_PROCESS, scope)
        process.budget -= 1
        with self.catching(thrown):
            first, last = process.block(box.id, depth + 1)
            process.start(first)
            if self.choose.sometimes(1, 3):
                process.path(last, depth + 1)
            else:
                self.end(last)
        boundaries = self.palette.positions(kind, kinds.BOUNDARIES)
        starts = self.palette.positions(kind, kinds.HANDLER_STARTS)
        has_handler = starts and (not boundaries or self.choose.sometimes(2, 5))
        has_boundary = boundaries and (not has_handler or self.choose.sometimes(1, 2))
        for trigger in self.triggers_around(thrown) if has_boundary else ():
            self.boundary(box, self.choose.one_of(boundaries), trigger, depth)
        if has_handler:
            # It has no rival, or two handlers could throw to each other for ever.
            with self.catching(*([thrown] if has_boundary else [])):
                options: list[Trigger] = [thrown, thrown, Unnamed(kind)]
                trigger = self.choose.one_of(options)
                self.handler(box.id, self.choose.one_of(starts), trigger, depth)
        if self.choose.sometimes(1, 3):
            process.boundaries(box, depth)
        return box, box

    def triggers_around(self, thrown: Named) -> tuple[Trigger, ...]:
        """For the boundaries of one activity: at least one matches."""
        other = Named(thrown.kind, next(code for code in CODES if code != thrown.name))
        anything, renamed = Unnamed(thrown.kind), Named(thrown.kind, other.name, code=thrown.name)
        options: dict[tuple[Trigger, ...], int] = {
            (thrown,): 3,
            (renamed,): 1,
            (anything,): 2,
            (other, thrown): 2,
        }
        return self.choose.weighted(options | {(anything, thrown): self.palette.has("code-before-catch-all")})

    def boundary(self, host: Row, position: Position, trigger: Trigger, depth: int) -> None:
        event = self.process.add(_EVENTS[position], host.scope, trigger, host=host.id)
        may_loop = position is Position.INTERRUPTING_BOUNDARY and self.palette.has("loop")
        self.reaction(event, depth, loop_to=host if may_loop else None)

    def handler(self, scope: str, position: Position, trigger: Trigger, depth: int) -> None:
        handler = self.process.add(kinds.EVENT_SUB_PROCESS, scope)
        outer = self.caught
        if position is Position.NON_INTERRUPTING_START and isinstance(trigger, Unnamed):
            # Whether it would start itself by another escalation is left open.
            self.caught = [each for each in outer if each.kind is not trigger.kind]
        self.reaction(self.process.add(_EVENTS[position], handler.id, trigger), depth)
        self.caught = outer

    def reaction(self, event: Row, depth: int, loop_to: Row | None = None) -> None:
        """It throws no signal, which could set the thrower off again."""
        signals, self.process.throwable = self.process.throwable, []
        self.process.path(event, depth + 1, loop_to)
        self.process.throwable = signals

    @contextmanager
    def catching(self, *thrown: Named) -> Iterator[None]:
        outer, self.caught = self.caught, [*thrown, *self.caught]
        yield
        self.caught = outer


def codes_caught_around(task: str, table: ModelTable) -> list[str]:
    """The errors that the task could fail with, going by the model alone."""
    around = {""}
    while task:
        around.add(task)
        task = table.by_id[task].scope
    handlers = {row.id for row in table.rows if row.kind is kinds.EVENT_SUB_PROCESS and row.scope in around}
    caught = {
        (trigger.code or trigger.name) if isinstance(trigger, Named) else ""
        for row in table.waits
        if (row.host in around if row.host else row.scope in handlers - around)
        for trigger in row.triggers
        if trigger.kind is kinds.ERROR
    }
    return [code for code in CODES if caught & {code, ""}]
