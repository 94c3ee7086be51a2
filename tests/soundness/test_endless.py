"""Loops that never wait."""

import pytest

from tests.soundness.examining import (
    compiled,
    examined,
    problems_of,
    steps_of,
    verdict_of,
)


@pytest.mark.parametrize(
    ("rows", "elements"),
    [
        ("id | element | next\nstart | start event | a\na | task | b\nb | task | a", ("a", "b")),
        ("id | element | script | next\nstart | start event | | a\na | script task | n = n + 1 | a", ("a",)),
        (
            """id | element           | script    | next
            start | script task       | n = 2     | a
            a     | script task       | n = n - 1 | pick
            pick  | exclusive gateway |           | a if n != 3""",
            ("a", "pick"),
        ),
        ("id | element | loop\na | task | while again", ("a",)),
        (
            """id | element           | script    | next
            start | script task       | n = 0     | a
            a     | script task       | n = n + 1 | pick
            pick  | exclusive gateway |           | a if n > 0""",
            ("a", "pick"),
        ),
    ],
)
def test_a_loop_that_never_waits_is_endless_even_if_it_counts(tmp_path, rows, elements):
    found = examined(tmp_path, compiled(rows))
    assert (problems_of(found), found.bounds) == ({("endless", *elements)}, {})
    assert '"a" is held' in steps_of(found.faults[0])
    assert verdict_of(found.faults[0], tmp_path) == "pass"


def test_a_loop_with_no_task_to_hold_is_shown_by_the_step_limit(tmp_path):
    [fault] = examined(
        tmp_path, compiled("id | element | next\ns | start event | x\nx | exclusive gateway | x")
    ).faults
    assert (fault.kind, fault.ids, verdict_of(fault, tmp_path)) == ("endless", ["x"], "error")
    assert "never answers the last request" in fault.witness.remarks[0]


@pytest.mark.parametrize("element", ["end event", "user task", "parallel gateway"])
def test_a_loop_that_leaves_a_token_on_each_lap_is_endless(tmp_path, element):
    rows = f"""
        id    | element          | next
        start | start event      | a
        a     | task             | fork if true, never if false
        fork  | parallel gateway | a, left
        never | user task        | left
        left  | {element}        |
    """
    found = examined(tmp_path, compiled(rows))
    [endless] = [each for each in found.faults if each.kind == "endless"]
    assert {"a", "fork"} <= set(endless.ids) <= {"a", "fork", "left"}
    assert found.states < 5000


def test_what_runs_beside_an_endless_loop_is_still_reached(tmp_path):
    rows = "id | element | next\nfork | parallel gateway | a, b\na | task | a\nb | task | c\nc | task |"
    assert problems_of(examined(tmp_path, compiled(rows))) == {("endless", "a")}
