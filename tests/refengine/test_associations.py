"""Parts of values, the outputs of catchers, and the forms in which a file names its data."""

import pytest

from refengine import Engine, State, load
from refengine.bpmn.language.assignments import Assignment, assign_apart
from refengine.bpmn.language.expressions import Constant
from refengine.errors import EvaluationError
from tests.exploring.models import process
from tests.refengine.models import flow, model, node, started


def run(*tables, **variables):
    engine = Engine()
    for rows, name in zip(tables, "pq", strict=False):
        engine.deploy(load(process(rows, name)))
    return engine, engine.start("p", variables)


def with_part(whole, *part):
    return assign_apart([Assignment.of("v", Constant(9), part)], {}, {"v": whole})["v"]


def test_setting_a_part_leaves_the_old_value_whole():
    old = {"lines": [{"n": 1}, {"n": 2}], "id": 7}
    assert with_part(old, "lines", 1, "n") == {"lines": [{"n": 1}, {"n": 9}], "id": 7}
    assert old == {"lines": [{"n": 1}, {"n": 2}], "id": 7}
    assert with_part(None, "a", "b") == {"a": {"b": 9}}


@pytest.mark.parametrize(("whole", "step"), [(5, "a"), ([1], 1), ([1], "a"), ({}, 0), (None, 0)])
def test_a_part_that_cannot_be_there_is_an_error(whole, step):
    with pytest.raises(EvaluationError, match="cannot set"):
        with_part(whole, step)


def test_a_part_is_set_in_the_target_as_it_is_now_and_not_in_an_input_of_its_name():
    engine, instance = run(
        "t: user task | inputs: order | outputs: order.fee = order.fee + more | next: u\nu: user task",
        order={"fee": 1},
    )
    engine.set(instance, {"order": {"fee": 50, "id": 7}})
    engine.complete(instance, "t", {"more": 2})
    assert instance.variables == {"order": {"fee": 3, "id": 7}}


def test_an_output_that_was_not_produced_leaves_its_target():
    engine, instance = run("t: user task | outputs: fee = charge; days = delay", fee=1, days=1, delay=9)
    engine.complete(instance, "t", {"charge": 5})
    assert instance.variables == {"fee": 5, "days": 1, "delay": 9}


CHOICE = """
    g: exclusive gateway | next: right if why == 6, wrong otherwise
    right: user task
    wrong: user task
    w: catch event | trigger: when why == 6 | next: woken
    woken: user task
"""


@pytest.mark.parametrize("kind", ["error", "escalation"])
def test_what_is_thrown_fills_the_output_of_a_boundary(kind):
    _, instance = run(
        f"""box: sub-process
        out: end event | in: box | trigger: {kind} lost | inputs: sent = a + 1
        b: interrupting boundary | on: box | trigger: {kind} | outputs: why = got | next: g {CHOICE}""",
        a=5,
        why=0,
    )
    assert (sorted(instance.waiting), instance.variables) == (["right", "woken"], {"a": 5, "why": 6})


def test_and_that_of_a_handler_across_a_call():
    _, instance = run(
        """c: call activity | calls: q
        side: event sub-process
        h: interrupting start | in: side | trigger: error | outputs: why = got""",
        "out: end event | trigger: error lost | inputs: sent = 6",
    )
    assert (instance.state, instance.variables) == (State.COMPLETED, {"why": 6})


def test_a_failure_fills_the_output_of_its_name_and_commits_the_rest():
    engine, instance = run(
        f"""t: user task
        b: interrupting boundary | on: t | trigger: error | outputs: why = got | next: g {CHOICE}""",
        why=0,
    )
    engine.fail(instance, "t", "lost", {"got": 6, "more": 1})
    assert (sorted(instance.waiting), instance.variables) == (["right", "woken"], {"why": 6, "more": 1})


def test_the_output_of_a_conditional_event_is_a_commit():
    engine, instance = run(
        f"a: data object\nc: catch event | trigger: when a > 0 | outputs: why = a + 1 | next: g {CHOICE}",
        a=0,
        why=0,
    )
    engine.set(instance, {"a": 5})
    assert sorted(instance.waiting) == ["right", "woken"]


def test_a_signal_carries_nothing_so_its_output_is_a_dropped_write():
    (write,) = load(process("c: catch event | trigger: signal go | outputs: why = got")).dropped_writes
    assert write.variable == "why"


def copied(source, target):
    ends = f"<sourceRef>{source}</sourceRef><targetRef>{target}</targetRef>"
    output = '<ioSpecification><dataOutput id="o" name="answer"/></ioSpecification>'
    body = node("userTask", f"{output}<dataOutputAssociation>{ends}</dataOutputAssociation>")
    return body + '<userTask id="rest"/>' + flow("x", "rest")


@pytest.mark.parametrize(
    "body",
    [
        copied("o", "d") + '<dataObject id="d" name="ok"/>',
        copied("o", "ok") + '<dataObject id="ok"/>',
        copied("\n  o\n", " r ")
        + '<dataObject id="d"/><dataObjectReference id="r" name="ok" dataObjectRef="d"/>',
        copied("o", "d") + '<property id="d" name=" ok "/>',
        copied("answer", "ok"),
    ],
    ids=["object", "no name", "name on the reference", "property", "no declarations"],
)
def test_each_way_to_name_a_target(body):
    engine, instance = started(model(body))
    engine.complete(instance, "x", {"answer": True})
    assert instance.variables == {"ok": True}


def test_a_data_store_is_not_written():
    source = model(copied("o", "r") + '<dataStoreReference id="r" name="ledger"/>')
    assert [each.variable for each in load(source).dropped_writes] == ["ledger"]
