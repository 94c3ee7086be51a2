import pytest

from conformance.protocol.client import Client
from conformance.protocol.serving import InProcess
from tests.engines.driving import Driver, line, model
from tests.engines.single_instance import SingleInstanceEngine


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


@pytest.mark.parametrize(
    ("step", "assist"), [("task", "run-plain-tasks"), ("script task | | n = 1", "script-variables")]
)
def test_help_with_a_task_is_reported_once_the_task_is_reached(engine, step, assist):
    engine.run(line("user task", step))
    assert engine.assists == []
    engine.complete("step0")
    assert (engine.seen("state"), engine.assists) == ("completed", [assist])


@pytest.mark.parametrize(
    ("timer", "assists"),
    [("after 1 hour", ["refresh-timers"]), ("every 1 hour", ["infer-completion", "refresh-timers"])],
)
def test_help_with_a_timer_is_reported_once_it_fires(engine, timer, assists):
    xml = model(
        "start | start event | review",
        "review | user task | done",
        f"nag | non-interrupting boundary | done | {timer} | | | review",
        "done | end event",
    )
    engine.run(xml)
    engine.request("advance", duration="PT59M")
    assert engine.assists == []
    engine.request("advance", duration="PT1M")
    assert engine.assists == assists


def test_a_file_that_breaks_the_schema_is_rejected(engine):
    assert engine.refusal("deploy", xml=line("user task").replace("userTask", "usersTask")) == "rejected"


def test_two_flows_out_of_a_task_are_unsupported(engine):
    xml = model("start | start event | work", "work | task | a, b", "a | end event", "b | end event")
    assert engine.refusal("deploy", xml=xml) == "unsupported"


def test_stopping_at_an_error_is_an_assist(engine):
    engine.run(line("catch event | when absent"))
    assert engine.assists == ["stop-on-error"]


def test_a_signal_start_does_not_take_the_plain_start_too(engine):
    xml = model("start | start event | done", "alarm | start event | done | signal go", "done | end event")
    engine.request("deploy", xml=xml)
    engine.request("signal", name="go")
    assert engine.seen("completed") == ["alarm", "done"]


def test_a_crash_while_the_workflow_is_built_is_the_engines_error(engine):
    engine.request("deploy", xml=model("start | start event | work", "work | user task | work"))
    assert engine.refusal("start", process="order", instance="one", variables={}) == "engine"
    assert engine.request("observe")["instances"] == []


def test_a_task_that_the_engine_has_dropped_is_not_waiting(engine):
    xml = model(
        "start | start event | fork",
        "fork | parallel gateway | pack, bill",
        "pack | user task | done",
        "bill | user task | done",
        "late | non-interrupting boundary | remind | every 1 hour | | | pack",
        "remind | user task | done",
        "done | end event",
    )
    engine.run(xml)
    engine.request("advance", duration="PT65M")
    assert "remind" in engine.seen("waiting")
    engine.complete("pack")
    assert engine.seen("waiting") == ["bill"]
    assert engine.refusal("complete", instance="one", element="remind", variables={}) == "not-waiting"


def test_a_task_that_the_engine_readies_twice_waits_once(engine):
    xml = model(
        "start | start event | pack",
        "pack | user task | done",
        "slow | non-interrupting boundary | remind | every 25 minutes, 2 times | | | pack",
        "late | non-interrupting boundary | done | after 50 minutes | | | pack",
        "remind | user task | done",
        "done | end event",
    )
    engine.run(xml)
    engine.request("advance", duration="PT1H")
    assert engine.seen("waiting") == ["pack", "remind", "remind"]
