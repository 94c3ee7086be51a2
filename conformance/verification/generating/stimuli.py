"""Random stimuli, as steps. They follow the state of the engine, so that most of them do something."""

from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import timedelta
from functools import lru_cache

from conformance.scenarios.model_table import ModelTable, Row
from conformance.scenarios.plan import Request
from conformance.scenarios.scenario import Step
from conformance.scenarios.triggers import Computed, Named, Trigger, When
from conformance.verification.generating import letters, loops, scoped_data, steps
from conformance.verification.generating.choices import Chooser
from conformance.verification.generating.palette import Palette
from conformance.verification.generating.propagation import CODES, codes_caught_around
from conformance.verification.generating.timers import DELAY, DELAYS
from conformance.verification.generating.triggers import SIGNALS, START_VARIABLES
from refengine import Engine, Instance, State
from refengine.bpmn.catalogue import MESSAGE, START_EVENT, TIMER, USER_TASK
from refengine.bpmn.language.expressions import paths_read
from refengine.bpmn.language.parser import parse_expression
from refengine.bpmn.language.paths import parse_path
from refengine.bpmn.language.values import Variables

Tables = Mapping[str, ModelTable]  # Those deployed, by process.
_Options = dict[tuple[str, str, str], int]  # Weights, by operation, instance, and the name that it takes.

CLOCK_STEP = timedelta(hours=1)  # Every move of the clock is `1 hour passes`.
_NAMES = ("one", "two", "three")
_SHAPES = (START_VARIABLES["d"], {"k": [1, 1]}, {"k": [True, 0]}, {"k": [0, 0]}, 0)


def start_triggers(table: ModelTable) -> list[Trigger]:
    """What starts the process, if it is not started from outside."""
    return [trigger for row in table.inside("") if row.kind is START_EVENT for trigger in row.triggers]


@lru_cache(maxsize=64)
def _variables_used(table: ModelTable) -> list[str]:
    conditions = [trigger for trigger in table.triggers if isinstance(trigger, When)]
    guards = [way.condition for row in table.rows for way in row.exits if way.condition]
    texts = (*(each.condition for each in conditions), *guards, *loops.expressions_of(table))
    paths = [path for text in texts for path in paths_read(parse_expression(text))]
    paths += [parse_path(path) for each in conditions for path in each.dependencies or ()]
    paths += [(each.variable,) for row in table.rows for each in row.outputs]
    return [name for name in START_VARIABLES if any(path[0] == name for path in paths)]


def variables_of(table: ModelTable) -> list[str]:
    """Those that an instance is started with."""
    scripted = ("x", "xy") if any(row.script for row in table.rows) else ()
    timed = DELAY if any(isinstance(each, Computed) for each in table.triggers) else ()
    passed = (each.variable for row in table.rows if row.callee for each in row.inputs)
    return list(dict.fromkeys([*_variables_used(table), *scripted, *timed, *passed]))


def by_name(engine: Engine) -> dict[str, Instance]:
    """Every instance, as steps name it."""
    started: Counter[str] = Counter()
    named = {}
    for instance in engine.instances:
        started[instance.process.id] += instance.name is None
        named[instance.name or f"{instance.process.id}#{started[instance.process.id]}"] = instance
    return named


def addressee(request: Request, engine: Engine) -> Instance | None:
    fields = request.fields
    return by_name(engine).get(fields.get("instance") or f"{fields.get('process')}#{fields.get('nth')}")


def calls_of(process: str, tables: Tables) -> list[tuple[Row, ModelTable]]:
    return [(row, table) for table in tables.values() for row in table.rows if row.callee == process]


def _codes_caught(task: str, table: ModelTable, tables: Tables) -> list[str]:
    """Around the task, or around the calls that lead to it."""
    beyond = (_codes_caught(call.id, caller, tables) for call, caller in calls_of(table.process, tables))
    return sorted(set(codes_caught_around(task, table)).union(*beyond))


def _armed(instance: Instance, tables: Tables) -> list[Trigger]:
    """The triggers of each event that is armed, once for each token that keeps it so."""
    events = {(watch.owner, watch.wait.event) for watch in instance.armed()}
    return [trigger for _, event in events for trigger in tables[instance.process.id].by_id[event].triggers]


def _message_is_proper(takers: int, palette: Palette) -> bool:
    """Which of two waits takes a message is left open, and BPMN lets an engine keep a stray one."""
    return takers == 1 or (takers == 0 and palette.has("stray-message"))


def is_proper(request: Request, engine: Engine, tables: Tables, palette: Palette) -> bool:
    """For a stimulus that was drawn in another state than the one it now meets."""
    if request.op != "message":
        return True
    message = Named(MESSAGE, request.fields["name"])
    instance = addressee(request, engine)
    return not instance or _message_is_proper(_armed(instance, tables).count(message), palette)


def draw_starts(choose: Chooser, palette: Palette, tables: Tables) -> Iterator[Step]:
    """One instance of each process that can be started from outside."""
    startable = [
        table for table in tables.values() if not (start_triggers(table) or calls_of(table.process, tables))
    ]
    return (_draw_start(choose, palette, table, name) for name, table in zip(_NAMES, startable, strict=False))


def _draw_start(choose: Chooser, palette: Palette, table: ModelTable, name: str) -> Step:
    variables = {each: START_VARIABLES[each] for each in variables_of(table)} | loops.lists_of(table)
    variables |= scoped_data.start_values_of(table)
    if "x" in variables and palette.has("true-at-arming") and choose.sometimes(1, 6):
        variables["x"] = 1
    variables |= {each: choose.one_of(DELAYS) for each in DELAY if each in variables}
    return steps.start(
        name, table.process, variables | letters.key_of_instance(table, _NAMES.index(name) + 1)
    )


def draw_stimulus(choose: Chooser, palette: Palette, tables: Tables, engine: Engine) -> Step | None:
    named = {
        name: each
        for name, each in by_name(engine).items()
        if each.name or (each.caller and palette.has("address"))
    }
    options = _options_for_all(engine, tables, palette)
    for name, instance in named.items():
        if instance.state is State.ACTIVE:
            options |= _options_in(instance, name, tables, palette)
    published = letters.letters(tables, engine, palette)
    options |= {("step", step.keyword, step.text): weight for step, weight in published.items()}
    if not any(options.values()):
        return None
    options["start", "", ""] = palette.has("second-instance") and len(engine.instances) < 2
    # A key shows only among several instances, and so does a broadcast.
    options["start", "", ""] *= 20 if published else 3 if engine.hub.waiters else 1
    op, name, subject = choose.weighted(options)
    match op:
        case "step":
            return Step(name, subject)
        case "signal":
            return steps.broadcast(subject)
        case "advance":
            return Step("When", "1 hour passes")
        case "message":
            rows = tables[named[name].process.id].waits
            is_taken = any(row.outputs and Named(MESSAGE, subject) in row.triggers for row in rows)
            payload = f" with {scoped_data.ANSWER} = {choose.one_of((1, 2))}" if is_taken else ""
            return Step("When", f'the message "{subject}" is sent to "{name}"{payload}')
        case "set":
            return steps.commit(name, _writes(choose, palette, named[name], tables))
        case "complete":
            table = tables[named[name].process.id]
            # Engines differ on whether a task's own commit fires its own boundaries, and may.
            watched = any(
                isinstance(each, When) for row in table.boundaries(subject) for each in row.triggers
            )
            may_write = palette.has("task-commit") and not watched
            writes = may_write and _variables_used(table) and choose.sometimes(1, 2)
            variables = _writes(choose, palette, named[name], tables) if writes else {}
            variables |= scoped_data.draw_outputs(choose, table.by_id[subject])
            iteration = loops.draw_iteration(choose, palette, named[name], subject)
            return steps.completion(name, subject, variables, iteration=iteration)
        case "fail":
            table = tables[named[name].process.id]
            codes = _codes_caught(subject, table, tables)
            code = choose.one_of([*codes * 3, *(CODES if palette.has("uncaught-error") else ())])
            writes = palette.has("task-commit") and _variables_used(table) and choose.sometimes(2, 3)
            variables = _writes(choose, palette, named[name], tables) if writes else {}
            return steps.failure(name, subject, code, variables)
    return _draw_start(choose, palette, tables["main"], _NAMES[len(named)])


def _options_for_all(engine: Engine, tables: Tables, palette: Palette) -> _Options:
    """Signals and time: likely where something is armed, and possible where something could be."""
    armed = [trigger for instance in engine.instances for trigger in _armed(instance, tables)]
    present = [trigger for table in tables.values() for row in table.waits for trigger in row.triggers]
    starting = [trigger for table in tables.values() for trigger in start_triggers(table)]
    options: _Options = {}
    for signal in SIGNALS:
        crowded = signal in starting and len(engine.instances) > 2
        weight = (5 if signal in armed else signal in present) + 3 * (signal in starting)
        options["signal", "", signal.name] = 0 if crowded else weight
    options["signal", "", "GO"] = options["signal", "", "go"] > 1 and palette.has("letter-case")
    if palette.has("signal") and Named(MESSAGE, "go") in armed:
        options["signal", "", "go"] += 1
    timer_armed, timer_present = (any(each.kind is TIMER for each in group) for group in (armed, present))
    options["advance", "", ""] = 5 if timer_armed or engine.clock.alarms else timer_present
    return options


def _options_in(instance: Instance, name: str, tables: Tables, palette: Palette) -> _Options:
    table, armed = tables[instance.process.id], _armed(instance, tables)
    options: _Options = {}
    for task in sorted(set(instance.waiting)):
        if table.by_id[task].kind is USER_TASK or table.by_id[task].callee:
            options["complete", name, task] = 2 if any(table.boundaries(task)) else 4
            options["fail", name, task] = 4 * bool(palette.has("fail") and _codes_caught(task, table, tables))
    awaited = (trigger for row in table.waits for trigger in row.triggers)
    messages = {each.name for each in awaited if isinstance(each, Named) and each.kind is MESSAGE}
    for message in sorted(messages - letters.NAMES):
        takers = armed.count(Named(MESSAGE, message))
        options["message", name, message] = _message_is_proper(takers, palette) * (4 if takers else 1)
    if palette.has("set") and _variables_used(table):
        options["set", name, ""] = 12 if any(isinstance(each, When) for each in armed) else 2
    return options


def _writes(choose: Chooser, palette: Palette, instance: Instance, tables: Tables) -> Variables:
    used = _variables_used(tables[instance.process.id])
    several = len(used) > 1 and palette.has("several-variables")
    names = used if several and choose.sometimes(1, 3) else [choose.one_of(used)]

    def changed(value: int) -> int:
        """Mostly across the threshold; at times to another true value, or to the same one."""
        return choose.one_of((0, 0, 0, 3 - value, 3 - value, value) if value else (1, 1, 1, 1, 1, 0))

    writes: Variables = {}
    for name in names:
        old = instance.variables[name]
        if name == "d":
            writes[name] = choose.one_of(_SHAPES)
        elif name == "o":
            key = choose.one_of(("k", "k", "kk"))
            writes[name] = old | {key: changed(old[key])}
        else:
            writes[name] = changed(old)
    return writes
