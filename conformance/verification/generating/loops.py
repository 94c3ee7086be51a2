"""Loops in random processes. Every one has a maximum, and few iterations, since their orders multiply."""

from collections.abc import Callable, Iterator
from functools import partial

from attrs import evolve

from conformance.scenarios.loops import Each, Loop, MultiInstance, While
from conformance.scenarios.model_table import Assignment, ModelTable, Row
from conformance.scenarios.triggers import Compensate, Unnamed
from conformance.verification.generating.builder import Block, ProcessBuilder
from conformance.verification.generating.choices import Chooser
from conformance.verification.generating.palette import Palette
from conformance.verification.generating.triggers import event_in
from refengine import Instance
from refengine.bpmn import catalogue as kinds
from refengine.bpmn.kinds import ElementKind, Family, Position
from refengine.bpmn.language.values import Variables
from refengine.elements.loops.counters import COUNTER
from refengine.elements.loops.repeating import iteration_of

ITEMS, RESULTS = Each("item", "items"), Each("result", "results")
_START_VALUES: Variables = {ITEMS.collection: [0, 1], ITEMS.item: 7, RESULTS.collection: []}
_COMPENSATING = (Position.THROW, Position.INTERRUPTING_START)
_ENDING = Position.INTERRUPTING_BOUNDARY
_REPEATABLE = (kinds.USER_TASK, kinds.SUB_PROCESS, kinds.TRANSACTION)


class LoopGenerator:
    def __init__(self, process: ProcessBuilder) -> None:
        self.process, self.choose, self.palette = process, process.choose, process.palette
        self.marks: dict[str, Loop] = {}  # By the id of the activity.
        self.has_blocks = self.choose.sometimes(1, 3)  # Or loops would crowd out the other kinds.

    def blocks(self, nests: bool) -> dict[Callable[[str, int], Block], int]:
        """With their weights."""
        if not self.has_blocks:
            return {}
        has, has_lists = self.palette.has, self.process.has_data and self.palette.has("multi-instance")
        has_boxes = nests and has("multi-instance", "sub-process")
        has_routes = has_lists and has_boxes and has("conditional-flow")
        can_undo = all(self.palette.allows(kinds.COMPENSATE, each) for each in (*_COMPENSATING, _ENDING))
        return {
            self.maybe_empty: int(bool(self.loops(may_be_empty=True))),
            self.deadline: 2 * bool(has("multi-instance") and self.process.triggers.usable(kinds.BOUNDARIES)),
            self.routed_items: int(has_routes),
            self.counted: int(has_routes),
            self.undone_items: int(has_routes and can_undo),
            self.regretted: int(has_boxes and can_undo),
            self.abandoned: int(
                bool(can_undo and has("multi-instance") and self.process.triggers.kinds(_ENDING))
            ),
            self.interrupted: int(
                has_boxes and has("fail") and self.palette.allows(kinds.ERROR, Position.INTERRUPTING_START)
            ),
            self.collected: int(has_lists and has("script", "loop-output")),
        }

    def repeating(self, table: ModelTable) -> ModelTable:
        """At times any activity is repeated too, so that loops meet every other kind."""
        rows = [row for row in table.rows if row.id not in self.marks and _can_repeat(row, table)]
        for odds in (8, 3):
            if not (rows and self.loops() and self.choose.sometimes(1, odds)):
                break
            row = self.choose.one_of(rows)
            # The standard does not say whether an interrupted standard loop can be compensated.
            loops = self.loops(only_multi=_has_compensation(table))
            if loops:
                self.marks[row.id] = self.choose.one_of(loops)()
        return evolve(
            table, rows=tuple(evolve(row, loop=self.marks.get(row.id, row.loop)) for row in table.rows)
        )

    def loops(self, may_be_empty: bool = False, only_multi: bool = False) -> list[Callable[[], Loop]]:
        has_while = self.process.has_data and self.palette.has("standard-loop") and not only_multi
        multi = [partial(self.multi_instance, may_be_empty)] * 2 * self.palette.has("multi-instance")
        return [*multi, *[partial(self.standard, may_be_empty)] * has_while]

    def standard(self, may_be_empty: bool) -> Loop:
        condition = self.choose.weighted({"x == 0": 2, "x > 0": 4 if may_be_empty else 1})
        return While(condition, may_be_empty, maximum=self.choose.one_of((2, 3)))

    def multi_instance(self, may_be_empty: bool) -> Loop:
        has_data, in_turn = self.process.has_data, self.choose.sometimes(2, 5)
        counts = ["0", *["x"] * has_data] if may_be_empty else ["2", "2", *["x + 2"] * (has_data and in_turn)]
        conditions = ["", "", "", "numberOfCompletedInstances == 1", *["x > 0", "x == 0"] * has_data]
        return MultiInstance(self.choose.one_of(counts), in_turn, self.choose.one_of(conditions))

    def maybe_empty(self, scope: str, depth: int) -> Block:
        """It has no boundary: the reference arms one too briefly to show all that an engine might do."""
        row = self.process.add(kinds.USER_TASK, scope)
        self.marks[row.id] = self.choose.one_of(self.loops(may_be_empty=True))()
        return row, row

    def deadline(self, scope: str, depth: int) -> Block:
        """A boundary that must last from one iteration into the next."""
        process = self.process
        row = process.add(kinds.USER_TASK, scope)
        self.marks[row.id] = MultiInstance("3", self.choose.sometimes(2, 3))
        position = self.choose.one_of(process.triggers.usable(kinds.BOUNDARIES))
        boundary = process.add(event_in(position), scope, process.triggers.draw(position), host=row.id)
        process.follow(boundary, kinds.END_EVENT)
        return row, row

    def routed_items(self, scope: str, depth: int) -> Block:
        """Each iteration waits, and then ends in a way that shows its item."""
        box, first = self.box(scope, MultiInstance(ITEMS, self.choose.sometimes(1, 2)), kinds.USER_TASK)
        self.show(first)
        self.process.boundaries(box, depth)
        return box, box

    def counted(self, scope: str, depth: int) -> Block:
        """Of two iterations, one has the number 1 wherever the count begins."""
        box, first = self.box(scope, MultiInstance("2"), kinds.TASK)
        self.show(first, f"{COUNTER} == 1")
        return box, box

    def regretted(self, scope: str, depth: int) -> Block:
        """Each iteration undoes its own work, when it is told to."""
        process = self.process
        box, work = self.box(scope, MultiInstance("2"), kinds.TASK)
        process.follow(process.add(kinds.COMPENSATION_BOUNDARY, box.id, host=work.id), kinds.TASK)
        process.follow(process.follow(work, kinds.USER_TASK), kinds.END_EVENT, Compensate())
        return box, box

    def abandoned(self, scope: str, depth: int) -> Block:
        """A loop is interrupted, perhaps after an iteration, and leaves nothing to undo."""
        process = self.process
        row = process.add(kinds.USER_TASK, scope)
        self.marks[row.id] = MultiInstance("3", self.choose.sometimes(1, 2))
        process.follow(process.add(kinds.COMPENSATION_BOUNDARY, scope, host=row.id), kinds.TASK)
        boundary = process.add(event_in(_ENDING), scope, process.triggers.draw(_ENDING), host=row.id)
        process.follow(boundary, kinds.END_EVENT, Compensate(row.id))
        return row, row

    def undone_items(self, scope: str, depth: int) -> Block:
        """A sequence is compensated, and the undoing of each iteration shows its item."""
        process = self.process
        box, first = self.box(scope, MultiInstance(ITEMS, is_sequential=True), kinds.TASK)
        process.follow(first, kinds.END_EVENT)
        start = process.add(kinds.COMPENSATION_START, process.add(kinds.EVENT_SUB_PROCESS, box.id).id)
        self.show(process.follow(start, kinds.USER_TASK))
        return box, process.follow(box, kinds.THROW_EVENT, Compensate(box.id))

    def interrupted(self, scope: str, depth: int) -> Block:
        """A failing task starts the event sub-process of one iteration."""
        process = self.process
        box, first = self.box(scope, MultiInstance("2", self.choose.sometimes(1, 3)), kinds.USER_TASK)
        process.follow(first, kinds.END_EVENT)
        handler = process.add(kinds.EVENT_SUB_PROCESS, box.id)
        process.follow(
            process.add(kinds.INTERRUPTING_START, handler.id, Unnamed(kinds.ERROR)), kinds.END_EVENT
        )
        return box, box

    def box(self, scope: str, loop: Loop, task: ElementKind) -> tuple[Row, Row]:
        """A repeated sub-process, and the task that it starts with."""
        self.process.budget -= 1
        box = self.process.add(kinds.SUB_PROCESS, scope)
        self.marks[box.id] = loop
        self.process.start(first := self.process.add(task, box.id))
        return box, first

    def show(self, row: Row, condition: str = f"{ITEMS.item} > 0") -> None:
        """Two end events after the row, of which the condition chooses one."""
        process = self.process
        route = process.follow(row, kinds.EXCLUSIVE_GATEWAY)
        process.lead(route, process.add(kinds.END_EVENT, row.scope), condition)
        process.lead(route, process.add(kinds.END_EVENT, row.scope), is_default=True)

    def collected(self, scope: str, depth: int) -> Block:
        """In sequence, since the order of parallel results is a ruling."""
        row = self.process.add(kinds.SCRIPT_TASK, scope, script=(Assignment(RESULTS.item, ITEMS.item),))
        self.marks[row.id] = MultiInstance(ITEMS, is_sequential=True, collecting=RESULTS)
        return row, row


def _can_repeat(row: Row, table: ModelTable) -> bool:
    """Not a compensation handler, and nothing with variables of its own, which its loop could not read."""
    is_undone = any(each.kind.leads_to_handler for each in table.boundaries(row.id))
    has_variables = any(not each.kind.family.is_flow_node for each in table.inside(row.id))
    is_activity = row.kind in _REPEATABLE or (is_undone and row.kind.family is Family.TASK)
    return is_activity and bool(row.exits) and not (has_variables or row.inputs or row.outputs or row.loop)


def _has_compensation(table: ModelTable) -> bool:
    return any(trigger.kind in (kinds.COMPENSATE, kinds.CANCEL) for trigger in table.triggers)


def expressions_of(table: ModelTable) -> Iterator[str]:
    for row in table.rows:
        match row.loop:
            case While(condition):
                yield condition
            case MultiInstance(over, _, until):
                yield from (each for each in (over, until) if each and isinstance(each, str))


def lists_of(table: ModelTable) -> Variables:
    """The collections that its loops use, and what an item would overwrite if it leaked."""
    loops = [row.loop for row in table.rows if isinstance(row.loop, MultiInstance)]
    lists = (each for loop in loops for each in (loop.over, loop.collecting) if isinstance(each, Each))
    used = {name for each in lists for name in (each.collection, each.item)}
    return {name: value for name, value in _START_VALUES.items() if name in used}


def draw_iteration(choose: Chooser, palette: Palette, instance: Instance, task: str) -> int:
    """One in which the task waits, or 0 for whichever has waited longest."""
    waiting = {iteration_of(instance, token) or 0 for token in instance.parked if token.node.id == task}
    return choose.one_of([0, *sorted(waiting)]) if len(waiting) > 1 and palette.has("iteration") else 0
