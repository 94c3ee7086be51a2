"""Reading a baseline's TOML file, in any format. It is strict: a mistyped key must not loosen the gate."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from conformance.errors import InputError
from conformance.judging.baseline.entries import CONFIRMATIONS, FORMAT, KINDS, Baseline, Cause, Deviation
from conformance.judging.shaking import MAX_SEED, MODES
from conformance.outputs import read_text, require_format
from conformance.protocol.capabilities import lacked_in

STANDINGS = ("fail", "flaky", "unsupported")
_TYPE_NAMES = {str: "a string", bool: "true or false", dict: "a table", int: "a number", list: "a list"}


def read_baseline(path: Path) -> Baseline:
    return parse_baseline(read_text(path), path)


def parse_baseline(text: str, path: Path) -> Baseline:
    try:
        document = tomllib.loads(text)
        require_format(path, document.get("format"), FORMAT, "a baseline")
        return _format_1(document, path) if document["format"] == 1 else _format_2(document, path)
    except (ValueError, RecursionError) as error:
        raise InputError(f"the baseline {path} is damaged: {error}") from None


def _format_2(document: dict[str, Any], path: Path) -> Baseline:
    _check(document, "the top level", {"format": int, "engine": str, "suite": str}, lacks=dict, causes=dict)
    lacks = document.get("lacks", {})
    _check(lacks, "[lacks]", dict.fromkeys(lacks, str))
    causes, modes = {}, defaultdict[str | None, dict[str, Deviation]](dict)
    texts = dict.fromkeys(("title", "kind", "reason", "issue", "confirmed"), str)
    for name, table in document.get("causes", {}).items():
        place = f"[causes.{name}]"
        _check(table, place, {}, **texts, **dict.fromkeys((*STANDINGS, *MODES), dict))
        causes[name] = _cause(place, table)
        for mode in None, *MODES:
            for scenario, entry in _listed_under(name, table, causes[name], mode):
                if (first := modes[mode].setdefault(scenario, entry)) is not entry:
                    raise ValueError(f"{place}: {scenario} is also under [causes.{first.cause}]")
    plain = modes.pop(None, {})
    return Baseline(
        path, document["engine"], causes, plain, lacks, document["suite"], other_modes=dict(modes)
    )


def _listed_under(
    name: str, table: dict[str, Any], cause: Cause, mode: str | None
) -> Iterator[tuple[str, Deviation]]:
    if mode:
        table = table.get(mode, {})
        _check(table, f"[causes.{name}] {mode}", {}, **dict.fromkeys(STANDINGS, dict))
    seed_key = {"seed": int} if mode == "schedule" else {}
    for standing in STANDINGS:
        for scenario, value in table.get(standing, {}).items():
            place = f'[causes.{name}] {key_of(mode, standing)}."{scenario}"'
            fields = value if isinstance(value, dict) else {"at": value}
            at = fields.get("at", "")
            places = at if isinstance(at, list) else [at]
            if not all(isinstance(each, str) for each in places):
                raise ValueError(f"{place}: give the words of a step, or a list of them")
            _check(fields | {"at": places}, place, {}, at=list, file=str, reason=str, **seed_key)
            if fields.get("seed") is True or not 1 <= fields.get("seed", 1) <= MAX_SEED:
                raise ValueError(f"{place}: `seed` must be a number from 1 to {MAX_SEED}")
            own = fields.get("reason", "").strip()
            entry = Deviation(
                "unsupported" if standing == "unsupported" else "fail",
                f"{cause.reason} {own}".strip(),
                name,
                standing == "flaky",
                fields.get("file"),
                tuple(filter(None, places)),
                own,
                fields.get("seed"),
            )
            yield scenario, entry


def key_of(mode: str | None, standing: str) -> str:
    return f"{mode}.{standing}" if mode else standing


def _format_1(document: dict[str, Any], path: Path) -> Baseline:
    _check(document, "the top level", {"format": int, "engine": str}, causes=dict, deviations=dict)
    causes = {}
    for name, table in document.get("causes", {}).items():
        _check(table, f"[causes.{name}]", {"kind": str, "reason": str})
        causes[name] = _cause(f"[causes.{name}]", table)
    entries = {
        name: _format_1_entry(name, table, causes) for name, table in document.get("deviations", {}).items()
    }
    return Baseline(path, document["engine"], causes, entries, suite="0.1.0", format=1)


def _format_1_entry(name: str, table: Any, causes: Mapping[str, Cause]) -> Deviation:
    place = f'[deviations."{name}"]'
    _check(table, place, {"verdict": str}, reason=str, cause=str, flaky=bool, file=str)
    if table["verdict"] not in ("fail", "unsupported"):
        raise ValueError(f'{place}: `verdict` must be "fail" or "unsupported"')
    if table.get("flaky") and table["verdict"] != "fail":
        raise ValueError(f"{place}: only a failure can be flaky")
    if "cause" in table and table["cause"] not in causes:
        raise ValueError(f"{place}: there is no [causes.{table['cause']}]")
    shared = causes[table["cause"]].reason if "cause" in table else ""
    own = table.get("reason", "").strip()
    # The kit wrote that one, and no person.
    written = "" if lacked_in(own) else own
    return Deviation(**table | {"reason": f"{shared} {own}".strip(), "own_reason": written})


def _cause(place: str, table: dict[str, Any]) -> Cause:
    cause = Cause(
        table.get("kind", ""),
        table.get("reason", "").strip(),
        table.get("issue", ""),
        " ".join(table.get("title", "").split()),
        table.get("confirmed", ""),
    )
    if cause.kind not in ("", *KINDS):
        raise ValueError(f"{place}: `kind` must be one of {', '.join(KINDS)}")
    if cause.confirmed not in ("", *CONFIRMATIONS):
        raise ValueError(f"{place}: `confirmed` must say how: {' or '.join(CONFIRMATIONS)}")
    if not re.fullmatch(r"(https?://\S+)?", cause.issue):
        raise ValueError(f"{place}: `issue` must be a link that starts with https:// or http://")
    return cause


def _check(table: Any, place: str, required: Mapping[str, type], /, **optional: type) -> None:
    if not isinstance(table, dict):
        raise ValueError(f"{place} must be a table")
    types = {**required, **optional}
    for key, value in table.items():
        if key not in types:
            raise ValueError(f"{place}: unknown key `{key}`; the keys are {', '.join(types)}")
        if not isinstance(value, types[key]):
            raise ValueError(f"{place}: `{key}` must be {_TYPE_NAMES[types[key]]}")
    for key in required.keys() - table.keys():
        raise ValueError(f"{place}: `{key}` is missing")
