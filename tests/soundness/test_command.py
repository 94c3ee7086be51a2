"""`explore --open`, as a user meets it."""

import json

import pytest

from tests.soundness.examining import compiled
from tests.soundness.models import BOUNDED, BYPASS, CALLER, SPLIT_INTO_JOIN


@pytest.fixture
def explore(cli, tmp_path):
    def run(model, *options):
        (tmp_path / "model.bpmn").write_text(model, encoding="utf-8")
        result = cli("explore", "model.bpmn", "--json", "out.json", *options, cwd=tmp_path)
        return result, json.loads((tmp_path / "out.json").read_text())

    return run


def test_a_scenario_runs_from_the_json_anywhere_and_from_the_feature_file(explore, cli, tmp_path):
    (tmp_path / "features").mkdir()
    result, found = explore(compiled(BYPASS), "--open", "--feature", "features/problems.feature")
    [problem] = found["problems"]
    assert (result.returncode, found["complete"]) == (1, True)
    assert (problem["kind"], problem["elements"]) == ("stuck", ["join"])
    assert "    And 2 hours pass\n" in result.stdout
    assert 'the model "../model.bpmn"' in (tmp_path / "features/problems.feature").read_text()
    (tmp_path / "features/json.feature").write_text(problem["scenario"])
    ran = cli("run", "features", cwd=tmp_path)
    assert ran.returncode == 0
    assert "2 pass" in ran.stdout


def test_what_is_only_unreached_does_not_fail_the_command(explore):
    rows = "id | element | next\npick | exclusive gateway | a if n > 1, b otherwise\na | task |\nb | task |"
    result, found = explore(compiled(rows), "--open", "--variables", '{"n": 0}')
    assert result.returncode == 0
    assert [(each["kind"], each["elements"], each["scenario"]) for each in found["problems"]] == [
        ("unreached", ["a"], None)
    ]


def test_a_bounded_search_does_not_say_that_there_are_no_problems(explore):
    result, found = explore(compiled(BOUNDED["tokens pile up"][0]), "--open")
    assert (result.returncode, found["complete"], found["problems"]) == (2, False, [])
    assert found["bounds"][0] in result.stdout
    assert "Incomplete" in result.stdout.splitlines()[-1]


def test_plain_explore_shows_a_token_at_a_join(explore):
    result, found = explore(compiled(SPLIT_INTO_JOIN), "--variables", '{"total": 0}')
    assert "at joins:  join" in result.stdout
    assert found["outcomes"][0]["instances"][0]["at_joins"] == ["join"]


@pytest.mark.parametrize("options", [(), ("--open",)])
def test_further_files_hold_what_is_called(explore, tmp_path, options):
    (tmp_path / "callee.bpmn").write_text(
        compiled("id | element\ntotal | data input\npack | task", "shipping")
    )
    result, found = explore(compiled(CALLER), "callee.bpmn", "--variables", '{"total": 1}', *options)
    assert (result.returncode, found.get("problems", [])) == (0, [])
    assert "fail" not in result.stdout.splitlines()[-1]
    assert options or "shipping#1, called: completed" in result.stdout


def test_a_name_that_fits_in_no_step_loses_only_its_scenario(explore):
    result, found = explore(
        compiled(BYPASS).replace('name="paid"/>', 'name="the &quot;bill&quot;"/>'), "--open"
    )
    assert [(each["kind"], each["scenario"]) for each in found["problems"]] == [("stuck", None)]
    assert "No scenario can be written" in result.stdout


def test_a_feature_file_of_the_users_own_is_not_replaced(cli, tmp_path):
    (tmp_path / "model.bpmn").write_text(compiled(BYPASS))
    (tmp_path / "mine.feature").write_text("Feature: Mine\n")
    result = cli("explore", "--open", "model.bpmn", "--feature", "mine.feature", cwd=tmp_path)
    assert (result.returncode, (tmp_path / "mine.feature").read_text()) == (2, "Feature: Mine\n")


def test_a_search_that_started_nothing_is_no_pass(cli, tmp_path):
    (tmp_path / "model.bpmn").write_text(
        '<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL"><process id="p"/></definitions>'
    )
    result = cli("explore", "--open", "model.bpmn", cwd=tmp_path)
    assert (result.returncode, "nothing was searched" in result.stderr) == (2, True)
