"""Calls, data and shaking in the adapters whose engines run one instance alone."""

import pytest

from conformance.scenarios.tables import compile_table
from tests.engines.driving import line, model

pytestmark = pytest.mark.parametrize("name", ["spiff", "bpmn-engine"])


def table(process, text):
    rows = [[cell.strip() for cell in row.split("|")] for row in text.strip().splitlines()]
    return compile_table(process, [row + [""] * (len(rows[0]) - len(row)) for row in rows])


def caller(process, callee):
    return table(
        process,
        f"""
        id    | element       | next | calls    | inputs | outputs
        start | start event   | call
        call  | call activity | done | {callee} | n      | result
        done  | end event
        """,
    )


CALLEE = table(
    "shipping",
    """
    id     | element     | next   | in  | script
    n      | data input
    result | data output
    start  | start event | box
    box    | sub-process | double
    open   | start event | pack   | box
    pack   | user task   | close  | box
    close  | end event   |        | box
    double | script task | done   |     | result = n * 2
    done   | end event
    """,
)
RACE = model(
    "start | start event | fork",
    "fork | parallel gateway | a, b, c",
    *(f"{task} | task | done" for task in "abc"),
    "done | end event",
)


def in_callee(engine, op, nth=1, process="shipping", **fields):
    engine.request(op, instance=None, process=process, nth=nth, **fields)


def family(engine):
    return [
        (each["process"], each.get("parent"), each["waiting"])
        for each in engine.request("observe")["instances"]
    ]


@pytest.mark.parametrize("restart", [False, True])
def test_a_callee_in_another_file_is_an_instance_with_its_own_variables(driver, name, restart):
    engine = driver(name)
    engine.request("deploy", xml=CALLEE)
    engine.run(caller("order", "shipping"), n=4, private=1)
    if restart:
        engine.request("restart")
    assert family(engine) == [("order", None, []), ("shipping", 0, ["pack"])]
    assert engine.seen("variables", 1) == {"n": 4}
    in_callee(engine, "complete", element="pack", variables={"n": 5})
    assert engine.seen("completed", 1) == ["start", "open", "pack", "close", "box", "double", "done"]
    assert engine.seen("completed") == ["start", "call", "done"]
    assert engine.seen("variables") == {"n": 4, "private": 1, "result": 10}
    assert [engine.seen("state", number) for number in (0, 1)] == ["completed", "completed"]


def test_each_callee_has_the_instance_that_called_it_for_its_parent(driver, name):
    engine = driver(name)
    engine.request("deploy", xml=caller("middle", "shipping"))
    engine.request("deploy", xml=CALLEE)
    engine.run(caller("order", "middle"), n=1)
    engine.request("start", process="order", instance="two", variables={"n": 2})
    assert [parent for _, parent, _ in family(engine)] == [None, 0, 1, None, 3, 4]
    in_callee(engine, "complete", nth=2, element="pack", variables={})
    assert (engine.seen("state"), engine.seen("variables", 3)["result"]) == ("active", 4)
    assert engine.refusal("set", instance=None, process="shipping", nth=3, variables={}) == "engine"


def test_a_message_reaches_only_the_callee_that_is_named(driver, name):
    engine = driver(name)
    engine.request("deploy", xml=line("catch event | message paid", process="shipping"))
    engine.run(
        table(
            "order",
            """
            id    | element       | next | calls    | loop
            start | start event   | call
            call  | call activity | done | shipping | 2 times in parallel
            done  | end event
            """,
        )
    )
    in_callee(engine, "message", nth=2, name="paid", variables={"sum": 3})
    assert [engine.seen("state", number) for number in range(3)] == ["active", "active", "completed"]
    assert [engine.seen("variables", number) for number in range(3)] == [{}, {}, {"sum": 3}]


def test_a_signal_is_known_by_its_name_across_files(driver, name):
    engine = driver(name)
    engine.request("deploy", xml=line("throw event | signal go with id there", process="shipping"))
    engine.run(
        table(
            "order",
            """
            id    | element          | next       | calls    | trigger
            start | start event      | fork
            fork  | parallel gateway | wait, hold
            wait  | catch event      | done       |          | signal go with id here
            hold  | user task        | call
            call  | call activity    | done       | shipping
            done  | end event
            """,
        )
    )
    engine.complete("hold")
    assert (engine.seen("state"), "carry-signals" in engine.assists) == ("completed", False)


def test_a_restart_keeps_a_deadline_and_fires_it_once(driver, name):
    engine = driver(name)
    engine.run(line("catch event | after 1 hour", "script task | | n = n + 1", "user task"), n=0)
    engine.request("advance", duration="PT59M")
    engine.request("restart")
    assert engine.seen("waiting") == ["step0"]
    engine.request("advance", duration="PT1M")
    assert (engine.seen("completed"), engine.seen("variables")) == (["start", "step0", "step1"], {"n": 1})


def test_a_restart_keeps_a_timer_start(driver, name):
    engine = driver(name)
    engine.request("deploy", xml=model("due | start event | done | after 40 days", "done | end event"))
    engine.request("advance", duration="P1D")
    engine.request("restart")
    engine.request("advance", duration="P38D")
    assert family(engine) == []
    engine.request("advance", duration="P1D")
    assert (engine.seen("completed"), "start-on-timer" in engine.assists) == (["due", "done"], True)


def test_a_seed_changes_the_order_and_repeats_it(driver, name):
    engine = driver(name)

    def order(seed):
        engine.request("reset", seed=seed)
        engine.run(RACE)
        assert engine.seen("state") == "completed"
        return "".join(each for each in engine.seen("completed") if len(each) == 1)

    orders = [order(seed) for seed in range(1, 31)]
    assert (len(set(orders)), [order(seed) for seed in range(1, 6)]) == (6, orders[:5])
