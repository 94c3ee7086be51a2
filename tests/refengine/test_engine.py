"""The engine's Python API. What it does with events is judged by the suite in features/."""

from datetime import timedelta

import pytest

from conformance.scenarios.tables import compile_table
from refengine import Engine, EngineError, NotWaitingError, Observer, StepLimitError, load
from tests.refengine.models import catch, conditional, flow, model, node, started

WATCHED = compile_table(
    "p",
    [
        ("id", "element", "on", "trigger", "next"),
        ("start", "start event", "", "", "review"),
        ("review", "user task", "", "", ""),
        ("large", "non-interrupting boundary", "review", "when order.total > 100", ""),
        ("heard", "non-interrupting boundary", "review", "signal go", ""),
        ("late", "non-interrupting boundary", "review", "after 1 hour", ""),
        ("paid", "non-interrupting boundary", "review", "message paid", ""),
    ],
)


def looping(script):
    task = node("scriptTask", f"<script>{script}</script>", 'scriptFormat="portable"')
    return model(task + flow("x", "x"))


def play(engine):
    (instance,) = engine.instances
    engine.set(instance, {"order": {"total": 150}})
    engine.signal("go")
    engine.advance(timedelta(hours=1))
    engine.message(instance, "paid")
    engine.complete(instance, "review")
    return instance.completed


@pytest.mark.parametrize("first", [0, 1])
def test_a_copy_and_its_original_go_their_own_ways(first):
    engine, _ = started(WATCHED, order={"total": 0})
    engines = [engine, engine.copy()]
    everything = ["start", "large", "heard", "late", "paid", "review"]
    assert play(engines.pop(first)) == everything
    (other,) = engines[0].instances
    assert (other.completed, other.waiting, other.variables) == (
        ["start"],
        ["review"],
        {"order": {"total": 0}},
    )
    assert play(engines[0]) == everything


def test_a_copy_made_at_any_step_reaches_the_same_end():
    engine = Engine(scheduler=lambda engine: None)
    engine.deploy(load(WATCHED))
    engine.start("p", {"order": {"total": 150}})
    copies = []
    while steps := engine.steps():
        copies.append(engine.copy())
        engine.take(steps[0])
    assert len(copies) > 3
    for twin in copies:
        while steps := twin.steps():
            twin.take(steps[0])
        assert twin.instances[0].completed == ["start", "large"]


def test_values_are_copied_in():
    order = {"total": 0}
    engine, instance = started(WATCHED, order=order)
    order["total"] = 150
    assert instance.variables == {"order": {"total": 0}}
    engine.set(instance, {"order": order})
    assert "large" in instance.completed
    lines = [[1]]
    engine.complete(instance, "review", {"lines": lines})
    order["total"] = lines[0][0] = 7
    assert instance.variables == {"order": {"total": 150}, "lines": [[1]]}


def cyclic():
    value = []
    value.append(value)
    return value


@pytest.mark.parametrize(
    "value", [float("nan"), float("inf"), 10**400, (1,), {1: 2}, b"", cyclic()], ids=type
)
def test_what_is_not_json_is_refused_and_nothing_is_written(value):
    engine, instance = started(WATCHED, order={"total": 0})
    with pytest.raises(EngineError):
        engine.complete(instance, "review", {"fine": 1, "bad": value})
    assert (instance.variables, instance.waiting) == ({"order": {"total": 0}}, ["review"])


def test_requests_that_nothing_waits_for():
    engine, instance = started(WATCHED, order={"total": 0})
    with pytest.raises(EngineError, match="no process 'q'"):
        engine.start("q")
    with pytest.raises(EngineError, match="runs forward"):
        engine.advance(timedelta(seconds=-1))
    with pytest.raises(NotWaitingError):
        engine.message(instance, "other")
    engine.complete(instance, "review")
    with pytest.raises(NotWaitingError):
        engine.complete(instance, "review")
    with pytest.raises(NotWaitingError):
        engine.set(instance, {"a": 1})


def test_an_evaluation_error_is_a_state_not_an_exception():
    _, instance = started(WATCHED, order={})
    assert (instance.state, instance.waiting) == ("failed", [])
    assert "order.total does not exist" in instance.failure


def test_a_model_that_loops_for_ever_stops_at_the_step_limit():
    with pytest.raises(StepLimitError, match="100,100"):
        started(looping("n = n + 1"), n=0)


@pytest.mark.parametrize("start", [2, "ab"])
def test_a_value_that_doubles_for_ever_fails_its_instance(start):
    _, instance = started(looping("n = n + n"), n=start)
    assert instance.state == "failed"
    assert "too large" in instance.failure


def test_a_running_instance_keeps_its_model_when_the_process_is_deployed_again():
    engine, old = started(model(catch(conditional("a"))), a=False)
    engine.deploy(load(model(node("userTask"))))
    new = engine.start("p", {"a": False})
    for instance in old, new:
        engine.set(instance, {"a": True})
    assert (old.state, new.state) == ("completed", "active")


def test_an_observer_hears_of_a_watch_from_arming_to_disarming():
    heard = []

    class Listener(Observer):
        def armed(self, watch):
            heard.append("armed")

        def evaluated(self, instance, readings):
            heard.extend(readings.values())

        def fired(self, watch):
            heard.append("fired")

        def disarmed(self, watch):
            heard.append("disarmed")

    engine = Engine(observer=Listener())
    engine.deploy(load(model(catch(conditional("a")))))
    engine.set(engine.start("p", {"a": False}), {"a": True})
    assert heard == ["armed", False, True, "fired", "disarmed"]


def test_an_instance_that_hits_the_step_limit_fails_and_leaves_the_engine_usable():
    engine, waiting = started(model(catch(conditional("a"))), a=False)
    engine.deploy(load(looping("n = n + 1")))
    with pytest.raises(StepLimitError):
        engine.start(waiting.process.id, {"n": 0})
    assert [each.state for each in engine.instances] == ["active", "failed"]
    engine.set(waiting, {"a": True})
    assert waiting.state == "completed"
