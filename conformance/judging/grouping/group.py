"""Failures that probably, or as recorded, have one cause."""

from attrs import frozen


@frozen
class Group:
    title: str  # One line of plain text.
    example: str  # The id of its smallest scenario.
    scenarios: tuple[str, ...]  # Ids, the smallest scenario first.
    nearest_pass: str | None = None  # The id of the passing scenario that is most like the example.
    differs: bool = False  # Its scenarios are rulings, so it is no deviation.
    guess: bool = True  # False if a baseline records the cause. The rest is then the baseline's.
    cause: str | None = None
    kind: str = ""
    reason: str = ""
    issue: str = ""
    confirmed: str = ""
