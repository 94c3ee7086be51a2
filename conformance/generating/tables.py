"""Rows to the step that gives a process."""

from conformance.scenarios.scenario import Step
from conformance.scenarios.tables import COLUMNS


def given_process(name: str, rows: list[tuple[str, ...]]) -> Step:
    """Without the columns that no row uses."""
    columns = [column for column in zip(COLUMNS, *rows, strict=True) if any(column[1:])]
    return Step("Given", f'the process "{name}":', table=tuple(zip(*columns, strict=True)))
