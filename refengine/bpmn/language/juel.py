"""JUEL's own rules: those of the Unified Expression Language, as Operaton and Flowable run it.

Operands are coerced. A whole number is a Java long, and any other a double. A missing variable is an error,
but a missing field or list item is null.
"""

import math
import operator
import re
from collections.abc import Callable

from refengine.bpmn.language.expressions import (
    ARITHMETIC,
    OPERATIONS,
    Binary,
    Constant,
    Fetch,
    Lookup,
    Tree,
    Unary,
)
from refengine.bpmn.language.paths import DataPath
from refengine.bpmn.language.values import KINDS, Value, Variables
from refengine.errors import EvaluationError

LONGS = range(-(2**63), 2**63)
KEYWORDS = frozenset(
    {"and", "or", "not", "eq", "ne", "lt", "le", "gt", "ge", "null", "true", "false"}
    | {"empty", "div", "mod", "instanceof"}
)
# The engines answer these names themselves, before they look for a variable.
ENGINE_OBJECTS = frozenset({"execution", "authenticatedUserId", "currentTenantId", "variableContainer"})

_DENIES = {"<=": ">", ">=": "<"}  # So both hold of NaN.
_LONG = re.compile(r"[-+]?\d{1,100}")
_DOUBLE = re.compile(
    r"([-+]?(?:NaN|Infinity))|([-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)[dDfF]?"
)


def evaluate(tree: Tree, variables: Variables) -> Value:
    match tree:
        case Constant(value):
            return value
        case Fetch(path) if path[0] not in variables:
            return None
        case Lookup(path):
            return _look_up(path, variables)
        case Unary("not", operand):
            return not _boolean(evaluate(operand, variables))
        case Unary("empty", operand):
            return evaluate(operand, variables) in (None, "", [], {})
        case Unary(_, operand):
            return _arithmetic(operator.mul, -1, evaluate(operand, variables))
        case Binary("and", left, right):
            return _boolean(evaluate(left, variables)) and _boolean(evaluate(right, variables))
        case Binary("or", left, right):
            return _boolean(evaluate(left, variables)) or _boolean(evaluate(right, variables))
    one, other = evaluate(tree.left, variables), evaluate(tree.right, variables)
    if tree.operator == "/":
        return 0 if one is other is None else _quotient(_double(one), _double(other))
    if tree.operator in ARITHMETIC:
        return _arithmetic(OPERATIONS[tree.operator], one, other)
    if tree.operator in ("==", "!="):
        return _equal(one, other) == (tree.operator == "==")
    if tree.left == tree.right and type(one) in (list, dict):
        return tree.operator in ("<=", ">=")  # An object is compared with itself before any coercion.
    return _ordered(tree.operator, one, other)


def _look_up(path: DataPath, variables: Variables) -> Value:
    name, *steps = path
    if name not in variables:
        raise EvaluationError(f"{name} does not exist")
    value = variables[str(name)]
    for step in steps:
        match value:
            case None:
                break
            case dict():
                value = value.get(step)
            case list() if _LONG.fullmatch(str(step)):
                value = value[int(step)] if 0 <= int(step) < len(value) else None
            case _:
                raise EvaluationError(f"a {KINDS[type(value)]} has no property {step!r}")
    return value


def _arithmetic(operation: Callable[[Value, Value], Value], one: Value, other: Value) -> Value:
    if any(type(each) is float or (type(each) is str and re.search("[.eE]", each)) for each in (one, other)):
        return operation(_double(one), _double(other))
    one, other = _long(one), _long(other)
    exact = operation(one, other)
    # A long wraps around. A variable too large for one is a BigInteger, which does not.
    return (exact - LONGS.start) % 2**64 + LONGS.start if one in LONGS and other in LONGS else exact


def _quotient(one: float, other: float) -> float:
    """As Java divides doubles: by zero, that gives an infinity or NaN."""
    return one / other if other else one * math.copysign(math.inf, other)


def _equal(one: Value, other: Value) -> bool:
    if one is None or other is None:
        return one is other
    types = {type(one), type(other)}
    for kind, coerce in ((float, _double), (int, _long), (bool, _boolean), (str, as_text)):
        if kind in types:
            return _java_equals(coerce(one), coerce(other))
    return _java_equals(one, other)


def _java_equals(one: Value, other: Value) -> bool:
    """No coercion inside a list or map, so 1 is not 1.0. Nor is 0.0 the same Double as -0.0."""
    if type(one) is not type(other):
        return False
    if type(one) is list:
        return len(one) == len(other) and all(map(_java_equals, one, other))
    if type(one) is dict:
        return one.keys() == other.keys() and all(_java_equals(one[key], other[key]) for key in one)
    return repr(one) == repr(other)


def _ordered(symbol: str, one: Value, other: Value) -> bool:
    if one is None or other is None:
        return one is other and symbol in ("<=", ">=")
    types = {type(one), type(other)}
    for kind, coerce in ((float, _double), (int, _long), (str, _code_units), (bool, _boolean)):
        if kind in types:
            if symbol in _DENIES:
                return not OPERATIONS[_DENIES[symbol]](coerce(one), coerce(other))
            return bool(OPERATIONS[symbol](coerce(one), coerce(other)))
    raise EvaluationError(f"cannot apply {symbol} to {KINDS[type(one)]} and {KINDS[type(other)]}")


def _boolean(value: Value) -> bool:
    if type(value) is str:
        return value.lower() == "true"
    if value is None or type(value) is bool:
        return bool(value)
    raise _cannot_coerce(value, "a boolean")


def _long(value: Value) -> int:
    if value is None or value == "":
        return 0
    if type(value) is int or (type(value) is str and _LONG.fullmatch(value) and int(value) in LONGS):
        return int(value)
    raise _cannot_coerce(value, "a whole number")


def _double(value: Value) -> float:
    if value is None or value == "":
        return 0.0
    if type(value) in (int, float):
        return float(value)
    if type(value) is str and (number := _DOUBLE.fullmatch(value.strip())):
        return float(number[1] or number[2])
    raise _cannot_coerce(value, "a number")


def as_text(value: Value) -> str:
    match value:
        case None:
            return "null"
        case bool():
            return str(value).lower()
        case list():
            return "[" + ", ".join(map(as_text, value)) + "]"
        case dict():
            return "{" + ", ".join(f"{key}={as_text(item)}" for key, item in value.items()) + "}"
    return str(value)


def _code_units(value: Value) -> bytes:
    """Java orders strings by UTF-16 code unit."""
    return as_text(value).encode("utf-16-be", "surrogatepass")


def _cannot_coerce(value: Value, wanted: str) -> EvaluationError:
    return EvaluationError(f"JUEL cannot read {value!r:.60} as {wanted}")
