"""The command line, pytest-bdd and behave give the same verdicts."""

import json
from pathlib import Path

import pytest

from conformance.scenarios.clauses import SUITE
from conformance.scenarios.feature_files import read_scenarios
from tests.bindings.tools import BEHAVE_VERDICTS, under_behave, under_pytest
from tests.reports.sample import adapter

AWKWARD = Path(__file__).with_name("awkward.feature")
SCRIPT = {"lacking": "unsupported", "crashing": "error"}
OUTCOMES = {"pass": "passed", "fail": "failure", "error": "failure", "unsupported": "skipped"}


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
    assert len(expected) == 15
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


def test_behave_runs_the_shipped_suite(tmp_path):
    (tmp_path / "features").mkdir()
    (tmp_path / "features/shipped").symlink_to(SUITE)
    scenarios = under_behave(tmp_path, "")
    assert [each["location"] for each in scenarios if each["status"] != "passed"] == []
    assert len(scenarios) == len(read_scenarios())
