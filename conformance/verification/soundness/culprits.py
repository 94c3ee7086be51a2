"""Which elements a schedule that fails, or never settles, is down to."""

from contextlib import suppress

from conformance.scenarios.plan import Request
from conformance.verification.exploring.fingerprints import Fingerprints
from conformance.verification.exploring.moves import Move, make
from conformance.verification.exploring.search import Search
from conformance.verification.exploring.trails import Trail
from conformance.verification.outside.naming import ElementId
from conformance.verification.outside.values import Values
from conformance.verification.soundness.tracing import Trace, Tracer
from refengine import Engine, Instance
from refengine.core.instance import Action, Arrived, Failed, Finished, Triggered
from refengine.core.model import Conditional
from refengine.core.steps import Apply, Run
from refengine.elements.compensation.order import stages_of
from refengine.elements.error import Failing
from refengine.errors import EvaluationError


def in_the_model(element: str) -> str:
    """The nodes that a loop is wrapped in are named after its activity: `iteration of pick`."""
    return element.rpartition(" of ")[2]


def failing_element(search: Search, trail: Trail, values: Values, number: int, reason: str) -> str:
    engine, moves = search.replay(trail, Tracer(values))
    for move in moves:
        suspect = _suspect(engine, move, reason)
        make(engine, move)
        if number < len(engine.instances):
            instance = engine.instances[number]
            if instance.failure or Failed(reason) in instance.queue:
                return in_the_model(suspect)
    return ""


def _suspect(engine: Engine, move: Move, reason: str) -> str:
    match move:
        case Request(_, fields):
            return str(fields.get("element", ""))
        case Run(_, token):
            return token.node.id
        case Apply(number):
            instance = engine.instances[number]
            return _failing_condition(engine, instance, reason) or _subject_of_next_event(instance)
    return ""


def _subject_of_next_event(instance: Instance) -> str:
    match instance.queue[0]:
        case Failing(_, raising):
            return raising.token.node.id
        case Arrived(token) | Finished(token) | Action(token):
            return token.node.id
        case Triggered(watch):
            return watch.wait.event
    return ""


def _failing_condition(engine: Engine, instance: Instance, reason: str) -> str:
    """Of those that are armed, or about to be."""
    waits = [(watch.wait, watch.data_scope) for watch in instance.conditions]
    if isinstance(event := instance.queue[0], Arrived):
        token = event.token
        waits += [(wait, token if wait.handler else token.data_scope) for wait in token.node.waits]
    for wait, scope in waits:
        try:
            if isinstance(wait.trigger, Conditional):
                wait.trigger.holds(engine.tracks.visible(instance, scope))
        except EvaluationError as error:
            if str(error) == reason:
                return wait.event
    return ""


def spinning_elements(search: Search, trail: Trail, values: Values) -> set[ElementId]:
    """Those passed since the schedule was last in the state that it ends in."""
    tracer, fingerprints = Tracer(values), Fingerprints()
    engine, moves = search.replay(trail, tracer)
    states, traces = [], []
    for move in moves:
        states.append(fingerprints.of(engine))
        traces.append(trace := Trace())
        tracer.trace = trace
        make(engine, move)
    with suppress(ValueError):
        return {each for trace in traces[states.index(fingerprints.of(engine)) :] for each in trace.reached}
    # The cycle was closed by way of another schedule.
    stages = {name: stages_of(process) for name, process in engine.processes.items()}
    passed = {each for trace in traces for each in trace.reached}
    return {(p, name) for p, name in passed if stages[p].of[name] in stages[p].loops} or passed
