"""A baseline, as read from its TOML file. Reading is strict: a mistyped key must not loosen the gate."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

from attrs import frozen

from conformance.errors import InputError
from conformance.outputs import read_text, require_format
from conformance.results import ScenarioResult

FORMAT = 1
KINDS = ("fault", "design", "missing")


@frozen
class Cause:
    kind: str
    reason: str


@frozen
class Deviation:
    verdict: Literal["fail", "unsupported"]
    reason: str = ""  # That of its cause, then its own.
    cause: str | None = None
    flaky: bool = False
    file: str | None = None  # Of a scenario that is not shipped, from the baseline's folder.

    def allows(self, result: ScenarioResult) -> bool:
        """Every run counts, so that with --repeat a known failure hides neither a crash nor a pass."""
        return {result.verdict, *result.runs} <= ({"pass", "fail"} if self.flaky else {self.verdict})


@frozen
class Baseline:
    path: Path
    engine: str
    causes: Mapping[str, Cause]
    deviations: Mapping[str, Deviation]

    @property
    def reasons(self) -> dict[str, str]:
        return {name: entry.reason for name, entry in self.deviations.items() if entry.reason}

    def known(self, result: ScenarioResult) -> Deviation | None:
        """The entry that accounts for this result. The reason for a failure does not explain a crash."""
        entry = self.deviations.get(result.id)
        return entry if entry and entry.allows(result) else None

    def require_engine(self, name: str) -> None:
        if name != self.engine:
            raise InputError(f"{self.path} is a baseline of {self.engine}, not of {name}")


def read_baseline(path: Path) -> Baseline:
    return parse_baseline(read_text(path), path)


def parse_baseline(text: str, path: Path) -> Baseline:
    try:
        document = tomllib.loads(text)
        require_format(path, document.get("format"), FORMAT, "a baseline")
        _check(document, "the top level", {"format": int, "engine": str}, causes=dict, deviations=dict)
        causes = {name: _cause(name, table) for name, table in document.get("causes", {}).items()}
        deviations = {
            name: _deviation(name, table, causes) for name, table in document.get("deviations", {}).items()
        }
    except (ValueError, RecursionError) as error:
        raise InputError(f"the baseline {path} is damaged: {error}") from None
    return Baseline(path, document["engine"], causes, deviations)


def _cause(name: str, table: Any) -> Cause:
    place = f"[causes.{name}]"
    _check(table, place, {"kind": str, "reason": str})
    if table["kind"] not in KINDS:
        raise ValueError(f"{place}: `kind` must be one of {', '.join(KINDS)}")
    return Cause(table["kind"], table["reason"].strip())


def _deviation(name: str, table: Any, causes: Mapping[str, Cause]) -> Deviation:
    place = f'[deviations."{name}"]'
    _check(table, place, {"verdict": str}, reason=str, cause=str, flaky=bool, file=str)
    if table["verdict"] not in ("fail", "unsupported"):
        raise ValueError(f'{place}: `verdict` must be "fail" or "unsupported"')
    if table.get("flaky") and table["verdict"] != "fail":
        raise ValueError(f"{place}: only a failure can be flaky")
    if "cause" in table and table["cause"] not in causes:
        raise ValueError(f"{place}: there is no [causes.{table['cause']}]")
    shared = causes[table["cause"]].reason if "cause" in table else ""
    return Deviation(**table | {"reason": f"{shared} {table.get('reason', '').strip()}".strip()})


def _check(table: Any, place: str, required: Mapping[str, type], **optional: type) -> None:
    if not isinstance(table, dict):
        raise ValueError(f"{place} must be a table")
    types = {**required, **optional}
    for key, value in table.items():
        if key not in types:
            raise ValueError(f"{place}: unknown key `{key}`; the keys are {', '.join(types)}")
        if not isinstance(value, types[key]):
            wanted = {str: "a string", bool: "true or false", dict: "a table", int: "a number"}
            raise ValueError(f"{place}: `{key}` must be {wanted[types[key]]}")
    for key in required.keys() - table.keys():
        raise ValueError(f"{place}: `{key}` is missing")
