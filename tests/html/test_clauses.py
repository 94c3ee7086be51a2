"""Clauses by engine: ours, and a user's own."""

from conformance.reports.rows import Run, rows_of
from conformance.scenarios.clauses import register
from tests.html.pages import FEATURE, choose, click, defined, listed
from tests.running.leaning import DISSENTER, LEANING, RULING

REGISTER = """
["SHOP:1"]
title = "Alerts"
requires = "A <b>signal</b> alerts the `review`."
family = "Alerting"

["SHOP:2"]
title = "Refunds"
requires = "An order can be refunded."

["SHOP:3"]
title = "Edges"
requires = "A condition fires again."
family = "Conditions"
claims = ["edge-rule-refire"]
"""


def statuses(page):
    return page.evaluate(
        """Object.fromEntries([...document.querySelectorAll(".matrix:not(.totals) tbody tr")].map(
            row => [row.querySelector("b").textContent,
                    [...row.querySelectorAll(".badge")].map(badge => badge.textContent)]))"""
    )


def test_statuses_are_those_of_the_status_rows(page, report, runs):
    page.open(report, "#clauses")
    expected = {"SRD-048:FR-5": ["conformant", "conformant"], "SRD-020:FR-1": ["conformant", "deviates"]}
    rows = [{row.clause.id: row.status for row in rows_of(Run(each))} for each in runs]
    assert statuses(page) == expected == {name: [each[name] for each in rows] for name in expected}


def test_one_profile_by_clause(page, report):
    page.open(report, "#clauses")
    choose(page, profile="bpmn")
    assert statuses(page)["SRD-020:FR-1"] == ["conformant", "conformant"]
    choose(page, profile="srd")
    assert statuses(page) == {"SRD-020:FR-1": ["conformant", "deviates"]}
    click(page, "a:has(.deviates)")
    assert listed(page) == ["twice"]


def test_one_family_by_clause_and_by_scenario(page, report, runs):
    page.open(report, "#clauses")
    choose(page, family=runs[0].register["SRD-020:FR-1"].family)
    assert list(statuses(page)) == ["SRD-020:FR-1"]
    page.open(report, page.evaluate("location.hash").replace("clauses", "scenarios"))
    assert listed(page) == ["twice", "quiet"]


def test_a_users_register_gets_rows_and_its_gaps_are_named(page, cli, tmp_path):
    (tmp_path / "clauses.toml").write_text(REGISTER)
    feature = FEATURE.replace("@SRD-020:FR-1", "@SHOP:1").replace("@bpmn @SRD-048:FR-5", "")
    (tmp_path / "own.feature").write_text(feature)
    assert cli("run", ".", "--json", "results.json", cwd=tmp_path).returncode == 0
    (tmp_path / "clauses.toml").unlink()
    assert cli("report", "results.json", "--html", "report.html", cwd=tmp_path).returncode == 0
    page.open(tmp_path / "report.html", "#clauses")
    assert statuses(page) == {"SHOP:1": ["conformant"], "SHOP:3": ["conformant"]}
    assert "A <b>signal</b> alerts the review." in page.texts("th small")
    assert page.texts(".gap h2") == ["Clauses with no scenario", "Scenarios that cite no clause"]
    assert defined(page, ".gap") == {"SHOP:2": "Refunds. An order can be refunded."}
    click(page, ".gap li a")
    assert page.texts("h1") == ["Finishes"]
    page.open(tmp_path / "report.html", "#scenarios")
    for filters, found in [
        ({"family": "Alerting"}, ["twice", "quiet"]),
        ({"family": "Conditions"}, ["edge-rule-refire"]),
        ({"family": "", "clause": "none"}, ["other"]),
    ]:
        choose(page, **filters)
        assert listed(page) == found


def test_a_failure_that_leans_on_a_ruling_is_listed_and_names_it(page, command, tmp_path):
    (tmp_path / "own.feature").write_text(LEANING)
    command("run", "own.feature", "--engine", DISSENTER, "--html", "report.html")
    page.open(tmp_path / "report.html", "#clauses")
    assert "Failures that lean on a ruling" in page.texts(".gap h2")
    click(page, ".gap li a")
    said = defined(page, "[aria-label=Steps]")["Leans on"]
    assert said == f"{RULING}, which an engine may decide otherwise. {register()[RULING].requires}"


def test_the_legend_explains_every_word_in_a_badge(page, report):
    shown = set()
    for _ in page.tour(report, ["", "#clauses", "#scenarios", "#legend"]):
        shown.update(page.texts(".badge:not(.tabs *)"))
    legend = defined(page, ".legend")
    assert legend.keys() >= shown | {"partial", "deviates", "assisted", "flaky", "guess"}
    assert all(legend.values())
    assert page.texts("tr:has(.lacking)") == []
    assert "signal" in page.texts("tbody th > code")
