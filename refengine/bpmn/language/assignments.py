"""A variable and how its value is computed: a line of a script, or one mapping."""

from collections.abc import Iterable

from attrs import frozen

from refengine.bpmn.language.evaluation import Evaluator, compile_expression
from refengine.bpmn.language.expressions import Expression, Lookup, paths_read
from refengine.bpmn.language.values import Variables


@frozen(eq=False)
class Assignment:
    variable: str
    expression: Expression
    evaluate: Evaluator

    @classmethod
    def of(cls, variable: str, expression: Expression) -> "Assignment":
        return cls(variable, expression, compile_expression(expression))

    @classmethod
    def copying(cls, variable: str, source: str) -> "Assignment":
        """A source that is not set gives null."""
        return cls(variable, Lookup((source,)), lambda variables: variables.get(source))


def assign(assignments: Iterable[Assignment], variables: Variables) -> Variables:
    """Later ones see earlier ones, but nothing is written until all have succeeded."""
    draft = variables.copy()
    writes = {}
    for assignment in assignments:
        draft[assignment.variable] = writes[assignment.variable] = assignment.evaluate(draft)
    return writes


def assign_apart(assignments: Iterable[Assignment], variables: Variables) -> Variables:
    """For another scope, so none sees another."""
    return {assignment.variable: assignment.evaluate(variables) for assignment in assignments}


def variables_read(expressions: Iterable[Expression]) -> frozenset[str]:
    return frozenset(str(path[0]) for expression in expressions for path in paths_read(expression))
