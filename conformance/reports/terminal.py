"""Results for a person at a terminal. A pipe gets the same text without colour."""

import shlex
from collections import Counter
from collections.abc import Sequence

import click

from conformance.reports.text import printable
from conformance.results import Results, ScenarioResult
from conformance.running.trial import VERDICTS
from conformance.scenarios.clauses import register

_COLOURS = {
    **dict.fromkeys(("pass", "conformant"), "green"),
    **dict.fromkeys(("fail", "deviates"), "red"),
    **dict.fromkeys(("unsupported", "partial"), "yellow"),
    **dict.fromkeys(("error", "incomplete"), "magenta"),
}


def coloured(word: str, meaning: str) -> str:
    return click.style(word, fg=_COLOURS.get(meaning), bold=True)


def explain(result: ScenarioResult, rerun: Sequence[str] = ()) -> list[str]:
    """Why a scenario did not pass, as indented lines."""
    judgement = result.judgement
    step = None if judgement.step is None else result.steps[judgement.step]
    clauses = [
        f"{name} ({register()[name].title})" if name in register() else name for name in result.clauses
    ]
    fields = {
        "at": f"{result.file}:{step.line if step else result.line}",
        "step": str(step or ""),
        "expected": judgement.expected,
        "observed": judgement.observed,
        "reason": judgement.message,
        "flaky": ", ".join(f"{count} {verdict}" for verdict, count in result.runs.items())
        if result.flaky
        else "",
        "clause": "\n".join(clauses),
        "assisted": ", ".join(judgement.assists),
        "log": judgement.log,
        "rerun": shlex.join([*rerun, "--id", result.id]) if rerun else "",
    }
    return [
        f"  {label + ':' if number == 0 else '':9} {line}"
        for label, text in fields.items()
        if text
        for number, line in enumerate(printable(text).split("\n"))
    ]


def show_problem(result: ScenarioResult, rerun: Sequence[str]) -> None:
    label = "FLAKY" if result.flaky else result.verdict.upper()
    title = printable(f"{result.id}: {result.name}").replace("\n", " ")
    click.echo("\n".join([f"{coloured(label, result.verdict)} {title}", *explain(result, rerun), ""]))


def show_summary(results: Results) -> None:
    rows = [clause for clause in results.clauses() if clause.status not in ("not run", "not applicable")]
    width = max((len(clause.id) for clause in rows), default=0)
    titles = max((len(register()[clause.id].title) for clause in rows), default=0)
    for clause in rows:
        counts = ", ".join(
            f"{clause.counts[name]} {name}" for name in (*VERDICTS, "not run") if name in clause.counts
        )
        status = coloured(f"{clause.status:11}", clause.status)
        assisted = " (assisted)" if clause.assists else ""
        click.echo(
            f"{clause.id:{width}}  {register()[clause.id].title:{titles}}  {status}  {counts}{assisted}"
        )
    if rows:
        click.echo()
    reasons = Counter(each.judgement.message for each in results.scenarios if each.verdict == "unsupported")
    for reason, count in reasons.most_common():
        click.echo(f"{count} unsupported: " + printable(reason).replace("\n", "\n  "))
    assists = Counter(assist for each in results.scenarios for assist in each.judgement.assists)
    for assist, count in assists.most_common():
        click.echo(f"{count} relied on the assist: " + printable(assist).replace("\n", " "))
    verdicts = Counter(result.verdict for result in results.scenarios)
    totals = [f"{verdicts[verdict]} {verdict}" for verdict in VERDICTS]
    if flaky := sum(result.flaky for result in results.scenarios):
        totals[1] += f" ({flaky} flaky)"
    engine = printable(f"{results.engine.name} {results.engine.version}").replace("\n", " ")
    cut = "" if results.complete else "; the run is incomplete"
    click.echo(f"{engine}: {len(results.scenarios)} scenarios: {', '.join(totals)}{cut}")
