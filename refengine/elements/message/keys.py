"""Correlation keys: the values that a message and a wait must agree on (BPMN 8.4.2).

A name in a message's key means the correlation property of that name. Where the model declares none, it
means the variable of that name, as in Camunda 7 and Flowable.
"""

import json
from collections.abc import Hashable
from enum import Enum

from attrs import frozen

from refengine.bpmn.language.evaluation import Evaluator
from refengine.bpmn.language.values import KINDS, Value, Variables
from refengine.errors import EvaluationError


class Unset(Enum):
    MATCHES_ALL = "a bound property, until its data has a value"
    MATCHES_NONE = "a variable that does not exist"


@frozen(eq=False)
class Property:
    name: str
    in_data: Evaluator  # The binding's dataPath.
    in_payload: Evaluator | None  # The retrieval's messagePath.


@frozen(eq=False)
class Key:
    """The properties that one process correlates one message by."""

    properties: tuple[Property, ...] = ()
    reads: frozenset[str] = frozenset()  # The variables that their bindings read.
    # Zeebe's has one nameless property. It is read once, as the wait is armed, and compared as text.
    is_pinned: bool = False

    def bound(self, variables: Variables) -> Variables:
        return _with_values({each.name: _value(each.in_data, variables) for each in self.properties})

    def retrieved(self, payload: Variables) -> Variables:
        return _with_values({each.name: _value(each.in_payload, payload) for each in self.properties})

    def asked(self, given: Variables, payload: Variables) -> dict[str, Hashable]:
        """What a message with this key and payload demands of a wait, by name."""
        if self.is_pinned and len(given) == 1:
            return {self.properties[0].name: _as_text(*given.values())}
        return {name: _comparable(value) for name, value in sorted((self.retrieved(payload) | given).items())}

    def held(self, name: str, variables: Variables, pinned: Hashable) -> Hashable:
        """What a wait that sees these variables has under that name."""
        for each in self.properties:
            if each.name == name and self.is_pinned:
                return pinned
            if each.name == name:
                value = _value(each.in_data, variables)
                return Unset.MATCHES_ALL if value is None else _comparable(value)
        return _comparable(variables[name]) if name in variables else Unset.MATCHES_NONE

    def pin(self, variables: Variables) -> Hashable:
        value = _value(self.properties[0].in_data, variables)
        return _as_text(value) if KINDS[type(value)] in ("string", "number") else Unset.MATCHES_NONE


NO_KEY = Key()


def _value(path: Evaluator | None, variables: Variables) -> Value:
    try:
        return path(variables) if path else None
    except EvaluationError:
        return None


def _with_values(key: Variables) -> Variables:
    return {name: value for name, value in key.items() if value is not None}


def _comparable(value: Value) -> Hashable:
    """Equal for the same JSON values: 1 is 1.0, and is neither true nor "1"."""
    match kind := KINDS[type(value)]:
        case "list":
            return kind, tuple(map(_comparable, value))
        case "object":
            return kind, frozenset((name, _comparable(item)) for name, item in value.items())
    return kind, value


def _as_text(value: Value) -> str:
    if type(value) is float and value.is_integer():
        value = int(value)
    return value if isinstance(value, str) else json.dumps(value)
