"""The reduced search loses no outcome where a thrown message races with its receiver."""

import pytest

from conformance.verification.exploring.moves import SearchObserver, manual_scheduler
from conformance.verification.exploring.outcomes import outcomes
from conformance.verification.exploring.search import Search
from refengine import Engine
from tests.scenarios.test_messages import planned, table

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
    pools = "the pools:", table("pool | id | element | trigger | to | script | next", *GO, *RACES[name])
    starts = (f'an instance "{pool}" of "{pool}" started with k = 0' for pool in "ab")
    requests = planned(pools, *starts, 'the signal "go" is broadcast').actions
    full, reduced = (
        set(
            outcomes(
                Search([Engine(manual_scheduler, SearchObserver())], requests, reduce=each).run().endings
            )
        )
        for each in (False, True)
    )
    assert len(full) > 1
    assert reduced == full
