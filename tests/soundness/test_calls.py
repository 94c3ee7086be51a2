"""Models in several files, which call each other."""

import pytest

from conformance.errors import InputError
from tests.soundness.examining import (
    compiled,
    examined,
    problems_of,
    steps_of,
    verdict_of,
)
from tests.soundness.models import BYPASS, CALLER


def test_a_called_instance_is_addressed_and_gets_its_values_from_its_caller(tmp_path):
    callee = """
        id    | element           | next
        total | data input        |
        pick  | exclusive gateway | pack if total == 42, ok otherwise
        ok    | end event         |
        pack  | user task         | split
        split | exclusive gateway | join if true, never if false
        never | task              | join
        join  | parallel gateway  |
    """
    found = examined(tmp_path, compiled(CALLER), compiled(callee, "shipping"))
    assert problems_of(found) == {("stuck", "join"), ("unreached", "never")}
    assert steps_of(found.faults[0])[:2] == [
        'an instance of "p" started with total = 42',
        '"pack" is completed in "shipping#1"',
    ]
    assert verdict_of(found.faults[0], tmp_path) == "pass"


def test_a_loop_round_a_call_comes_to_an_end(tmp_path):
    caller = "id | element | calls | loop\nship | call activity | shipping | while again"
    found = examined(tmp_path, compiled(caller), compiled("id | element\npack | user task", "shipping"))
    assert (found.problems, found.bounds) == ([], {})


def test_a_loop_round_a_call_that_never_waits_is_endless(tmp_path):
    caller = "id | element | calls | loop\nship | call activity | shipping | while again"
    found = examined(tmp_path, compiled(caller), compiled("id | element\npack | task", "shipping"))
    assert (problems_of(found), found.states < 1000) == ({("endless", "ship", "pack")}, True)


def test_a_missing_callee_fails_and_makes_nothing_unreached(tmp_path):
    found = examined(tmp_path, compiled(CALLER))
    assert (problems_of(found), found.undecided) == ({("failed", "ship")}, ["done"])
    assert "'shipping', and no such process is deployed" in found.faults[0].message


def test_a_task_is_not_held_because_another_file_has_one_of_its_id(tmp_path):
    caller = "id | element | calls | next\nwork | service task | | ship\nship | call activity | shipping |"
    callee = """
        id   | element           | script | next
        work | script task       | n = 1  | pick
        pick | exclusive gateway |        | done if n == 1
        done | end event         |        |
    """
    found = examined(tmp_path, compiled(caller), compiled(callee, "shipping"))
    assert (found.problems, found.bounds) == ([], {})


def test_a_scenario_says_which_of_two_tasks_of_one_id_is_held(tmp_path):
    caller = """
        id     | element               | on   | trigger | calls    | next
        work   | service task          |      |         |          |
        failed | interrupting boundary | work | error e |          | ship
        ship   | call activity         |      |         | shipping |
    """
    callee = "id | element | trigger | next\nwork | task | | lost\nlost | end event | error lost |"
    [fault] = examined(tmp_path, compiled(caller), compiled(callee, "shipping")).faults
    assert (steps_of(fault)[0], verdict_of(fault, tmp_path)) == ('"work" of "p" is held', "pass")


def test_a_process_in_two_files_is_refused_as_one_would_go_unsearched(tmp_path):
    with pytest.raises(InputError, match="both have the process 'p'"):
        examined(tmp_path, compiled(BYPASS), compiled(CALLER))


def test_of_two_processes_that_call_each_other_only_the_first_is_started(tmp_path):
    rows = """
        id    | element           | calls | next
        ask   | user task         |       | pick
        pick  | exclusive gateway |       | again if more, done otherwise
        again | call activity     | {}    |
        done  | end event         |       |
    """
    found = examined(tmp_path, compiled(rows.format("q")), compiled(rows.format("p"), "q"))
    assert (found.started, found.problems, found.undecided) == (["p"], [], [])


def test_a_data_output_of_the_callee_may_have_any_value(tmp_path):
    caller = """
        id   | element           | calls | outputs       | next
        call | call activity     | quote | price = offer | pick
        pick | exclusive gateway |       |               | buy if price <= 10
        buy  | task              |       |               |
    """
    callee = "id | element\noffer | data output\nwork | user task"
    [fault] = examined(tmp_path, compiled(caller), compiled(callee, "quote")).problems
    assert (fault.kind, fault.ids, verdict_of(fault, tmp_path)) == ("failed", ["pick"], "pass")
