"""The tree that conditions and scripts are parsed to."""

from collections.abc import Iterator

from attrs import frozen

from refengine.language.paths import Path

COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
ARITHMETIC = ("+", "-", "*")


@frozen
class Constant:
    value: bool | int | float | str | None


@frozen
class Lookup:
    path: Path


@frozen
class Unary:
    operator: str
    operand: "Expression"


@frozen
class Binary:
    operator: str
    left: "Expression"
    right: "Expression"


Expression = Constant | Lookup | Unary | Binary


def can_be_boolean(expression: Expression) -> bool:
    """SRD-048 FR-3: what cannot be boolean is known before anything runs."""
    match expression:
        case Constant():
            return isinstance(expression.value, bool)
        case Lookup():
            return True
        case Unary() | Binary():
            return expression.operator not in ARITHMETIC


def paths_read(expression: Expression) -> Iterator[Path]:
    match expression:
        case Lookup():
            yield expression.path
        case Unary():
            yield from paths_read(expression.operand)
        case Binary():
            yield from paths_read(expression.left)
            yield from paths_read(expression.right)
