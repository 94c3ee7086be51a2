"""Status rows, JUnit XML, the badge and the comparison, read back as their consumers would."""

from pathlib import Path

import pytest
from attrs import evolve
from hypothesis import example, given
from hypothesis import strategies as st
from lxml import etree, html
from markdown_it import MarkdownIt

from conformance.judging.baseline.entries import Baseline, Deviation
from conformance.reports import badge, changes, junit, status
from conformance.reports.rows import Run
from conformance.reports.text import markdown, markdown_table, one_line
from conformance.scenarios.clauses import register
from tests.reports.sample import CLAUSE, MARKUP, lacking, result, results


def baseline(**deviations):
    return Baseline(Path("baseline.toml"), "toy", {}, deviations, suite="7.0")


def page(text):
    return html.fromstring(
        f"<div>{MarkdownIt('commonmark').enable(['table', 'strikethrough']).render(text)}</div>"
    )


def tables(text):
    return [
        [["\n".join(cell.itertext()) for cell in row] for row in table.iter("tr")]
        for table in page(text).iter("table")
    ]


def row(run):
    (head, *rows), (_, *rulings) = tables(status.render([run]))
    assert sorted(each[0] for each in rows + rulings) == sorted(register())
    return next(dict(zip(head, each, strict=True)) for each in rows if each[0] == CLAUSE)


@pytest.mark.parametrize(
    ("verdicts", "unrun", "expected"),
    [
        ("pass pass", "", "conformant"),
        ("pass unsupported", "", "partial"),
        ("unsupported", "", "unsupported"),
        ("pass fail error", "", "deviates"),
        ("pass error", "", "incomplete"),
        ("pass", "x", "incomplete (1 not run)"),
        ("fail", "x", "deviates (1 not run)"),
        ("", "x", "not run"),
    ],
)
def test_a_status(verdicts, unrun, expected):
    scenarios = [result(str(number), verdict) for number, verdict in enumerate(verdicts.split())]
    assert row(Run(results(*scenarios, unrun=unrun)))["Status"] == expected


def test_a_row_has_profiles_assists_and_only_the_reasons_that_apply():
    run = results(
        result("a", "pass", profile="bpmn", assists=("polling",)),
        result("b", "fail"),
        result("c", "error"),
        result("d", "pass", profile=None),
    )
    known = baseline(
        a=Deviation("fail", "Fixed."), b=Deviation("fail", "Once."), c=Deviation("fail", "Not this.")
    )
    assert list(row(Run(run, known)).values())[2:] == [
        "deviates",
        "1 pass",
        "1 fail, 1 error",
        "1 pass",
        "polling",
        "Once.\nNo reason is recorded for c.",
    ]


def test_the_capabilities_that_a_row_lacks_are_one_reason():
    run = results(lacking("a", "set", "timer"), lacking("b", "script", "set"))
    known = evolve(baseline(), lacks=dict.fromkeys(["script", "set", "timer"], ""))
    assert row(Run(run, known))["Reason"] == "needs the capability script, set, timer"


def test_rows_do_not_change_with_order_logs_or_the_luck_of_a_flaky_scenario():
    known = baseline(a=Deviation("fail", "A race.", flaky=True))
    one = results(result("a", "pass"), result("b", "fail", observed="id 17"), result("c", "fail"))
    other = results(
        result("c", "fail", log="12:00"), result("b", "fail", observed="id 93"), result("a", "fail")
    )
    assert status.render([Run(one, known)]) == status.render([Run(other, known)])
    assert row(Run(results(result("a", "pass")), known))["Status"] == "deviates"


def test_several_engines_make_a_matrix():
    runs = [results(result("a", "pass", assists=("x",))), results(result("a", "fail"), engine="other")]
    matrix, *sections = tables(status.render(list(map(Run, runs))))
    assert matrix[0][2:] == ["toy 1.0", "other 1.0"]
    assert [each[2:] for each in matrix if each[0] == CLAUSE] == [["conformant 1/1 †", "deviates 0/1"]]
    assert len(sections) == 4


@given(st.text("\\`*_[]()<>|&~$#@!:/w.;- \nab"))
@example(MARKUP)
def test_text_in_a_table_cell_stays_text(text):
    cell, last = page(markdown_table(["x", "y"], [[markdown(text), "end"]])).iter("td")
    assert (len(cell), cell.text_content().replace("\u2060", ""), last.text) == (0, one_line(text), "end")


def test_markup_from_an_adapter_stays_text_in_every_form():
    def run(verdict):
        judged = result(MARKUP, verdict, observed=MARKUP, log=MARKUP, assists=(MARKUP,))
        return results(judged, engine=MARKUP, version=MARKUP, suite_version=MARKUP)

    runs = [
        Run(run("fail"), Baseline(Path(), MARKUP, {}, {MARKUP: Deviation("fail", MARKUP)})),
        Run(run("fail")),
    ]
    for text in (status.render(runs), changes.render(run("pass"), run("fail"))):
        assert not page(text).xpath("//b | //a | //em")
        assert "@someone" not in page(text).text_content()
    for text in (junit.render(runs), badge.render(runs)):
        root = etree.fromstring(text.encode())
        assert not root.xpath("//*[local-name() = 'b']")
        assert '<b x="1">&amp;' in "".join(root.itertext())


def outcomes(run):
    root = etree.fromstring(junit.render([run]).encode())
    cases = {case.get("name"): "".join(each.tag for each in case) for case in root.iter("testcase")}
    return cases, [int(root[0].get(name)) for name in ("tests", "failures", "errors", "skipped")]


def test_junit_without_a_baseline():
    run = results(*(result(each, each) for each in ("pass", "fail", "unsupported", "error")), complete=False)
    cases = {"pass": "", "fail": "failure", "unsupported": "skipped", "error": "error"}
    assert outcomes(Run(run)) == (cases | {"the run is complete": "error"}, [5, 1, 2, 1])


def test_junit_is_red_for_a_ruling_that_also_crashed():
    run = results(result("a", "fail", profile="ruling", runs={"fail": 1, "error": 1}))
    assert outcomes(Run(run))[0] == {"a": "failure"}


def test_junit_has_times_and_only_the_attributes_that_jenkins_xunit_allows():
    run = results(result("a", "fail", seconds=1.25), result("b", "unsupported", seconds=2e-5), complete=False)
    root = etree.fromstring(junit.render([Run(run)]).encode())
    totals = {"name", "time", "tests", "failures", "errors"}
    allowed = {
        "testsuites": totals,
        "testsuite": {*totals, "skipped"},
        "testcase": {"name", "classname", "time"},
    }
    for element in root.iter():
        assert set(element.attrib) == allowed.get(element.tag, {"message"})
    assert root.xpath("//@time") == ["1.250", "1.250", "1.250", "0.000", "0.000"]


def test_junit_is_red_where_the_gate_is():
    run = results(result("a", "fail"), result("b", "pass"), result("c", "error"), result("d", "unsupported"))
    known = baseline(**dict.fromkeys(["a", "b", "c", "gone"], Deviation("fail")))
    cases = {"a": "skipped", "b": "failure", "c": "error", "d": "failure", "gone": "failure"}
    assert outcomes(Run(run, known)) == (cases, [5, 3, 1, 1])


@pytest.mark.parametrize(
    ("run", "message", "colour"),
    [
        (results(result("a", "pass", assists=("x",))), "1/1 pass, 1 assisted", badge.GREEN),
        (results(result("a", "unsupported")), "0/1 pass", badge.AMBER),
        (results(result("a", "fail")), "0/1 pass", badge.RED),
        (results(result("a", "error")), "0/1 pass, incomplete", badge.GREY),
        (results(result("a", "pass"), unrun="b"), "1/2 pass, incomplete", badge.GREY),
    ],
)
def test_the_badge(run, message, colour):
    *_, box, text = etree.fromstring(badge.render([Run(run, baseline(a=Deviation("fail")))]))
    assert (text.text, box.get("fill")) == (message, colour)


def test_a_diff_shows_a_swap_that_leaves_the_counts_alone():
    old, new = (
        results(result("a", "fail"), result("b", "pass")),
        results(result("a", "pass"), result("b", "fail")),
    )
    rows, scenarios = tables(changes.render(old, new))
    assert [each[0] for each in rows[1:]] == [CLAUSE]
    assert scenarios[1:] == [["b", "pass", "fail"], ["a", "fail", "pass"]]


def test_a_diff_does_not_take_an_unrun_or_new_scenario_for_a_regression():
    old, new = results(result("a", "pass")), results(result("b", "fail"), unrun="a")
    assert [(each.id, each.worse) for each in changes.changes(old, new)] == [("b", False)]
    assert "After: Not run: 1 of 2" in changes.render(old, new)


def test_a_diff_takes_a_pass_that_now_fails_even_unshaken_for_worse():
    old = results(result("a", "pass", seed=1), result("b", "fail", seed=1), shake="schedule")
    new = old.holding([result("a", "fail"), result("b", "fail")])
    assert [(each.id, each.worse) for each in changes.changes(old, new)] == [("a", True), ("b", False)]


def test_a_diff_takes_an_error_for_worse_than_a_failure_before_shaking():
    new = results(result("a", "error"), result("b", "pass", seed=1), shake="schedule")
    old = new.holding([result("a", "fail"), result("b", "fail")])
    assert [(each.id, each.worse) for each in changes.changes(old, new)] == [("a", True), ("b", False)]


def test_a_diff_of_very_many_changes_fits_a_comment():
    old, new = (results(*(result(f"scenario-{n}", each) for n in range(5000))) for each in ("pass", "fail"))
    text = changes.render(old, new)
    assert len(text) < 65536
    assert "for the worse: 5000" in text
