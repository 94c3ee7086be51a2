"""What Flowable's files hold beyond the standard, run as its documentation and source have it."""

import pytest

from conformance.errors import Refusal
from conformance.protocol.dialects import DIALECTS, translate
from refengine import Engine, State, load
from tests.refengine.models import catch, conditional, flow, for_flowable, model, node, refusal, started


def script(language, text):
    return node("scriptTask", f"<script><![CDATA[{text}]]></script>", f'scriptFormat="{language}"')


def catcher(kind, reference):
    definition = f'<{kind}EventDefinition {kind}Ref="{reference}"/>'
    return f'<boundaryEvent id="on_{reference}" attachedToRef="x">{definition}</boundaryEvent>'


@pytest.mark.parametrize("kind", ["error", "escalation"])
def test_a_reference_to_no_declaration_is_the_code_only_on_flowable(kind):
    thrower = f'<endEvent id="e"><{kind}EventDefinition {kind}Ref="late"/></endEvent>'
    body = node("subProcess", thrower) + catcher(kind, "s") + catcher(kind, "declared")
    source = model(body, f'<{kind} id="declared" {kind}Code="late"/>')
    assert started(for_flowable(source))[1].completed == ["s", "e", "on_declared"]
    assert refusal(source).kind == "rejected"


def terminating(attribute):
    """The first iteration to have its task completed terminates."""
    end = f'<endEvent id="e"><terminateEventDefinition flowable:{attribute}="true"/></endEvent>'
    return f'<userTask id="work"/>{end}{flow("work", "e")}'


LOOP = "multiInstanceLoopCharacteristics"
THRICE = f"<{LOOP}><loopCardinality>3</loopCardinality></{LOOP}>"
AFTER = f'<userTask id="after"/>{flow("x", "after")}<userTask id="beside"/>{flow("s", "beside")}'


@pytest.mark.parametrize(
    ("attribute", "marker", "waiting"),
    [
        ("terminateAll", THRICE, []),
        ("terminateMultiInstance", THRICE, ["after", "beside"]),
        ("terminateMultiInstance", "", ["after", "beside"]),
        ("other", THRICE, ["beside", "work", "work"]),
    ],
)
@pytest.mark.parametrize("is_called", [False, True])
def test_how_far_a_terminate_reaches(attribute, marker, waiting, is_called):
    body = terminating(attribute)
    activity = (
        node("callActivity", marker, 'calledElement="q"') if is_called else node("subProcess", marker + body)
    )
    engine = Engine()
    engine.deploy(load(model(activity + AFTER, f'<process id="q">{body}</process>' * is_called)))
    instance = engine.start("p")
    engine.complete(engine.instances[is_called], "work")
    assert sorted(task for each in engine.instances for task in each.waiting) == waiting
    assert instance.state is (State.ACTIVE if waiting else State.TERMINATED)


@pytest.mark.parametrize(
    ("language", "text", "variables"),
    [
        ("groovy", "", {}),
        ("Groovy", 'println "a; b" // done\n System.out.println("c\\n"); Thread.sleep(50)', {}),
        (
            "groovy",
            "execution.setVariable('a', -1); execution.setVariable(\"b\", 'x//y')",
            {"a": -1, "b": "x//y"},
        ),
        ("javascript", 'print("hello")\nexecution.setVariable("a", true);', {"a": True}),
        ("juel", "#{execution.setVariable('a', 'true')}", {"a": "true"}),
    ],
)
def test_a_script_whose_whole_effect_is_plain(language, text, variables):
    _, instance = started(model(script(language, text)))
    assert (instance.state, instance.variables) == (State.COMPLETED, variables)


@pytest.mark.parametrize(
    "text",
    [
        *('execution.setVariable("a", a + 1)', 'execution.setVariable("a", "$b")', 'println "${launch()}"'),
        *('execution.setVariable("a", 010)', 'execution.setVariableLocal("a", 1)', 'println "a"\n.size()'),
        *('if (a)\nexecution.setVariable("a", 1)', '/*\nexecution.setVariable("a", 1)\n*/', "a = 1"),
        *('throw new BpmnError("never imported")', 'throw new org.flowable.engine.delegate.BpmnError("")'),
    ],
)
def test_any_other_script_is_unsupported(text):
    assert refusal(model(script("groovy", text))).kind == "unsupported"


@pytest.mark.parametrize(
    "text",
    [
        'throw new org.flowable.engine.delegate.BpmnError("late", "It is late");',
        "import org.camunda.bpm.engine.delegate.BpmnError\nthrow new BpmnError('late')",
    ],
)
def test_a_script_that_throws_an_error_does_not_complete(text):
    source = for_flowable(
        model(script("groovy", text) + catcher("error", "early") + catcher("error", "late"))
    )
    assert started(source)[1].completed == ["s", "on_late"]


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("done / all >= 0.6", True),
        ("done div all * 2 == 1.2", True),
        ("done / 0 > 1000", True),
        ("0 / 0 >= 1 && 0 / 0 <= 1", True),
        ("execution.getVariable('missing') != null", False),
        ("execution.getVariable('done') == 3", True),
        ("empty none && !empty all && !(empty false) && !empty 0", True),
    ],
)
def test_what_only_juel_has_is_run_and_goes_to_no_other_language(condition, holds):
    source = model(catch(conditional(f"${{{condition}}}")))
    assert ("x" in started(source, done=3, all=5, none=[])[1].completed) is holds
    assert condition.replace("&", "&amp;")[:6] in translate(source, DIALECTS["juel"])
    with pytest.raises(Refusal, match="no python form"):
        translate(source, DIALECTS["python"])


def test_event_sub_processes_need_no_id():
    handlers = (
        f'<subProcess triggeredByEvent="true"><startEvent id="{name}" isInterrupting="false">'
        f"{conditional('true')}</startEvent></subProcess>"
        for name in "ab"
    )
    assert sorted(started(model(node("userTask") + "".join(handlers)))[1].completed) == ["a", "b", "s"]


@pytest.mark.parametrize(
    "definition",
    [
        '<extensionElements><flowable:variableListenerEventDefinition variableName="a"/></extensionElements>',
        '<signalEventDefinition flowable:signalExpression="${a}"/>',
    ],
)
def test_a_trigger_of_flowables_own_is_unsupported_and_not_invalid(definition):
    (reason,) = refusal(model(catch(definition)).replace('id="p"', 'id="p" isExecutable="true"')).reasons
    assert reason.kind == "unsupported"


@pytest.mark.parametrize(
    "body",
    [
        catch("<signalEventDefinition/>"),
        catch(conditional("")),
        '<task id="x"/><sequenceFlow sourceRef="s" targetRef="x"><conditionExpression/></sequenceFlow>',
    ],
)
def test_only_an_executable_process_is_invalid_for_lacking_a_detail(body):
    assert refusal(model(body)).kind == "unsupported"
    assert refusal(model(body).replace('id="p"', 'id="p" isExecutable="true"')).kind == "rejected"


def test_a_throw_that_names_a_handler_undoes_its_activity_only_on_flowable():
    source = model(
        node("task")
        + '<boundaryEvent id="b" attachedToRef="x"><compensateEventDefinition/></boundaryEvent>'
        + '<userTask id="undo" isForCompensation="true"/><association sourceRef="b" targetRef="undo"/>'
        + '<endEvent id="e"><compensateEventDefinition activityRef="undo"/></endEvent>'
        + flow("x", "e")
    )
    assert started(for_flowable(source))[1].waiting == ["undo"]
    assert started(source)[1].state is State.COMPLETED
    assert "nothing is undone" in load(source).notes[0].message
