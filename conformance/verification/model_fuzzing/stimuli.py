"""Random stimuli for a user's model. Each is proper in every state that the engine may be in."""

from collections.abc import Iterator
from datetime import timedelta
from random import Random

from attrs import evolve, frozen

from conformance.scenarios.triggers import Named
from conformance.verification.model_fuzzing.subject import Subject
from conformance.verification.outside import offers
from conformance.verification.outside.links import callees
from conformance.verification.outside.naming import labels
from conformance.verification.outside.stimuli import Stimulus, whole_seconds
from refengine import Engine, Instance, State
from refengine.bpmn.catalogue import MESSAGE, SIGNAL
from refengine.core.model import Process
from refengine.elements.loops.repeating import iteration_of
from refengine.elements.message import Message
from refengine.elements.timer import Timer

_NAMES = ("one", "two", "three")
_WEIGHTS = {"complete": 6, "fail": 4, "message": 6, "signal": 6, "set": 8}
_MOST_INSTANCES = 4


@frozen
class Standing:
    """Every state that the engine may be in."""

    engines: tuple[Engine, ...]
    knows_ages: bool = True  # They also tell apart which of two like tasks has waited longer.
    overshoot: timedelta = timedelta(0)  # The most by which the clock has been moved past a timer.


@frozen
class Option:
    stimulus: Stimulus
    weight: float
    variables: tuple[str, ...] = ()  # Those that it may carry.
    matters: bool = True  # A walk ends when nothing that is left does.

    @property
    def topic(self) -> tuple[str, str]:
        return self.stimulus.op, self.stimulus.subject


def options(subject: Subject, standing: Standing) -> list[Option]:
    first, *others = (list(_options_in(subject, standing, engine)) for engine in standing.engines)
    return [each for each in first if all(any(each.stimulus == it.stimulus for it in of) for of in others)]


def with_variables(subject: Subject, option: Option, random: Random) -> Stimulus:
    """An instance starts with all its variables, so that no condition fails for lack of one."""
    names = list(option.variables)
    if option.stimulus.op not in ("start", "correlate") and names:
        most = len(names) if subject.palette.has("several-variables") else 1
        counts = [1, 1, most] if option.stimulus.op == "set" else [0, 0, 1, most]
        names = random.sample(names, random.choice(counts))
    elif option.stimulus.op == "correlate" and random.random() < 0.5:
        names = []
    return evolve(option.stimulus, variables={name: random.choice(subject.values[name]) for name in names})


def is_settled(standing: Standing, stimulus: Stimulus) -> bool:
    """Whether the protocol, and what the search has kept apart, say which wait takes it."""
    for engine in standing.engines:
        instance = dict(zip(labels(engine), engine.instances, strict=True)).get(stimulus.instance)
        if instance and stimulus.op == "message" and _takers(instance, stimulus.subject) > 1:
            return False
        if instance and stimulus.op in ("complete", "fail") and not standing.knows_ages:
            tokens = (each for each in instance.tokens() if each.node.id == stimulus.subject)
            if sum(stimulus.iteration in (None, iteration_of(instance, each)) for each in tokens) > 1:
                return False
    return True


def _takers(instance: Instance, message: str) -> int:
    triggers = (watch.wait.trigger for watch in instance.armed())
    return sum(isinstance(each, Message) and each.name == message for each in triggers)


def _options_in(subject: Subject, standing: Standing, engine: Engine) -> Iterator[Option]:
    names = tuple(subject.values)
    yield from _starts(subject, engine)
    receive_tasks = {task for each in subject.deployments for task in each.file.receive_tasks}
    for offer in offers.offers(engine, receive_tasks):
        stimulus, instance = offer.stimulus, offer.instance
        if stimulus.op == "set" and instance:
            if watched := tuple(name for name in names if name in offers.watched(instance)):
                yield Option(stimulus, _WEIGHTS["set"], watched)
            continue
        if stimulus.op in ("complete", "fail") and instance and offer.scope:
            stimulus = _by_iteration(subject, stimulus, instance)
        carries = stimulus.op != "signal" and subject.palette.has("task-commit")
        yield Option(stimulus, _WEIGHTS[stimulus.op], names if carries else ())
    if alarms := engine.clock.alarms:
        left = min(alarm.due for alarm in alarms.values()) - engine.clock.now
        yield Option(Stimulus("advance", seconds=whole_seconds(left + standing.overshoot) + 1), 6)
        if (early := whole_seconds(left) - 1) > 0:
            yield Option(Stimulus("advance", seconds=early), 2, matters=False)
    yield from _idle(subject, engine)


def _by_iteration(subject: Subject, stimulus: Stimulus, instance: Instance) -> Stimulus:
    """Which iteration has waited longest differs between states, and its number does not."""
    tokens = [each for each in instance.tokens() if each.node.id == stimulus.subject]
    if stimulus.iteration or len(tokens) < 2 or not subject.palette.has("iteration"):
        return stimulus
    oldest = next((each for each in instance.parked if each in tokens), tokens[0])
    return evolve(stimulus, iteration=iteration_of(instance, oldest))


def _starts(subject: Subject, engine: Engine) -> Iterator[Option]:
    named = sum(instance.name is not None for instance in engine.instances)
    if len(engine.instances) >= _MOST_INSTANCES or (
        engine.instances and not subject.palette.has("second-instance")
    ):
        return
    for process in (each for each in subject.own_processes if each.nodes):
        count = sum(instance.process.id == process.id for instance in engine.instances)
        is_called = _is_only_called(subject, process)
        name = _NAMES[named] if named < len(_NAMES) and (process.entries or not process.starts) else None
        given = tuple(name for name in subject.values if process.defaults.get(name) is None)
        for offer in offers.starts(engine, process, None if is_called else name) if count < 2 else ():
            variables = given if offer.process else ()
            yield Option(offer.stimulus, 0.5 if count else 6, variables, matters=not count)


def _is_only_called(subject: Subject, process: Process) -> bool:
    """Such a process gets its variables from its caller. Of several that call each other, any may start."""
    own = subject.own_processes
    callers = [each for each in own if process in callees(each, own)]
    return any(each not in callees(process, own) for each in callers)


def _idle(subject: Subject, engine: Engine) -> Iterator[Option]:
    """What should wake nothing now: a wait that an engine forgot to withdraw shows only so."""
    for label, instance in zip(labels(engine), engine.instances, strict=True):
        if instance.state is not State.ACTIVE:
            continue
        if subject.values:
            yield Option(Stimulus("set", label), 1, tuple(subject.values), matters=False)
        triggers = dict.fromkeys(
            each for row in subject.tables[instance.process.id].waits for each in row.triggers
        )
        may_stray = instance.name and subject.palette.has("stray-message")
        for trigger in (each for each in triggers if isinstance(each, Named) and each.name):
            if trigger.kind is SIGNAL and trigger.name not in engine.hub.waiters:
                yield Option(Stimulus("signal", subject=trigger.name), 1, matters=False)
            elif trigger.kind is MESSAGE and may_stray and not _takers(instance, trigger.name):
                yield Option(Stimulus("message", label, trigger.name), 0.5, matters=False)
        for seconds in () if engine.clock.alarms else _durations(instance.process):
            yield Option(Stimulus("advance", seconds=seconds + 1), 1, matters=False)


def _durations(process: Process) -> list[int]:
    """Of its timers, in seconds."""
    timers = (each.timetable.interval for each in process.triggers() if isinstance(each, Timer))
    return list(dict.fromkeys(whole_seconds(each.exact) for each in timers if each.exact))
