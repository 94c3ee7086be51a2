"""How the adapters pass on `fail`, and what they report of links, throws and compensation."""

import pytest

from tests.engines.driving import line, model
from tests.engines.shipped import PROGRAMS


def undoable(name, to, handler="task"):
    return (
        f"{name} | task | {to}",
        f"on-{name} | compensation boundary | undo-{name} | | | | {name}",
        f"undo-{name} | {handler}",
    )


REGRET = "regret | throw event | inform | compensate", "inform | user task | done", "done | end event"


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_failure_is_not_carried_over_to_the_next_completion(driver, name):
    engine = driver(name)
    xml = model(
        "start | start event | charge",
        "charge | user task | done",
        "unpaid | interrupting boundary | remind | error declined | | | charge",
        "remind | user task | done",
        "done | end event",
    )
    engine.run(xml)
    engine.request("fail", instance="one", element="charge", code="declined", variables={"tries": 1})
    engine.complete("remind")
    assert engine.seen("completed") == ["start", "unpaid", "remind", "done"]
    assert (engine.seen("variables"), engine.assists) == ({"tries": 1}, [])


def test_spiff_stops_at_a_failure_that_nothing_catches_by_an_assist(driver):
    engine = driver("spiff")
    engine.run(line("user task"))
    engine.request("fail", instance="one", element="step0", code="declined", variables={})
    assert (engine.seen("state"), engine.assists) == ("failed", ["stop-on-error"])


@pytest.mark.parametrize(
    ("boundary", "completes", "assists"),
    [("interrupting boundary", False, ["omit-interrupted"]), ("non-interrupting boundary", True, [])],
)
def test_spiff_omits_only_a_sub_process_that_its_throw_interrupts(driver, boundary, completes, assists):
    engine = driver("spiff")
    xml = model(
        "start | start event | box",
        "box | sub-process | done",
        "begin | start event | report | | | box",
        "report | end event | | escalation late | | box",
        f"delayed | {boundary} | done | escalation late | | | box",
        "done | end event",
    )
    engine.run(xml)
    assert ("box" in engine.seen("completed"), engine.assists) == (completes, assists)


def test_no_token_waits_at_the_target_of_a_link_on_bpmn_engine(driver):
    engine = driver("bpmn-engine")
    xml = model(
        "start | start event | review",
        "review | user task | leave",
        "leave | throw event | | link later",
        "arrive | catch event | done | link later",
        "done | end event",
    )
    engine.run(xml)
    assert engine.seen("waiting") == ["review"]


def test_each_run_of_a_handler_that_bpmn_engine_has_queued_is_waiting(driver):
    engine = driver("bpmn-engine")
    xml = model(
        "start | start event | fork",
        "fork | parallel gateway | one, two, review",
        "one | task | seat",
        "two | task | seat",
        *undoable("seat", "done", handler="user task"),
        "review | user task | regret",
        *REGRET,
    )
    engine.run(xml)
    engine.complete("review")
    assert (engine.seen("waiting").count("undo-seat"), engine.assists) == (2, ["count-queued-tokens"])


@pytest.mark.parametrize("name", ["operaton", "flowable"])
def test_the_frozen_clock_does_not_hide_the_order_of_completions(driver, name):
    engine = driver(name)
    booked = ["c", "a", "e", "b", "d"]
    rows = [
        row for each, to in zip(booked, [*booked[1:], "regret"], strict=True) for row in undoable(each, to)
    ]
    engine.run(model("start | start event | c", *sorted(rows), *REGRET))
    undone = [each.removeprefix("undo-") for each in engine.seen("completed") if each.startswith("undo-")]
    assert undone == booked[::-1]
    assert "order-completions" in engine.assists


@pytest.mark.parametrize(("name", "assists"), [("operaton", []), ("flowable", ["infer-completion"])])
@pytest.mark.parametrize("handler", ["user task", "sub-process"])
def test_a_handler_is_listed_once_and_only_when_it_has_completed(driver, name, assists, handler):
    engine = driver(name)
    inside = ["open | start event | call | | | undo-hotel", "call | user task | shut | | | undo-hotel"]
    inside = [*inside, "shut | end event | | | | undo-hotel"] if handler == "sub-process" else []
    engine.run(
        model("start | start event | hotel", *undoable("hotel", "regret", handler=handler), *inside, *REGRET)
    )
    assert "undo-hotel" not in engine.seen("completed")
    engine.complete("call" if inside else "undo-hotel")
    assert (engine.seen("completed").count("undo-hotel"), engine.assists) == (1, assists)


def test_flowable_lacks_a_compensation_start_in_a_handler_and_rejects_one_in_a_process(driver):
    engine = driver("flowable")
    in_handler = model(
        "start | start event | box",
        "box | sub-process",
        "begin | start event | | | | box",
        "unwind | event sub-process | | | | box",
        "asked | compensation start | | | | unwind",
    )
    assert engine.refusal("deploy", xml=in_handler) == "unsupported"
    assert engine.refusal("deploy", xml=model("asked | compensation start")) == "rejected"
