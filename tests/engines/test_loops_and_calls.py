"""What the adapters report of loops and calls, which only users' own models hold."""

import pytest

from conformance.errors import Refusal
from tests.engines.driving import around, times
from tests.engines.shipped import PROGRAMS

CALLED = """
  <process id="called" isExecutable="true">
    <startEvent id="begin"><outgoing>c1</outgoing></startEvent>
    <intermediateCatchEvent id="hold">
      <incoming>c1</incoming><outgoing>c2</outgoing><signalEventDefinition signalRef="go"/>
    </intermediateCatchEvent>
    <endEvent id="finish"><incoming>c2</incoming></endEvent>
    <sequenceFlow id="c1" sourceRef="begin" targetRef="hold"/>
    <sequenceFlow id="c2" sourceRef="hold" targetRef="finish"/>
  </process>"""
INSIDE = """
  <startEvent id="open"><outgoing>s1</outgoing></startEvent>
  <userTask id="inner"><incoming>s1</incoming><outgoing>s2</outgoing></userTask>
  <endEvent id="close"><incoming>s2</incoming></endEvent>
  <sequenceFlow id="s1" sourceRef="open" targetRef="inner"/>
  <sequenceFlow id="s2" sourceRef="inner" targetRef="close"/>"""

STOP = """
  <boundaryEvent id="stop" attachedToRef="node">
    <outgoing>away</outgoing><signalEventDefinition signalRef="go"/>
  </boundaryEvent>
  <endEvent id="stopped"><incoming>away</incoming></endEvent>
  <sequenceFlow id="away" sourceRef="stop" targetRef="stopped"/>"""


def iterations(engine):
    return engine.seen("completed").count("node")


@pytest.mark.parametrize("name", PROGRAMS)
@pytest.mark.parametrize("sequential", [False, True])
@pytest.mark.parametrize(
    ("tag", "inside", "task"),
    [("userTask", "", "node"), ("subProcess", INSIDE, "inner")],
    ids=["task", "scope"],
)
def test_each_iteration_is_listed_and_never_the_whole(driver, name, sequential, tag, inside, task):
    engine = driver(name)
    engine.run(around(tag, times(2, sequential) + inside), total=1)
    assert (iterations(engine), engine.seen("waiting")) == (0, [task] * (1 if sequential else 2))
    engine.complete(task)
    assert (iterations(engine), engine.seen("waiting")) == (1, [task])
    engine.complete(task)
    assert (iterations(engine), engine.seen("state")) == (2, "completed")
    assert engine.seen("variables") == {"total": 1}


@pytest.mark.parametrize("name", PROGRAMS)
def test_no_iteration_is_no_completion(driver, name):
    engine = driver(name)
    engine.run(around("userTask", times(0, sequential=False)))
    assert engine.seen("completed") == ["start", "done"]


@pytest.mark.parametrize("name", PROGRAMS)
@pytest.mark.parametrize(
    ("tag", "inside", "task"),
    [("userTask", "", "node"), ("subProcess", INSIDE, "inner")],
    ids=["task", "scope"],
)
def test_an_interrupted_iteration_is_not_listed(driver, name, tag, inside, task):
    engine = driver(name)
    engine.run(around(tag, times(2, sequential=False) + inside, beside=STOP))
    engine.complete(task)
    if (name, tag) == ("spiff", "subProcess"):  # It crashes here, which must not pass for an interruption.
        with pytest.raises(Refusal, match="TaskNotFoundException"):
            engine.request("signal", name="go")
        assert engine.seen("state") == "failed"
    else:
        engine.request("signal", name="go")
    assert (iterations(engine), engine.seen("waiting")) == (1, [])


@pytest.mark.parametrize("name", ["spiff", "bpmn-engine"])  # The other two ignore the marker.
def test_each_lap_of_a_standard_loop_is_listed(driver, name):
    engine = driver(name)
    engine.run(around("task", '<standardLoopCharacteristics loopMaximum="3"/>'))
    assert (iterations(engine), engine.seen("state")) == (3, "completed")


@pytest.mark.parametrize(("count", "assists"), [("2", []), ("total", ["loop-variables"])])
def test_giving_a_loop_a_variable_is_an_assist_on_spiff(driver, count, assists):
    engine = driver("spiff")
    engine.run(around("userTask", times(count, sequential=False)), total=2)
    assert (engine.seen("waiting"), engine.assists) == (["node", "node"], assists)


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_called_process_is_an_instance_after_its_caller(driver, name):
    engine = driver(name)
    engine.run(around("callActivity", attributes='calledElement="called"', others=CALLED))
    engine.request("start", process="order", instance="two", variables={})
    seen = [
        (each["process"], each.get("parent"), each["waiting"])
        for each in engine.request("observe")["instances"]
    ]
    assert seen == [
        ("order", None, []),
        ("called", 0, ["hold"]),
        ("order", None, []),
        ("called", 2, ["hold"]),
    ]
    engine.request("signal", name="go")
    assert engine.seen("completed") == ["start", "node", "done"]


def vendors_loop(attributes="", extension=""):
    return f"""
    <multiInstanceLoopCharacteristics xmlns:camunda="http://camunda.org/schema/1.0/bpmn"
        xmlns:zeebe="http://camunda.org/schema/zeebe/1.0" {attributes}>
      <extensionElements>{extension}</extensionElements>
      <completionCondition xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
        xsi:type="tFormalExpression">part == 7</completionCondition>
    </multiInstanceLoopCharacteristics>"""


@pytest.mark.parametrize("name", ["spiff", "bpmn-engine"])
@pytest.mark.parametrize(
    "loop",
    [
        vendors_loop('camunda:collection="${parts}" camunda:elementVariable="part"'),
        vendors_loop('camunda:collection="parts" camunda:elementVariable="part"'),
        vendors_loop(extension='<zeebe:loopCharacteristics inputCollection="= parts" inputElement="part"/>'),
    ],
    ids=["juel", "name", "feel"],
)
def test_a_vendors_collection_is_respelt_with_its_item(driver, name, loop):
    engine = driver(name)
    engine.run(around("userTask", loop), parts=[3, 7, 9])
    engine.complete("node")
    assert engine.seen("waiting") == ["node", "node"]
    engine.complete("node")
    assert engine.seen("state") == "completed"


@pytest.mark.parametrize("name", ["spiff", "bpmn-engine"])
def test_a_vendors_collection_that_is_no_variable_is_unsupported(driver, name):
    with pytest.raises(Refusal, match=r"store\.parts") as refusal:
        driver(name).run(around("userTask", vendors_loop('camunda:collection="${store.parts()}"')))
    assert refusal.value.kind == "unsupported"
