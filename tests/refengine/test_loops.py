"""Loops as the vendors spell them, what is refused, and the limits. features/loops has their behaviour."""

import pytest

from refengine import Engine, load
from refengine.elements.loops import multi_instance
from refengine.errors import OUR_LIMIT
from tests.refengine.models import conditional, extensions, flow, model, node, refusal, started

TWICE = "<loopCardinality>2</loopCardinality>"
APPEND = "<script>seen = seen * 10 + {}</script>"


def multi(content="", attributes=""):
    return f"<multiInstanceLoopCharacteristics {attributes}>{content}</multiInstanceLoopCharacteristics>"


def standard(condition="", attributes=""):
    content = f"<loopCondition><![CDATA[{condition}]]></loopCondition>"
    return f"<standardLoopCharacteristics {attributes}>{content}</standardLoopCharacteristics>"


def zeebe(attributes, content=""):
    return multi(extensions(f"<zeebe:loopCharacteristics {attributes}/>") + content)


def script(marker, read):
    return model(node("scriptTask", marker + APPEND.format(read), 'scriptFormat="portable"'))


def until(condition, count=5):
    completion = f"<completionCondition><![CDATA[{condition}]]></completionCondition>"
    return multi(f"<loopCardinality>{count}</loopCardinality>{completion}")


def routed(marker, condition, more=""):
    """Each iteration waits at `yes` if the condition holds, and otherwise at `no`."""
    inside = f"""
        <startEvent id="in"/><exclusiveGateway id="route" default="other"/>{flow("in", "route")}
        <userTask id="yes"/><userTask id="no"/><sequenceFlow id="other" sourceRef="route" targetRef="no"/>
        <sequenceFlow sourceRef="route" targetRef="yes">{condition}</sequenceFlow>"""
    return model(node("subProcess", more + marker + inside))


def guard(text, attributes=""):
    return f"<conditionExpression {attributes}>{text}</conditionExpression>"


@pytest.mark.parametrize(
    "marker",
    [
        multi(attributes='camunda:collection="digits" camunda:elementVariable="digit"'),
        multi(attributes='operaton:collection="${digits}" operaton:elementVariable="digit"'),
        multi(attributes='flowable:collection=" ${order.digits} " flowable:elementVariable="digit"'),
        multi('<loopDataInputRef>digits</loopDataInputRef><inputDataItem name="digit"/>'),
        multi(
            '<loopCardinality/><completionCondition> </completionCondition><inputDataItem id="digit"/>',
            'camunda:collection="digits" camunda:elementVariable=""',
        ),
        zeebe('inputCollection="= order.digits" inputElement="digit"'),
    ],
)
def test_each_spelling_of_a_collection_gives_its_items(marker):
    data = {"digits": [4, 1, 7], "order": {"digits": [4, 1, 7]}}
    _, instance = started(script(marker, "digit"), seen=0, **data)
    assert (instance.state, instance.variables) == ("completed", data | {"seen": 417})


@pytest.mark.parametrize(
    ("cardinality", "n", "count"),
    [("${n}", 3, 3), ("${n}", "3", 3), ("${n / 2}", 5, 2), ("#{5-2}", 0, 3), ("=n", 2, 2), ("n", 2.0, 2)],
)
def test_a_cardinality_follows_its_language(cardinality, n, count):
    _, instance = started(
        model(node("userTask", multi(f"<loopCardinality>{cardinality}</loopCardinality>"))), n=n
    )
    assert instance.waiting == ["x"] * count


@pytest.mark.parametrize(
    ("marker", "n", "failure"),
    [
        (multi("<loopCardinality>n</loopCardinality>"), "3", 'cannot run "3" times'),
        (multi("<loopCardinality>n</loopCardinality>"), True, "cannot run true times"),
        (multi("<loopCardinality>${n}</loopCardinality>"), "many", 'cannot run "many" times'),
        (multi("<loopCardinality>n</loopCardinality>"), 10**9, f"over 100,000 iterations, {OUR_LIMIT}"),
        (multi(attributes='camunda:collection="n"'), {"a": 1}, "needs a list"),
        (multi(TWICE, 'camunda:collection="n" camunda:elementVariable="item"'), [1], "1 items for 2"),
    ],
)
def test_an_unusable_count_fails_the_instance_and_says_why(marker, n, failure):
    _, instance = started(model(node("userTask", marker)), n=n)
    assert instance.state == "failed"
    assert failure in instance.failure


def test_nested_loops_stop_at_the_limit_on_scopes(monkeypatch):
    monkeypatch.setattr(multi_instance, "MAX_SCOPES", 500)
    marker = multi("<loopCardinality>n</loopCardinality>")
    source = model(node("subProcess", f'{marker}<userTask id="inner">{marker}</userTask>'))
    assert len(started(source, n=20)[1].waiting) == 400
    assert f"over 500 scopes are open, {OUR_LIMIT}" in started(source, n=30)[1].failure


@pytest.mark.parametrize(
    ("condition", "needed"),
    [
        ("${nrOfCompletedInstances/nrOfInstances >= 0.6 }", 3),
        ("${nrOfActiveInstances == 1}", 4),
        ("= numberOfCompletedInstances >= 2", 2),
        ("numberOfCompletedInstances + numberOfActiveInstances + numberOfTerminatedInstances == 5", 1),
    ],
)
def test_a_completion_condition_reads_the_counts(condition, needed):
    engine, instance = started(model(node("userTask", until(condition))))
    while instance.waiting:
        engine.complete(instance, "x")
    assert (instance.state, instance.completed.count("x")) == ("completed", needed)


def test_a_condition_inside_sees_the_counts_change():
    condition = conditional("nrOfCompletedInstances > 0")
    wait = f'<intermediateCatchEvent id="wait">{condition}</intermediateCatchEvent>'
    source = routed(multi(TWICE), guard("loopCounter == 1")).replace('<userTask id="no"/>', wait)
    engine, instance = started(source.replace('targetRef="no"', 'targetRef="wait"'))
    assert instance.waiting == ["yes", "wait"]
    engine.complete(instance, "yes")
    assert instance.state == "completed"


@pytest.mark.parametrize(
    ("source", "iteration"),
    [
        (routed(multi(TWICE), guard("loopCounter == 1")), 1),
        (routed(multi(TWICE), guard("=loopCounter = 1")), 1),
        (routed(multi(TWICE), guard("loopCounter == 1"), "<documentation>${loopCounter}</documentation>"), 1),
        (routed(multi(TWICE), guard("${loopCounter == 1}")), 2),
        (routed(multi(TWICE), guard("loopCounter == 1", 'language="juel"')), 2),
        (routed(multi(TWICE, 'flowable:elementIndexVariable="index"'), guard("index == 1")), 2),
    ],
)
def test_the_counter_begins_where_the_language_that_reads_it_expects(source, iteration):
    engine, instance = started(source)
    engine.complete(instance, "yes", iteration=iteration)
    assert instance.waiting == ["no"]


@pytest.mark.parametrize("passing", ['variables="all"', 'source="loopCounter" target="loopCounter"'])
def test_a_counter_that_camunda_passes_to_a_callee_begins_at_0(passing):
    call = node("callActivity", extensions(f"<camunda:in {passing}/>") + multi(TWICE), 'calledElement="q"')
    engine, _ = started(model(call, '<process id="q"><userTask id="work"/></process>'))
    assert [each.variables["loopCounter"] for each in engine.instances[1:]] == [0, 1]


@pytest.mark.parametrize(
    ("element", "mapping", "writes"),
    [
        ("= price", "", lambda n: {"price": n}),
        ("=offer.price", "", lambda n: {"offer": {"price": n}}),
        ("=price", '<zeebe:output source="=cost" target="price"/>', lambda n: {"cost": n}),
    ],
)
def test_zeebe_collects_results_and_keeps_their_variable_local(element, mapping, writes):
    marker = zeebe(f'inputCollection="=firms" outputCollection="prices" outputElement="{element}"')
    mappings = extensions(f"<zeebe:ioMapping>{mapping}</zeebe:ioMapping>")
    engine, instance = started(model(node("userTask", mappings + marker)), firms=["a", "b"])
    engine.complete(instance, "x", writes(20), iteration=2)
    engine.complete(instance, "x", writes(10))
    assert instance.variables == {"firms": ["a", "b"], "prices": [10, 20]}


def test_an_activity_that_completed_before_the_completion_condition_was_read_keeps_its_result():
    marker = zeebe(
        'inputCollection="=items" inputElement="item" outputCollection="done" outputElement="=item"',
        "<completionCondition>=true</completionCondition>",
    )
    _, instance = started(model(node("task", marker)), items=[1, 2, 3])
    # The default scheduler runs all three tasks before it ends an iteration.
    assert (instance.completed.count("x"), instance.variables["done"]) == (3, [1, 2, 3])


@pytest.mark.parametrize(
    ("marker", "seen"),
    [
        (standard("${seen < 100}"), 123),
        (standard("", 'loopMaximum=" 2 "'), 12),
        (standard("seen > 0", 'testBefore="1"'), 0),
        (standard("true", 'loopMaximum="0"'), 0),
    ],
)
def test_the_forms_of_a_standard_loop(marker, seen):
    assert started(script(marker, "loopCounter"), seen=0)[1].variables == {"seen": seen}


def boundary(condition):
    return f'<boundaryEvent id="b" attachedToRef="x">{conditional(condition)}</boundaryEvent>'


@pytest.mark.parametrize(
    ("body", "word", "cause"),
    [
        (node("task", standard()), "unsupported", "no condition and no maximum"),
        (node("task", standard("true", 'loopMaximum="many"')), "rejected", "'many' is not a count"),
        (node("task", standard("true", 'loopMaximum="-1"')), "unsupported", "'-1' is not a count"),
        (node("task", standard("n + 1")), "rejected", "is not boolean"),
        (node("task", multi()), "unsupported", "neither a cardinality nor a collection"),
        (node("task", multi(TWICE, 'behavior="One"')), "unsupported", "throws events as iterations end"),
        (
            node("task", multi(attributes='camunda:collection="${a.b()}"')),
            "unsupported",
            "cannot run the multi",
        ),
        (node("task", multi(extensions("<flowable:collection/>"))), "unsupported", "comes from an extension"),
        (node("task", multi(extensions("<flowable:variableAggregation/>") + TWICE)), "unsupported", "apart"),
        (node("task", until("${votes.size() > 2}")), "unsupported", "cannot read the condition"),
        (node("task", '<property id="tries"/>' + standard("tries < 3")), "unsupported", "reads 'tries'"),
        (node("subProcess", until("ok") + '<dataObject id="ok"/>'), "unsupported", "reads 'ok'"),
        (
            node("task", multi(TWICE)) + boundary("${nrOfInstances > 1}"),
            "unsupported",
            "reads 'nrOfInstances'",
        ),
    ],
)
def test_a_loop_that_cannot_be_run_is_refused_with_its_line_and_cause(body, word, cause):
    (remark,) = refusal(model(body)).reasons
    assert (remark.kind, remark.line) == (word, 4)
    assert cause in remark.message


def test_an_executable_process_must_give_a_count():
    source = model(node("task", multi())).replace('id="p"', 'id="p" isExecutable="true"')
    assert [each.kind for each in refusal(source).reasons] == ["rejected"]


def test_a_copy_of_the_engine_goes_on_apart():
    engine = Engine()
    engine.deploy(load(model(node("userTask", multi("<loopCardinality>40</loopCardinality>")))))
    instance = engine.start("p")
    engine.complete(instance, "x", iteration=7)
    twin = engine.copy()
    twin.complete(twin.instances[0], "x", iteration=8)
    engine.complete(instance, "x", iteration=8)
    assert len(instance.waiting) == len(twin.instances[0].waiting) == 38
