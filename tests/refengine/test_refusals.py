"""What the loader cannot run, it names: every reason, each with its line and element."""

import pytest

from refengine import load
from tests.refengine.models import catch, conditional, flow, model, node, refusal, started

SIGNAL = '<signalEventDefinition signalRef="go"/>'
MESSAGE = '<messageEventDefinition messageRef="go"/>'
GO = '<signal id="go" name="go"/>'


def timer(kind, text):
    return catch(f"<timerEventDefinition><{kind}>{text}</{kind}></timerEventDefinition>")


def boundary(definition, host="t"):
    event = f'<boundaryEvent id="x" attachedToRef="{host}">{definition}</boundaryEvent>'
    return f'<task id="t"/>{flow("s", "t")}{event}'


def flow_x(source, target, condition=None):
    content = "" if condition is None else f"<conditionExpression>{condition}</conditionExpression>"
    return f'<sequenceFlow id="x" sourceRef="{source}" targetRef="{target}">{content}</sequenceFlow>'


def depending(*paths):
    listed = "".join(f"<conf:path>{path}</conf:path>" for path in paths)
    return catch(conditional("a", extensions=f"<conf:dependencies>{listed}</conf:dependencies>"))


END = '<endEvent id="e"/>'
UNSUPPORTED = [
    (catch(conditional("")), "condition is empty"),
    (catch("<signalEventDefinition/>"), "names no signal"),
    (END + flow_x("s", "e", " "), "condition is empty"),
    (node("callActivity"), "nothing to call"),
    (node("complexGateway"), "complexGateway"),
    (node("adHocSubProcess"), "adHocSubProcess"),
    (node("userTask", "<multiInstanceLoopCharacteristics/>"), "neither a cardinality nor a collection"),
    (node("subProcess", "<multiInstanceLoopCharacteristics/>"), "neither a cardinality nor a collection"),
    (node("task", "<standardLoopCharacteristics/>"), "loop"),
    (node("task", attributes='startQuantity="2"'), "startQuantity"),
    (node("task", attributes='completionQuantity="2"'), "completionQuantity"),
    (node("scriptTask", "<script>a = 1</script>", 'scriptFormat="groovy"'), "groovy"),
    (node("scriptTask", "<script>a = 1</script>"), "scriptFormat"),
    (node("scriptTask", "<script>a.b = 1</script>", 'scriptFormat="portable"'), "variable = expression"),
    (catch("<messageEventDefinition/>"), "names no message"),
    (node("endEvent", "<errorEventDefinition/>"), "error"),
    (node("endEvent", SIGNAL + "<terminateEventDefinition/>"), "terminate"),
    (catch(conditional("size(a) > 1")), "cannot read the condition 'size(a) > 1'"),
    (catch(conditional("a").replace("<condition>", '<condition language="groovy">')), "groovy"),
    (catch(conditional("a", 'camunda:variableEvents="create"')), "variableEvents"),
    (
        catch(conditional("=a", extensions='<zeebe:conditionalFilter variableNames="b"/>')),
        "conditionalFilter",
    ),
    (timer("timeDate", "tomorrow"), "date"),
    (timer("timeDuration", "P0.5M"), "part of a month"),
    (timer("timeDuration", "${delays.next()}"), "timer"),
    (timer("timeCycle", "0 0 * * *"), "cycle"),
    (timer("timeCycle", "R/PT0S"), "no time"),
    (catch("<timerEventDefinition/>"), "duration or cycle"),
    ('<startEvent id="x"/>', "second start"),
    ('<task id="x"/>', "nothing flows into it"),
]
REJECTED = [
    (flow_x("s", "gone"), "targetRef 'gone' does not exist"),
    (END + flow_x("gone", "e"), "sourceRef 'gone' does not exist"),
    ('<sequenceFlow id="x" sourceRef="s"/>', "names no targetRef"),
    (flow_x("s", "go"), "not a flow node of the same scope"),
    (f'<subProcess id="b">{END}</subProcess>{flow("s", "b")}{flow_x("s", "e")}', "same scope"),
    (END + flow_x("e", "e"), "no flow may leave"),
    (flow_x("s", "s"), "no flow may enter"),
    (f'<parallelGateway id="g"/>{END}{flow_x("g", "e", "a")}', "may not have a condition"),
    (node("task") + '<dataObject id="x"/>', "already used on line 4"),
    (node("exclusiveGateway", attributes='default="gone"'), "default flow 'gone'"),
    (node("eventBasedGateway"), "no arm"),
    (node("eventBasedGateway") + END + flow("x", "e"), "its arm 'e'"),
    (boundary(SIGNAL, host="gone"), "attachedToRef 'gone' does not exist"),
    (boundary(SIGNAL, host="s"), "cannot have a boundary"),
    (boundary(""), "no trigger"),
    (catch('<signalEventDefinition signalRef="gone"/>'), "signal 'gone' does not exist"),
    (catch('<signalEventDefinition signalRef="s"/>'), "not a signal"),
    (catch(MESSAGE), "not a message"),
    (node("endEvent", "<eventDefinitionRef>gone</eventDefinitionRef>"), "'gone' does not exist"),
    (node("endEvent", "<eventDefinitionRef>go</eventDefinitionRef>"), "not an event definition"),
    (node("endEvent", conditional("a")), "cannot be thrown"),
    (catch("<conditionalEventDefinition/>"), "no condition"),
    (catch(conditional("1 + 2")), "FR-3"),
    (depending(), "list is empty"),
    (depending("a", "b."), "'b.' is malformed"),
    (f'<startEvent id="x">{conditional("a")}</startEvent>', "FR-4"),
    (f'<subProcess id="b"><startEvent id="x">{SIGNAL}</startEvent></subProcess>{flow("s", "b")}', "trigger"),
    ('<subProcess id="x" triggeredByEvent="true"/>', "exactly one start"),
]
CASES = [("unsupported", *case) for case in UNSUPPORTED] + [("rejected", *case) for case in REJECTED]


@pytest.mark.parametrize(("kind", "body", "words"), CASES, ids=[words for *_, words in CASES])
def test_one_fault_gives_one_reason(kind, body, words):
    error = refusal(model(body, GO))
    (reason,) = error.reasons
    assert (error.kind, reason.kind, reason.line) == (kind, kind, 4)
    assert reason.element.endswith(' "x"')
    assert words in reason.message


@pytest.mark.parametrize(
    ("kind", "definition", "declaration", "words"),
    [
        ("rejected", SIGNAL, '<signal id="go"/>', "no name"),
        ("rejected", SIGNAL, '<signal id="go" name=" "/>', "no name"),
        ("unsupported", SIGNAL, '<signal id="go" name="go-${region}"/>', "expression"),
        ("unsupported", SIGNAL, '<signal id="go" name="go" flowable:scope="processInstance"/>', "scoped"),
        ("unsupported", MESSAGE, '<message id="go"/>', "no name"),
        ("unsupported", MESSAGE, '<message id="go" name="=region"/>', "expression"),
    ],
)
def test_a_faulty_declaration_is_reported_once_where_it_stands(kind, definition, declaration, words):
    (reason,) = refusal(model(catch(definition * 2), declaration)).reasons
    assert (reason.kind, reason.line, reason.element[-5:]) == (kind, 2, ' "go"')
    assert words in reason.message


def test_a_reference_into_an_imported_file_is_not_taken_for_a_local_one():
    source = model(catch(SIGNAL.replace("go", "other:go")), '<import namespace="urn:other"/>' + GO)
    (reason,) = refusal(source).reasons
    assert (reason.kind, reason.line) == ("unsupported", 4)
    assert "imported" in reason.message


def test_all_reasons_come_at_once_in_file_order_and_one_invalid_part_rejects_the_file():
    lines = [
        '<adHocSubProcess id="a">',
        '<complexGateway id="b"/></adHocSubProcess>',
        f'<endEvent id="c"><errorEventDefinition/></endEvent>{flow("s", "a")}',
        flow("a", "gone"),
        '</process><process id="q"><callActivity id="d"/>',
    ]
    error = refusal(model("\n".join(lines)))
    assert [(each.line, each.element, each.kind) for each in error.reasons] == [
        (4, 'adHocSubProcess "a"', "unsupported"),
        (5, 'complexGateway "b"', "unsupported"),
        (6, 'endEvent "c"', "unsupported"),
        (7, "sequenceFlow", "rejected"),
        (8, 'callActivity "d"', "unsupported"),
    ]
    assert error.kind == "rejected"


@pytest.mark.parametrize(
    ("source", "kind", "words"),
    [
        (b"", "rejected", "not well-formed"),
        (b"PK\x03\x04\x00\xff", "rejected", "not well-formed"),
        (model("<task>"), "rejected", "not well-formed"),
        (model("<!-- é -->").encode("latin-1"), "rejected", "encoding"),
        ("<definitions/>", "rejected", "not BPMN 2.0"),
        (model("<task/>"), "unsupported", "no id"),
        ('<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL"/>', "unsupported", "no process"),
    ],
)
def test_a_file_that_is_no_model(source, kind, words):
    error = refusal(source)
    assert error.kind == kind
    assert words in str(error)


@pytest.mark.parametrize("tag", ["serviceTask", "sendTask", "manualTask", "businessRuleTask"])
def test_a_task_with_an_implementation_completes_at_once_and_says_so(tag):
    source = model(node(tag, attributes='camunda:class="com.example.Work"'))
    (note,) = load(source).notes
    assert (note.line, note.element) == (4, f'{tag} "x"')
    assert "not run" in note.message
    assert started(source)[1].completed == ["s", "x"]


def test_an_event_that_nothing_reaches_is_noted():
    (note,) = load(model(END)).notes
    assert "never runs" in note.message


def test_without_a_start_event_every_node_that_nothing_flows_into_starts():
    body = f'<userTask id="a"/><intermediateCatchEvent id="b">{SIGNAL}</intermediateCatchEvent>'
    _, instance = started(model(body, GO).replace('<startEvent id="s"/>', ""))
    assert instance.waiting == ["a", "b"]


@pytest.mark.parametrize("vendor", ["camunda", "operaton"])
def test_a_variable_name_is_a_dependency_list(vendor):
    engine, instance = started(model(catch(conditional("${a}", f'{vendor}:variableName="b"'))), a=False, b=0)
    engine.set(instance, {"a": True})
    assert instance.waiting == ["x"]
    engine.set(instance, {"b": 1})
    assert instance.state == "completed"
