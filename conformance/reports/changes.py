"""What changed between two runs, as Markdown fit for a pull request comment."""

from collections import defaultdict, deque
from pathlib import PurePath

from attrs import frozen

from conformance.judging.baseline.releases import digest_of
from conformance.judging.results import Results, ScenarioResult, joint_register
from conformance.judging.statuses import NOT_SHAKEN, tally
from conformance.reports.rows import Row, Run, rows_of
from conformance.reports.status import coverage
from conformance.reports.text import cut, listed, markdown, markdown_table

# GitHub refuses a comment of over 65,536 characters.
MAX_LISTED = 100
_MAX_CELL = 120
_RANKS = {"pass": 0, "unsupported": 1, "flaky": 2, "fail": 3, "differs": 3, NOT_SHAKEN: 3, "error": 4}


@frozen
class Change:
    id: str
    before: str
    after: str
    worse: bool = False
    edited: bool = False  # Its steps have changed, so the engine need not have.


def changes(old: Results, new: Results) -> list[Change]:
    """The worse ones first. Scenarios that one run left out are counted in the rows, but not listed."""
    before, after = old.by_id, new.by_id
    gone = [result for name, result in before.items() if name not in new.suite]
    added = [result for name, result in after.items() if name not in old.suite]
    renamed = _same_but_for_their_ids(gone, added)
    paired = {result.id for pair in renamed for result in pair}
    found = [
        *(_change(before[name], after[name]) for name in before.keys() & after.keys()),
        *(_change(*pair) for pair in renamed),
        *(_by_rank(name, before[name].standing, NOT_SHAKEN) for name in new.not_shaken & before.keys()),
        *(_by_rank(name, NOT_SHAKEN, after[name].standing) for name in old.not_shaken & after.keys()),
        *(Change(each.id, each.standing, "absent") for each in gone if each.id not in paired),
        *(Change(each.id, "absent", each.standing) for each in added if each.id not in paired),
    ]
    return sorted(filter(None, found), key=lambda each: (not each.worse, each.id))


def _same_but_for_their_ids(
    gone: list[ScenarioResult], added: list[ScenarioResult]
) -> list[tuple[ScenarioResult, ScenarioResult]]:
    """An id that is made from a file differs between releases and folders. Such are paired by their titles,
    in the same file or else in a file of the same name."""
    pairs = []
    for home in (PurePath, lambda file: PurePath(file).name):
        waiting: defaultdict[object, deque[ScenarioResult]] = defaultdict(deque)
        for result in gone:
            waiting[home(result.file), result.name].append(result)
        unpaired = []
        for result in added:
            if earlier := waiting[home(result.file), result.name]:
                pairs.append((earlier.popleft(), result))
            else:
                unpaired.append(result)
        gone, added = [result for results in waiting.values() for result in results], unpaired
    return pairs


def _by_rank(name: str, before: str, after: str) -> Change:
    return Change(name, before, after, worse=_RANKS[after] > _RANKS[before])


def _change(old: ScenarioResult, new: ScenarioResult) -> Change | None:
    before, after = old.standing, new.standing
    worse = _RANKS[after] > _RANKS[before]
    edited = digest_of(old.steps) != digest_of(new.steps)
    if old.places and new.places and not set(new.places) <= set(old.places):
        # A failure that comes sooner has lost steps that used to hold.
        places = list(map(new.place_of, range(len(new.steps))))
        kept = [index for index, place in enumerate(places) if place in old.places]
        sooner = bool(kept) and min(new.failed_at) < min(kept)
        at_before, at_after = (" or ".join(each.places) for each in (old, new))
        return Change(new.id, f"{before} at: {at_before}", f"{after} at: {at_after}", worse or sooner, edited)
    return Change(new.id, before, after, worse, edited) if before != after else None


def render(old: Results, new: Results) -> str:
    scenarios = changes(old, new)
    changed, clauses = {each.id for each in scenarios}, joint_register([old, new])
    moved = {name for run in (old, new) for name, ids in run.judging.items() if not changed.isdisjoint(ids)}
    rows = [
        [markdown(after.clause.id), markdown(after.clause.title), _cell(before), _cell(after)]
        for before, after in zip(rows_of(Run(old), clauses), rows_of(Run(new), clauses), strict=True)
        if _cell(before) != _cell(after) or after.clause.id in moved
    ]
    reworded = [
        name
        for name, clause in new.rows.items()
        if not clause.shipped and name in old.rows and old.rows[name].requires != clause.requires
    ]
    parts = [f"### Conformance: {markdown(old.title)} → {markdown(new.title)}\n"]
    if old.suite_version != new.suite_version:
        parts.append(f"The suite went from {markdown(old.suite_version)} to {markdown(new.suite_version)}.\n")
    if reworded:
        parts.append(f"Reworded: {markdown(listed(reworded, MAX_LISTED))}.\n")
    parts += [
        f"{label}:{coverage(run)}\n" for label, run in (("Before", old), ("After", new)) if coverage(run)
    ]
    parts.append(
        markdown_table(["Clause", "Title", "Before", "After"], rows)
        if rows
        else f"No row changed{' its status' if scenarios else ''}.\n"
    )
    if scenarios:
        lines = [
            [
                _short(each.id) + " (edited)" * each.edited,
                _short(each.before),
                ("**{}**" if each.worse else "{}").format(_short(each.after)),
            ]
            for each in scenarios[:MAX_LISTED]
        ]
        worse = sum(each.worse for each in scenarios)
        shown = f" The first {MAX_LISTED} are listed." if len(scenarios) > MAX_LISTED else ""
        parts.append(f"Scenarios changed: {len(scenarios)}; for the worse: {worse}.{shown}\n")
        parts.append(markdown_table(["Scenario", "Before", "After"], lines))
    return "\n".join(parts)


def _short(text: str) -> str:
    return markdown(cut(text, _MAX_CELL))


def _cell(row: Row) -> str:
    counts = f" ({tally(row.counts)})" if row.counts and row.status != "not run" else ""
    return row.status + counts + (f", assisted by {markdown(', '.join(row.assists))}" if row.assists else "")
