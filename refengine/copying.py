"""Copies of state, derived from how its fields are declared, so that a new field cannot be left out."""

from collections import deque
from collections.abc import Callable
from functools import cache
from types import UnionType
from typing import Any, TypeVar, Union, get_args, get_origin, get_type_hints

from attrs import fields, has

_State = TypeVar("_State")
_CONTAINERS = (dict, list, set, deque)


def copy_state(state: _State) -> _State:
    """Containers and mutable attrs classes are copied. All else is taken to be immutable, and shared."""
    twin: _State = _copier(type(state))(state)  # type: ignore[arg-type]
    return twin


@cache
def _copier(kind: type) -> Callable[[Any], Any]:
    """Compiled, as attrs compiles `__init__`, to lines such as `twin.ready = state.ready.copy()`."""
    hints, names = get_type_hints(kind), [field.name for field in fields(kind)]
    lines = [f"twin.{name} = {_copy_of(f'state.{name}', hints[name])}" for name in names]
    known: dict[str, Any] = {"kind": kind, "new": object.__new__, "copier": _copier, "deque": deque}
    exec("\n    ".join(["def copy(state):", "twin = new(kind)", *lines, "return twin"]), known)
    return known["copy"]  # type: ignore[no-any-return]


def _copy_of(value: str, hint: Any) -> str:
    """An expression for a copy of the value: that very expression, if the value can be shared."""
    container = get_origin(hint) or hint
    if container in (UnionType, Union):
        is_copyable = all(_copy_of(value, option) == value for option in get_args(hint))
    else:
        is_copyable = container in _CONTAINERS or not _is_container(container)
    if not is_copyable:
        raise TypeError(f"cannot copy a field of type {hint}: use a plain dict, list, set or deque")
    if container not in _CONTAINERS:
        return f"copier(type({value}))({value})" if _is_mutable(container) else value
    if (item := _copy_of("item", get_args(hint)[-1])) == "item":
        return f"{value}.copy()"
    if container is dict:
        return f"{{key: {item} for key, item in {value}.items()}} if {value} else {{}}"
    return f"{container.__name__}([{item} for item in {value}])"


def _is_mutable(kind: Any) -> bool:
    return isinstance(kind, type) and has(kind) and kind.__setattr__ is object.__setattr__


def _is_container(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, _CONTAINERS)
