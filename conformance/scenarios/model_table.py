"""A model table as values: read from Gherkin's cells, and printed back to them.

Only the notation of each row is checked. A scenario may give an invalid model, to see it rejected.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache

from attrs import evolve, frozen

from conformance.errors import ScenarioError
from conformance.scenarios.loops import Loop, parse_loop
from conformance.scenarios.mappings import DataMapping, parse_mappings
from conformance.scenarios.phrases import nearest, split_outside_quotes
from conformance.scenarios.triggers import Trigger, parse_trigger, readable
from refengine.bpmn.catalogue import BOUNDARIES, CALL_ACTIVITY, ELEMENTS, SEND_TASK, THROWING
from refengine.bpmn.kinds import ElementKind, Family, Position, Use
from refengine.bpmn.language.parser import parse_expression, parse_script

Cells = Sequence[Sequence[str]]

COLUMNS = ("id", "element", "in", "on", "trigger", "script", "next")  # Enough for control flow.
ALL_COLUMNS = (*COLUMNS[:-1], "calls", "loop", "inputs", "outputs", COLUMNS[-1])
_KINDS = {kind.phrase: kind for kind in ELEMENTS if kind.phrase}
_ID = re.compile(r"[^\W\d][\w.-]*")
_ALL_OF = re.compile(r"\Aall\s+of\s+")
_EXIT = re.compile(r"(?s)(\S+)(?:\s+if\s++(.+)|\s+(otherwise))?")


@frozen
class Exit:
    target: str
    condition: str = ""
    is_default: bool = False

    def __str__(self) -> str:
        if self.is_default:
            return f"{self.target} otherwise"
        return f"{self.target} if {self.condition}" if self.condition else self.target


@frozen
class Assignment:
    variable: str
    expression: str

    def __str__(self) -> str:
        return f"{self.variable} = {self.expression}"


@frozen
class Row:
    id: str
    kind: ElementKind
    scope: str = ""  # Empty in the process itself. A boundary may leave it to its host.
    host: str = ""
    triggers: tuple[Trigger, ...] = ()
    script: tuple[Assignment, ...] = ()
    exits: tuple[Exit, ...] = ()
    needs_all: bool = False  # Of its triggers, and not only one.
    callee: str = ""
    loop: Loop | None = None
    inputs: tuple[DataMapping, ...] = ()
    outputs: tuple[DataMapping, ...] = ()

    @property
    def targets(self) -> list[str]:
        return [each.target for each in self.exits]

    def cells(self) -> tuple[str, ...]:
        triggers, script = "; ".join(map(str, self.triggers)), "; ".join(map(str, self.script))
        exits = ", ".join(map(str, self.exits))
        triggers = f"all of {triggers}" if self.needs_all else triggers
        inputs, outputs = ("; ".join(map(str, each)) for each in (self.inputs, self.outputs))
        data = self.callee, str(self.loop or ""), inputs, outputs
        return self.id, self.kind.phrase, self.scope, self.host, triggers, script, *data, exits


@frozen(slots=False, cache_hash=True)
class ModelTable:
    process: str
    rows: tuple[Row, ...]

    @classmethod
    def parse(cls, process: str, cells: Cells) -> "ModelTable":
        header = tuple(map(_keyword, cells[0]))
        for column in header:
            if column not in ALL_COLUMNS or header.count(column) > 1:
                known = ", ".join(ALL_COLUMNS)
                raise ScenarioError(f"unexpected column {column!r}; a model table has: {known}")
        rows: dict[str, Row] = {}
        for line in filter(any, cells[1:]):
            row = _parse_row(header, tuple(line))
            if row.id in rows:
                raise ScenarioError(f"the id {row.id!r} is used twice")
            rows[row.id] = row
        if process in rows:
            raise ScenarioError(f"the id {process!r} names both the process and an element")
        return cls(valid_id(process), tuple(rows.values()))

    def cells(self) -> tuple[tuple[str, ...], ...]:
        """With a header, and without the columns that no row uses."""
        columns = zip(ALL_COLUMNS, *(row.cells() for row in self.rows), strict=True)
        used = (column for column in columns if any(column[1:]) or column[0] == "id")
        return tuple(zip(*used, strict=True))

    @cached_property
    def by_id(self) -> Mapping[str, Row]:
        return {row.id: row for row in self.rows}

    @cached_property
    def triggers(self) -> tuple[Trigger, ...]:
        return tuple(trigger for row in self.rows for trigger in row.triggers)

    @cached_property
    def waits(self) -> tuple[Row, ...]:
        """The rows that wait for a trigger in a running instance. The target of a jump does not wait."""
        return tuple(
            row
            for row in self.rows
            if any(trigger.kind.generated is not Use.JUMP for trigger in row.triggers)
            and row.kind is not SEND_TASK
            and not {Position.PROCESS_START, *THROWING}.intersection(row.kind.positions)
        )

    def scope_of(self, row: Row) -> str:
        return row.scope or (row.host and self.by_id[row.host].scope)

    def inside(self, scope: str) -> Iterator[Row]:
        return (row for row in self.rows if self.scope_of(row) == scope)

    def boundaries(self, host: str) -> Iterator[Row]:
        return (row for row in self.rows if row.host and row.host == host)


def valid_id(name: str) -> str:
    if not _ID.fullmatch(name):
        raise ScenarioError(f"{name!r} is not an id: use letters, digits, - and _, beginning with a letter")
    return name


def _keyword(cell: str) -> str:
    return " ".join(cell.lower().split())


@lru_cache(maxsize=4096)  # Scenarios about one subject share most of their rows.
def _parse_row(header: tuple[str, ...], line: tuple[str, ...]) -> Row:
    cells = defaultdict(str, zip(header, line, strict=True))
    name, phrase = cells["id"], _keyword(cells["element"])
    if phrase not in _KINDS:
        hint = nearest(phrase, list(_KINDS))
        raise ScenarioError(f"{name!r} is an unknown kind of element, {phrase!r}{hint}")
    kind = _KINDS[phrase]
    if bool(cells["on"]) != any(position in BOUNDARIES for position in kind.positions):
        raise ScenarioError(f"{name!r}: a boundary, and nothing else, names its host under `on`")
    script = _parse_script(cells["script"])
    if bool(script) != kind.has_script:
        raise ScenarioError(f"{name!r}: a script task, and nothing else, has a `script`")
    exits = tuple(map(_parse_exit, split_outside_quotes(cells["next"], ",")))
    if sum(each.is_default for each in exits) > 1:
        raise ScenarioError(f"{name!r} has `otherwise` twice")
    if kind.leads_to_handler and any(each != Exit(each.target) for each in exits):
        raise ScenarioError(f"{name!r}: a {kind.phrase} names its handler under `next`, with no condition")
    listed, needs_all = _ALL_OF.subn("", cells["trigger"])
    triggers = _parse_triggers(name, kind, listed)
    if needs_all and len(triggers) < 2:
        raise ScenarioError(f"{name!r}: `all of` is followed by several triggers, separated by `;`")
    if exits and not kind.family.is_flow_node:
        raise ScenarioError(f"{name!r}: no flow leaves a {kind.phrase}; leave `next` empty")
    row = Row(valid_id(name), kind, cells["in"], cells["on"], triggers, script, exits, bool(needs_all))
    return _with_data(row, cells)


def _with_data(row: Row, cells: Mapping[str, str]) -> Row:
    kind, callee = row.kind, cells["calls"]
    if bool(callee) != (kind is CALL_ACTIVITY):
        raise ScenarioError(f"{row.id!r}: a call activity, and nothing else, has a callee under `calls`")
    if cells["loop"] and kind.family not in (Family.TASK, Family.SCOPE):
        raise ScenarioError(f"{row.id!r}: only an activity has a `loop`")
    inputs, outputs = parse_mappings(cells["inputs"]), parse_mappings(cells["outputs"])
    throws = not THROWING.isdisjoint(kind.positions)
    for column, given, suits_event in ("inputs", inputs, throws), ("outputs", outputs, not throws):
        is_task = kind.family in (Family.TASK, Family.CALLABLE)
        if given and not (is_task or (kind.family is Family.EVENT and suits_event)):
            raise ScenarioError(f"{row.id!r}: BPMN gives no `{column}` to any {kind.phrase}")
        if kind.family is Family.CALLABLE and not all(each.is_bare for each in given):
            raise ScenarioError(f"{row.id!r}: a global task only names its `{column}`; its caller maps them")
    loop = parse_loop(cells["loop"]) if cells["loop"] else None
    if not (callee or loop or inputs or outputs):
        return row
    return evolve(row, callee=callee and valid_id(callee), loop=loop, inputs=inputs, outputs=outputs)


def _parse_triggers(name: str, kind: ElementKind, cell: str) -> tuple[Trigger, ...]:
    texts = split_outside_quotes(cell, ";")
    if kind.family is Family.EVENT:
        return tuple(map(parse_trigger, texts))
    if kind.definition and texts:
        wanted = kind.definition.phrase
        if len(texts) != 1 or texts[0].split()[0] != wanted:
            raise ScenarioError(f"{name!r}: the trigger of a {kind.phrase} is `{wanted} NAME`")
        return (parse_trigger(texts[0]),)
    if cell:
        raise ScenarioError(f"{name!r}: a {kind.phrase} has no trigger")
    return ()


def _parse_script(cell: str) -> tuple[Assignment, ...]:
    script = readable("\n".join(split_outside_quotes(cell, ";")), parse_script)
    sides = (line.partition("=") for line in script.split("\n") if line.strip())
    return tuple(Assignment(variable.strip(), expression.strip()) for variable, _, expression in sides)


def _parse_exit(text: str) -> Exit:
    found = _EXIT.fullmatch(text)
    if not found:
        raise ScenarioError(f"cannot read {text!r}; write `a`, `a if CONDITION` or `a otherwise`")
    return Exit(found[1], readable(found[2], parse_expression) if found[2] else "", bool(found[3]))
