"""A run against its baseline, for a terminal: what is new, and not what is known."""

from collections import Counter
from collections.abc import Sequence

import click

from conformance.baseline.file import Baseline
from conformance.baseline.gate import Comparison, News
from conformance.reports.terminal import coloured, show_problem, show_totals
from conformance.reports.text import one_line
from conformance.results import Results


def change(news: News) -> str:
    """Such as "pass -> fail"."""
    before = "pass" if not news.known else "flaky" if news.known.flaky else news.known.verdict
    now = "error" if news.kind == "error" else "flaky" if news.result.flaky else news.result.verdict
    return f"{before} -> {now}"


def show_gate(comparison: Comparison, baseline: Baseline, results: Results, rerun: Sequence[str]) -> None:
    for news in comparison.news:
        label = f"{news.kind.upper()} ({change(news)})"
        if news.kind == "unexpected pass":
            _line(label, "pass", f"{news.result.id}: {news.result.name}")
        else:
            show_problem(news.result, rerun, label)
    for name in comparison.gone:
        _line("GONE", "fail", f"{name}: the baseline lists it, but the scenario no longer exists")
    _show_notes(comparison, baseline)
    show_totals(results)
    counts = Counter[str](news.kind for news in comparison.news) + Counter(gone=len(comparison.gone))
    if counts:
        found = ", ".join(f"{count} {kind}" for kind, count in counts.items())
        hint = "" if set(counts) == {"error"} else "; if that is intended, add --update-baseline"
        click.echo(one_line(f"The results differ from {baseline.path}: {found}{hint}"))
    elif results.complete:
        click.echo(one_line(f"The results match {baseline.path}; known deviations: {comparison.known}"))


def show_update(comparison: Comparison, baseline: Baseline, results: Results, rerun: Sequence[str]) -> None:
    """`baseline` is the updated one."""
    for news in comparison.news:
        text = f"{news.result.id} ({change(news)})"
        match news.kind:
            case "error":
                show_problem(news.result, rerun, "ERROR (not recorded)")
            case "regression":
                _line("ADDED", news.result.verdict, text)
            case "unexpected pass":
                _line("REMOVED", "pass", text)
            case "changed":
                _line("CHANGED", news.result.verdict, f"{text}: check that its reason still holds")
    for name in comparison.gone:
        _line("REMOVED", "pass", f"{name} (the scenario no longer exists)")
    _show_notes(comparison, baseline)
    show_totals(results)
    changes = sum(news.kind != "error" for news in comparison.news) + len(comparison.gone)
    click.echo(one_line(f"Entries changed in {baseline.path}: {changes}"))


def _show_notes(comparison: Comparison, baseline: Baseline) -> None:
    if comparison.strangers:
        _line("Note:", "", f"in the baseline, but not in the files given: {', '.join(comparison.strangers)}")
    if blank := len(baseline.deviations) - len(baseline.reasons):
        _line("Note:", "", f"entries with no reason yet: {blank}")
    if unused := sorted(baseline.causes.keys() - {entry.cause for entry in baseline.deviations.values()}):
        _line("Note:", "", f"causes that no entry has: {', '.join(unused)}")


def _line(label: str, meaning: str, text: str) -> None:
    click.echo(f"{coloured(label, meaning)} {one_line(text)}")
