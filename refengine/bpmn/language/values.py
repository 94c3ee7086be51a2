"""Instance data is JSON. A stored value is replaced, never changed, so copies of a state share it."""

import json
import sys
from collections.abc import Mapping
from typing import Any

from attrs import frozen

from refengine.errors import EngineError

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


@frozen
class Snapshot:
    """A value where the state must be hashable, and must tell true from 1."""

    text: str

    @classmethod
    def of(cls, value: Value) -> "Snapshot":
        return cls(json.dumps(value, sort_keys=True))

    @property
    def value(self) -> Value:
        return json.loads(self.text)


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


def same(one: Value, other: Value) -> bool:
    """Python's == is right when it says no; its yes may rest on True == 1."""
    if one is other:
        return True
    if one != other or KINDS[type(one)] != KINDS[type(other)]:
        return False
    if isinstance(one, dict):
        return all(same(item, other[key]) for key, item in one.items())
    return not isinstance(one, list) or all(map(same, one, other))
