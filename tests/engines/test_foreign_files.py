"""What other people's files hold or leave out, on the Java adapters."""

import pytest

from refengine.bpmn.document import BPMN_NAMESPACE
from tests.engines.driving import around, times

HANDLER = """
  <subProcess triggeredByEvent="true">
    <startEvent id="heard"><signalEventDefinition signalRef="go"/></startEvent>
    <endEvent id="handled"/><sequenceFlow id="h" sourceRef="heard" targetRef="handled"/>
  </subProcess>"""


@pytest.mark.parametrize("name", ["operaton", "flowable", "bpmn-engine", "spiff"])
def test_a_process_that_does_not_say_that_it_is_executable_runs(driver, name):
    engine = driver(name)
    engine.run(around("userTask").replace(' isExecutable="true"', ""))
    engine.complete("node")
    assert engine.seen("state") == "completed"


@pytest.mark.parametrize("name", ["operaton", "flowable", "bpmn-engine", "spiff"])
@pytest.mark.parametrize("time", ["${delay}", "= delay"])
def test_a_timer_in_any_language_that_the_reference_reads_runs(driver, name, time):
    engine = driver(name)
    timer = f"<timerEventDefinition><timeDuration>{time}</timeDuration></timerEventDefinition>"
    engine.run(around("intermediateCatchEvent", timer), delay="PT1H")
    engine.request("advance", duration="PT59M")
    assert engine.seen("waiting") == ["node"]
    engine.request("advance", duration="PT2M")
    assert engine.seen("state") == "completed"


@pytest.mark.parametrize("prefix", ["", "bpmn:"])
def test_a_condition_with_no_type_is_evaluated(driver, prefix):
    engine = driver("bpmn-engine")
    more = f"""<userTask id="more"/><sequenceFlow id="if" sourceRef="node" targetRef="more">
      <{prefix}conditionExpression xmlns:bpmn="{BPMN_NAMESPACE}">${{n > 1}}</{prefix}conditionExpression>
    </sequenceFlow>"""
    for n, waiting in (1, []), (2, ["more"]):
        engine.request("reset")
        engine.run(around("task", beside=more), n=n)
        assert engine.seen("waiting") == waiting


def test_an_event_sub_process_with_no_id_is_not_listed(driver):
    engine = driver("flowable")
    engine.run(around("userTask", beside=HANDLER))
    engine.request("signal", name="go")
    assert (engine.seen("state"), engine.seen("completed")[-1]) == ("completed", "handled")


@pytest.mark.parametrize("name", ["operaton", "flowable"])
def test_each_completion_of_a_parallel_receive_task_takes_an_iteration_that_still_waits(driver, name):
    engine = driver(name)
    engine.run(around("receiveTask", times(2, sequential=False)))
    engine.complete("node")
    engine.complete("node")
    assert engine.seen("state") == "completed"


@pytest.mark.parametrize("name", ["operaton", "flowable"])
def test_an_iteration_is_found_though_its_counter_is_renamed(driver, name):
    renamed = 'xmlns:f="http://flowable.org/bpmn" f:elementIndexVariable="nth" isSequential'
    engine = driver(name)
    engine.run(around("userTask", times(2, sequential=False).replace("isSequential", renamed)))
    engine.request("complete", instance="one", element="node", variables={}, iteration=2)
    assert engine.seen("waiting") == ["node"]
