"""Status rows as Markdown, to be committed or put in a job summary."""

from collections import Counter
from collections.abc import Sequence

from conformance.reports.rows import Row, Run, rows_of
from conformance.reports.text import markdown, markdown_table
from conformance.results import Results, tally
from conformance.scenarios.scenario import PROFILES


def render(runs: Sequence[Run]) -> str:
    if len(runs) == 1:
        return _section(runs[0], "# Conformance status of")
    return "\n".join(["# Conformance status\n", matrix(runs), *(_section(run, "##") for run in runs)])


def matrix(runs: Sequence[Run]) -> str:
    """Clause by engine."""
    head = ["Clause", "Title", *(markdown(run.results.title) for run in runs)]
    lines = [
        [rows[0].clause.id, markdown(rows[0].clause.title), *map(_cell, rows)]
        for rows in zip(*map(rows_of, runs), strict=True)
    ]
    legend = "Each cell: status, and scenarios passed of all that cite the clause. † Relied on an assist.\n"
    return f"{markdown_table(head, lines)}\n{legend}"


def _cell(row: Row) -> str:
    if row.status in ("not applicable", "not run"):
        return row.status
    return f"{row.status} {row.counts.get('pass', 0)}/{sum(row.counts.values())}{' †' if row.assists else ''}"


def coverage(results: Results) -> str:
    """A sentence on what the run left out, if anything."""
    cut = "" if results.complete else " The run was cut short and is incomplete."
    left = len(results.suite) - len(results.scenarios)
    return cut + (f" Not run: {left} of {len(results.suite)} scenarios." if left else "")


def _section(run: Run, heading: str) -> str:
    results, rows = run.results, rows_of(run)
    profiles = [*PROFILES, *([None] if any(None in row.profiles for row in rows) else [])]
    columns = [f"`@{profile}` scenarios" if profile else "Other scenarios" for profile in profiles]
    lines = [
        [
            row.clause.id,
            f"**{markdown(row.clause.title)}.** {markdown(row.clause.requires)}",
            _status(row),
            *(tally(row.profiles.get(profile, {})) for profile in profiles),
            ", ".join(map(markdown, row.assists)),
            _reasons(row),
        ]
        for row in rows
    ]
    totals = tally(Counter(map(run.standing, results.scenarios))) or "none"
    return (
        f"{heading} {markdown(results.title)}\n\n"
        f"Computed by bpmn-conformance {markdown(results.suite_version)}. "
        f"Scenarios: {totals}.{coverage(results)}\n\n"
        "The standard demands the `@bpmn` scenarios of every engine; "
        "the `@srd` ones are the choices of SRD-020 and SRD-048.\n\n"
        + markdown_table(["Clause", "Requires", "Status", *columns, "Assists", "Reason"], lines)
    )


def _status(row: Row) -> str:
    left = row.counts.get("not run")
    return f"{row.status} ({left} not run)" if left and row.status != "not run" else row.status


def _reasons(row: Row) -> str:
    unexplained = f"No reason is recorded for {', '.join(row.unexplained)}." if row.unexplained else ""
    return "<br>".join(map(markdown, filter(None, [row.clause.not_applicable, *row.reasons, unexplained])))
