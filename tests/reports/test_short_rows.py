"""Rows by family, the check of a committed page, and whole runs of one profile."""

import json
from pathlib import Path

import pytest
from attrs import evolve

from conformance.errors import InputError
from conformance.judging.baseline.file import parse_baseline
from conformance.judging.results_file import read_results
from conformance.reports import badge, changes, status, tracker
from conformance.reports.marks import mark_of
from conformance.reports.ownership import BEGIN, END, in_place
from conformance.reports.rows import Run
from conformance.scenarios.clauses import Clause
from tests.reports.sample import CLAUSE, lacking, result, results, save

ISSUE = "https://example.com/12"
BASELINE = parse_baseline(
    f"""format = 2
engine = "toy"
suite = "9"
[causes.broken]
kind = "fault"
reason = "It breaks."
issue = "{ISSUE}"
fail.fault = {{}}
[causes.chosen]
kind = "design"
fail.design = {{}}
[causes.unbuilt]
kind = "missing"
fail.missing = {{}}
""",
    Path("b.toml"),
)
OUTCOMES = {
    **{name: result(name, "fail") for name in ("fault", "design", "missing", "unlisted")},
    **{name: result(name, name) for name in ("pass", "error")},
    "lacked": lacking("lacked", "timer"),
    "flaky": result("flaky", "fail", runs={"pass": 1, "fail": 1}),
}


def run_of(names, **fields):
    return Run(results(*(OUTCOMES[name] for name in names.split()), **fields), BASELINE)


@pytest.mark.parametrize(
    ("names", "unrun", "word"),
    [
        ("pass", "", "conformant"),
        ("pass", "x", "incomplete"),
        ("", "x", "not run"),
        ("pass error", "", "incomplete"),
        ("pass design lacked", "", "registered deviation"),
        ("design", "x", "incomplete"),
        ("design fault", "x", "fault"),
        ("design unlisted", "", "fault"),
        ("pass flaky", "", "fault"),
        ("lacked missing", "", "absent"),
        ("pass lacked", "", "partly absent"),
    ],
)
def test_what_a_row_says(names, unrun, word):
    assert mark_of(run_of(names, unrun=unrun), [CLAUSE]).word == word


def test_a_fault_has_its_reason_and_link():
    run = run_of("pass fault")
    row = f"| Conditional events | fault | 1/2 | It breaks. [example.com/12]({ISSUE}) |"
    assert row in tracker.render([run], "family")
    assert f"| fault 1/2 [example.com/12]({ISSUE}) |" in tracker.render([run, run], "clause")
    assert "| deviates: registered deviation |" in status.render([run_of("design")])


def test_an_uncovered_clause_keeps_its_family_and_the_badge_from_green():
    own = {name: Clause(name, "T", "R", family="Loans", shipped=False) for name in ("L:1", "L:2")}
    run = Run(results(result("a", "pass", clauses=("L:1",)), register=own))
    assert "| Loans | incomplete | 1/1 | No scenario for L:2. |" in tracker.render([run], "family")
    assert "1/1 pass, 1 uncovered" in badge.render([run]) and badge.AMBER in badge.render([run])


def test_the_first_releases_results_have_only_the_families_that_it_knew():
    old = read_results(Path(__file__).with_name("release_0_1_0") / "results.json")
    assert "SRD-048:FR-17" in old.register and "BPMN:condition" not in old.register


def test_a_check_writes_nothing_and_fails_on_a_stale_page(command, tmp_path):
    save(tmp_path / "good.json", run_of("pass").results)
    save(tmp_path / "bad.json", run_of("unlisted").results)
    page, rows = tmp_path / "page.md", ("--status", "page.md", "--rows", "family")
    assert (command("report", "good.json", *rows, "--check-status").returncode, page.exists()) == (1, False)
    page.write_bytes(f"\ufeffMine\r\n{BEGIN}\r\n{END}\r\n".encode())
    command("report", "good.json", *rows)
    written = page.read_bytes()
    assert command("report", "good.json", *rows, "--check-status").returncode == 0
    stale = command("report", "bad.json", *rows, "--check-status")
    assert (stale.returncode, page.read_bytes()) == (1, written)
    assert "+| Conditional events | fault |" in stale.stdout
    assert command("report", "good.json", "--check-status").returncode == 2


@pytest.mark.parametrize("quoted", [f"Put `{BEGIN}` and `{END}` there.\n", f"```md\n{BEGIN}\n{END}\n```\n"])
def test_markers_that_a_page_only_quotes_are_left_alone(tmp_path, quoted):
    (page := tmp_path / "page.md").write_text(f"{quoted}{BEGIN}\nold\n{END}\n{quoted}")
    assert in_place("status", page, "new\n") == f"{quoted}{BEGIN}\n\nnew\n\n{END}\n{quoted}"
    page.write_text(quoted)
    with pytest.raises(InputError):
        in_place("status", page, "new\n")


def test_a_profile_is_a_whole_run(command, tmp_path):
    """The engine misreads an SRD, and follows the standard."""
    engine = ("--engine", "mutant:reversed-sweep")
    forms = ("--status", "s.md", "--badge", "b.svg")

    def written():
        return (tmp_path / "s.md").read_text(), (tmp_path / "b.svg").read_text()

    assert command("run", *engine, "--profile", "bpmn", *forms, "--json", "bpmn.json").returncode == 0
    page, svg = of_the_standard = written()
    ran = json.loads((tmp_path / "bpmn.json").read_text())
    count = list(ran["profiles"].values()).count("bpmn")
    assert {(each["id"][:5], each["status"]) for each in ran["clauses"]} == {("BPMN:", "conformant")}
    assert f">{count}/{count} pass<" in svg and "bpmn profile" in svg and badge.GREEN in svg
    assert "Not run" not in page and "| SRD-" not in page

    command("report", "bpmn.json", "--profile", "srd", *forms)
    assert "incomplete" in written()[1]

    assert command("run", *engine, "--json", "all.json").returncode == 1
    gate = ("report", "all.json", "--baseline", "b.toml")
    command(*gate, "--update-baseline")
    recorded = (tmp_path / "b.toml").read_text()
    assert command(*gate, "--profile", "bpmn", *forms).returncode == 0
    assert written() == of_the_standard
    command(*gate, "--profile", "bpmn", "--update-baseline")
    assert (tmp_path / "b.toml").read_text() == recorded
    command("report", "all.json", "--profile", "srd", *forms)
    page, svg = written()
    assert badge.RED in svg and "| SRD-" in page and "| RULING:" not in page


def test_a_profile_keeps_an_untagged_scenario_that_judges_its_rows():
    own = result("own", "fail", profile=None, clauses=("BPMN:timer",))
    assert results(own, result("srd", "fail")).within("bpmn").scenarios == (own,)


def test_diff_follows_a_scenario_whose_id_has_changed():
    def smoke(name, folder, verdict):
        return evolve(result(name, verdict), name="Happy path", file=f"{folder}/smoke.feature")

    old = results(smoke("smoke/happy-path", "a", "pass"), smoke("smoke/happy-path-2", "b", "fail"))
    new = results(smoke("b/smoke/happy-path", "b", "fail"), smoke("a/smoke/happy-path", "a", "fail"))
    assert changes.changes(old, new) == [changes.Change("a/smoke/happy-path", "pass", "fail", worse=True)]
