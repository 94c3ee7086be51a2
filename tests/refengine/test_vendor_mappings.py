"""Vendors' mappings. Camunda 7's values are those that Operaton 1.0.3 gives, and Flowable's those of 8.0.0.

Zeebe's are from the page "Variables" of Camunda 8's manual.
"""

import pytest

from refengine import load
from refengine.errors import OUR_LIMIT
from tests.refengine.models import conditional, flow, for_flowable, model, node, refusal, started
from tests.refengine.vendor_mappings import camunda, zeebe

REST = '<userTask id="rest"/>' + flow("x", "rest")
SIGNAL = '<signal id="go" name="go"/>'
ON_GO = '<signalEventDefinition signalRef="go"/>'


def after(tag, content, completed_with=None, **variables):
    engine, instance = started(model(node(tag, content) + REST), **variables)
    if completed_with is not None:
        engine.complete(instance, "x", completed_with)
    assert (instance.failure, instance.waiting) == ("", ["rest"])
    return instance.variables


@pytest.mark.parametrize(
    ("mapping", "changed"),
    [
        (camunda({"a": "${b}", "c": "${a}"}, {"r": "${c}"}), {"r": 1}),
        (camunda({}, {"a": "${b}", "r": "${a}"}), {"a": 2, "r": 2}),
        (camunda({"a": "${7}"}, {"a": "${b}", "r": "${a}"}), {"a": 2, "r": 7}),
        (zeebe({"a": "=b", "c": "=a"}, {"r": "=c"}), {"r": 2}),
        (zeebe({}, {"a": "=b", "r": "=a"}), {"a": 2, "r": 2}),
    ],
)
def test_what_a_mapping_sees_of_those_before_it(mapping, changed):
    assert after("task", mapping, a=1, b=2) == {"a": 1, "b": 2} | changed


def listed(*values):
    return (
        f"<camunda:list>{''.join(f'<camunda:value>{each}</camunda:value>' for each in values)}</camunda:list>"
    )


@pytest.mark.parametrize(
    ("parameter", "value"),
    [
        ("5", "5"),
        ("", None),
        (" Dear ${a}, ${n}${t} #1 ", "Dear 1, true #1"),
        (listed("${a}", "2"), [1, "2"]),
        (listed(), []),
        (listed(*["${a}"] * 3000), [1] * 3000),
        (
            '<camunda:map><camunda:entry key="k">${t}</camunda:entry><camunda:entry key="z"/>'
            f'<camunda:entry key="l">{listed("x")}</camunda:entry></camunda:map>',
            {"k": True, "z": None, "l": ["x"]},
        ),
    ],
    ids=["text", "empty", "mixed", "list", "empty list", "long list", "map"],
)
def test_each_form_of_a_camunda_parameter(parameter, value):
    assert after("task", camunda({}, {"r": parameter}), a=1, n=None, t=True)["r"] == value


@pytest.mark.parametrize(
    "parameter",
    ["${a.size()}", "a \\${a}", "${'}'} a", '<camunda:map><camunda:entry key="${a}"/></camunda:map>'],
)
def test_a_parameter_that_we_cannot_compute_is_a_dropped_write(parameter):
    (write,) = load(model(node("task", camunda({}, {"r": parameter})))).dropped_writes
    assert write.variable == "r"


@pytest.mark.parametrize("value", [listed("${a}"), listed("${a}", "${a}"), "${a}${a}"])
def test_a_value_that_a_loop_grows_fails_its_instance_at_a_limit(value):
    body = node("task", camunda({}, {"a": value})) + flow("x", "x")
    assert started(model(body), a="a")[1].failure.endswith(OUR_LIMIT)


@pytest.mark.parametrize("mapping", [camunda({"a": "${7}"}), zeebe({"a": "=7"})])
def test_a_completion_writes_the_local_variable_of_an_input(mapping):
    assert after("userTask", mapping, {"a": 5, "b": 6}, a=1) == {"a": 1, "b": 6}


def test_only_zeebe_keeps_back_what_no_output_maps():
    given = {"status": "ok", "extra": 1}
    assert after("userTask", zeebe({}, {"paid": "=status"}), given) == {"paid": "ok"}
    assert after("userTask", camunda({}, {"paid": "${status}"}), given) == {"paid": "ok"} | given


def test_a_zeebe_output_with_a_path_is_merged_into_its_variable():
    mapping = zeebe({}, {"order.pay.status": "=status", "order.id": "=2", "fresh.by": "ann"})
    assert after("userTask", mapping, {"status": "ok"}, order={"id": 1, "sum": 9}) == {
        "order": {"id": 2, "sum": 9, "pay": {"status": "ok"}},
        "fresh": {"by": "ann"},
    }


def test_zeebe_inputs_with_paths_make_a_new_variable():
    mapping = zeebe({"sender.name": "=customer", "sender.iban": "=iban"}, {"r": "=sender"})
    variables = after("task", mapping, customer="John", iban="DE456", sender={"old": 1})
    assert (variables["r"], variables["sender"]) == ({"name": "John", "iban": "DE456"}, {"old": 1})


def test_a_zeebe_sub_process_hands_on_the_locals_that_it_maps():
    inside = '<scriptTask id="w" scriptFormat="portable"><script>n = n + 1\nm = 5</script></scriptTask>'
    assert after("subProcess", zeebe({"n": "=1"}, {"r": "=n"}) + inside) == {"m": 5, "r": 2}


RESULTS = [
    camunda({}, {"ok": "${result}", "done": "${true}"}),
    camunda({"result": ""}, {"ok": "${result}", "done": "${true}"}),
    zeebe({}, {"ok": "=result.body", "done": "=true"}),
]


@pytest.mark.parametrize("mapping", RESULTS)
@pytest.mark.parametrize("tag", ["serviceTask", "sendTask", "businessRuleTask", "task"])
def test_an_output_of_work_that_is_not_run_leaves_its_target(tag, mapping):
    assert after(tag, mapping, ok="given") == {"ok": "given", "done": True}


def test_such_an_output_runs_if_the_scenario_gives_the_result():
    assert after("serviceTask", RESULTS[0], result=3)["ok"] == 3


def test_a_task_that_is_completed_without_its_result_does_as_its_engine_does():
    assert after("userTask", RESULTS[2], {}, ok="given")["ok"] is None
    engine, instance = started(model(node("userTask", RESULTS[0])))
    engine.complete(instance, "x")
    assert instance.failure == "result does not exist"


@pytest.mark.parametrize(("tag", "completed_with"), [("serviceTask", None), ("userTask", {})])
def test_an_input_that_is_only_for_the_work_needs_no_source(tag, completed_with):
    assert after(tag, camunda({"to": "${customer.mail}"}), completed_with) == {}


def test_an_input_that_a_script_reads_does():
    script = node("scriptTask", camunda({"a": "${b}"}) + "<script>c = a</script>", 'scriptFormat="portable"')
    assert started(model(script))[1].failure == "b does not exist"


def test_a_conditional_catch_runs_its_output_before_the_next_gateway():
    wait = node("intermediateCatchEvent", camunda({}, {"r": "${a + 1}"}) + conditional("${a == 5}"))
    engine, instance = started(model(wait + REST), a=1)
    engine.set(instance, {"a": 5})
    assert instance.variables == {"a": 5, "r": 6}


def reading(source, name="r"):
    condition = f"<conditionExpression>${{{name} == 5}}</conditionExpression>"
    return f'<endEvent id="e"/><sequenceFlow sourceRef="{source}" targetRef="e">{condition}</sequenceFlow>'


def boundary(definition, attributes=""):
    return f'<boundaryEvent id="b" attachedToRef="x" {attributes}>{definition}</boundaryEvent>'


LATER = '<exclusiveGateway id="g"/>' + reading("g")
TIMER = "<timerEventDefinition><timeDuration>${r}</timeDuration></timerEventDefinition>"


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (node("task", camunda({}, {"r": "5"})) + reading("x"), "a flow out of it reads 'r'"),
        (node("task", camunda({"r": "5"})) + reading("x"), "a flow out of it reads 'r'"),
        (node("userTask", camunda({"r": "5"})) + boundary(conditional("${r == 5}")), "trigger of 'b'"),
        (node("intermediateCatchEvent", camunda({"r": "PT1H"}) + TIMER), "trigger of 'x'"),
        (
            node("userTask", camunda({}, {"r": "5"})) + boundary(ON_GO) + flow("b", "g") + LATER,
            "when 'b' interrupts",
        ),
    ],
)
def test_a_model_that_could_tell_when_camunda_maps_is_refused(body, words):
    (reason,) = refusal(model(body, SIGNAL)).reasons
    assert reason.kind == "unsupported"
    assert words in reason.message


def test_a_boundary_that_leads_back_to_the_task_cannot_tell():
    body = node("userTask", camunda({}, {"r": "5"})) + boundary(ON_GO) + flow("b", "x") + flow("x", "g")
    assert load(model(body + LATER, SIGNAL)).notes == ()


def valued(name, kind, text, suffix=""):
    value = f"<extensionElements><flowable:value>{text}</flowable:value></extensionElements>"
    return f'<dataObject id="{name}_{suffix}" name="{name}" itemSubjectRef="xsd:{kind}">{value}</dataObject>'


def test_flowables_start_values_give_way_to_those_of_the_start():
    objects = valued("a", "int", 4) + valued("b", "boolean", "true") + valued("d", "double", 1.5)
    _, instance = started(for_flowable(model(node("userTask") + objects)), a=1)
    assert instance.variables == {"a": 1, "b": True, "d": 1.5}


def test_a_start_value_in_a_sub_process_hides_the_variable_outside():
    inside = (
        valued("a", "int", 4)
        + '<scriptTask id="w" scriptFormat="portable"><script>r = a</script></scriptTask>'
    )
    assert after("subProcess", inside, a=1) == {"a": 1, "r": 4}
