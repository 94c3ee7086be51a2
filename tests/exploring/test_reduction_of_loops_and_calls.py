"""Around loops, calls and interruptions, the reduced search finds what the full one does, and stays small."""

import pytest

from conformance.scenarios.plan import Request
from conformance.verification.exploring.addressing import Addressing
from conformance.verification.exploring.outcomes import outcomes
from conformance.verification.generating.palette import Palette
from tests.exploring.comparing import assert_race_survives, explored, starting, summary
from tests.exploring.models import fork, process
from tests.fuzzing.generated import calling_cases


def completing(task, **fields):
    return Request("complete", {"instance": "i", "element": task, "variables": {}, **fields})


CALLEE = """
    fork: parallel gateway | next: one, two
    one: task | next: out
    two: task
    out: end event | trigger: error lost
"""
# The models, and the requests that follow their start.
RACES = {
    "iterations write one variable": (
        ["t: script task | script: a = item | loop: for each item in items in parallel"],
        [],
    ),
    "a completion condition cancels a sibling": (
        ["t: task | loop: 3 times in parallel, until numberOfCompletedInstances == 1"],
        [],
    ),
    "a sibling ends a standard loop": (
        [
            """
            t: task | loop: while a == 0, at most 3 times
            w: script task | script: a = 1
            """
        ],
        [],
    ),
    "a sibling changes the cardinality": (
        ["t: task | loop: a times in sequence\nw: script task | script: a = 2"],
        [],
    ),
    "an iteration fires the boundary of the whole": (
        [
            """
            t: script task | script: a = a + 1 | loop: 2 times in parallel
            b: interrupting boundary | on: t | trigger: when a > 0
            """
        ],
        [],
    ),
    "an error ends the other iterations": (
        [
            """
            box: sub-process | loop: 2 times in parallel
            t: task | in: box | next: out
            out: end event | in: box | trigger: error lost
            b: interrupting boundary | on: box | trigger: error
            """
        ],
        [],
    ),
    "the longest-waiting iteration has its own item": (
        ["t: user task | loop: for each item in items in parallel | outputs: a = item + 0"],
        [completing("t")],
    ),
    "one iteration is named after the longest-waiting": (
        ["t: user task | loop: 2 times in parallel"],
        [completing("t"), completing("t", iteration=1)],
    ),
    "a called process throws beside its own work": (
        ["c: call activity | calls: q\nb: interrupting boundary | on: c | trigger: error", CALLEE],
        [],
    ),
    "the caller terminates": (
        ["c: call activity | calls: q\nstop: terminate end event", "one: task | next: two\ntwo: task"],
        [],
    ),
    "a sibling call fails": (
        [
            "c: call activity | calls: q\nd: call activity | calls: missing",
            "one: task | next: two\ntwo: task",
        ],
        [],
    ),
    "two calls return into one variable": (
        [
            "c: call activity | calls: q | inputs: x = item | outputs: a = x"
            " | loop: for each item in items in parallel",
            "one: task",
        ],
        [],
    ),
    "an input is read beside a write": (
        [
            "c: script task | inputs: x = a | script: seen = x\nw: script task | script: a = 1",
        ],
        [],
    ),
    "a terminate beyond a join that it does not need": (
        [
            """
            fork: parallel gateway | next: one, two, three
            one: task | next: join
            two: task | next: join
            three: task
            join: parallel gateway | next: stop
            stop: terminate end event
            """
        ],
        [],
    ),
    "a write wakes the boundary around a sibling": (
        [
            """
            box: sub-process
            one: task | in: box | next: two
            two: task | in: box
            b: interrupting boundary | on: box | trigger: when a > 0
            first: task | next: w
            w: script task | script: a = 1
            """
        ],
        [],
    ),
}


@pytest.mark.parametrize("name", RACES)
def test_each_kind_of_race_survives_reduction(name):
    tables, then = RACES[name]
    models = [process(rows, process_id) for rows, process_id in zip(tables, "pq", strict=False)]
    addressing = Addressing(by_age=bool(then), by_number=any("iteration" in each.fields for each in then))
    assert_race_survives([*starting(*models, items=[1, 2]), *then], addressing)


def test_generated_models_with_calls_have_the_same_outcomes_and_violations():
    """With few triggers, so that most steps are reduced."""
    palette, compared = Palette(frozenset({"message", "timer", "compensate", "transaction"})), 0
    for case in calling_cases(40, palette):
        requests = [stage.request for stage in case.stages]
        if any(stage.legal for stage in case.stages) and (full := summary(requests, reduce=False)):
            assert summary(requests, reduce=True) == full
            compared += 1
    assert compared > 20


def test_a_search_ends_if_the_caller_of_a_global_task_fails():
    model = process(
        "g: global task\nc: call activity | calls: g | next: w\nw: script task | script: a = missing"
    )
    assert [each.engine.instances[0].state for each in explored(starting(model)).endings] == ["failed"]


def under_a_boundary(trigger):
    return f"""
        box: sub-process
        b: interrupting boundary | on: box | trigger: {trigger}
        join: parallel gateway | in: box
        {fork(60, "| in: box")}
    """


WIDE = {
    "a timer": under_a_boundary("after 1 hour"),
    "a signal": under_a_boundary("signal stop"),
    "a condition": under_a_boundary("when a > 0"),
    "a terminate": f"{fork(60)}\njoin: parallel gateway | next: stop\nstop: terminate end event",
    "tasks": "t: task | loop: 60 times in parallel",
    "user tasks": "t: user task | loop: 60 times in parallel",
    "results": "t: script task | script: r = loopCounter | loop: 60 times in parallel, collecting r in rs",
    "calls": "t: call activity | calls: q | inputs: x = a | loop: 60 times in parallel",
}


@pytest.mark.parametrize("name", WIDE)
def test_work_that_nothing_races_takes_a_few_states_for_each_branch(name):
    found = explored(starting(process(WIDE[name]), process("one: task", "q")))
    assert (len(found.endings), found.states < 60 * 10) == (1, True)


def test_identical_iterations_are_served_in_one_order():
    requests = starting(process("t: user task | loop: 60 times in parallel"))
    found = explored([*requests, completing("t"), completing("t")], Addressing(by_number=False))
    assert (len(found.endings), found.states < 60 * 10) == (1, True)


def test_identical_iterations_that_race_are_counted_and_not_ordered():
    """Any number from 2 to 12 may have done their work when the second has ended."""
    model = process("t: task | loop: 12 times in parallel, until numberOfCompletedInstances == 2")
    found = explored(starting(model))
    assert (len(outcomes(found.endings)), found.states < 12**2 * 3) == (11, True)
