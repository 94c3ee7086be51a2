"""Results for a person at a terminal. A pipe gets the same text without colour."""

import shlex
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import click

from conformance.judging.results import Results, ScenarioResult, joint_register
from conformance.judging.shaking import MODES
from conformance.judging.statuses import tally
from conformance.judging.trial import VERDICTS
from conformance.protocol.capabilities import lacked_in
from conformance.reports.gaps import as_a_choice
from conformance.reports.text import counted, listed, one_line, printable
from conformance.scenarios.clauses import SUITE, register

_COLOURS = {
    **dict.fromkeys(("pass", "conformant", "agrees"), "green"),
    **dict.fromkeys(("fail", "deviates"), "red"),
    **dict.fromkeys(("unsupported", "partial"), "yellow"),
    **dict.fromkeys(("error", "incomplete"), "magenta"),
    "differs": "cyan",
}


def coloured(word: str, meaning: str) -> str:
    return click.style(word, fg=_COLOURS.get(meaning), bold=True)


def _where_it_is(result: ScenarioResult) -> Path:
    """Results name a shipped file the same way on every machine. A person needs to open it."""
    file = Path(result.file)
    installed = SUITE.parent / file
    return installed if result.shipped and file.resolve() != installed.resolve() else file


def explain(
    result: ScenarioResult,
    rerun: Sequence[str] = (),
    portable: bool = False,
    more: Mapping[str, str] | None = None,
) -> list[str]:
    """Why a scenario did not pass, as indented lines."""
    judgement = result.judgement
    step = None if judgement.step is None else result.steps[judgement.step]
    titles = {name: register()[name].title for name in result.clauses if name in register()} | {
        **result.titles
    }
    clauses = [f"{name} ({titles[name]})" if name in titles else name for name in result.clauses]
    fields = {
        "at": f"{result.file if portable else _where_it_is(result)}:{step.line if step else result.line}",
        "step": str(step or ""),
        "expected": judgement.expected,
        "observed": judgement.observed,
        "reason": judgement.message,
        "shaken": one_line(result.disturbance),
        "flaky": tally(result.runs) if len(result.runs) > 1 else "",
        "clause": "\n".join(clauses),
        "leans on": "\n".join(map(as_a_choice, result.leans_on)),
        "assisted": ", ".join(judgement.assists),
        "log": judgement.log,
        "rerun": shlex.join([*rerun, *result.selection]) if rerun else "",
        **{label: one_line(text) for label, text in (more or {}).items()},
    }
    return [
        f"  {label + ':' if number == 0 else '':9} {line}"
        for label, text in fields.items()
        if text
        for number, line in enumerate(printable(text).split("\n"))
    ]


def show_problem(
    result: ScenarioResult, rerun: Sequence[str], label: str = "", more: Mapping[str, str] | None = None
) -> None:
    meaning = "differs" if result.differs else result.verdict
    label = label or ("FLAKY" if result.flaky and not result.differs else meaning.upper())
    title = one_line(f"{result.id}: {result.name}")
    click.echo("\n".join([f"{coloured(label, meaning)} {title}", *explain(result, rerun, more=more), ""]))


def show_unsupported(results: Iterable[ScenarioResult]) -> None:
    """Those of the user's own files: a slip in a model can make it unsupported, and must not go unseen."""
    for result in results:
        if result.verdict == "unsupported" and not result.shipped:
            title = one_line(f"{result.id}: {result.name} ({result.file}:{result.line})")
            reason = printable(result.judgement.message).replace("\n", "\n  ")
            click.echo(f"{coloured('UNSUPPORTED', 'unsupported')} {title}\n  {reason}")


def show_summary(results: Results) -> None:
    rows = [clause for clause in results.clauses() if clause.status not in ("not run", "not applicable")]
    width = max((len(clause.id) for clause in rows), default=0)
    titles = max((len(results.register[clause.id].title) for clause in rows), default=0)
    for clause in rows:
        failed = "differs" if results.register[clause.id].is_ruling else "fail"
        counts = tally({failed if name == "fail" else name: n for name, n in clause.counts.items()})
        status = coloured(f"{clause.status:11}", clause.status)
        assisted = " (assisted)" if clause.assists else ""
        title = one_line(results.register[clause.id].title)
        click.echo(f"{one_line(clause.id):{width}}  {title:{titles}}  {status}  {counts}{assisted}")
    if rows:
        click.echo()
    reasons = [each.judgement.message for each in results.scenarios if each.verdict == "unsupported"]
    if lacked := Counter(capability for reason in reasons for capability in lacked_in(reason)):
        needs = ", ".join(f"{capability} ({count})" for capability, count in lacked.most_common())
        click.echo(f"{sum(bool(lacked_in(each)) for each in reasons)} unsupported, for lack of: {needs}")
    for reason, count in Counter(reason for reason in reasons if not lacked_in(reason)).most_common():
        click.echo(f"{count} unsupported: " + printable(reason).replace("\n", "\n  "))
    assists = Counter(assist for each in results.scenarios for assist in each.judgement.assists)
    for assist, count in assists.most_common():
        click.echo(f"{count} relied on the assist: " + one_line(assist))
    show_totals(results)


def show_totals(results: Results) -> None:
    verdicts = Counter("differs" if result.differs else result.verdict for result in results.scenarios)
    totals = [f"{verdicts[verdict]} {verdict}" for verdict in VERDICTS]
    if flaky := sum(result.flaky and not result.differs for result in results.scenarios):
        totals[1] += f" ({flaky} flaky)"
    if verdicts["differs"]:
        totals.append(f"{verdicts['differs']} differs")
    engine = one_line(results.title)
    cut = "" if results.complete else "; the run is incomplete"
    count = counted(len(results.scenarios), "scenario")
    if results.shake:
        totals[1] += f" {MODES[results.shake]}"
    if apart := [each.id for each in results.plain_failures]:
        click.echo(one_line(f"{len(apart)} not shaken, as they fail without: {listed(apart)}"))
    click.echo(f"{engine}: {count}: {', '.join(totals)}{cut}")


def show_matrix(runs: Sequence[Results]) -> None:
    """Clause by engine. A star marks a clause that relied on an assist."""
    names = [one_line(results.engine.name + results.shaken) for results in runs]
    widths = [max(len(name), len("unsupported*")) for name in names]
    joint = joint_register(runs)
    first = max(map(len, joint), default=0)
    click.echo("  ".join([" " * first, *map(str.ljust, names, widths)]).rstrip())
    for row in zip(*(results.clauses(joint) for results in runs), strict=True):
        if any(clause.status not in ("not run", "not applicable") for clause in row):
            cells = (
                coloured(f"{clause.status + '*' * bool(clause.assists):{width}}", clause.status)
                for clause, width in zip(row, widths, strict=True)
            )
            click.echo("  ".join([f"{row[0].id:{first}}", *cells]))
    click.echo("* relied on an assist\n")
    for results in runs:
        show_totals(results)
