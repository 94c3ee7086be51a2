"""Instance data is JSON. A stored value is replaced, never changed, so copies of a state share it."""

import sys
from collections.abc import Iterator, Mapping
from typing import Any

from refengine.errors import EngineError
from refengine.language.paths import Path

Value = Any
Variables = dict[str, Value]

MAX_DEPTH = 100
MAX_NUMBER = sys.float_info.max

# Looked up by exact type, because Python takes True for 1 and JSON does not.
KINDS = {
    type(None): "null",
    bool: "boolean",
    int: "number",
    float: "number",
    str: "string",
    list: "list",
    dict: "object",
}


def copy_variables(variables: Mapping[str, Value] | None) -> Variables:
    copied: Variables = _copy(dict(variables), 0) if variables else {}
    return copied


def _copy(value: Value, depth: int) -> Value:
    if depth > MAX_DEPTH:
        raise EngineError(f"a value is nested more than {MAX_DEPTH} deep")
    match KINDS.get(type(value)):
        case "number" if abs(value) <= MAX_NUMBER:
            return value
        case "null" | "boolean" | "string":
            return value
        case "list":
            return [_copy(item, depth + 1) for item in value]
        case "object" if all(type(key) is str for key in value):
            return {key: _copy(item, depth + 1) for key, item in value.items()}
    raise EngineError(f"not a JSON value: {value!r:.60}")


def diff(old: Value, new: Value, at: Path) -> Iterator[Path]:
    """The paths that changed. A new, removed or reshaped subtree is one change, at its root."""
    if old is new:
        return
    kind = KINDS[type(old)]
    if kind != KINDS[type(new)]:
        yield at
    elif kind in ("object", "list"):
        before, after = (old, new) if kind == "object" else (dict(enumerate(old)), dict(enumerate(new)))
        for key in before | after:
            if key in before and key in after:
                yield from diff(before[key], after[key], (*at, key))
            else:
                yield (*at, key)
    elif old != new:
        yield at


def same(one: Value, other: Value) -> bool:
    # Python's == is right when it says no; its yes may rest on True == 1.
    return bool(one == other) and next(diff(one, other, ()), None) is None
