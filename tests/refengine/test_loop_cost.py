"""Ten times the iterations make ten times the calls, and the indexes behind that decide nothing."""

import sys
from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conformance.scenarios.tables import compile_table
from refengine import Engine, load
from refengine.core.instance import Change
from refengine.core.loop import Loop
from refengine.elements import user_task
from refengine.elements.loops.task_index import FEWEST_INDEXED
from refengine.errors import NotWaitingError

HEADER = ("id", "element", "in", "on", "trigger", "loop", "next")
PARALLEL, SEQUENCE = "n times in parallel", "n times in sequence"
TASK = "work | user task | box | | | |"


def running(loop, rows, n):
    """A repeated sub-process that starts with `work`, and then a compensation throw."""
    lines = ("start | start event | | | | | box", f"box | sub-process | | | | {loop} | undo")
    lines += ("undo | end event | | | compensate | |", "open | start event | box | | | | work", *rows)
    cells = [tuple(cell.strip() for cell in line.split("|")) for line in lines]
    engine = Engine()
    engine.deploy(load(compile_table("p", (HEADER, *cells))))
    return engine, engine.start("p", {"n": n, "stop": False})


def oldest_first(engine, instance, n):
    for _ in range(n):
        engine.complete(instance, "work")


def newest_first(engine, instance, n):
    for nth in range(n, 0, -1):
        engine.complete(instance, "work", {"result": nth}, iteration=nth)


def guarded(trigger):
    return TASK, f"halt | interrupting boundary | | work | {trigger} | |"


UNDONE = TASK, "on-work | compensation boundary | | work | | | refund", "refund | task | box | | | |"
COLLECTING = f"{PARALLEL}, collecting result in results, until numberOfCompletedInstances == n"
WORKLOADS = {
    "in sequence": (SEQUENCE, [TASK], oldest_first),
    "oldest first": (PARALLEL, [TASK], oldest_first),
    "newest first": (PARALLEL, [TASK], newest_first),
    "receive tasks": (PARALLEL, ["work | receive task | box | | | |"], newest_first),
    "local commits": (COLLECTING, guarded("when stop"), newest_first),
    "dependencies": (PARALLEL, guarded("when stop depending on stop"), newest_first),
    "one sweep": (PARALLEL, guarded("when stop"), lambda engine, it, _: engine.set(it, {"stop": True})),
    "timers": (PARALLEL, guarded("after 1 hour"), lambda engine, *_: engine.advance(timedelta(hours=2))),
    "cut short": (f"{PARALLEL}, until true", ["work | task | box | | | |"], lambda *_: None),
    "undone together": (PARALLEL, UNDONE, oldest_first),
    "undone in turn": (SEQUENCE, UNDONE, oldest_first),
}


def calls(loop, rows, finish, n):
    engine, _ = running(loop, rows, 0)  # So that loading is not counted.
    count = 0

    def profile(*_):
        nonlocal count
        count += 1

    sys.setprofile(profile)
    try:
        finish(engine, instance := engine.start("p", {"n": n, "stop": False}), n)
    finally:
        sys.setprofile(None)
    assert instance.state == "completed"
    return count


@pytest.mark.parametrize("name", WORKLOADS)
def test_cost_follows_the_iterations(name):
    assert calls(*WORKLOADS[name], 600) < 11.5 * calls(*WORKLOADS[name], 60)


@pytest.mark.parametrize("limit", [30, 350])
def test_a_loop_may_pass_the_step_limit_as_it_runs_or_as_it_is_undone(monkeypatch, limit):
    monkeypatch.setattr(Engine, "step_limit", limit)
    _, instance = running(SEQUENCE, ("work | task | box | | | |", *UNDONE[1:]), 60)
    assert (instance.state, instance.completed.count("refund")) == ("completed", 60)


def outcome(find, *arguments):
    try:
        return find(*arguments)
    except NotWaitingError as error:
        return str(error)


REQUESTS = st.tuples(st.sampled_from(("work", "more", "box")), st.none() | st.integers(1, 5))


@settings(max_examples=20, derandomize=True, deadline=None)
@given(st.lists(REQUESTS, min_size=20, max_size=60))
def test_the_indexes_agree_with_the_plain_rules(requests):
    rows = (
        "work | user task | box | | | | more",
        "more | user task | box | | | 3 times in sequence |",
        "halt | interrupting boundary | | work | when stop | |",
        "skip | interrupting boundary | | more | when result == 0 depending on result | |",
    )
    engine, instance = running(f"{PARALLEL}, collecting result in results", rows, FEWEST_INDEXED + 2)
    for task, iteration in requests:
        token = outcome(user_task.longest_waiting, instance, task, iteration)
        assert outcome(engine.tasks.longest_waiting, instance, task, iteration) == token
        for scope in list(instance.scopes)[::9]:
            changes = (Change(scope, ("result",)),)
            assert engine.loop.due(instance, changes) == Loop.due(engine.loop, instance, changes)
        if not isinstance(token, str):
            engine.complete(instance, task, iteration=iteration)
