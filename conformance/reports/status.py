"""Status rows as Markdown, to be committed or put in a job summary."""

from collections import Counter
from collections.abc import Sequence

from conformance.judging.results import Results, joint_register
from conformance.judging.shaking import MODES
from conformance.judging.statuses import LEFT_OUT, tally
from conformance.reports.gaps import gaps_of
from conformance.reports.marks import mark_of
from conformance.reports.rows import Row, Run, rows_of
from conformance.reports.text import counted, markdown, markdown_link, markdown_table


def render(runs: Sequence[Run]) -> str:
    if len(runs) == 1:
        return _section(runs[0], "# Conformance status of")
    return "\n".join(["# Conformance status\n", matrix(runs), *(_section(run, "##") for run in runs)])


def matrix(runs: Sequence[Run]) -> str:
    """Clause by engine."""
    head = ["Clause", "Title", *(markdown(run.results.title) for run in runs)]
    clauses = joint_register([run.results for run in runs])
    lines = [
        [markdown(rows[0].clause.id), markdown(rows[0].clause.title), *map(_cell, rows)]
        for rows in zip(*(rows_of(run, clauses) for run in runs), strict=True)
    ]
    legend = "Each cell: status, and scenarios passed of all that judge the clause. † Relied on an assist.\n"
    return f"{markdown_table(head, lines)}\n{legend}"


def _cell(row: Row) -> str:
    if row.status in ("not applicable", "no scenario", *LEFT_OUT):
        return row.status
    return f"{row.status} {row.counts.get('pass', 0)}/{sum(row.counts.values())}{' †' if row.assists else ''}"


def why_incomplete(results: Results) -> str:
    cause = "lacks a shard" if results.shard_missing else "was cut short"
    return f"The run {cause} and is incomplete"


def coverage(results: Results) -> str:
    """A sentence on what the run left out, if anything."""
    cut = "" if results.complete else f" {why_incomplete(results)}."
    left = len(results.scope) - len(results.scenarios) - len(results.plain_failures)
    if results.plain_failures:
        cut += f" Not shaken, as they fail without: {len(results.plain_failures)}."
    return cut + (f" Not run: {left} of {len(results.scope)} scenarios." if left else "")


def of_profile(results: Results) -> str:
    return f", profile `{results.profile}`" if results.profile else ""


def of_shaking(results: Results) -> str:
    """A sentence on what a shaken run's failures mean."""
    if not results.shake:
        return ""
    seeds = f", under {counted(results.seeds, 'seed')}" if results.seeds else ""
    return f" Run with `--shake {results.shake}`{seeds}: what fails here fails {MODES[results.shake]}."


def gaps(results: Results) -> list[str]:
    return [f"{markdown(sentence)}\n" for sentence in gaps_of(results)]


def _section(run: Run, heading: str) -> str:
    results, rows = run.results, rows_of(run)
    totals = tally(Counter(map(run.standing, results.scenarios))) or "none"
    parts = [
        f"{heading} {markdown(results.title)}\n",
        f"Computed by bpmn-conformance {markdown(results.suite_version)}{of_profile(results)}. "
        f"Scenarios: {totals}.{of_shaking(results)}{coverage(results)}\n",
    ]
    clauses = [row for row in rows if not row.clause.is_ruling]
    if own := [row for row in clauses if not row.clause.shipped]:
        parts.append(_table(run, own, ["Clause", "Requires"], None))
    parts += gaps(results)
    if shipped := [row for row in clauses if row.clause.shipped]:
        profiles = ["bpmn"] if results.profile == "bpmn" else ["bpmn", "srd"]
        of_srds = "; the `@srd` ones are the choices of SRD-020 and SRD-048" if "srd" in profiles else ""
        parts.append(f"The standard demands the `@bpmn` scenarios of every engine{of_srds}.\n")
        parts.append(_table(run, shipped, ["Clause", "Requires"], profiles))
    if rulings := [row for row in rows if row.clause.is_ruling]:
        parts.append(
            "Rulings are the kit's own choices, where those texts are silent or unclear. "
            "An engine may differ and still conform.\n"
        )
        parts.append(_table(run, rulings, ["Ruling", "We chose"], ["ruling"]))
    return "\n".join(parts)


def _table(run: Run, rows: Sequence[Row], head: list[str], usual: Sequence[str] | None) -> str:
    """With no usual profiles, all scenarios are counted in one column."""
    unprofiled = usual and any(None in row.profiles for row in rows)
    profiles = [*(usual or ()), *([None] if unprofiled else [])]
    columns = [f"`@{profile}` scenarios" if profile else "Other scenarios" for profile in profiles]
    lines = [
        [
            markdown(row.clause.id),
            f"**{markdown(row.clause.title)}.** {markdown(row.clause.requires)}",
            _status(run, row),
            *([tally(row.profiles.get(profile, {})) for profile in profiles] or [tally(row.counts)]),
            ", ".join(map(markdown, row.assists)),
            _reasons(row),
        ]
        for row in rows
    ]
    return markdown_table(
        [*head, f"Status{run.results.shaken}", *(columns or ["Scenarios"]), "Assists", "Reason"], lines
    )


def _status(run: Run, row: Row) -> str:
    status = row.status
    if status == "deviates":
        mark = mark_of(run, [row.clause.id])
        kinds = [cause.kind for cause in mark.causes.values()]
        if kinds and all(kinds) and not mark.unexplained and mark.word != "incomplete":
            status = f"deviates: {mark.word}"
    notes = [f"{count} {word}" for word in LEFT_OUT if (count := row.counts.get(word)) and word != status]
    return f"{status} ({', '.join(notes)})" if notes else status


def _reasons(row: Row) -> str:
    unexplained = f"No reason is recorded for {', '.join(row.unexplained)}." if row.unexplained else ""
    reasons = map(markdown, [row.clause.not_applicable, *row.reasons])
    return "<br>".join(filter(None, [*reasons, *map(markdown_link, row.issues), markdown(unexplained)]))
