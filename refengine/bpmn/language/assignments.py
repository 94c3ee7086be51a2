"""A variable and how its value is computed: a line of a script, or one mapping."""

from collections.abc import Iterable

from attrs import frozen

from refengine.bpmn.language.evaluation import Evaluator, compile_expression
from refengine.bpmn.language.expressions import Expression, Lookup, paths_read
from refengine.bpmn.language.paths import DataPath
from refengine.bpmn.language.values import KINDS, MAX_DEPTH, Value, Variables
from refengine.errors import OUR_LIMIT, EvaluationError

MAX_PARTS = 1_000_000


@frozen(eq=False)
class Assignment:
    variable: str
    expression: Expression
    evaluate: Evaluator
    part: DataPath = ()  # Where in the variable the value goes, if it does not replace all of it.

    @classmethod
    def of(cls, variable: str, expression: Expression, part: DataPath = ()) -> "Assignment":
        return cls(variable, expression, compile_expression(expression), part)

    @classmethod
    def copying(cls, variable: str, source: str) -> "Assignment":
        """A source that is not set gives null."""
        return cls(variable, Lookup((source,)), lambda variables: variables.get(source))

    def applied(self, variables: Variables, whole: Value) -> Value:
        """The variable's new value, given its old one."""
        value = self.evaluate(variables)
        return within_limits(with_part(whole, self.part, value)) if self.part else value


def with_part(whole: Value, part: DataPath, value: Value) -> Value:
    """Objects that are missing on the way are made."""
    if not part:
        return value
    step, rest = part[0], part[1:]
    if isinstance(step, str) and isinstance(whole, dict | None):
        fields = whole or {}
        return fields | {step: with_part(fields.get(step), rest, value)}
    if isinstance(step, int) and isinstance(whole, list) and step < len(whole):
        return [*whole[:step], with_part(whole[step], rest, value), *whole[step + 1 :]]
    raise EvaluationError(f"cannot set {step!r} in this {KINDS[type(whole)]}")


def within_limits(value: Value) -> Value:
    """A loop that puts a value inside itself would grow it without end."""
    level, parts = [value], 0
    for _ in range(MAX_DEPTH):
        containers = (each for each in level if isinstance(each, dict | list))
        level = [part for each in containers for part in (each.values() if isinstance(each, dict) else each)]
        if not level:
            return value
        if (parts := parts + len(level)) > MAX_PARTS:
            raise EvaluationError(f"a value has more than {MAX_PARTS:,} parts, {OUR_LIMIT}")
    raise EvaluationError(f"a value is nested more than {MAX_DEPTH} deep, {OUR_LIMIT}")


def assign(assignments: Iterable[Assignment], variables: Variables) -> Variables:
    """Later ones see earlier ones, but nothing is written until all have succeeded."""
    draft = variables.copy()
    writes: Variables = {}
    for each in assignments:
        draft[each.variable] = writes[each.variable] = each.applied(draft, writes.get(each.variable))
    return writes


def assign_apart(
    assignments: Iterable[Assignment], variables: Variables, targets: Variables | None = None
) -> Variables:
    """For another scope, so none sees another. `targets` is what that scope holds already."""
    writes: Variables = {}
    for each in assignments:
        whole = writes.get(each.variable, (targets or {}).get(each.variable))
        writes[each.variable] = each.applied(variables, whole)
    return writes


def variables_read(expressions: Iterable[Expression]) -> frozenset[str]:
    return frozenset(str(path[0]) for expression in expressions for path in paths_read(expression))
