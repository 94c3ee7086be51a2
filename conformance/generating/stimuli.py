"""Random stimuli, as steps. They follow the state of the engine, so that most of them do something."""

from collections.abc import Iterator, Sequence

from conformance.generating.choices import Chooser
from conformance.generating.models import SIGNALS, START_VARIABLES
from conformance.generating.palette import Palette
from conformance.scenarios.phrases import assignments
from conformance.scenarios.plan import Request
from conformance.scenarios.scenario import Step
from refengine import Engine, Instance, State
from refengine.language.data import Variables
from refengine.language.expressions import paths_read
from refengine.model import Conditional, Message, Process, Signal, Timer, Trigger

_NAMES = ("one", "two", "three")
_SHAPES = (START_VARIABLES["d"], {"k": [1, 1]}, {"k": [True, 0]}, {"k": [0, 0]}, 0)


def _variables_used(process: Process) -> list[str]:
    conditions = [trigger for trigger in process.triggers() if isinstance(trigger, Conditional)]
    paths = [path for each in conditions for path in (*paths_read(each.expression), *each.dependencies)]
    guards = [flow.expression for node in process.nodes.values() for flow in node.outgoing if flow.expression]
    paths += [path for guard in guards for path in paths_read(guard)]
    return [name for name in START_VARIABLES if any(path[0] == name for path in paths)]


def _takers(instance: Instance, message: str) -> int:
    triggers = (watch.wait.trigger for watch in instance.armed())
    return sum(isinstance(trigger, Message) and trigger.name == message for trigger in triggers)


def _message_is_proper(takers: int, palette: Palette) -> bool:
    """Which of two waits takes a message is left open, and BPMN lets an engine keep a stray one."""
    return takers == 1 or (takers == 0 and palette.has("stray-message"))


def is_proper(request: Request, engine: Engine, palette: Palette) -> bool:
    """For a stimulus that was drawn in another state than the one it now meets."""
    addressees = [
        each
        for each in engine.instances
        if request.op == "message" and each.name == request.fields["instance"]
    ]
    return all(_message_is_proper(_takers(each, request.fields["name"]), palette) for each in addressees)


def draw_starts(choose: Chooser, palette: Palette, engine: Engine) -> Iterator[Step]:
    """One instance of each deployed process that can be started from outside."""
    startable = [process for process in engine.processes.values() if process.entries]
    return (
        _draw_start(choose, palette, process, name) for name, process in zip(_NAMES, startable, strict=False)
    )


def _draw_start(choose: Chooser, palette: Palette, process: Process, name: str) -> Step:
    scripted = ("x", "xy") if any(hasattr(node, "assignments") for node in process.nodes.values()) else ()
    variables = {each: START_VARIABLES[each] for each in (*_variables_used(process), *scripted)}
    if "x" in variables and palette.has("true-at-arming") and choose.sometimes(1, 6):
        variables["x"] = 1
    with_variables = f" with {assignments(variables)}" if variables else ""
    return Step("Given", f'an instance "{name}" of "{process.id}" started{with_variables}')


def draw_stimulus(choose: Chooser, palette: Palette, engines: Sequence[Engine]) -> Step | None:
    """One that is proper in each of these states, any of which the engine under test may be in."""
    engine = engines[0]
    named = [instance.name for instance in engine.instances if instance.name]
    present = [trigger for process in engine.processes.values() for trigger in process.triggers()]
    armed = [watch.wait.trigger for instance in engine.instances for watch in instance.armed()]
    options: dict[tuple[str, str, str], int] = {}

    def weight(kind: type[Trigger], name: str = "") -> int:
        def among(triggers: list[Trigger]) -> bool:
            return any(isinstance(each, kind) and getattr(each, "name", "") == name for each in triggers)

        return 5 if among(armed) else among(present)

    starts_on = {signal for process in engine.processes.values() for signal, _ in process.signal_starts}
    for signal in SIGNALS:
        crowded = signal in starts_on and len(engine.instances) > 2
        options["signal", "", signal] = 0 if crowded else weight(Signal, signal) + 3 * (signal in starts_on)
    options["signal", "", "GO"] = options["signal", "", "go"] > 1
    if palette.has("signal") and weight(Message, "go") > 1:
        options["signal", "", "go"] += 1
    options["advance", "", ""] = weight(Timer)
    for name in named:
        twins = [next(each for each in state.instances if each.name == name) for state in engines]
        if all(twin.state is State.ACTIVE for twin in twins):
            options |= _options_in(twins, name, palette)
    if not any(options.values()):
        return None
    options["start", "", ""] = palette.has("second-instance") and len(engine.instances) < 2
    op, name, subject = choose.weighted(options)
    instance = next((each for each in engine.instances if name and each.name == name), None)
    match op:
        case "signal":
            return Step("When", f'the signal "{subject}" is broadcast')
        case "advance":
            return Step("When", "1 hour passes")
        case "message":
            return Step("When", f'the message "{subject}" is sent to "{name}"')
        case "set" if instance:
            return Step("When", f'one commit sets {_writes(choose, palette, instance)} in "{name}"')
        case "complete" if instance:
            # Engines differ on whether a task's own commit fires its own boundaries, and may.
            watched = any(
                isinstance(wait.trigger, Conditional) for wait in instance.process.nodes[subject].waits
            )
            may_write = palette.has("task-commit") and not watched
            writes = may_write and _variables_used(instance.process) and choose.sometimes(1, 2)
            commit = f" with {_writes(choose, palette, instance)}" if writes else ""
            return Step("When", f'"{subject}" is completed{commit} in "{name}"')
    return _draw_start(choose, palette, engine.processes["main"], _NAMES[len(named)])


def _options_in(twins: list[Instance], name: str, palette: Palette) -> dict[tuple[str, str, str], int]:
    """For one instance, given in each state that it may be in."""
    process, options = twins[0].process, {}
    for task in sorted(set.intersection(*({token.node.id for token in twin.user_tasks} for twin in twins))):
        options["complete", name, task] = 2 if process.nodes[task].waits else 4
    for message in sorted({each.name for each in process.triggers() if isinstance(each, Message)}):
        counts = {_takers(twin, message) for twin in twins}
        proper = all(_message_is_proper(count, palette) for count in counts)
        options["message", name, message] = proper * (4 if counts == {1} else 1)
    if palette.has("set") and _variables_used(process):
        options["set", name, ""] = 12 if twins[0].conditions else 2
    return options


def _writes(choose: Chooser, palette: Palette, instance: Instance) -> str:
    used = _variables_used(instance.process)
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
    return assignments(writes)
