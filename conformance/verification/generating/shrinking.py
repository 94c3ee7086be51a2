"""Smaller versions of a case. They change its tables and stimuli, so that the rest keeps its meaning."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from attrs import evolve

from conformance.scenarios.model_table import Exit, ModelTable, Row
from conformance.scenarios.plan import Plan, Request
from conformance.scenarios.scenario import Step
from conformance.scenarios.triggers import Compensate, Named, Trigger, When
from conformance.scenarios.vocabulary import interpret
from conformance.verification.generating.steps import (
    Names,
    broadcast,
    commit,
    completion,
    failure,
    given_process,
    start,
    table_in,
)
from refengine.bpmn.catalogue import (
    CATCH_EVENT,
    END_EVENT,
    EVENT_SUB_PROCESS,
    SIGNAL,
    START_EVENT,
    THROW_EVENT,
    USER_TASK,
)
from refengine.bpmn.kinds import Family, Use

Rows = Mapping[str, Row]  # By id.
# A step as a value. One with nothing in it to shrink stays as it is.
_Item = ModelTable | Request | Step
_WRITERS: dict[str, Callable[..., Step]] = {
    "start": start,
    "set": commit,
    "complete": completion,
    "fail": failure,
}


def smaller(steps: tuple[Step, ...]) -> Iterator[tuple[Step, ...]]:
    """Many are not valid cases. Finding that out costs no run of the engine."""
    return (tuple(filter(None, each)) for each in smaller_in_place(steps))


def smaller_in_place(steps: tuple[Step, ...]) -> Iterator[tuple[Step | None, ...]]:
    """With None where a step has gone."""
    for index in reversed(range(len(steps))):
        yield (*steps[:index], None, *steps[index + 1 :])
    items = list(_items(steps))
    for index, item in enumerate(items):
        for simpler in _simpler(item):
            yield _steps([*items[:index], simpler, *items[index + 1 :]])
    yield _steps(_renamed(items))


def shortcuts(steps: tuple[Step, ...]) -> Iterator[tuple[Step | None, ...]]:
    """As `smaller_in_place`, but these may bring in what a palette leaves out. A new step comes last."""
    items = list(_items(steps))
    tables = {each.process: each for each in items if isinstance(each, ModelTable)}
    for index, item in enumerate(items):
        for simpler, added in _shortcuts(item, tables):
            yield _steps([*items[:index], simpler, *items[index + 1 :], *added])


def _items(steps: tuple[Step, ...]) -> Iterator[_Item]:
    plan = Plan(Path())
    for step in steps:
        action = interpret(plan, step.text, step.table)
        yield table_in(step) or (action if isinstance(action, Request) and action.op in _WRITERS else step)


def _steps(items: list[_Item]) -> tuple[Step | None, ...]:
    """Without the completions and failures of tasks that are gone."""
    ids = {name for item in items if isinstance(item, ModelTable) for name in item.by_id}
    steps: list[Step | None] = []
    for item in items:
        match item:
            case ModelTable():
                steps.append(given_process(item))
            case Request(op, fields):
                is_gone = "element" in fields and fields["element"] not in ids
                steps.append(None if is_gone else _WRITERS[op](**fields))
            case Step():
                steps.append(item)
    return tuple(steps)


def _renamed(items: list[_Item]) -> list[_Item]:
    """An element that has been simplified still has the name of what it was."""
    names = Names()
    rows = (row for item in items if isinstance(item, ModelTable) for row in item.rows)
    new = {row.id: names.new_id(row.kind) if row.kind.family.is_flow_node else row.id for row in rows}

    def rename(item: _Item) -> _Item:
        match item:
            case ModelTable():
                return renamed_table(item, new)
            case Request(_, fields) if "element" in fields:
                return evolve(item, fields=fields | {"element": new[fields["element"]]})
        return item

    return list(map(rename, items))


def renamed_table(table: ModelTable, new: Mapping[str, str]) -> ModelTable:
    def renamed(row: Row) -> Row:
        name, scope, host = (new.get(each, each) for each in (row.id, row.scope, row.host))
        triggers = tuple(
            evolve(each, activity=new.get(each.activity, each.activity))
            if isinstance(each, Compensate)
            else each
            for each in row.triggers
        )
        return evolve(_redirected(row, new), id=name, scope=scope, host=host, triggers=triggers)

    return ModelTable(table.process, tuple(map(renamed, table.rows)))


def _simpler(item: _Item) -> Iterator[_Item]:
    if isinstance(item, ModelTable):
        yield from simpler_tables(item)
    elif isinstance(item, Request):
        yield from _with_fewer_variables(item)


def _shortcuts(item: _Item, tables: Mapping[str, ModelTable]) -> Iterator[tuple[_Item, list[Step]]]:
    """A callee started directly, one wait as the whole process, or a broadcast in place of a throw."""
    if isinstance(item, Request) and item.op == "start":
        for row in (each for each in tables[item.fields["process"]].rows if each.callee):
            yield evolve(item, fields=item.fields | {"process": row.callee}), []
    if not isinstance(item, ModelTable):
        return
    for row in item.waits if len(item.rows) > 3 else ():
        yield ModelTable(item.process, _only_waiting_as(row)), []
    for row in (each for each in item.rows if each.kind in (THROW_EVENT, END_EVENT)):
        for signal in (each for each in row.triggers if isinstance(each, Named) and each.kind is SIGNAL):
            rows = {**item.by_id, row.id: Row(row.id, USER_TASK, row.scope, exits=row.exits)}
            yield ModelTable(item.process, tuple(rows.values())), [broadcast(signal.name)]


def _only_waiting_as(row: Row) -> tuple[Row, ...]:
    end = Row(f"after_{row.id}", END_EVENT)
    catch = Row(row.id, CATCH_EVENT, triggers=row.triggers, needs_all=row.needs_all, exits=(Exit(end.id),))
    return Row(f"before_{row.id}", START_EVENT, exits=(Exit(row.id),)), catch, end


def simpler_requests(request: Request) -> Iterator[Step]:
    if request.op in _WRITERS:
        yield from (_WRITERS[request.op](**each.fields) for each in _with_fewer_variables(request))


def _with_fewer_variables(request: Request) -> Iterator[Request]:
    variables = request.fields["variables"]
    for dropped in variables if request.op != "set" or len(variables) > 1 else ():
        kept = {name: value for name, value in variables.items() if name != dropped}
        yield evolve(request, fields=request.fields | {"variables": kept})


def simpler_tables(table: ModelTable) -> Iterator[ModelTable]:
    """The table may be of an invalid model."""
    entries = _entries(table.by_id)
    for row in table.rows:
        for rows in (_reachable(each, entries) for each in _simpler_at(row, table.by_id)):
            if rows and all(len(set(row.targets)) == len(row.targets) for row in rows):
                yield ModelTable(table.process, rows)


def _entries(rows: Rows) -> set[str]:
    """What is there as soon as its scope is: start events, handlers, and all else that nothing leads to."""
    led_to = {
        each for row in rows.values() for each in (*row.targets, *(to.id for to in _landings(row, rows)))
    }
    return {row.id for row in rows.values() if _is_start(row) or not (row.host or row.id in led_to)}


def _simpler_at(row: Row, rows: Rows) -> Iterator[Rows]:
    others = {name: each for name, each in rows.items() if each is not row}
    if row.host or row.kind is EVENT_SUB_PROCESS or not row.kind.family.is_flow_node:
        yield others
    elif row.exits and not _is_start(row):
        yield {**rows, row.id: Row(row.id, END_EVENT, row.scope)}
        for target in (each for each in row.targets if each != row.id):
            yield {name: _redirected(each, {row.id: target}) for name, each in others.items()}
    elif _is_start(row) and any(_is_start(each) and each.scope == row.scope for each in others.values()):
        yield others
    for landing in (each for each in _landings(row, rows) if each.exits):
        yield {name: _redirected(each, {row.id: landing.targets[0]}) for name, each in others.items()}
    if row.kind is START_EVENT:
        later = (rows[target] for other in others.values() for target in other.targets)
        for target in dict.fromkeys(each.id for each in later if each.scope == row.scope):
            yield {**rows, row.id: _redirected(row, dict.fromkeys(row.targets, target))}
    if row.kind.generated is Use.SCOPE:
        yield {**rows, row.id: evolve(row, kind=USER_TASK)}
        yield from _unwrapped(row, rows)
    for simpler in _simpler_cells(row):
        yield {**rows, row.id: simpler}


def _simpler_cells(row: Row) -> Iterator[Row]:
    for dropped in row.exits if len(row.exits) > 2 else ():
        yield evolve(row, exits=tuple(way for way in row.exits if way is not dropped))
    for trigger in row.triggers if len(row.triggers) > 1 else ():
        yield evolve(row, triggers=(trigger,), needs_all=False)
    for index, trigger in enumerate(row.triggers):
        for simpler in _simpler_triggers(trigger):
            yield evolve(row, triggers=(*row.triggers[:index], simpler, *row.triggers[index + 1 :]))
    for assignment in row.script if len(row.script) > 1 else ():
        yield evolve(row, script=(assignment,))
    if row.callee:
        yield Row(row.id, USER_TASK, row.scope, exits=row.exits, loop=row.loop)
    if row.loop:
        yield evolve(row, loop=None)
    for mapping in row.inputs:
        yield evolve(row, inputs=tuple(each for each in row.inputs if each is not mapping))
    for mapping in row.outputs:
        yield evolve(row, outputs=tuple(each for each in row.outputs if each is not mapping))
    if row.kind.tag == END_EVENT.tag and (row.triggers or row.kind is not END_EVENT):
        yield evolve(row, kind=END_EVENT, triggers=(), needs_all=False)


def _simpler_triggers(trigger: Trigger) -> Iterator[Trigger]:
    if isinstance(trigger, Compensate) and trigger != Compensate():
        yield Compensate()
    if isinstance(trigger, When):
        if trigger.dependencies is not None:
            yield When(trigger.condition)
        if " and " in trigger.condition:  # A cut inside quotes or brackets cannot be read, and is dropped.
            yield evolve(trigger, condition=trigger.condition.partition(" and ")[0])


def _is_start(row: Row) -> bool:
    return row.kind.tag == START_EVENT.tag


def _redirected(row: Row, targets: Mapping[str, str]) -> Row:
    return evolve(
        row, exits=tuple(evolve(way, target=targets.get(way.target, way.target)) for way in row.exits)
    )


def _landings(row: Row, rows: Rows) -> list[Row]:
    """Where the path goes on, if the row is a throw that jumps."""
    if row.kind is not THROW_EVENT or not any(each.kind.generated is Use.JUMP for each in row.triggers):
        return []
    return [each for each in rows.values() if each.kind is CATCH_EVENT and each.triggers == row.triggers]


def _unwrapped(box: Row, rows: Rows) -> Iterator[Rows]:
    """The sub-process's contents in its place, without what followed it."""
    starts = (row for row in rows.values() if row.scope == box.id and row.kind is START_EVENT and row.exits)
    for first in starts:
        kept = (row for row in rows.values() if row not in (box, first))
        moved = (evolve(row, scope=box.scope) if row.scope == box.id else row for row in kept)
        yield {row.id: _redirected(row, {box.id: first.targets[0]}) for row in moved}


def _reachable(rows: Rows, entries: set[str]) -> tuple[Row, ...]:
    def successors(row: Row) -> Iterator[Row]:
        yield from (rows[target] for target in row.targets if target in rows)
        yield from _landings(row, rows)
        if row.kind.family is not Family.EVENT:
            yield from (each for each in rows.values() if each.host == row.id)
        if row.kind.family in (Family.SCOPE, Family.TASK):  # A task may hold properties.
            yield from (each for each in rows.values() if each.scope == row.id and each.id in entries)

    reached: set[str] = set()
    pending = [row for row in rows.values() if not row.scope and not row.host and row.id in entries]
    while pending:
        if (row := pending.pop()).id not in reached:
            reached.add(row.id)
            pending += successors(row)
    return tuple(row for row in rows.values() if row.id in reached)
