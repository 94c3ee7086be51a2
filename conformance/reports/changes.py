"""What changed between two runs, as Markdown fit for a pull request comment."""

from attrs import frozen

from conformance.reports.rows import Row, Run, rows_of
from conformance.reports.status import coverage
from conformance.reports.text import markdown, markdown_table
from conformance.results import Results, tally

# GitHub refuses a comment of over 65,536 characters.
MAX_LISTED = 100


@frozen
class Change:
    id: str
    before: str
    after: str

    @property
    def worse(self) -> bool:
        """Only a scenario that both runs judged can have got worse."""
        ranks = {"pass": 0, "unsupported": 1, "flaky": 2, "fail": 3, "error": 4}
        return self.before in ranks and self.after in ranks and ranks[self.after] > ranks[self.before]


def changes(old: Results, new: Results) -> list[Change]:
    """The worse ones first. Scenarios that one run left out are counted in the rows, but not listed."""
    before, after = _standings(old), _standings(new)
    found = [Change(name, before.get(name, "absent"), after.get(name, "absent")) for name in before | after]
    listed = [
        each for each in found if each.before != each.after and "not run" not in (each.before, each.after)
    ]
    return sorted(listed, key=lambda each: (not each.worse, each.id))


def _standings(results: Results) -> dict[str, str]:
    judged = {result.id: Run(results).standing(result) for result in results.scenarios}
    return dict.fromkeys(results.suite, "not run") | judged


def render(old: Results, new: Results) -> str:
    scenarios = changes(old, new)
    moved = {clause for each in scenarios for run in (old, new) for clause in run.suite.get(each.id, ())}
    rows = [
        [before.clause.id, markdown(before.clause.title), _cell(before), _cell(after)]
        for before, after in zip(rows_of(Run(old)), rows_of(Run(new)), strict=True)
        if _cell(before) != _cell(after) or before.clause.id in moved
    ]
    parts = [f"### Conformance: {markdown(old.title)} → {markdown(new.title)}\n"]
    if old.suite_version != new.suite_version:
        parts.append(f"The suite went from {markdown(old.suite_version)} to {markdown(new.suite_version)}.\n")
    parts += [
        f"{label}:{coverage(run)}\n" for label, run in (("Before", old), ("After", new)) if coverage(run)
    ]
    parts.append(
        markdown_table(["Clause", "Title", "Before", "After"], rows) if rows else "No row changed.\n"
    )
    if scenarios:
        lines = [
            [markdown(each.id), each.before, f"**{each.after}**" if each.worse else each.after]
            for each in scenarios[:MAX_LISTED]
        ]
        worse = sum(each.worse for each in scenarios)
        shown = f" The first {MAX_LISTED} are listed." if len(scenarios) > MAX_LISTED else ""
        parts.append(f"Scenarios changed: {len(scenarios)}; for the worse: {worse}.{shown}\n")
        parts.append(markdown_table(["Scenario", "Before", "After"], lines))
    return "\n".join(parts)


def _cell(row: Row) -> str:
    counts = f" ({tally(row.counts)})" if row.counts and row.status != "not run" else ""
    return row.status + counts + (f", assisted by {markdown(', '.join(row.assists))}" if row.assists else "")
