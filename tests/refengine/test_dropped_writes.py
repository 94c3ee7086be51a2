"""What an extension or data flow would do, and the reference does not, is refused or noted by name."""

import pytest

from refengine import load
from tests.refengine.models import READER, SPIFF, conditional, extensions, flow, model, node, refusal

VENDORS = {
    "camunda": "http://camunda.org/schema/1.0/bpmn",
    "operaton": "http://operaton.org/schema/1.0/bpmn",
    "flowable": "http://flowable.org/bpmn",
    "activiti": "http://activiti.org/bpmn",
}


def extended(content, tag="task"):
    return node(tag, extensions(content))


def mapping(direction, name="ok"):
    """In Groovy, which is not run."""
    script = '<camunda:script scriptFormat="groovy">1</camunda:script>'
    parameter = f'<camunda:{direction}Parameter name="{name}">{script}</camunda:{direction}Parameter>'
    return f"<camunda:inputOutput>{parameter}</camunda:inputOutput>"


def listener(code):
    return extended(f'<camunda:executionListener event="end" expression="${{{code}}}"/>')


def script_listener(code):
    script = f'<camunda:script scriptFormat="groovy">{code}</camunda:script>'
    return extended(f'<camunda:taskListener event="create">{script}</camunda:taskListener>', "userTask")


def association(target):
    ends = f"<sourceRef>out</sourceRef><targetRef>{target}</targetRef><transformation>/a/b</transformation>"
    return node("userTask", f"<dataOutputAssociation>{ends}</dataOutputAssociation>")


WRITES = {
    "result variable": node("serviceTask", attributes='camunda:resultVariable="ok"'),
    "result variable name": node("serviceTask", attributes='flowable:resultVariableName="ok"'),
    "task id": node("userTask", attributes='flowable:taskIdVariableName="ok"'),
    "initiator": node("task")
    + '<startEvent id="i" camunda:initiator="ok"><eventDefinitionRef>d</eventDefinitionRef></startEvent>',
    "expression": node(
        "serviceTask", attributes="""camunda:expression='${execution.setVariable("ok", 1)}'"""
    ),
    "output parameter": extended(mapping("output")),
    "connector": extended(f"<camunda:connector>{mapping('output')}</camunda:connector>", "serviceTask"),
    "zeebe output": extended(
        '<zeebe:ioMapping><zeebe:output source="=now()" target="ok.part"/></zeebe:ioMapping>'
    ),
    "zeebe decision": extended('<zeebe:calledDecision resultVariable="ok"/>', "businessRuleTask"),
    "zeebe header": extended(
        '<zeebe:taskHeaders><zeebe:header key="resultVariable" value="ok"/></zeebe:taskHeaders>'
    ),
    "listener": listener("execution.setVariableLocal('ok', true)"),
    "removal": listener("execution.removeVariable('ok')"),
    "script listener": script_listener('task.setVariable("ok", true)'),
    "form default": extended(
        '<camunda:formData><camunda:formField id="ok" defaultValue="1"/></camunda:formData>'
    ),
    "form property": extended('<flowable:formProperty id="agreed" variable="ok"/>', "userTask"),
    "form expression": extended('<flowable:formProperty id="agreed" expression="#{ok.part}"/>', "userTask"),
    "field": extended('<flowable:field name="outputVariable" stringValue="ok"/>', "serviceTask"),
    "signal payload": extended('<flowable:in source="a" target="ok"/>'),
    "association": association("r")
    + '<dataObject id="o" name="ok"/><dataObjectReference id="r" dataObjectRef="o"/>',
    "association by name": association("ok"),
    "start value": node("task")
    + f'<dataObject id="o" name="ok">{extensions("<flowable:value>1</flowable:value>")}</dataObject>',
}
UNKNOWN_WRITES = {
    "computed name": listener("execution.setVariable(name, true)"),
    "joined name": listener("execution.setVariable('o' + k, true)"),
    "many at once": listener("execution.setVariables(all)"),
    "assignment": script_listener("ok = true"),
    "spiff": extended(f"<spiff:postScript {SPIFF}>ok = True</spiff:postScript>"),
    "result expression": extended('<zeebe:header key="resultExpression" value="={ok: 1}"/>'),
}
SIGNAL_START = '<signal id="go" name="go"/><signalEventDefinition id="d" signalRef="go"/>'


@pytest.mark.parametrize("body", (WRITES | UNKNOWN_WRITES).values(), ids=WRITES | UNKNOWN_WRITES)
def test_a_write_that_is_read_is_refused_with_its_variable_and_reader(body):
    error = refusal(model(body + READER, SIGNAL_START))
    (reason,) = error.reasons
    assert (reason.kind, reason.line) == ("unsupported", 4)
    assert """'ok', which sequenceFlow "yes" reads""" in reason.message


@pytest.mark.parametrize("body", WRITES.values(), ids=WRITES)
def test_a_write_that_is_not_read_is_noted(body):
    notes = load(model(body + READER.replace(">ok<", ">fine<"), SIGNAL_START)).notes
    assert any("'ok' is not written" in note.message for note in notes)


@pytest.mark.parametrize("body", UNKNOWN_WRITES.values(), ids=UNKNOWN_WRITES)
def test_an_unknown_write_is_noted_where_nothing_is_read(body):
    assert any("is ignored" in note.message for note in load(model(body)).notes)


@pytest.mark.parametrize("namespace", VENDORS.values(), ids=VENDORS)
def test_the_namespace_counts_and_the_prefix_does_not(namespace):
    body = node("serviceTask", attributes='xmlns:v="{}" v:resultVariable="ok"') + READER
    assert refusal(model(body.format(namespace))).kind == "unsupported"
    load(model(body.format("urn:unknown")))


def event(content):
    return f'<intermediateCatchEvent id="r">{content}</intermediateCatchEvent>{flow("x", "r")}'


@pytest.mark.parametrize(
    "reader",
    [
        event(conditional("${ok.part}")),
        event(conditional("other", 'camunda:variableName="ok"')),
        event("<eventDefinitionRef>shared</eventDefinitionRef>"),
        f'<scriptTask id="r" scriptFormat="portable"><script>a = ok</script></scriptTask>{flow("x", "r")}',
    ],
)
def test_every_kind_of_reader(reader):
    error = refusal(model(WRITES["output parameter"] + reader, conditional("ok", 'id="shared"')))
    assert '"r" reads' in str(error)


def test_a_reader_in_another_process_does_not_count():
    other = f'</process><process id="q">{READER.replace(flow("x", "g"), "")}'
    assert len(load(model(WRITES["output parameter"] + other)).notes) == 1


@pytest.mark.parametrize("code", ['class="a.B"', 'delegateExpression="${b}"', 'expression="${b.run()}"'])
def test_code_outside_the_file_is_noted_like_a_service_task(code):
    body = extensions(f'<camunda:executionListener event="start" {code}/>') + node("task") + READER
    (note,) = load(model(body)).notes
    assert (note.element, "executionListener is not run" in note.message) == ('process "p"', True)


LOCALS = [
    extensions(mapping("input")),
    extensions('<zeebe:ioMapping><zeebe:input source="=now()" target="ok"/></zeebe:ioMapping>'),
]


@pytest.mark.parametrize("local", LOCALS)
@pytest.mark.parametrize(
    ("inside", "outside", "user"),
    [
        (f'<intermediateCatchEvent id="r">{conditional("ok")}</intermediateCatchEvent>', "", '"r" reads'),
        ('<scriptTask id="w" scriptFormat="portable"><script>ok = 1</script></scriptTask>', "", '"w" writes'),
        ("", f'<boundaryEvent id="b" attachedToRef="x">{conditional("ok")}</boundaryEvent>', '"b" reads'),
        ('<userTask id="u"/>', READER, '"yes" reads'),
    ],
)
def test_a_local_variable_that_shadows_is_refused(local, inside, outside, user):
    (reason,) = refusal(model(node("subProcess", local + inside) + outside)).reasons
    assert "makes a local 'ok'" in reason.message
    assert user in reason.message


@pytest.mark.parametrize("local", LOCALS)
def test_a_local_variable_that_shadows_nothing_is_noted(local):
    (note,) = load(model(node("subProcess", local + '<task id="t"/>') + READER)).notes
    assert "'ok' is not local" in note.message


@pytest.mark.parametrize(
    "body",
    [
        node(
            "userTask",
            attributes='camunda:asyncBefore="true" camunda:assignee="ann" camunda:resultVariable=""',
        ),
        node("userTask", attributes='flowable:triggerable="false" flowable:skipExpression=""'),
        extended(
            '<camunda:formData><camunda:formField id="ok" type="boolean"/></camunda:formData>', "userTask"
        ),
        node("userTask", '<property id="h" name="__targetRef_placeholder"/>') + '<dataObject id="ok"/>',
    ],
)
def test_what_changes_nothing_is_not_remarked_on(body):
    assert load(model(body + READER)).notes == ()


THROW = '<signalEventDefinition signalRef="go">{}</signalEventDefinition>'
BEHAVIOUR = {
    "skipExpression": node("userTask", attributes='flowable:skipExpression="${skip}"'),
    "triggerable": node("serviceTask", attributes='flowable:triggerable="true"'),
    "starts a case": node("serviceTask", attributes='flowable:type="case"'),
    "mapException": extended('<flowable:mapException errorCode="e"/>', "serviceTask"),
    "errorEventDefinition": extended('<camunda:errorEventDefinition expression="${a}"/>', "serviceTask"),
    "event registry": extended("<flowable:eventType>paid</flowable:eventType>", "serviceTask"),
    "throws a BPMN event": extended('<flowable:eventListener throwEvent="signal" signalName="go"/>'),
    "timer of its own": extended('<camunda:taskListener event="timeout" class="a.B"/>', "userTask"),
    "camunda:in sends": node("endEvent", THROW.format(extensions('<camunda:in variables="all"/>'))),
    "flowable:out sends": node("endEvent", extensions('<flowable:out target="a"/>') + THROW.format("")),
    "createMessageCorrelation": node(
        "sendTask", attributes="""camunda:expression='${runtime.createMessageCorrelation("m").correlate()}'"""
    ),
    "signalEventReceived": listener("runtimeService.signalEventReceived('go')"),
    "is in 'rule.js'": node(
        "intermediateCatchEvent",
        '<conditionalEventDefinition><condition camunda:resource="rule.js"/></conditionalEventDefinition>',
    ),
}


@pytest.mark.parametrize(("words", "body"), BEHAVIOUR.items(), ids=BEHAVIOUR)
def test_an_extension_that_changes_the_flow_is_refused(words, body):
    (reason,) = refusal(model(body, SIGNAL_START)).reasons
    assert reason.kind == "unsupported"
    assert words in reason.message
