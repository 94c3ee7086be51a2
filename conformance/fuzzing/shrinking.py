"""Smaller versions of a case. They change its steps and tables, so that the rest keeps its meaning."""

import re
from collections import Counter
from collections.abc import Iterator

from attrs import evolve

from conformance.generating.tables import STEMS, given_process
from conformance.scenarios.scenario import Step
from conformance.scenarios.tables import COLUMNS

Rows = dict[str, dict[str, str]]  # By id, then by column.


def smaller(steps: tuple[Step, ...]) -> Iterator[tuple[Step, ...]]:
    """Many are not valid cases. Finding that out costs no run of the engine."""
    for index in reversed(range(len(steps))):
        yield steps[:index] + steps[index + 1 :]
    for index, step in enumerate(steps):
        for simpler in _simpler_process(step) if step.table else _simpler_stimulus(step):
            yield _without_stray_completions((*steps[:index], simpler, *steps[index + 1 :]))
    yield _renamed(steps)


def _renamed(steps: tuple[Step, ...]) -> tuple[Step, ...]:
    """An element that has been simplified still has the name of what it was."""
    counts: Counter[str] = Counter()
    names = {}
    for step in steps:
        for name, element, *_ in (step.table or ())[1:]:
            counts[stem := STEMS[element]] += 1
            names[name] = f"{stem}{counts[stem]}"

    def rename(text: str) -> str:
        return re.sub(r"\w+", lambda word: names.get(word[0], word[0]), text)

    tables = [step.table and tuple(tuple(map(rename, row)) for row in step.table) for step in steps]
    return tuple(
        evolve(step, text=rename(step.text), table=table) for step, table in zip(steps, tables, strict=True)
    )


def _without_stray_completions(steps: tuple[Step, ...]) -> tuple[Step, ...]:
    ids = {row[0] for step in steps for row in step.table or ()}
    return tuple(
        s for s in steps if not (task := re.match(r'"(\w+)" is completed', s.text)) or task[1] in ids
    )


def _simpler_stimulus(step: Step) -> Iterator[Step]:
    assignment = r"\w+ = (?:\d+|\{[^}]*\})"
    for pattern in (rf" with {assignment}(?=$| in )", rf"{assignment}, ", rf", {assignment}"):
        for found in re.finditer(pattern, step.text):
            yield evolve(step, text=step.text[: found.start()] + step.text[found.end() :])


def _simpler_process(step: Step) -> Iterator[Step]:
    header, *body = step.table or ()
    rows = {cells[0]: dict.fromkeys(COLUMNS, "") | dict(zip(header, cells, strict=True)) for cells in body}
    for candidate in _simpler_rows(rows):
        kept = _reachable(candidate)
        if all(map(_is_well_formed, kept.values())):
            yield given_process(step.text.split('"')[1], [tuple(row.values()) for row in kept.values()])


def _exits(row: dict[str, str]) -> list[str]:
    return [way.split()[0] for way in row["next"].split(", ") if way]


def _simpler_rows(rows: Rows) -> Iterator[Rows]:
    for name, row in rows.items():
        element, exits = row["element"], _exits(row)
        others = {other: each for other, each in rows.items() if other != name}
        if row["on"] or element == "event sub-process":
            yield others
        elif exits and "start" not in element:
            yield rows | {
                name: dict.fromkeys(COLUMNS, "") | {"id": name, "element": "end event", "in": row["in"]}
            }
            for target in (each for each in exits if each != name):
                yield {other: _redirected(each, name, target) for other, each in others.items()}
        if element == "start event":
            later = (each for other in rows.values() if other is not row for each in _exits(other))
            for target in dict.fromkeys(each for each in later if rows[each]["in"] == row["in"]):
                yield rows | {name: row | {"next": target}}
        if element == "sub-process":
            yield rows | {name: row | {"element": "user task"}}
            yield _unwrapped(rows, name)
        for dropped in exits if len(exits) > 2 else ():
            yield rows | {
                name: row
                | {"next": ", ".join(way for way in row["next"].split(", ") if way.split()[0] != dropped)}
            }
        for pattern in (r" depending on [^;]*", r"; .*", r"^[^;]*; ", r" and xy == 0"):
            for column in ("trigger", "script"):
                if (text := re.sub(pattern, "", row[column])) != row[column]:
                    yield rows | {name: row | {column: text}}
        if element.endswith("end event") and (row["trigger"] or element != "end event"):
            yield rows | {name: row | {"element": "end event", "trigger": ""}}


def _redirected(row: dict[str, str], old: str, new: str) -> dict[str, str]:
    return row | {"next": re.sub(rf"\b{old}\b", new, row["next"])}


def _unwrapped(rows: Rows, box: str) -> Rows:
    """The sub-process's contents in its place, without what followed it."""
    start = next(row for row in rows.values() if row["in"] == box and row["element"] == "start event")
    return {
        name: _redirected(row | {"in": rows[box]["in"]} if row["in"] == box else row, box, start["next"])
        for name, row in rows.items()
        if name not in (box, start["id"])
    }


def _reachable(rows: Rows) -> Rows:
    reached: set[str] = set()

    def is_reached(row: dict[str, str]) -> bool:
        if row["on"]:
            return row["on"] in reached and not rows[row["on"]]["element"].endswith("event")
        if "start" in row["element"] or row["element"] == "event sub-process":
            return not row["in"] or (
                row["in"] in reached and rows[row["in"]]["element"].endswith("sub-process")
            )
        return any(row["id"] in _exits(rows[name]) for name in reached)

    while new := {name for name, row in rows.items() if name not in reached and is_reached(row)}:
        reached |= new
    return {name: row for name, row in rows.items() if name in reached}


def _is_well_formed(row: dict[str, str]) -> bool:
    exits = _exits(row)
    return len(set(exits)) == len(exits)
