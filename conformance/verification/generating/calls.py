"""Calls in random processes. Each call activity has a callee of its own, which throws to those around it."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack

from attrs import evolve

from conformance.scenarios.loops import MultiInstance
from conformance.scenarios.mappings import parse_mappings
from conformance.scenarios.model_table import Assignment, Exit, ModelTable, Row
from conformance.scenarios.triggers import Named, When
from conformance.verification.generating.builder import Block, ProcessBuilder
from conformance.verification.generating.propagation import CODES, PropagationGenerator
from conformance.verification.generating.scoped_data import FED_SCRIPT
from conformance.verification.generating.stimuli import variables_of
from refengine.bpmn import catalogue as kinds
from refengine.bpmn.kinds import Position

# The first would rest on a ruling, and the others need variables that no call passes.
NOT_IN_A_CALLEE = frozenset({"compensate", "transaction", "multi-instance", "standard-loop", FED_SCRIPT})
_OUTPUT = "out"
# From what the scopes around a call catch, to its callee and then that one's own.
DrawCallee = Callable[[list[Named]], list[ModelTable]]


class CallGenerator:
    def __init__(self, process: ProcessBuilder, propagation: PropagationGenerator) -> None:
        self.process, self.propagation = process, propagation
        self.choose, self.palette = process.choose, process.palette
        self.draw_callee: DrawCallee | None = None  # Without one, the process calls nothing.
        self.callees: dict[str, list[ModelTable]] = {}  # By the id of the call.
        self.global_tasks: dict[str, Row] = {}  # Likewise.
        self.weight = 20  # That of its first call, against other blocks.

    def blocks(self) -> dict[Callable[[str, int], Block], int]:
        """With their weights."""
        if not self.draw_callee or len(self.callees) > 1:
            return {}
        weight = 5 if self.callees else self.weight
        return {
            self.call: weight,
            self.two_calls: weight // 4 * (not self.callees and self.palette.has("fork")),
            self.global_calls: weight // 5 * self.palette.has("global-task"),
        }

    def call(self, scope: str, depth: int) -> Block:
        assert self.draw_callee
        call, propagation = self.process.add(kinds.CALL_ACTIVITY, scope), self.propagation
        self.callees[call.id] = []
        kind = self.choose.one_of((kinds.ERROR, kinds.ESCALATION))
        positions = self.palette.positions(kind, kinds.BOUNDARIES)
        with ExitStack() as stack:
            if positions and self.palette.allows(kind, Position.END) and self.choose.sometimes(1, 2):
                thrown = Named(kind, self.choose.one_of(CODES))
                for trigger in propagation.triggers_around(thrown):
                    propagation.boundary(call, self.choose.one_of(positions), trigger, depth)
                stack.enter_context(propagation.catching(thrown))
            self.callees[call.id] = self.draw_callee(propagation.caught)
        self.process.boundaries(call, depth)
        return call, call

    def two_calls(self, scope: str, depth: int) -> Block:
        """Side by side, so that each callee must return to its own call."""
        entry, fork = self.process.fork_in(scope)
        call, side = (self.process.lead(fork, self.call(scope, depth + 1)[0]) for _ in range(2))
        self.process.follow(side, kinds.END_EVENT)
        return entry, call

    def global_calls(self, scope: str, depth: int) -> Block:
        """Of a global task, and then of a global user task."""
        first = self.process.add(kinds.CALL_ACTIVITY, scope)
        last = self.process.follow(first, kinds.CALL_ACTIVITY)
        for call, kind in (first, kinds.GLOBAL_TASK), (last, kinds.GLOBAL_USER_TASK):
            self.global_tasks[call.id] = Row(f"{call.id}_task", kind)
        self.process.boundaries(last, depth)
        return first, last

    def linked(self, table: ModelTable) -> list[ModelTable]:
        """The process with its calls filled in, and then all that it calls."""
        rows, callees = {row.id: row for row in table.rows}, []
        for name, task in self.global_tasks.items():
            rows |= {name: evolve(rows[name], callee=task.id), task.id: task}
        for name, (callee, *deeper) in self.callees.items():
            rows[name], declaring = self.passing(rows[name], table, callee)
            callees += [declaring, *deeper]
        return [evolve(table, rows=tuple(rows.values())), *callees]

    def passing(self, call: Row, caller: ModelTable, callee: ModelTable) -> tuple[Row, ModelTable]:
        """The call passes all that its callee uses. At times it takes an output, or is repeated."""
        inputs = variables_of(callee)
        call = evolve(call, callee=callee.process, inputs=parse_mappings("; ".join(inputs)) if inputs else ())
        rows = (*callee.rows, *(Row(name, kinds.DATA_INPUT) for name in inputs))
        # A call's own commit may or may not fire its boundaries, and a handler could leave the output unset.
        is_watched = any(
            isinstance(each, When) for row in caller.boundaries(call.id) for each in row.triggers
        )
        has_handler = any(row.kind is kinds.EVENT_SUB_PROCESS for row in callee.inside(""))
        can_give = self.process.has_data and self.palette.has("data-association", "script")
        if can_give and not (is_watched or has_handler) and self.choose.sometimes(1, 2):
            call, rows = evolve(call, outputs=parse_mappings(f"x = {_OUTPUT}")), tuple(_giving(callee, rows))
        elif self.palette.has("multi-instance") and self.choose.sometimes(1, 5):
            until = self.choose.one_of(("", "numberOfCompletedInstances == 1"))
            call = evolve(call, loop=MultiInstance("2", self.choose.sometimes(1, 3), until))
        if self.palette.has("message", "message-start") and self.choose.sometimes(1, 6):
            rows += _other_way_in(callee.process)
        return call, evolve(callee, rows=rows)


def _other_way_in(callee: str) -> tuple[Row, ...]:
    """A call must not take it, and no message ever does."""
    end, message = Row(f"{callee}_asked", kinds.END_EVENT), Named(kinds.MESSAGE, f"{callee}_request")
    return Row(f"{callee}_start", kinds.START_EVENT, triggers=(message,), exits=(Exit(end.id),)), end


def _giving(callee: ModelTable, rows: tuple[Row, ...]) -> Iterator[Row]:
    """The output is set first of all."""
    for row in rows:
        if row.kind is kinds.START_EVENT and not row.scope:
            script = (Assignment(_OUTPUT, "1"),)
            setter = Row(f"{callee.process}_output", kinds.SCRIPT_TASK, script=script, exits=row.exits)
            yield from (evolve(row, exits=(Exit(setter.id),)), setter)
        else:
            yield row
    yield Row(_OUTPUT, kinds.DATA_OUTPUT)
