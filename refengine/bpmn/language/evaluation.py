"""Expression trees become closures once, at load time. No text from a model reaches `eval`."""

from collections.abc import Callable

from refengine.bpmn.language import feel, juel
from refengine.bpmn.language.expressions import (
    ARITHMETIC,
    OPERATIONS,
    Binary,
    Constant,
    Expression,
    Foreign,
    Lookup,
    Unary,
)
from refengine.bpmn.language.paths import DataPath, format_path
from refengine.bpmn.language.values import KINDS, MAX_NUMBER, Value, Variables, same
from refengine.errors import OUR_LIMIT, EvaluationError

Evaluator = Callable[[Variables], Value]
Test = Callable[[Variables], bool]

MAX_STRING = 10_000_000


def compile_test(expression: Expression) -> Test:
    evaluate = compile_expression(expression)
    if isinstance(expression, Unary | Binary) and expression.operator not in ARITHMETIC:
        return evaluate

    def test(variables: Variables) -> bool:
        value = evaluate(variables)
        if type(value) is not bool:
            raise EvaluationError(f"expected boolean, found {KINDS[type(value)]}")
        return value

    return test


def compile_expression(expression: Expression) -> Evaluator:
    match expression:
        case Foreign(language, tree):
            evaluate = juel.evaluate if language == "juel" else feel.evaluate
            return lambda variables: _bounded(evaluate(tree, variables))
        case Constant(value):
            return lambda variables: value
        case Lookup(path):
            return _lookup(path)
        case Unary("not", operand):
            denied = compile_test(operand)
            return lambda variables: not denied(variables)
        case Unary(_, operand):
            return compile_expression(Binary("-", Constant(0), operand))
        case Binary("and" | "or" as connective, left, right):
            first, second = compile_test(left), compile_test(right)
            if connective == "and":
                return lambda variables: first(variables) and second(variables)
            return lambda variables: first(variables) or second(variables)
    return _binary(
        expression.operator, compile_expression(expression.left), compile_expression(expression.right)
    )


def _lookup(path: DataPath) -> Evaluator:
    def look_up(variables: Variables) -> Value:
        value: Value = variables
        try:
            for step in path:
                if type(value) is str:
                    raise KeyError(step)
                value = value[step]
        except (LookupError, TypeError):
            raise EvaluationError(f"{format_path(path)} does not exist") from None
        return value

    return look_up


def _binary(symbol: str, left: Evaluator, right: Evaluator) -> Evaluator:
    if symbol == "==":
        return lambda variables: same(left(variables), right(variables))
    if symbol == "!=":
        return lambda variables: not same(left(variables), right(variables))
    operation = OPERATIONS[symbol]
    allowed = ("number",) if symbol in ("-", "*") else ("number", "string")

    def apply(variables: Variables) -> Value:
        one, other = left(variables), right(variables)
        kind = KINDS[type(one)]
        if kind != KINDS[type(other)] or kind not in allowed:
            raise EvaluationError(f"cannot apply {symbol} to {kind} and {KINDS[type(other)]}")
        return operation(one, other)

    return (lambda variables: _bounded(apply(variables))) if symbol in ARITHMETIC else apply


def _bounded(result: Value) -> Value:
    """A loop that doubles a value would exhaust memory long before the step limit."""
    too_long = type(result) is str and len(result) > MAX_STRING
    if too_long or (type(result) in (int, float) and not abs(result) <= MAX_NUMBER):
        raise EvaluationError(f"the result is too large, {OUR_LIMIT}")
    return result
