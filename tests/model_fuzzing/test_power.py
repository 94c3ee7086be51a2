import pytest

from tests.model_fuzzing.fuzzing_files import ORDER, fuzzed, written

CHOICE = """
id    | element               | on   | trigger        | next
start | start event           |      |                | work
work  | user task             |      |                | which
big   | non-interrupting boundary | work | when total > 9 | noted
oops  | interrupting boundary | work | error broken   | noted
halt  | interrupting boundary | work | signal halt    | noted
which | exclusive gateway     |      |                | note if total > 5, done if total <= 5
note  | task                  |      |                | done
noted | end event             |      |                |
done  | end event             |      |                |
"""
MANY = """
id    | element     | loop                | next
start | start event |                     | pick
pick  | user task   | 4 times in parallel | done
done  | end event   |                     |
"""
CALLER = """
id    | element               | on   | trigger     | calls | next
start | start event           |      |             |       | call
call  | call activity         |      |             | p     | after
halt  | interrupting boundary | call | message off |       | after
after | user task             |      |             |       | done
done  | end event             |      |             |       |
"""


@pytest.mark.parametrize(
    ("rows", "mutant"),
    [
        (ORDER, "timer-counts-from-zero"),
        (CHOICE, "both-edges"),
        (CHOICE, "plain-task-waits"),
        (CALLER, "callee-outlives-call"),
        (CALLER, "call-is-plain"),
    ],
    ids=lambda each: each.split("\n")[0],
)
def test_a_wrong_engine_is_found_and_a_right_one_is_not(tmp_path, rows, mutant):
    files = written(tmp_path, rows, "main"), written(tmp_path, ORDER)
    assert fuzzed(*files, engine=f"mutant:{mutant}", cases=20, shrink=False).counts
    assert not fuzzed(*files, engine="shuffled", cases=20).counts


def test_iterations_with_too_many_orders_are_completed_by_number(tmp_path):
    verdict = fuzzed(written(tmp_path, MANY), engine="shuffled", cases=2)
    assert (verdict.judged, verdict.counts) == (2, {})


def test_of_several_files_with_the_callee_the_nearest_is_taken(tmp_path):
    caller = written(tmp_path / "b", CALLER, "main")
    callees = [written(tmp_path / folder, ORDER) for folder in "abc"]
    [finding] = fuzzed(caller, *callees, engine="mutant:call-is-plain", folder=tmp_path).findings
    assert [step.text for step in finding.steps[:2]] == ['the model "b/main.bpmn"', 'the model "b/p.bpmn"']


def test_what_is_avoided_is_never_reached(tmp_path):
    file = written(tmp_path, ORDER)
    assert fuzzed(file, avoid=("timer",)).left.args == ("it has what is avoided", "timer")
    assert "timer:interrupting-boundary" in fuzzed(file, avoid=("timer:interrupting-boundary",)).left.detail


def test_a_long_process_is_walked_to_its_end(tmp_path):
    rows = [f"t{nth} | user task | t{nth + 1}" for nth in range(30)]
    table = "\n".join(["id | element | next", "start | start event | t0", *rows, "t30 | task |"])
    assert fuzzed(written(tmp_path, table), engine="mutant:plain-task-waits", cases=1, shrink=False).counts


def test_the_ruling_profile_finds_each_deviation_that_the_default_one_does(tmp_path):
    file, wrong = written(tmp_path, CHOICE), {"engine": "mutant:both-edges", "shrink": False}
    deviations = fuzzed(file, cases=10, **wrong).counts
    assert deviations
    assert deviations <= fuzzed(file, cases=20, profile="ruling", **wrong).counts
