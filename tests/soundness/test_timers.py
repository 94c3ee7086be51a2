"""The outside world acts at every moment between two timers."""

import pytest

from tests.soundness.examining import FAILED, compiled, examined, steps_of, verdict_of


def test_a_task_may_be_completed_at_any_moment_before_a_timer(tmp_path):
    """The limit comes first only if the work takes over two hours, and `slow` ends it after 150 minutes."""
    rows = """
        id    | element               | on   | trigger           | next
        fork  | parallel gateway      |      |                   | work, limit
        work  | user task             |      |                   | pause
        slow  | interrupting boundary | work | after 150 minutes | stop
        pause | catch event           |      | after 1 hour      | stop
        stop  | terminate end event   |      |                   |
        limit | catch event           |      | after 3 hours     | late
        late  | end event             |      | error late        |
    """
    [fault] = examined(tmp_path, compiled(rows)).faults
    assert steps_of(fault)[1:] == [
        "7201 seconds pass",
        '"work" is completed',
        "3599 seconds pass",
        FAILED,
    ]
    assert (verdict_of(fault, tmp_path), fault.needs_schedule) == ("pass", False)


def test_a_deadline_is_reached_past_any_number_of_reminders(tmp_path):
    rows = """
        id   | element                   | on  | trigger       | next
        ask  | user task                 |     |               |
        nag  | non-interrupting boundary | ask | every 1 hour  |
        late | interrupting boundary     | ask | after 30 days | lost
        lost | end event                 |     | error lost    |
    """
    found = examined(tmp_path, compiled(rows))
    assert (steps_of(found.faults[0])[1:], found.bounds) == (["30 days pass", FAILED], {})


def test_a_start_timer_whose_date_has_passed_fires_before_anything_else(tmp_path):
    rows = """
        id    | element     | trigger                 | next
        past  | start event | at 2020-01-01T00:00:00Z | lost
        asked | start event | message go              | lost
        lost  | end event   | error lost              |
    """
    [fault] = examined(tmp_path, compiled(rows)).faults
    assert (steps_of(fault), verdict_of(fault, tmp_path)) == (['the instance "p#1" has failed'], "pass")


@pytest.mark.parametrize(
    ("trigger", "after", "is_open"),
    [
        ("at 2030-02-01T00:00:00Z", "done", False),
        ("at 2030-02-01T00:00:00Z", "wait if again, done otherwise", True),
        ("every 1 day, 2 times, until 2030-01-10T00:00:00Z", "done", True),
    ],
    ids=["a date", "a date in a loop", "a cycle that ends"],
)
def test_a_timer_that_would_act_otherwise_after_its_date_is_left_open(tmp_path, trigger, after, is_open):
    rows = f"""
        id   | element           | trigger   | next
        work | user task         |           | wait
        wait | catch event       | {trigger} | pick
        pick | exclusive gateway |           | {after}
        done | end event         |           |
    """
    found = examined(tmp_path, compiled(rows))
    assert not found.problems
    assert list(found.bounds) == ["wait was not tried as it would be after its date"] * is_open
