"""Clauses, the shipped register of them, and where the shipped suite is."""

import re
import tomllib
from functools import cache, lru_cache
from pathlib import Path

from attrs import Factory, field, frozen

_PACKAGE = Path(__file__).parents[1]
# A wheel holds the features inside the package; a checkout, beside it.
SUITE = _PACKAGE / "features" if (_PACKAGE / "features").is_dir() else _PACKAGE.parent / "features"
REGISTER_NAME = "clauses.toml"


@frozen
class Clause:
    id: str  # DOCUMENT:CLAUSE
    title: str
    requires: str
    source: str = ""  # Where its text says it, and where we read that.
    not_applicable: str = ""  # Why no scenario can judge it.
    reason: str = ""  # For a ruling: what the texts leave open, and why we chose as we did.
    family: str = field(default=Factory(lambda self: self.title, takes_self=True))  # Of elements.
    shipped: bool = True
    claims: tuple[str, ...] = ()  # The ids of shipped scenarios that judge it without citing it.

    @property
    def document(self) -> str:
        return self.id.partition(":")[0]

    @property
    def is_ruling(self) -> bool:
        """Our own choice, which no text demands. An engine may differ from it and still conform."""
        return self.document == "RULING"


def is_clause_tag(tag: str) -> bool:
    """Loosely, so that a mistyped one is reported and not passed over."""
    return bool(re.match(r"@(srd-?\d+|bpmn|ruling):", tag, re.IGNORECASE))


def is_shipped(path: Path) -> bool:
    return place_in_suite(path.absolute()) is not None


@lru_cache(maxsize=1024)
def place_in_suite(path: Path) -> Path | None:
    """From the suite's folder, if the absolute path leads there."""
    real, suite = path.resolve(), SUITE.resolve()
    return real.relative_to(suite) if real.is_relative_to(suite) else None


@cache
def register() -> dict[str, Clause]:
    """The shipped one. A run has its own, which may hold a user's clauses too."""
    with (SUITE / REGISTER_NAME).open("rb") as file:
        return {name: Clause(name, **fields) for name, fields in tomllib.load(file).items()}
