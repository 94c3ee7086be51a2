"""Errors and escalations: the models that are refused, and what no scenario can ask for."""

import pytest

from refengine import Engine, NotWaitingError, Observer, State, load
from refengine.scheduling import default_scheduler
from tests.exploring.models import xml
from tests.refengine.models import READER, SPIFF, extensions, flow, model, node, refusal, started

DECLARED = (
    '<error id="a" errorCode="402"/><error id="b" errorCode="402"/><error id="bare"/>'
    '<escalation id="up" escalationCode="402"/>'
)
ERROR, TWIN = '<errorEventDefinition errorRef="a"/>', '<errorEventDefinition errorRef="b"/>'
ANY_ERROR, ESCALATION = "<errorEventDefinition/>", '<escalationEventDefinition escalationRef="up"/>'
HOST = node("subProcess")


def boundary(name, definition, interrupting="true"):
    attributes = f'id="{name}" attachedToRef="x" cancelActivity="{interrupting}"'
    return f"\n<boundaryEvent {attributes}>{definition}</boundaryEvent>"


def handler(name, definition, interrupting="true"):
    start = f'<startEvent id="{name}" isInterrupting="{interrupting}">{definition}</startEvent>'
    return f'\n<subProcess id="{name}-handler" triggeredByEvent="true">{start}</subProcess>'


@pytest.mark.parametrize(
    ("body", "kind", "line", "cause"),
    [
        (HOST + boundary("on", ERROR, "false"), "rejected", 5, "cannot be non-interrupting boundaries"),
        (handler("on", ERROR, "false"), "rejected", 5, "cannot start a non-interrupting"),
        (node("intermediateThrowEvent", ERROR), "rejected", 4, "cannot be thrown by an intermediate"),
        (node("intermediateCatchEvent", ERROR), "rejected", 4, "cannot be caught on a flow"),
        (node("intermediateCatchEvent", ESCALATION), "rejected", 4, "cannot be caught on a flow"),
        (f'<startEvent id="t">{ERROR}</startEvent>', "rejected", 4, "cannot start a process"),
        (f'<startEvent id="t">{ESCALATION}</startEvent>', "rejected", 4, "cannot start a process"),
        (node("endEvent", '<errorEventDefinition errorRef="up"/>'), "rejected", 4, "'up' is not an error"),
        (node("endEvent", '<errorEventDefinition errorRef="402"/>'), "rejected", 4, "does not exist"),
        (handler("one", ERROR) + handler("two", TWIN), "rejected", 6, "'one' also catches the error '402'"),
        (HOST + boundary("one", ERROR) + boundary("two", TWIN), "unsupported", 6, "ambiguous"),
        (handler("one", ANY_ERROR) + handler("two", ANY_ERROR), "unsupported", 6, "also catches any error"),
        (handler("one", ESCALATION, "false") + handler("two", ESCALATION), "unsupported", 6, "ambiguous"),
        (node("endEvent", ERROR + TWIN), "unsupported", 4, "throwing several errors"),
        (node("endEvent", ERROR + ESCALATION), "unsupported", 4, "error and escalation events together"),
    ],
)
def test_a_refusal_has_one_cause_and_its_line(body, kind, line, cause):
    (reason,) = refusal(model(body, DECLARED)).reasons
    assert (reason.kind, reason.line) == (kind, line)
    assert cause in reason.message


@pytest.mark.parametrize("definition", [ANY_ERROR, '<errorEventDefinition errorRef="bare"/>'])
@pytest.mark.parametrize(("executable", "kind"), [("true", "rejected"), ("false", "unsupported")])
def test_only_an_executable_process_must_give_the_code_that_it_throws(definition, executable, kind):
    source = model(node("endEvent", definition), DECLARED)
    error = refusal(source.replace('id="p"', f'id="p" isExecutable="{executable}"'))
    assert (error.kind, "has no errorCode" in str(error)) == (kind, True)


def test_catchers_whose_references_dangle_are_not_called_rivals():
    one, two = (boundary(name, f'<errorEventDefinition errorRef="no-{name}"/>') for name in ("one", "two"))
    assert ["does not exist" in each.message for each in refusal(model(HOST + one + two)).reasons] == [
        True
    ] * 2


KEPT = extensions(f"<spiff:variableName {SPIFF}>ok</spiff:variableName>")


@pytest.mark.parametrize(
    "definition",
    [
        '<errorEventDefinition camunda:errorCodeVariable="ok"/>',
        '<errorEventDefinition operaton:errorMessageVariable="ok"/>',
        '<errorEventDefinition flowable:errorVariableName="ok"/>',
        '<escalationEventDefinition camunda:escalationCodeVariable="ok"/>',
        '<errorEventDefinition errorRef="kept"/>',
        '<signalEventDefinition signalRef="go"/>',
    ],
)
def test_what_a_catcher_would_write_is_refused_if_read_and_noted_if_not(definition):
    body = HOST + boundary("on", definition)
    root = f'<error id="kept">{KEPT}</error><signal id="go" name="go">{KEPT}</signal>'
    (reason,), (note,) = refusal(model(body + READER, root)).reasons, load(model(body, root)).notes
    assert (reason.kind, reason.line, note.line) == ("unsupported", 5, 5)
    assert "writes 'ok'" in reason.message
    assert "'ok' is not written" in note.message


def test_an_error_that_is_sent_with_variables_is_refused():
    error = refusal(
        model(node("endEvent", extensions('<flowable:out source="a" target="b"/>') + ERROR), DECLARED)
    )
    assert (error.kind, "sends variables" in str(error)) == ("unsupported", True)


def test_an_event_fires_once_though_two_of_its_definitions_match():
    inner = f'<endEvent id="up-end">{ESCALATION}</endEvent>'
    _, instance = started(
        model(node("subProcess", inner) + boundary("on", ESCALATION * 2, "false"), DECLARED)
    )
    assert instance.completed.count("on") == 1


def test_handlers_of_one_code_do_not_throw_it_to_each_other():
    def again(name):
        end = f'<endEvent id="{name}-end">{ESCALATION}</endEvent>{flow(name, f"{name}-end")}'
        return handler(name, ESCALATION, "false").replace("</subProcess>", f"{end}</subProcess>")

    body = f'{node("intermediateThrowEvent", ESCALATION)}<userTask id="w"/>{flow("x", "w")}'
    _, instance = started(model(body + again("one") + again("two"), DECLARED))
    assert [instance.completed.count(name) for name in ("one", "two")] == [1, 1]


def test_an_uncaught_error_says_which_and_where():
    engine, instance = started(model(node("userTask")))
    engine.fail(instance, "x", "402")
    assert (instance.state, instance.failure) == (State.FAILED, "nothing catches the error '402' of 'x'")
    with pytest.raises(NotWaitingError):
        engine.fail(instance, "x", "402")


WATCHED = """
    work  | user task             | |      |                 | |
    retry | interrupting boundary | | work | error           | | work2
    halt  | interrupting boundary | | work | message stop    | |
    work2 | user task             | |      |                 | |
    hold  | catch event           | |      | when a == b + 1 | |
"""


def test_an_errors_variables_are_one_commit():
    class Sweeps(Observer):
        def sweeping(self, instance, changes):
            sweeps.append(changes)

    sweeps, engine = [], Engine(observer=Sweeps())
    engine.deploy(load(xml(WATCHED)))
    instance = engine.start("p", {"a": 0, "b": 0})
    engine.fail(instance, "work", "402", {"a": 1, "b": 1})
    assert (sweeps, sorted(instance.waiting)) == ([(("a",), ("b",))], ["hold", "work2"])


def test_the_variables_of_a_failure_that_comes_too_late_are_still_swept():
    engine = Engine()
    engine.deploy(load(xml(WATCHED)))
    instance = engine.start("p", {"a": 0, "b": 0})
    engine.scheduler = lambda engine: None
    engine.message(instance, "stop")
    engine.fail(instance, "work", "402", {"a": 1})
    default_scheduler(engine)
    assert (instance.state, sorted(instance.completed)) == (State.COMPLETED, ["halt", "hold"])
