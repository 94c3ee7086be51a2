"""FEEL's own rules: those of DMN, as Camunda's FEEL engine runs them.

Nothing is an error. What is missing or makes no sense is null, and logic has three values. Numbers are
decimals of 34 digits.
"""

from decimal import ROUND_HALF_EVEN, Context, Decimal, localcontext

from refengine.bpmn.language.expressions import ARITHMETIC, OPERATIONS, Binary, Constant, Lookup, Tree, Unary
from refengine.bpmn.language.values import Value, Variables

KEYWORDS = frozenset(
    {"if", "then", "else", "for", "in", "return", "some", "every", "satisfies", "between", "function"}
)

_DECIMAL128 = Context(prec=34, rounding=ROUND_HALF_EVEN)


def evaluate(tree: Tree, variables: Variables) -> Value:
    with localcontext(_DECIMAL128):
        return _as_json(_value(tree, variables))


def _value(tree: Tree, variables: Variables) -> Value:
    match tree:
        case Constant(value):
            return _as_feel(value)
        case Lookup(path):
            found = variables.get(str(path[0]))
            for step in path[1:]:
                found = _entry(found, step)
            return _as_feel(found)
        case Unary("not", operand):
            return _not(_value(operand, variables))
        case Unary(_, operand):
            return _apply("-", Decimal(0), _value(operand, variables))
        case Binary(symbol, left, right):
            return _apply(symbol, _value(left, variables), _value(right, variables))


def _entry(value: Value, key: str | int) -> Value:
    if type(value) is list:
        return [_entry(item, key) for item in value]
    return value.get(key) if type(value) is dict else None


def _apply(symbol: str, one: Value, other: Value) -> Value:
    if symbol in ("and", "or"):
        decisive = symbol == "or"
        if one is decisive or other is decisive:
            return decisive
        return not decisive if type(one) is type(other) is bool else None
    if symbol in ("==", "!="):
        return _equal(one, other) if symbol == "==" else _not(_equal(one, other))
    takes_strings = symbol == "+" or symbol not in ARITHMETIC
    if type(one) is type(other) and (type(one) is Decimal or (type(one) is str and takes_strings)):
        return OPERATIONS[symbol](one, other)
    return None


def _not(value: Value) -> bool | None:
    return not value if type(value) is bool else None


def _equal(one: Value, other: Value) -> bool | None:
    if one is None or other is None:
        return one is other
    if type(one) is not type(other):
        return None
    if type(one) is list:
        return len(one) == len(other) and all(map(_equal, one, other))
    if type(one) is dict:
        return one.keys() == other.keys() and all(_equal(one[key], other[key]) for key in one)
    return bool(one == other)


def _as_feel(value: Value) -> Value:
    if type(value) is list:
        return list(map(_as_feel, value))
    if type(value) is dict:
        return {key: _as_feel(item) for key, item in value.items()}
    # By its digits, as JSON carries it: 0.1 is a tenth.
    return Decimal(repr(value)) if type(value) in (int, float) else value


def _as_json(value: Value) -> Value:
    if type(value) is list:
        return list(map(_as_json, value))
    if type(value) is dict:
        return {key: _as_json(item) for key, item in value.items()}
    if type(value) is Decimal:
        return int(value) if value == value.to_integral_value() else float(value)
    return value
