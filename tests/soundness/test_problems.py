"""Each kind of problem is found by a shortest way, and its scenario shows it."""

import pytest

from tests.soundness.examining import (
    compiled,
    examined,
    problems_of,
    steps_of,
    verdict_of,
)
from tests.soundness.faulty_models import FAULTY

NEVER_JOINS = """
    split | exclusive gateway |  |  |  | join if true, never if false
    never | task              |  |  |  | join
    join  | parallel gateway  |  |  |  |
"""
HEAD = "id | element | in | on | trigger | next"


@pytest.mark.parametrize(("rows", "problems", "last_steps"), FAULTY.values(), ids=FAULTY)
def test_a_problem_comes_with_a_shortest_scenario_that_shows_it(tmp_path, rows, problems, last_steps):
    found = examined(tmp_path, compiled(rows))
    assert problems_of(found) == problems
    [fault] = found.faults
    steps = steps_of(fault)
    started = next(number for number, step in enumerate(steps) if "started" in step)
    assert steps[started + 1 :] == last_steps
    assert verdict_of(fault, tmp_path) == "pass"
    assert not fault.needs_schedule


def test_only_the_tasks_that_must_be_are_held(tmp_path):
    [fault] = examined(tmp_path, compiled(FAULTY["a service fails past a join"][0])).faults
    assert [step for step in steps_of(fault) if "held" in step] == ['"charge" is held']


def test_a_problem_of_one_schedule_says_so_and_gives_it(tmp_path):
    rows = """
        id    | element           | script     | next
        start | script task       | ok = true  | fork
        fork  | parallel gateway  |            | spoil, pick
        spoil | script task       | ok = false |
        pick  | exclusive gateway |            | done if ok
        done  | end event         |            |
    """
    [fault] = examined(tmp_path, compiled(rows)).faults
    assert (fault.kind, fault.ids, fault.needs_schedule) == ("failed", ["pick"], True)
    assert any("spoil: commits ok = false" in remark for remark in fault.witness.remarks)


@pytest.mark.parametrize(("trigger", "fires"), [("every 1 hour", "task"), ("signal go", "user task")])
def test_an_instance_is_stuck_though_an_event_sub_process_can_still_run(tmp_path, trigger, fires):
    rows = f"""{HEAD}{NEVER_JOINS.rstrip()}
        side | event sub-process      |      | |           |
        tick | non-interrupting start | side | | {trigger} | work
        work | {fires}                | side | |           |"""
    found = examined(tmp_path, compiled(rows))
    assert problems_of(found) == {("stuck", "join"), ("unreached", "never")}


def test_an_instance_that_a_message_can_still_end_is_not_stuck(tmp_path):
    rows = f"""{HEAD}{NEVER_JOINS.rstrip()}
        side | event sub-process  |      | |              |
        stop | interrupting start | side | | message stop |"""
    assert not examined(tmp_path, compiled(rows)).faults
