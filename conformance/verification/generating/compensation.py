"""Compensation and cancelled transactions in random processes: work, its handlers, and what undoes it."""

from collections import defaultdict
from collections.abc import Callable

from conformance.scenarios.model_table import Row
from conformance.scenarios.triggers import Compensate, Unnamed
from conformance.verification.generating.builder import Block, ProcessBuilder
from conformance.verification.generating.propagation import PropagationGenerator
from refengine.bpmn import catalogue as kinds
from refengine.bpmn.kinds import Position


class CompensationGenerator:
    def __init__(self, process: ProcessBuilder, propagation: PropagationGenerator) -> None:
        self.propagation = propagation
        self.process, self.choose, self.palette = process, process.choose, process.palette
        self.undoable: defaultdict[str, list[Row]] = defaultdict(list)  # By scope.
        self.has_handlers = self.palette.allows(kinds.COMPENSATE, Position.INTERRUPTING_BOUNDARY)
        self.can_throw = self.has_handlers and self.palette.allows(kinds.COMPENSATE, Position.THROW)

    def blocks(self, nests: bool) -> dict[Callable[[str, int], Block], int]:
        """With their weights."""
        can_cancel = self.palette.has("transaction") and self.palette.allows(
            kinds.CANCEL, Position.INTERRUPTING_BOUNDARY
        )
        # From anywhere, so that a throw also stands where it must not see the work.
        has_work = any(self.undoable.values())
        return {
            self.saga: 3 * (nests and self.can_throw),
            self.transaction: 2 * (nests and can_cancel),
            self.throw: 6 * (has_work and self.can_throw),
        }

    # What undoes

    def saga(self, scope: str, depth: int) -> Block:
        self.process.budget -= 1
        first, last = self.work(scope, depth)
        if self.choose.sometimes(1, 4) and self.palette.has("fork"):
            # A throw of its own on a side branch, which may come before the work, or during it.
            merge, fork = self.process.fork_in(scope)
            self.process.lead(fork, first)
            self.process.follow(self.process.follow(fork, kinds.USER_TASK), kinds.END_EVENT, Compensate())
            first = merge
        return first, self.process.lead(last, self.throw(scope, depth)[0])

    def throw(self, scope: str, depth: int, sees: str | None = None) -> Block:
        names = [row.id for row in self.undoable[scope if sees is None else sees]]
        activity = self.choose.one_of(names) if names and self.choose.sometimes(1, 3) else ""
        trigger = Compensate(activity, waits=not self.choose.sometimes(1, 5))
        row = self.process.add(kinds.THROW_EVENT, scope, trigger)
        return row, row

    def transaction(self, scope: str, depth: int) -> Block:
        process, cancel = self.process, Unnamed(kinds.CANCEL)
        box = process.add(kinds.TRANSACTION, scope)
        process.budget -= 1
        has_work = self.has_handlers and self.choose.sometimes(5, 6)
        first, last = (self.work if has_work else process.block)(box.id, depth + 1)
        process.start(first)
        if self.choose.sometimes(1, 2) and self.palette.has("fork"):
            last = process.follow(last, kinds.PARALLEL_GATEWAY)
            side, side_last = process.block(box.id, depth + 1)
            process.lead(last, side)
            process.follow(side_last, kinds.END_EVENT)
        if self.choose.sometimes(1, 2):
            last = process.follow(last, kinds.USER_TASK)
        process.follow(last, kinds.END_EVENT, cancel)
        if self.palette.allows(kinds.ERROR, Position.INTERRUPTING_BOUNDARY) and self.choose.sometimes(1, 4):
            self.propagation.boundary(box, Position.INTERRUPTING_BOUNDARY, Unnamed(kinds.ERROR), depth)
        boundary = process.add(kinds.INTERRUPTING_BOUNDARY, scope, cancel, host=box.id)
        process.path(boundary, depth + 1, loop_to=box)
        if self.choose.sometimes(1, 3):
            process.boundaries(box, depth)
        if self.has_handlers and self.choose.sometimes(1, 3):  # Work that the cancel must leave alone.
            first, last = self.activity(scope, depth + 1)
            return first, process.lead(last, box)
        return box, box

    # What is undone

    def work(self, scope: str, depth: int) -> Block:
        has = self.palette.has
        shapes: dict[Callable[[str, int], Block], int] = {
            self.activity: 2,
            self.sequence: 3,
            self.branches: has("fork"),
            self.laps: 2 * (self.process.has_data and has("loop", "conditional-flow", "set")),
        }
        return self.choose.weighted(shapes)(scope, depth)

    def sequence(self, scope: str, depth: int) -> Block:
        """At times against the order of the file."""
        blocks = [self.activity(scope, depth), self.activity(scope, depth)]
        (first, middle), (second, last) = blocks[:: self.choose.one_of((1, -1))]
        self.process.lead(middle, second)
        return first, last

    def branches(self, scope: str, depth: int) -> Block:
        merge, fork = self.process.fork_in(scope)
        branches = [self.activity(scope, depth + 1) for _ in range(2)]
        join = self.process.add(kinds.PARALLEL_GATEWAY, scope)
        for first, last in branches:
            self.process.lead(fork, first)
            self.process.lead(last, join)
        return merge, join

    def laps(self, scope: str, depth: int) -> Block:
        process = self.process
        first, last = self.choose.one_of((self.activity, self.sequence))(scope, depth + 1)
        more = process.follow(process.follow(last, kinds.USER_TASK), kinds.EXCLUSIVE_GATEWAY)
        process.lead(more, first, "x == 0")
        return first, process.lead(more, process.add(kinds.EXCLUSIVE_GATEWAY, scope), is_default=True)

    def activity(self, scope: str, depth: int) -> Block:
        process, has_boxes = self.process, depth < 2 and self.palette.has("sub-process")
        kind = self.choose.weighted({kinds.TASK: 4, kinds.USER_TASK: 2, kinds.SUB_PROCESS: 3 * has_boxes})
        row = process.add(kind, scope)
        add_handler: Callable[[Row, int], None] = self.boundary_handler
        if kind is kinds.SUB_PROCESS:
            first, last = self.choose.one_of((self.activity, process.block))(row.id, depth + 1)
            process.start(first)
            process.path(last, depth + 1)
            if self.process.triggers.usable(kinds.HANDLER_STARTS) and process.spend(1, 4):
                process.handler(row.id, depth)
            if self.palette.allows(kinds.COMPENSATE, Position.INTERRUPTING_START) and self.choose.sometimes(
                1, 2
            ):
                add_handler = self.event_sub_process
        is_implicit = kind is kinds.SUB_PROCESS and self.palette.has("implicit-compensation")
        if not (is_implicit and self.choose.sometimes(1, 4)):
            add_handler(row, depth)
        self.undoable[scope].append(row)
        if kind is not kinds.TASK and self.choose.sometimes(1, 2):
            process.boundaries(row, depth)
        return row, row

    def boundary_handler(self, activity: Row, depth: int) -> None:
        process = self.process
        boundary = process.add(kinds.COMPENSATION_BOUNDARY, activity.scope, host=activity.id)
        if process.has_data and self.palette.has("script") and self.choose.sometimes(1, 6):
            process.lead(boundary, process.script(activity.scope, depth)[0])
        else:
            process.follow(boundary, self.choose.one_of((kinds.TASK, kinds.USER_TASK)))

    def event_sub_process(self, box: Row, depth: int) -> None:
        """It throws no signal, error or escalation outwards, which could set the throw off again."""
        process, propagation = self.process, self.propagation
        outer = process.throwable, propagation.caught
        process.throwable, propagation.caught = [], []
        handler = process.add(kinds.EVENT_SUB_PROCESS, box.id)
        last = process.add(kinds.COMPENSATION_START, handler.id)
        if self.undoable[box.id] and self.choose.sometimes(2, 3):
            last = process.lead(last, self.throw(handler.id, depth, sees=box.id)[0])
        first, end = process.block(handler.id, depth + 2)
        process.lead(last, first)
        process.follow(end, kinds.END_EVENT)
        process.throwable, propagation.caught = outer
