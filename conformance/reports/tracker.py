"""Status rows short enough for a README: by family of elements, or by clause."""

from collections.abc import Mapping, Sequence

from conformance.judging.results import joint_register
from conformance.reports.marks import Mark, families, mark_of
from conformance.reports.rows import Run
from conformance.reports.status import coverage, gaps, of_profile, of_shaking
from conformance.reports.text import listed, markdown, markdown_link, markdown_table

_LONGEST_NOTE = 160  # Reasons that would take more give way to the names of their causes.
_CAUSES_NAMED = 3


def render(runs: Sequence[Run], by: str) -> str:
    clauses = joint_register([run.results for run in runs]).values()
    rows: Mapping[str, Sequence[str]]
    if by == "family":
        rows = {markdown(family): names for family, names in families(clauses).items()}
    else:
        rows = {
            f"{markdown(clause.id)} {markdown(clause.title)}": [clause.id]
            for clause in clauses
            if not (clause.is_ruling or clause.not_applicable)
        }
    marks = {label: [mark_of(run, names) for run in runs] for label, names in rows.items()}
    if len(runs) == 1:
        head = [f"Status{runs[0].results.shaken}", "Passed", "Notes"]
        lines = [[label, mark.word, _passed(mark), _notes(mark)] for label, (mark,) in marks.items()]
    else:
        head = [markdown(run.results.title) for run in runs]
        lines = [[label, *map(_cell, row)] for label, row in marks.items()]
    assisted = any(mark.assisted for row in marks.values() for mark in row)
    legend = ["† The adapter did a part of the engine's job.\n"] if assisted else []
    table = markdown_table([by.capitalize(), *head], lines)
    left_out = dict.fromkeys(line for run in runs for line in gaps(run.results))
    return "\n".join([table, *legend, *left_out, *map(_provenance, runs)])


def _provenance(run: Run) -> str:
    results = run.results
    return (
        f"Computed by bpmn-conformance {markdown(results.suite_version)} "
        f"for {markdown(results.title)}{of_profile(results)}.{of_shaking(results)}{coverage(results)}\n"
    )


def _passed(mark: Mark) -> str:
    return f"{mark.passed}/{mark.total}{' †' if mark.assisted else ''}" if mark.total else ""


def _cell(mark: Mark) -> str:
    return " ".join(filter(None, [mark.word, _passed(mark), *map(markdown_link, mark.issues)]))


def _notes(mark: Mark) -> str:
    reasons = [cause.reason or f"{name}." for name, cause in mark.causes.items()]
    if sum(map(len, reasons)) > _LONGEST_NOTE:
        reasons = [f"Causes: {listed(list(mark.causes), _CAUSES_NAMED)}."]
    notes = [
        *reasons,
        f"{mark.unexplained} failed for no recorded reason." if mark.unexplained else "",
        f"Lacks {', '.join(mark.lacked)}." if mark.lacked else "",
        f"No scenario for {', '.join(mark.uncovered)}." if mark.uncovered and mark.total else "",
    ]
    return " ".join([*map(markdown, filter(None, notes)), *map(markdown_link, mark.issues)])
