"""Tokens that a join holds, which a failure's message and diagram show."""

import pytest

from tests.engines.driving import model
from tests.engines.shipped import PROGRAMS


def three_tasks_into_a_join(gateway, scope=""):
    inside = f" | | | {scope}"
    return (
        f"begin | start event | fork{inside}",
        f"fork | parallel gateway | a, b, c{inside}",
        *(f"{task} | user task | join{inside}" for task in "abc"),
        f"join | {gateway} gateway | after{inside}",
        f"after | user task | finish{inside}",
        f"finish | end event | {inside}",
    )


def held_after_each_task(engine):
    for task in "abc":
        engine.complete(task)
        yield engine.request("observe")["instances"][0].get("at_joins", [])


@pytest.mark.parametrize("name", PROGRAMS)
@pytest.mark.parametrize("scope", ["", "box"])
def test_a_parallel_join_is_listed_once_for_each_token_until_it_fires(driver, name, scope):
    around = ["start | start event | box", "box | sub-process | done", "done | end event"] if scope else []
    engine = driver(name)
    engine.run(model(*around, *three_tasks_into_a_join("parallel", scope)))
    assert list(held_after_each_task(engine)) == [["join"], ["join", "join"], []]
    assert (engine.seen("waiting"), engine.assists) == (["after"], [])


@pytest.mark.parametrize("name", ["spiff", "operaton", "flowable"])  # In bpmn-engine it holds none.
def test_so_is_an_inclusive_join(driver, name):
    engine = driver(name)
    engine.run(model(*three_tasks_into_a_join("inclusive")))
    assert list(held_after_each_task(engine)) == [["join"], ["join", "join"], []]


@pytest.mark.parametrize("name", PROGRAMS)
def test_an_interrupted_scope_holds_no_token(driver, name):
    engine = driver(name)
    engine.run(
        model(
            "start | start event | box",
            "box | sub-process | done",
            *three_tasks_into_a_join("parallel", "box"),
            "stop | interrupting boundary | tidy | signal go | | | box",
            "tidy | user task | done",
            "done | end event",
        )
    )
    engine.complete("a")
    engine.request("signal", name="go")
    [instance] = engine.request("observe")["instances"]
    assert (instance["waiting"], instance.get("at_joins")) == (["tidy"], None)
