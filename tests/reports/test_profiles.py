"""A failure is charged to the text that demands the scenario, and a ruling demands nothing."""

import json
from functools import partial

import pytest
from lxml import etree

from conformance.reports import badge
from conformance.reports.rows import Run, rows_of
from conformance.scenarios.clauses import register
from tests.reports.sample import CLAUSE, adapter, feature, result, results, save

RULING = next(clause.id for clause in register().values() if clause.is_ruling)
CITED = ("BPMN:timer", CLAUSE, RULING)


@pytest.mark.parametrize(
    ("profile", "statuses"),
    [
        ("bpmn", ["deviates", "deviates", "agrees"]),
        ("srd", ["conformant", "deviates", "agrees"]),
        ("ruling", ["conformant", "conformant", "differs"]),
        (None, ["deviates", "deviates", "differs"]),
    ],
)
def test_which_rows_a_failure_counts_against(cli, tmp_path, profile, statuses):
    passed = [result(each, "pass", profile=each, clauses=CITED) for each in ("bpmn", "ruling")]
    run = results(*passed, result("x", "fail", profile=profile, clauses=CITED))
    cli("report", save(tmp_path / "r.json", run), "--json", tmp_path / "out.json")
    written = {
        each["id"]: each["status"] for each in json.loads((tmp_path / "out.json").read_text())["clauses"]
    }
    rows = {row.clause.id: row.status for row in rows_of(Run(run))}
    assert [written[name] for name in CITED] == [rows[name] for name in CITED] == statuses


def test_a_run_of_the_standard_alone_completes_its_rows(cli, tmp_path):
    cli("run", "--tags", "@bpmn and @BPMN:timer", "--json", tmp_path / "r.json")
    cli("report", tmp_path / "r.json", "--status", tmp_path / "s.md")
    (row,) = (
        line for line in (tmp_path / "s.md").read_text().splitlines() if line.startswith("| BPMN:timer ")
    )
    assert "| conformant |" in row


def test_a_ruling_that_was_left_out_leaves_the_badge_whole():
    run = results(result("a", "pass"), unrun="b", profiles={"b": "ruling"})
    *_, box, text = etree.fromstring(badge.render([Run(run)]))
    assert (text.text, box.get("fill")) == ("1/1 pass", badge.GREEN)


@pytest.fixture
def run(cli, tmp_path):
    (tmp_path / "own.feature").write_text(feature("a", "b").replace("@id:b", "@id:b @ruling"))
    command = partial(cli, "run", "own.feature", cwd=tmp_path)
    return lambda *options, **verdicts: command("--adapter", adapter(**verdicts), *options)


def test_a_difference_fails_nothing_without_a_baseline(run, tmp_path):
    ran = run("--json", "r.json", "--junit", "j.xml", "--badge", "b.svg", b="fail")
    assert (ran.returncode, "DIFFERS b" in ran.stdout) == (0, True)
    assert "1 pass, 0 fail, 0 unsupported, 0 error, 1 differs" in ran.stdout
    assert json.loads((tmp_path / "r.json").read_text())["scenarios"][1]["verdict"] == "fail"
    assert [each.tag for each in etree.parse(tmp_path / "j.xml").xpath("//testcase/*")] == ["skipped"]
    assert badge.GREEN in (tmp_path / "b.svg").read_text()


def test_a_crash_in_a_ruling_is_still_an_error(run):
    assert run(b="error").returncode == run("--repeat", "2", b=["fail", "error"]).returncode == 1


def test_a_baseline_tracks_a_ruling_like_any_other(run):
    gate = ("--baseline", "b.toml")
    run(*gate, "--update-baseline")
    assert "REGRESSION (pass -> differs) b" in run(*gate, b="fail").stdout
    run(*gate, "--update-baseline", b="fail")
    assert (run(*gate, b="fail").returncode, run(*gate).returncode) == (0, 1)
