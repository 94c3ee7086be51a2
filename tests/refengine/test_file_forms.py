"""However a modelling tool saves a model, it runs the same: from its bytes, and through a scenario."""

import codecs
import re
import shutil
from pathlib import Path

import pytest

from refengine import Engine, load
from tests.scenarios.running import verdicts

HERE = Path(__file__).parent
CLEAN = (HERE / "order.bpmn").read_text("utf-8")
CONDITION = 'total &gt; 100 and city == "Genève"'


def edited(*pairs, text=CLEAN):
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        text, count = re.subn(old, new, text, flags=re.DOTALL)
        assert count, old
    return text


def declared(encoding):
    return edited('"UTF-8"', f'"{encoding}"')


def in_process(extra):
    return edited("<startEvent", extra + "<startEvent")


def at_root(extra):
    return edited("<process ", extra + "<process ")


def with_condition(text):
    return edited(CONDITION, text)


DEFINITIONS_AT_ROOT = edited(
    r"(<process.*)(<conditionalEventDefinition.*</conditionalEventDefinition>)",
    r"\2\1<eventDefinitionRef>large</eventDefinitionRef>",
    r"(<process.*)(<signalEventDefinition[^>]*>)",
    r"\2\1<eventDefinitionRef> tns:heard </eventDefinitionRef>",
)
FORMS = {
    "clean": CLEAN,
    "no incoming or outgoing": edited(r"<(incoming|outgoing)>\w+</\1>", ""),
    "stale incoming": edited("<incoming>f1", "<incoming>gone"),
    "prefixed namespace": edited(r"<(/?)(?=\w)", r"<\1bpmn2:", "xmlns=", "xmlns:bpmn2="),
    "flows without ids": edited(r' id="f[1-57]"', ""),
    "not executable": edited('"true"', '"false"'),
    "not marked": edited(' isExecutable="true"', ""),
    "several processes": at_root('<process id="other"><task id="work"/></process><process id="box"/>'),
    "definitions at the root": DEFINITIONS_AT_ROOT,
    "signal after the process": edited(r"(<signal [^>]*>)(.*</process>)", r"\2\1"),
    "flows first": edited(r"(<startEvent.*?)(<sequenceFlow.*)(</process>)", r"\2\1\3"),
    "prefixed references": edited(r'(signalRef|attachedToRef)="', r'\1="tns:'),
    "several definitions": edited(
        "<signalEventDefinition",
        "<timerEventDefinition><timeDuration>P1D</timeDuration></timerEventDefinition><signalEventDefinition",
    ),
    "no xsi:type": edited(' xsi:type="tFormalExpression"', ""),
    "boolean as a digit": edited('cancelActivity="false"', 'cancelActivity="0"'),
    "defaults spelled out": edited(
        '<userTask id="review"', r'\g<0> startQuantity="1" completionQuantity="1" isForCompensation="false"'
    ),
    "empty condition on the default flow": edited(
        r'(<sequenceFlow id="f6"[^/]*)/>', r"\1><conditionExpression/></sequenceFlow>"
    ),
    "cdata": with_condition('<![CDATA[total > 100 and city == "Genève"]]>'),
    "wrapped condition": with_condition('\n\t total &gt; 100\n and city == "Genève"\n '),
    "character references": edited("è", "&#232;", "é", "&#xE9;"),
    "juel": with_condition("${total gt 100 &amp;&amp; !(city != 'Genève')}"),
    "deferred juel": with_condition("#{total > 100 and city eq 'Genève'}"),
    "feel": with_condition('=total > 100 and not(city != "Genève")'),
    "feel by default": edited("==", "=", ' id="file"', ' expressionLanguage="https://www.omg.org/spec/FEEL"'),
    "xpath by default": edited(' id="file"', ' expressionLanguage="http://www.w3.org/1999/XPath"'),
    "comments": edited("&gt; 100", "<!-- was 50 -->&gt;<?tool x?> 100", "<process", "<!-- c --><process"),
    "internal entity": edited(
        "<definitions", '<!DOCTYPE d [<!ENTITY n "100">]><definitions', " 100 ", " &n; "
    ),
    "documentation": edited(
        "(<(process|userTask|condition|script) [^>]*>)", r"\1<documentation>Ask Zoë &lt;b></documentation>"
    ),
    "lanes": in_process('<laneSet><lane id="desk"><flowNodeRef>review</flowNodeRef></lane></laneSet>'),
    "pools": at_root(
        '<collaboration id="c"><participant id="shop" processRef="tns:order"/><participant id="buyer"/>'
        '<messageFlow id="m" sourceRef="buyer" targetRef="review"/></collaboration>'
    ),
    "annotations": in_process(
        '<textAnnotation id="t"><text>Why?</text></textAnnotation><group id="g"/>'
        '<association id="a" sourceRef="review" targetRef="t"/>'
    ),
    "data objects": edited(
        "</userTask>",
        '<dataOutputAssociation id="o"><targetRef>r</targetRef></dataOutputAssociation></userTask>'
        '<dataObject id="total"/><dataObjectReference id="r" dataObjectRef="total"/>'
        '<dataStoreReference id="store"/><property id="city"/><ioSpecification/>',
    ),
    "unused declarations": at_root('<signal id="unused"/><error id="e"/><itemDefinition id="i"/>'),
    "diagram": edited(
        "</process>",
        '</process><di:BPMNDiagram xmlns:di="http://www.omg.org/spec/BPMN/20100524/DI" id="review">'
        '<di:BPMNPlane bpmnElement="order"><di:BPMNShape bpmnElement="z"/></di:BPMNPlane></di:BPMNDiagram>',
    ),
    "vendor extensions": edited(
        '<userTask id="review">',
        '<userTask id="review" xmlns:v="urn:vendor" v:assignee="ann" v:default="f9">'
        '<extensionElements><v:task id="review"/><v:standardLoopCharacteristics/></extensionElements>',
    ),
    "no declaration": edited(r"<\?xml.*?\n", ""),
    "crlf": edited("\n", "\r\n"),
    "cr": edited("\n", "\r"),
    "single quotes": edited(r'="([^"]*)"', r"='\1'"),
    "byte-order mark": codecs.BOM_UTF8 + CLEAN.encode(),
    "windows-1252": edited("<process ", '<process name="5 €" ', text=declared("windows-1252")).encode(
        "cp1252"
    ),
    "iso-8859-1": declared("ISO-8859-1").encode("latin-1"),
    "utf-16": declared("UTF-16").encode("utf-16"),
    "utf-16 big-endian": codecs.BOM_UTF16_BE + declared("UTF-16").encode("utf-16-be"),
    "utf-16 declared as utf-8": CLEAN.encode("utf-16"),
}


@pytest.fixture(params=FORMS)
def content(request):
    form = FORMS[request.param]
    return form if isinstance(form, bytes) else form.encode()


def test_the_engine_runs_it(content):
    engine = Engine()
    engine.deploy(load(content))
    order = engine.start("order", {"total": 100, "city": "Genève", "alerts": 0, "flagged": False})
    assert order.completed == ["start"]
    engine.set(order, {"total": 150})
    engine.complete(order, "review")
    assert order.waiting == ["hold"]
    engine.signal("rappelé")
    assert order.completed == ["start", "alert", "tally", "noted", "review", "hold", "done"]
    assert (order.state, order.variables["alerts"]) == ("completed", 1)


def test_a_scenario_runs_it(content, tmp_path):
    (tmp_path / "order.bpmn").write_bytes(content)
    shutil.copy(HERE / "order.feature", tmp_path)
    assert list(verdicts(tmp_path).values()) == ["pass"]


def test_text_is_read_as_decoded_whatever_it_declares():
    (order,) = load(declared("ISO-8859-1")).processes
    assert order.nodes["hold"].waits[0].trigger.name == "rappelé"
