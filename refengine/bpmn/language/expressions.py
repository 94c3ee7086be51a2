"""The tree that conditions and scripts are parsed to."""

import operator
from collections.abc import Callable, Iterator
from typing import Any, Literal

from attrs import frozen

from refengine.bpmn.language.paths import DataPath

COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
ARITHMETIC = ("+", "-", "*")
OPERATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
}


@frozen
class Constant:
    value: bool | int | float | str | None


@frozen
class Lookup:
    path: DataPath


@frozen
class Fetch(Lookup):
    """JUEL's `execution.getVariable("name")`, which gives null where a plain lookup would fail."""


@frozen
class Unary:
    operator: str
    operand: "Tree"


@frozen
class Binary:
    operator: str
    left: "Tree"
    right: "Tree"


Tree = Constant | Lookup | Unary | Binary


@frozen
class Foreign:
    """A whole expression in another language, whose rules give the tree its meaning."""

    language: Literal["juel", "feel"]
    tree: Tree


Expression = Tree | Foreign


def tree_of(expression: Expression) -> Tree:
    return expression.tree if isinstance(expression, Foreign) else expression


def can_be_boolean(expression: Expression) -> bool:
    """SRD-048 FR-3: what cannot be boolean is known before anything runs."""
    match expression:
        case Constant():
            return isinstance(expression.value, bool)
        case Lookup():
            return True
        case Unary() | Binary():
            return expression.operator not in (*ARITHMETIC, "/")
        case Foreign():
            return can_be_boolean(expression.tree)


def paths_read(expression: Expression) -> Iterator[DataPath]:
    match expression:
        case Lookup():
            yield expression.path
        case Unary():
            yield from paths_read(expression.operand)
        case Binary():
            yield from paths_read(expression.left)
            yield from paths_read(expression.right)
        case Foreign():
            yield from paths_read(expression.tree)
