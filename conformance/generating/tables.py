"""Rows to the step that gives a process."""

from collections.abc import Sequence

from conformance.scenarios.scenario import Step
from conformance.scenarios.tables import COLUMNS

# What a generated element is called, before its number.
STEMS = {
    "start event": "start",
    "end event": "end",
    "terminate end event": "stop",
    "catch event": "catch",
    "throw event": "throw",
    "task": "step",
    "user task": "task",
    "script task": "script",
    "exclusive gateway": "merge",
    "parallel gateway": "fork",
    "event-based gateway": "race",
    "sub-process": "box",
    "event sub-process": "handler",
    **{
        f"{kind} {place}": "on"
        for kind in ("interrupting", "non-interrupting")
        for place in ("boundary", "start")
    },
}


def given_process(name: str, rows: Sequence[tuple[str, ...]]) -> Step:
    """Without the columns that no row uses."""
    columns = [column for column in zip(COLUMNS, *rows, strict=True) if any(column[1:])]
    return Step("Given", f'the process "{name}":', table=tuple(zip(*columns, strict=True)))
