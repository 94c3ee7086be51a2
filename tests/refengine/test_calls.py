"""Call activities: each vendor's spelling, global tasks, limits and cost."""

import pytest

from conformance.adapters.reference import ReferenceAdapter
from refengine import Engine, State, StepLimitError, load, scheduling
from refengine.elements.calls.calling import MAX_CALL_DEPTH
from tests.exploring.models import process
from tests.refengine.models import model, node, refusal

CALLEE = process("work: user task", "q")
GLOBAL = '<globalScriptTask id="q" scriptLanguage="portable"><script>n = {}</script></globalScriptTask>'


def call(extensions="", attributes='calledElement="q"', marker=""):
    return model(
        node("callActivity", f"<extensionElements>{extensions}</extensionElements>{marker}", attributes)
    )


def zeebe(attributes="", mappings="", marker=""):
    called = f'<zeebe:calledElement processId="q" {attributes}/>'
    return call(f"{called}<zeebe:ioMapping>{mappings}</zeebe:ioMapping>", "", marker)


def only_global(script):
    return f'<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL">{GLOBAL.format(script)}</definitions>'


def started(*sources, **variables):
    engine = Engine()
    for source in sources:
        engine.deploy(load(source))
    return engine, engine.start("p", variables)


GOES_IN = {
    "nothing": (call(), {}),
    "a source": (call('<camunda:in source="a" target="c"/>'), {"c": 1}),
    "a source that is not set": (call('<camunda:in source="z" target="c"/>'), {"c": None}),
    "an expression": (call('<flowable:in sourceExpression="${a + b}" target="c"/>'), {"c": 3}),
    "a business key": (call('<camunda:in businessKey="${execution.processBusinessKey}"/>'), {}),
    "all": (call('<operaton:in variables="all"/>'), {"a": 1, "b": 2}),
    "all, then one": (
        call('<camunda:in variables="all"/><camunda:in source="a" target="b"/>'),
        {"a": 1, "b": 1},
    ),
    "two, then all": (
        call(
            '<camunda:in source="a" target="b"/><camunda:in source="a" target="c"/>'
            '<camunda:in variables="all"/>'
        ),
        {"a": 1, "b": 2, "c": 1},
    ),
    "Flowable inherits first": (
        call('<flowable:in source="a" target="b"/><flowable:in variables="all"/>'),
        {"a": 1, "b": 1},
    ),
    "inherited": (call("", 'calledElement="q" flowable:inheritVariables="true"'), {"a": 1, "b": 2}),
    "an input parameter stays with the call": (
        call(
            '<camunda:inputOutput><camunda:inputParameter name="c">x</camunda:inputParameter>'
            "</camunda:inputOutput>"
        ),
        {},
    ),
    "Zeebe's default": (zeebe("", '<zeebe:input source="=a" target="c"/>'), {"a": 1, "b": 2, "c": 1}),
    "Zeebe's inputs alone": (
        zeebe('propagateAllParentVariables="false"', '<zeebe:input source="=a" target="c"/>'),
        {"c": 1},
    ),
}


@pytest.mark.parametrize("name", GOES_IN)
def test_what_goes_in(name):
    source, expected = GOES_IN[name]
    assert started(source, CALLEE, a=1, b=2)[0].instances[1].variables == expected


COMES_BACK = {
    "nothing": (call(), {"a": 1}),
    "a source": (call('<camunda:out source="r" target="a"/>'), {"a": 5}),
    "an expression over the callee": (
        call('<flowable:out sourceExpression="${a + r}" target="c"/>'),
        {"a": 1, "c": 12},
    ),
    "all": (call('<camunda:out variables="all"/>'), {"a": 7, "r": 5}),
    "Flowable has no all": (call('<flowable:out variables="all"/>'), {"a": 1}),
    "Zeebe's default": (zeebe(), {"a": 7, "r": 5}),
    "Zeebe's nothing": (zeebe('propagateAllChildVariables="false"'), {"a": 1}),
    "Zeebe's outputs alone": (zeebe("", '<zeebe:output source="=r" target="c"/>'), {"a": 1, "c": 5}),
    "Zeebe's outputs without propagation": (
        zeebe('propagateAllChildVariables="false"', '<zeebe:output source="=r" target="c"/>'),
        {"a": 1, "c": 5},
    ),
}


@pytest.mark.parametrize("name", COMES_BACK)
def test_what_comes_back(name):
    source, expected = COMES_BACK[name]
    engine, caller = started(source, CALLEE, a=1)
    engine.complete(engine.instances[1], "work", {"a": 7, "r": 5})
    assert (caller.state, caller.variables) == (State.COMPLETED, expected)


def test_all_variables_are_those_of_any_name_and_none_of_a_loops_books():
    marker = '<multiInstanceLoopCharacteristics camunda:collection="items" camunda:elementVariable="item"/>'
    engine, _ = started(
        call('<camunda:in variables="all"/>', marker=marker), CALLEE, items=[8], **{"order-id": 1}
    )
    passed = {
        name: value for name, value in engine.instances[1].variables.items() if not name.startswith("nrOf")
    }
    assert passed == {"items": [8], "order-id": 1, "item": 8, "loopCounter": 0}


def test_zeebe_passes_an_iterations_own_variables_with_the_inputs():
    marker = (
        "<multiInstanceLoopCharacteristics><extensionElements>"
        '<zeebe:loopCharacteristics inputCollection="=items" inputElement="item"/>'
        "</extensionElements></multiInstanceLoopCharacteristics>"
    )
    source = zeebe('propagateAllParentVariables="false"', '<zeebe:input source="=1" target="c"/>', marker)
    assert started(source, CALLEE, items=[8])[0].instances[1].variables == {
        "c": 1,
        "item": 8,
        "loopCounter": 1,
    }


@pytest.mark.parametrize(
    "source",
    [
        call("", 'calledElement="${name}"'),
        call('<zeebe:calledElement processId="=name"/>', ""),
        call("", 'calledElement="other:q"'),
    ],
)
def test_the_callee_may_be_computed_or_qualified(source):
    assert started(source, CALLEE, name="q")[0].instances[1].process.id == "q"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (call("", ""), "names nothing to call"),
        (call("", 'calledElement="q" camunda:calledElementVersion="2"'), "calls one version"),
        (zeebe('bindingType="versionTag" versionTag="v1"'), "calls one version"),
        (call("", 'calledElement="q" camunda:variableMappingClass="a.B"'), "maps variables in code"),
        (call("", 'calledElement="q" flowable:calledElementType="id"'), "an id that the engine makes up"),
        (call('<camunda:in variables="all" local="true"/>'), "only local variables"),
        (call('<camunda:in sourceExpression="${bean.get()}" target="c"/>'), "cannot compute 'c'"),
    ],
)
def test_what_cannot_be_run_is_refused_by_its_cause(source, cause):
    error = refusal(source)
    assert (error.kind, cause in str(error)) == ("unsupported", True)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (call(), "it calls 'q', which is not in this file"),
        (zeebe('bindingType="deployment"'), "takes the form that was deployed last"),
        (call("", 'calledElement="q" camunda:calledElementBinding="deployment"'), "deployed last"),
        (call('<flowable:out variables="all"/>'), "returns nothing"),
    ],
)
def test_a_caveat_is_noted(source, cause):
    assert any(cause in note.message for note in load(source).notes)


@pytest.mark.parametrize(
    ("callee", "notes"), [("", 1), ('And the process "q":\n| id | element |\n| t | task |\n', 0)]
)
def test_run_notes_a_callee_only_if_the_scenario_lacks_it(cli, tmp_path, callee, notes):
    (tmp_path / "p.bpmn").write_text(call())
    steps = f'Given the model "p.bpmn"\n{callee}And an instance of "p" started\nThen the instance has ended\n'
    (tmp_path / "p.feature").write_text(f"Feature: f\nScenario: s\n{steps}")
    result = cli("run", tmp_path / "p.feature")
    assert (result.returncode, (result.stdout + result.stderr).count("which is not in this file")) == (
        0,
        notes,
    )


def test_a_failure_names_the_process_where_it_began():
    middle, inner = process("c: call activity | calls: r", "q"), process("c: call activity | calls: s", "r")
    failure = started(call(), middle, inner)[1].failure
    assert failure == "in the called process 'r': 'c' calls 's', and no such process is deployed"


@pytest.mark.parametrize(
    ("files", "n"),
    [
        ([only_global(1), call(), only_global(2)], 2),
        ([call(), only_global(1), only_global(2)], 2),
        ([call(), process("t: task", "q"), only_global(1)], 1),
        ([call(), only_global(1), process("t: task", "q")], 0),
    ],
)
def test_a_call_takes_what_was_deployed_last_under_that_id_even_after_a_restart(files, n):
    adapter = ReferenceAdapter()
    for source in files:
        adapter.deploy(source)
        adapter.restart()
    adapter.start("p", "i", {"n": 0})
    caller = adapter.observe()["instances"][0]
    assert (caller["state"], caller["variables"]) == ("completed", {"n": n})


RECURSIVE = process("""
    more: exclusive gateway | next: down if n > 0, work otherwise
    down: call activity | calls: p | inputs: n = n - 1
    work: user task
""")


def test_the_deepest_calls_survive_a_restart_and_return():
    adapter = ReferenceAdapter()
    adapter.deploy(RECURSIVE)
    adapter.start("p", "i", {"n": MAX_CALL_DEPTH})
    adapter.restart()
    adapter.complete(None, "work", {}, process="p", nth=MAX_CALL_DEPTH)
    assert {each["state"] for each in adapter.observe()["instances"]} == {"completed"}


def test_the_deepest_calls_are_cancelled_in_one_step():
    outer = process(
        "c: call activity | calls: p | inputs: n\nb: interrupting boundary | on: c | trigger: signal s",
        "outer",
    )
    engine, _ = started(RECURSIVE, outer, n=0)
    engine.start("outer", {"n": MAX_CALL_DEPTH - 1})
    engine.signal("s")
    assert [each.state for each in engine.instances[2:]] == [State.TERMINATED] * MAX_CALL_DEPTH


def test_endless_recursion_is_our_limit_and_no_verdict_on_an_engine(cli, tmp_path):
    (tmp_path / "p.bpmn").write_text(call("", 'calledElement="p"'))
    steps = 'Given the model "p.bpmn"\nAnd an instance started\nThen the instance has failed\n'
    (tmp_path / "p.feature").write_text(f"Feature: f\nScenario: s\n{steps}")
    output = cli("run", tmp_path / "p.feature").stdout
    assert "calls are nested over 1,000 deep" in output
    assert "0 pass, 0 fail, 0 unsupported, 1 error" in output


@pytest.mark.parametrize(
    ("width", "limit"), [(2, "step limit of 1,100;"), (200, "limit of 1,000 open calls")]
)
def test_branching_recursion_stops_and_leaves_nothing_running(monkeypatch, width, limit):
    monkeypatch.setattr(scheduling, "STEP_LIMIT", 1000)
    monkeypatch.setattr(scheduling, "CALL_LIMIT", 1000)
    engine = Engine()
    engine.deploy(load(process(f"c: call activity | calls: p | loop: {width} times in parallel")))
    with pytest.raises(StepLimitError, match=limit):
        engine.start("p")
    assert len(engine.instances) < 2000
    assert State.ACTIVE not in {each.state for each in engine.instances}
