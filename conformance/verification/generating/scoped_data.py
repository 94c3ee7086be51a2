"""Scoped data and associations in random processes."""

from collections.abc import Callable, Iterator

from attrs import evolve

from conformance.scenarios.mappings import parse_mappings
from conformance.scenarios.model_table import Assignment, ModelTable, Row
from conformance.scenarios.triggers import When
from conformance.verification.generating.builder import Block, ProcessBuilder
from conformance.verification.generating.choices import Chooser
from conformance.verification.generating.triggers import event_in
from refengine.bpmn import catalogue as kinds
from refengine.bpmn.kinds import Position
from refengine.bpmn.language.values import Variables

OWN = "own"  # Only sub-processes declare it.
ANSWER = "answer"  # The data output of a user task, or of a message's event.
# Nothing writes `base`: the reference fills an input and runs its script in one step, and an engine need not.
_START_VALUES: Variables = {OWN: 7, ANSWER: 7, "base": 0}
FED_SCRIPT = "a script whose input reads a start value"
RULINGS_ON_HIDING = ("nearest-declaration", "boundary-sees-outer-data", "commits-wake-who-sees")


class DataGenerator:
    def __init__(self, process: ProcessBuilder) -> None:
        self.process, self.choose, self.palette = process, process.choose, process.palette
        self.declarations: list[Row] = []
        self.mapped: dict[str, Row] = {}
        self.can_watch = self.palette.allows(kinds.CONDITIONAL, Position.CATCH) and self.palette.has("fork")

    def blocks(self, nests: bool) -> dict[Callable[[str, int], Block], int]:
        """With their weights."""
        has, has_data = self.palette.has, self.process.has_data
        has_scopes = has_data and nests and has("sub-process", "script")
        can_be_told = bool(self.palette.positions(kinds.MESSAGE, kinds.BOUNDARIES))
        return {
            self.own_data: 2 * (has_scopes and has("conditional-flow", "task-commit")),
            self.hiding: int(has_scopes and has(*RULINGS_ON_HIDING)),
            self.answered: 2 * (has_data and has("data-association", "task-commit")),
            self.told: int(has_data and has("data-association", "message-payload") and can_be_told),
            self.fed: int(has_data and has("data-association", "script", FED_SCRIPT)),
        }

    def completed(self, table: ModelTable) -> ModelTable:
        """With its declarations and associations."""
        rows = (evolve(self.mapped.get(row.id, row), exits=row.exits) for row in table.rows)
        return evolve(table, rows=(*rows, *self.declarations))

    def declaring(self, name: str, scope: str) -> Block:
        """A sub-process, and the script that first gives its variable a value."""
        self.process.budget -= 1
        box = self.process.add(kinds.SUB_PROCESS, scope)
        kind = self.choose.one_of((kinds.DATA_OBJECT, kinds.DATA_OBJECT, kinds.PROPERTY))
        self.declarations.append(Row(f"{box.id}.{name}", kind, box.id))
        self.process.start(first := self.setting(name, 0, box.id))
        return box, first

    def setting(self, name: str, value: int, scope: str) -> Row:
        return self.process.add(kinds.SCRIPT_TASK, scope, script=(Assignment(name, str(value)),))

    def own_data(self, scope: str, depth: int) -> Block:
        """Each visit shows its variable, sets it when it is told to, and shows it again."""
        process = self.process
        box, row = self.declaring(OWN, scope)
        if self.can_watch and self.choose.sometimes(1, 2):
            self.watch(row := process.follow(row, kinds.PARALLEL_GATEWAY), f"{OWN} > 0")
        route = process.follow(process.follow(row, kinds.USER_TASK), kinds.EXCLUSIVE_GATEWAY)
        process.lead(route, process.add(kinds.END_EVENT, box.id), f"{OWN} > 0")
        setter = process.lead(route, self.setting(OWN, 1, box.id), is_default=True)
        process.follow(process.follow(setter, kinds.USER_TASK), kinds.END_EVENT)
        process.boundaries(box, depth)
        if not (self.palette.has("fork") and self.choose.sometimes(1, 2)):
            return box, box
        merge, fork = process.fork_in(scope)  # A second visit, when a step asks for it.
        process.lead(fork, box)
        process.lead(process.follow(fork, kinds.USER_TASK), box)
        return merge, box

    def hiding(self, scope: str, depth: int) -> Block:
        """Any blocks, in a scope that has an `x` of its own."""
        box, row = self.declaring("x", scope)
        first, last = self.process.block(box.id, depth + 1)
        self.process.lead(row, first)
        self.process.path(last, depth + 1)
        self.process.boundaries(box, depth)
        return box, box

    def answered(self, scope: str, depth: int) -> Block:
        """It has no boundary, since engines differ on whether its own commit would fire one."""
        row = self.process.add(kinds.USER_TASK, scope)
        output = self.choose.one_of(
            (f"x = {ANSWER}", f"x = {ANSWER}", f"x = 1 - {ANSWER}", f"o.k = {ANSWER}")
        )
        self.mapped[row.id] = evolve(row, outputs=parse_mappings(output))
        if not (self.can_watch and self.choose.sometimes(1, 3)):
            return row, row
        merge, fork = self.process.fork_in(scope)
        self.watch(fork, "x > 0")
        return merge, self.process.follow(self.process.lead(fork, row), kinds.USER_TASK)

    def watch(self, fork: Row, condition: str) -> None:
        catch = self.process.follow(fork, kinds.CATCH_EVENT, When(condition))
        self.process.follow(self.process.follow(catch, kinds.USER_TASK), kinds.END_EVENT)

    def told(self, scope: str, depth: int) -> Block:
        """A user task, whose boundary takes a value from its message."""
        process, task = self.process, self.process.add(kinds.USER_TASK, scope)
        position = self.choose.one_of(self.palette.positions(kinds.MESSAGE, kinds.BOUNDARIES))
        row = process.add(event_in(position), scope, process.unique(kinds.MESSAGE), host=task.id)
        self.mapped[row.id] = evolve(row, outputs=parse_mappings(f"x = {ANSWER}"))
        process.reaction(row, depth + 1)
        return task, task

    def fed(self, scope: str, depth: int) -> Block:
        row = self.process.add(kinds.SCRIPT_TASK, scope, script=(Assignment("x", "given"),))
        inputs = parse_mappings(self.choose.one_of(("given = base + 1", "given = base")))
        self.mapped[row.id] = evolve(row, inputs=inputs)
        return row, row


def _names_in(table: ModelTable) -> Iterator[str]:
    for row in table.rows:
        yield row.id.rpartition(".")[2]
        yield from (name for each in (*row.inputs, *row.outputs) for name in each.reads)


def start_values_of(table: ModelTable) -> Variables:
    """What an input reads, and what a local variable would overwrite if it leaked."""
    used = set(_names_in(table))
    return {name: value for name, value in _START_VALUES.items() if name in used}


def draw_outputs(choose: Chooser, task: Row) -> Variables:
    """The standard lets no task complete without its outputs."""
    return {ANSWER: choose.one_of((1, 1, 0))} if task.kind is kinds.USER_TASK and task.outputs else {}
