"""The command line, pytest-bdd and behave give the same verdicts."""

import json
from pathlib import Path

import pytest
from lxml import etree

from conformance.scenarios.clauses import SUITE
from conformance.scenarios.feature_files import read_scenarios
from tests.bindings.tools import BEHAVE_VERDICTS, under_behave, under_pytest
from tests.reports.sample import adapter

AWKWARD = Path(__file__).with_name("awkward.feature")
SCRIPT = {"lacking": "unsupported", "crashing": "error"}
OUTCOMES = {"pass": "passed", "fail": "failure", "error": "failure", "unsupported": "skipped"}
SLIP = """Feature: A slip
  Scenario: Sound
    Given the process "p":
      | id   | element   |
      | work | user task |
    And an instance started
    Then the instance is waiting at "work"

  Scenario: A flow was forgotten
    Given the process "p":
      | id    | element     | next |
      | start | start event |      |
      | work  | user task   |      |
    And an instance started
    Then the instance is waiting at "work"
"""


@pytest.mark.parametrize(
    ("engine", "saved"),
    [
        (f"adapter={adapter(**SCRIPT)!r}", {"encoding": "utf-8"}),
        (f"engine=Scripted(**{SCRIPT})", {"encoding": "utf-8-sig", "newline": "\r\n"}),
    ],
    ids=["a command, a clean file", "an object, BOM and CRLF"],
)
def test_the_three_agree(cli, tmp_path, engine, saved):
    (tmp_path / "features").mkdir()
    (tmp_path / "features/awkward.feature").write_text(AWKWARD.read_text("utf-8"), **saved)
    (tmp_path / "features/bare.feature").write_text("Feature: No steps\n  Scenario: error\n", **saved)
    (tmp_path / "features/empty.feature").write_text("# To do.\n", **saved)

    cli("run", "features", "--adapter", adapter(**SCRIPT), "--json", "r.json", cwd=tmp_path)
    judged = json.loads((tmp_path / "r.json").read_text())["scenarios"]
    expected = [each["name"] for each in judged]
    assert len(expected) == 17
    assert [each["verdict"] for each in judged] == expected

    cases = under_pytest(tmp_path, f"scenarios('features', {engine})", "--cucumberjson=bdd.json")
    assert list(cases) == [each["id"] for each in judged]
    assert [case["verdict"] for case in cases.values()] == expected
    assert [case["outcome"] for case in cases.values()] == [OUTCOMES[verdict] for verdict in expected]

    scenarios = under_behave(tmp_path, engine)
    assert [BEHAVE_VERDICTS[each["status"]] for each in scenarios] == expected

    # Each tool drove the steps itself, and stopped at the one that failed.
    for second in (json.loads((tmp_path / "bdd.json").read_text())[0]["elements"][1], scenarios[1]):
        statuses = [step["result"]["status"] for step in second["steps"] if "result" in step]
        assert statuses[:3] == ["passed", "passed", "failed"]


@pytest.mark.parametrize("has_baseline", [False, True])
def test_what_the_reference_cannot_run_passes_no_gate_without_a_baseline(cli, tmp_path, has_baseline):
    (tmp_path / "features").mkdir()
    (tmp_path / "features/slip.feature").write_text(SLIP, "utf-8")
    baseline = tmp_path / "known.toml"
    options, argument = (
        (["--baseline", baseline], f"baseline={str(baseline)!r}") if has_baseline else ([], "")
    )
    if has_baseline:
        cli("run", "features", *options, "--update-baseline", cwd=tmp_path)

    ran = cli("run", "features", *options, "--junit", "ours.xml", cwd=tmp_path)
    ends = [each.tag for each in etree.parse(tmp_path / "ours.xml").xpath("//testcase/*")]
    outcomes = [
        case["outcome"] for case in under_pytest(tmp_path, f"scenarios('features', {argument})").values()
    ]
    statuses = [each["status"] for each in under_behave(tmp_path, argument)]

    assert (ran.returncode, ends, outcomes[:2], statuses) == (
        (0, ["skipped"], ["passed", "skipped"], ["passed", "skipped"])
        if has_baseline
        else (2, ["error"], ["passed", "failure"], ["passed", "error"])
    )


def test_behave_runs_the_shipped_suite(tmp_path):
    (tmp_path / "features").mkdir()
    (tmp_path / "features/shipped").symlink_to(SUITE)
    scenarios = under_behave(tmp_path, "")
    assert [each["location"] for each in scenarios if each["status"] != "passed"] == []
    assert len(scenarios) == len(read_scenarios())
