import json

import pytest

from tests.exploring.models import parallel_branches, xml

THROW_RACES_CATCH = """
    start | start event      | | |           | | fork
    fork  | parallel gateway | | |           | | throw, catch
    throw | end event        | | | signal go | |
    catch | catch event      | | | signal go | |
"""
LOST_EDGE = """
    start | start event      | | |        |           | fork
    fork  | parallel gateway | | |        |           | up, down, catch
    up    | script task      | | |        | a = true  |
    down  | script task      | | |        | a = false |
    catch | catch event      | | | when a |           |
"""
ARMED_TOGETHER = """
    start | start event           | |      |        | | work
    work  | user task             | |      |        | |
    one   | interrupting boundary | | work | when a | |
    two   | interrupting boundary | | work | when a | |
    three | interrupting boundary | | work | when a | |
"""
STARTS_ITSELF = """
    start | start event | | |           | | throw
    again | start event | | | signal go | | throw
    throw | end event   | | | signal go | |
"""
ENDLESS = """
    start | start event | | | |           | count
    count | script task | | | | n = n + 1 | count
"""


@pytest.fixture
def explore(cli, tmp_path):
    def run(model, *options):
        (tmp_path / "model.bpmn").write_text(model)
        result = cli("explore", "model.bpmn", "--json", "out.json", *options, cwd=tmp_path)
        written = tmp_path / "out.json"
        return result, json.loads(written.read_text()) if written.exists() else None

    return run


def first_instances(found):
    return [outcome["instances"][0] for outcome in found["outcomes"]]


def test_a_throw_racing_a_catch_is_caught_or_missed(explore):
    result, found = explore(xml(THROW_RACES_CATCH))
    assert (result.returncode, found["format"], found["complete"]) == (0, 1, True)
    assert sorted((each["state"], each["waiting"]) for each in first_instances(found)) == [
        ("active", ["catch"]),
        ("completed", []),
    ]
    assert result.stdout.count("by the schedule:") == 2
    assert "throw: throws go" in result.stdout


def test_two_writers_may_lose_an_edge_but_not_a_lasting_change(explore):
    _, found = explore(xml(LOST_EDGE), "--variables", '{"a": false}')
    outcomes = {(each["variables"]["a"], "catch" in each["completed"]) for each in first_instances(found)}
    assert outcomes == {(True, True), (False, True), (False, False)}


def test_each_watch_armed_by_one_step_may_win(explore):
    _, found = explore(xml(ARMED_TOGETHER), "--variables", '{"a": true}')
    winners = sorted(each["completed"] for each in first_instances(found))
    assert winners == [["start", "one"], ["start", "three"], ["start", "two"]]


def test_only_the_first_of_very_many_outcomes_are_shown(explore):
    result, found = explore(xml(LOST_EDGE), "--variables", '{"a": false}', *["--process", "p"] * 4)
    assert (len(found["outcomes"]), result.stdout.count("by the schedule:")) == (3**4, 50)
    assert "These are the first 50" in result.stdout


def test_each_process_option_starts_one_instance(explore):
    _, found = explore(xml(THROW_RACES_CATCH), "--process", "p", "--process", "p")
    states = sorted(tuple(each["state"] for each in outcome["instances"]) for outcome in found["outcomes"])
    assert states == [(one, two) for one in ("active", "completed") for two in ("active", "completed")]


@pytest.mark.parametrize(
    "branch",
    [
        {},
        {"element": "user task"},
        {"element": "script task", "script": "v# = #"},
        {"element": "catch event", "trigger": "signal s#"},
    ],
)
def test_independent_branches_cost_a_few_states_each(explore, branch):
    result, found = explore(parallel_branches(17, **branch))
    assert (found["complete"], len(found["outcomes"])) == (True, 1)
    assert found["states"] < 17 * 3
    assert "schedule" not in result.stdout


def test_without_reduction_every_subset_of_the_branches_is_a_state(explore):
    _, found = explore(parallel_branches(8), "--no-reduction")
    # The rest: before the process, the start and the fork have run; before the end; after it.
    assert found["states"] == 2**8 + 5


@pytest.mark.parametrize("bound", ["--max-states", "--max-steps"])
def test_a_search_that_is_cut_short_says_so(explore, bound):
    result, found = explore(xml(ENDLESS), "--variables", '{"n": 0}', bound, "50")
    assert (result.returncode, found["complete"], found["outcomes"]) == (2, False, [])
    assert "cut short by the bound of 50" in result.stdout


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--process", "q"], "no process 'q'"),
        (["--variables", "[1]"], "JSON object"),
        (["--variables", "{a: 1}"], "not JSON"),
        (["--variables", '{"a": NaN}'], "not a JSON value"),
        (["--json", "model.bpmn"], "overwrite the input"),
        (["--json", "nowhere/out.json"], "cannot write"),
    ],
)
def test_bad_usage_is_named(explore, options, message):
    result, found = explore(xml(THROW_RACES_CATCH), *options)
    assert (result.returncode, found) == (2, None)
    assert message in result.stderr


def test_a_model_that_cannot_run_gives_its_reasons(explore):
    result, found = explore(xml("start | start event | | | when a | |"))
    assert (result.returncode, found) == (2, None)
    assert "SRD-048 FR-4" in result.stderr


def test_a_loop_that_polls_is_cut_short_quickly(explore):
    polling = """
        start | start event       | | | |       | poll, write
        poll  | task              | | | |       | check
        check | exclusive gateway | | | |       | end if a == 1, poll otherwise
        end   | end event         | | | |       |
        write | script task       | | | | a = 1 |
    """
    result, found = explore(xml(polling), "--variables", '{"a": 0}')
    assert (result.returncode, found["complete"]) == (2, False)
    assert 1 < len(found["outcomes"]) < found["states"] < 10_000


def test_a_process_that_starts_itself_is_cut_short(explore):
    result, found = explore(xml(STARTS_ITSELF))
    assert (result.returncode, found["complete"]) == (2, False)
    assert "instances started by events" in result.stdout


@pytest.mark.parametrize("command", ["explore model.bpmn --json out", "fuzz --seed 1 --cases 5 --output out"])
def test_a_search_replaces_its_own_file_and_no_other(cli, tmp_path, command):
    (tmp_path / "model.bpmn").write_text(xml(THROW_RACES_CATCH))
    assert [cli(*command.split(), cwd=tmp_path).returncode for _ in range(2)] == [0, 0]
    (tmp_path / "out").write_text('{"mine": true}')
    assert cli(*command.split(), cwd=tmp_path).returncode == 2
    assert (tmp_path / "out").read_text() == '{"mine": true}'
