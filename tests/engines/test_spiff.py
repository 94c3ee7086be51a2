import pytest

from conformance.protocol.client import Client
from conformance.protocol.serving import InProcess
from tests.engines.single_instance import Driver, SingleInstanceEngine, line, model


@pytest.fixture
def engine():
    from conformance.adapters.spiff import SpiffAdapter

    with Client(lambda: InProcess(SpiffAdapter())) as client:
        yield Driver(client)


class TestSpiff(SingleInstanceEngine):
    pass


def test_a_condition_that_the_engine_evaluates_by_itself_needs_no_assist(engine):
    xml = model(
        "start | start event | fork",
        "fork | parallel gateway | wait, review",
        "wait | catch event | done | when n > 0",
        "review | user task | done",
        "done | end event",
    )
    engine.run(xml, n=0)
    engine.request("complete", instance="one", element="review", variables={"n": 1})
    assert (engine.seen("state"), engine.assists) == ("completed", [])


def test_a_file_that_breaks_the_schema_is_rejected(engine):
    assert engine.refusal("deploy", xml=line("user task").replace("userTask", "usersTask")) == "rejected"


def test_two_flows_out_of_a_task_are_unsupported(engine):
    xml = model("start | start event | work", "work | task | a, b", "a | end event", "b | end event")
    assert engine.refusal("deploy", xml=xml) == "unsupported"


def test_an_endless_loop_is_an_engine_error(engine):
    xml = model(
        "start | start event | work",
        "work | task | again",
        "again | exclusive gateway | work if true, done otherwise",
        "done | end event",
    )
    engine.request("deploy", xml=xml)
    assert engine.refusal("start", process="order", instance="one") == "engine"
