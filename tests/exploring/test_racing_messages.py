"""The reduced search loses no outcome where a thrown message races with its receiver."""

from pathlib import Path

import pytest

from conformance.scenarios.plan import Plan
from conformance.scenarios.vocabulary import interpret
from tests.exploring.comparing import assert_race_survives
from tests.exploring.models import cells

GO = "a | go-a | catch event | signal go | | | first-a", "b | go-b | catch event | signal go | | | first-b"
RACES = {
    "a wait is armed as its message is thrown": (
        "a | first-a | end event   | message m | | |",
        "b | first-b | task        |           | | | wait",
        "b | wait    | catch event | message m | | |",
    ),
    "a receiver's key changes": (
        "a | first-a | end event   | message m keyed by k | |       |",
        "b | first-b | task        |                      | |       | rekey",
        "b | rekey   | script task |                      | | k = 1 |",
        "b | wait    | catch event | message m keyed by k | |       |",
    ),
    "a sender's key changes": (
        "a | first-a | task        |                      | |       | send, rekey",
        "a | send    | end event   | message m keyed by k | |       |",
        "a | rekey   | script task |                      | | k = 1 |",
        "b | first-b | task        |                      | |       |",
        "b | wait    | catch event | message m keyed by k | |       |",
    ),
    "two messages want one gateway": (
        "a | first-a | task                |           | | | one, two",
        "a | one     | end event           | message m | | |",
        "a | two     | end event           | message n | | |",
        "b | first-b | task                |           | | |",
        "b | race    | event-based gateway |           | | | on-m, on-n",
        "b | on-m    | catch event         | message m | | |",
        "b | on-n    | catch event         | message n | | |",
    ),
    "a task's message flow overtakes its wait": (
        "a | first-a | task         | | wait | | last",
        "a | last    | task         | |      | |",
        "b | first-b | task         | |      | | wait",
        "b | wait    | receive task | |      | |",
    ),
    "a key changes as a task's flow sends it": (
        "a | first-a | task        |                      |      |       | send, rekey",
        "a | send    | task        |                      | wait |       | last",
        "a | last    | end event   | message m keyed by k |      |       |",
        "a | rekey   | script task |                      |      | k = 1 |",
        "b | first-b | task        |                      |      |       |",
        "b | wait    | catch event | message m keyed by k |      |       |",
    ),
}


@pytest.mark.parametrize("name", RACES)
def test_each_race_survives_reduction(name):
    plan, rows = Plan(Path()), ["pool | id | element | trigger | to | script | next", *GO, *RACES[name]]
    starts = [f'an instance "{pool}" of "{pool}" started with k = 0' for pool in "ab"]
    pools = interpret(plan, "the pools:", tuple(map(cells, rows)))
    then = [interpret(plan, step) for step in (*starts, 'the signal "go" is broadcast')]
    assert_race_survives([pools, *then])
