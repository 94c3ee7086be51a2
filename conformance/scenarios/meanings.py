"""Whether a scenario's conditions and scripts still mean the same once they are rewritten for an engine.

Rewriting changes only the spelling, and the languages disagree on types, null and decimals. So each
expression is tried in both languages, on every combination of the values that the scenario holds.
"""

import itertools
import json
import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import Enum
from functools import partial

from conformance.errors import Refusal
from conformance.protocol.dialects import DIALECTS
from conformance.scenarios.data_flow import Formula, Role, formulas_of
from conformance.scenarios.expectations import InState
from conformance.scenarios.plan import Plan, Request
from refengine.bpmn.catalogue import MULTI_INSTANCE
from refengine.bpmn.language import juel
from refengine.bpmn.language.assignments import variables_read, with_part
from refengine.bpmn.language.evaluation import compile_expression
from refengine.bpmn.language.expressions import (
    OPERATIONS,
    Binary,
    Constant,
    Expression,
    Foreign,
    Lookup,
    Tree,
    Unary,
    tree_of,
)
from refengine.bpmn.language.values import KINDS, Value, Variables, same
from refengine.errors import EvaluationError

MAX_COMBINATIONS = 10_000
_SCRIPT_ROUNDS = 3  # A loop writes without end, but its first rounds show the types that it writes.
_SCRIPT_SAMPLES = 20
_STARTED_BY_THE_ENGINE = {"signal-start", "timer-start", "message-start", "call-activity"}
_COUNTERS = {
    spelling for name in MULTI_INSTANCE.counters for spelling in (name, name.replace("numberOf", "nrOf"))
}


class NoValue(Enum):
    UNSET = "unset"
    ERROR = "an error"
    UNKNOWN = "something else"


# The values that each variable may hold, by their JSON text, since Python takes True for 1.
Candidates = Mapping[str, dict[str, Value]]


def changed_meaning(plan: Plan, dialect: str, as_tree: bool = False) -> str | None:
    """Why the scenario cannot be put to an engine of this dialect, if it cannot."""
    languages = {dialect, "portable"} if as_tree else {dialect} - {"portable"}  # Portable XML goes as it is.
    if not languages:
        return None
    formulas = [formula for xml in plan.models for formula in formulas_of(xml)]
    candidates = _candidates(plan, formulas)
    rewritten = [each for each in formulas if _is_rewritten(each, plan)]
    for formula, language in itertools.product(rewritten, sorted(languages)):
        if formula.capability and (reason := _unspellable(formula, language)):
            return reason
        source = formula.expression.language if isinstance(formula.expression, Foreign) else "portable"
        # An engine with strict types has promised the portable meaning, and is judged on that.
        target = "portable" if "strict-types" in plan.needs and source == "portable" else language
        if source != target and (reason := _difference(formula, target, candidates, _expects_failure(plan))):
            return reason
    return None


def _is_rewritten(formula: Formula, plan: Plan) -> bool:
    """An association that the scenario does not rely on may mean what it likes."""
    return formula.role in (Role.CONDITION, Role.VALUE) and formula.capability in ("", *plan.needs)


def _unspellable(formula: Formula, language: str) -> str | None:
    try:
        DIALECTS[language].condition(formula.expression)
    except Refusal as refusal:
        return refusal.message
    return None


def _difference(formula: Formula, language: str, candidates: Candidates, may_fail: bool) -> str | None:
    expression = formula.expression
    if math.prod(len(candidates[name]) for name in _names(expression)) > MAX_COMBINATIONS:
        unsure = f"{formula.text!r} reads too many values to tell that it means the same in {language}"
        return unsure if isinstance(expression, Foreign) else None
    as_written = compile_expression(expression)
    for variables in _combinations(expression, candidates):
        meant = outcome_of(as_written, variables)
        found = outcome_of(lambda data: EVALUATORS[language](tree_of(expression), data), variables)
        if formula.role is Role.CONDITION:  # What becomes of any other result is the engine's to answer.
            meant, found = (each if _decides(each) else NoValue.ERROR for each in (meant, found))
        if meant is NoValue.ERROR and not may_fail:
            continue  # A scenario that expects no failure does not evaluate it on these values.
        if not (meant is found if NoValue in (type(meant), type(found)) else same(meant, found)):
            given = ", ".join(
                f"{name} = {_shown(variables[name])}" if name in variables else f"{name} unset"
                for name in _names(expression)
            )
            difference = f"{formula.text!r} gives {_shown(meant)}, but {_shown(found)} in {language}"
            return f"with {given}, {difference}" if given else difference
    return None


def _decides(outcome: Value) -> bool:
    return type(outcome) is bool or outcome is NoValue.UNKNOWN


def _shown(outcome: Value) -> str:
    return (
        str(outcome.value) if isinstance(outcome, NoValue) else json.dumps(outcome, ensure_ascii=False)[:60]
    )


def _expects_failure(plan: Plan) -> bool:
    return any(isinstance(each, InState) and each.state == "failed" for each in plan.expectations)


def _candidates(plan: Plan, formulas: Sequence[Formula]) -> Candidates:
    candidates: defaultdict[str, dict[str, Value]] = defaultdict(dict)
    requests = [action for action in plan.actions if isinstance(action, Request)]
    for request in requests:
        for name, value in request.fields.get("variables", {}).items():
            candidates[name][json.dumps(value)] = value
    starts = [request.fields["variables"] for request in requests if request.op == "start"]
    for name in {name for formula in formulas for name in _names(formula.expression)}:
        if not starts or _STARTED_BY_THE_ENGINE & plan.needs or any(name not in start for start in starts):
            candidates[name][""] = NoValue.UNSET
        if name in _COUNTERS:
            candidates[name] |= {str(count): count for count in range(_SCRIPT_ROUNDS + 1)}
    for formula in [*formulas] * _SCRIPT_ROUNDS:
        if formula.target:
            evaluate = compile_expression(formula.expression)
            for variables in list(
                itertools.islice(_combinations(formula.expression, candidates), _SCRIPT_SAMPLES)
            ):
                if (value := outcome_of(evaluate, variables)) is not NoValue.ERROR:
                    known = candidates[str(formula.target[0])]
                    known |= {json.dumps(each): each for each in _written(formula, value, [*known.values()])}
    return candidates


def _written(formula: Formula, value: Value, before: list[Value]) -> list[Value]:
    """What its variable may hold once the formula has given this value."""
    if formula.role is Role.EACH_ITEM:
        return value if isinstance(value, list) else []
    if formula.role is Role.COLLECTED:
        return [[value] * _SCRIPT_ROUNDS]
    if len(formula.target) == 1:
        return [value]
    wholes = (None if each is NoValue.UNSET else each for each in before[-_SCRIPT_SAMPLES:])
    written = (outcome_of(partial(with_part, whole, formula.target[1:]), value) for whole in wholes)
    return [each for each in written if each is not NoValue.ERROR]


def _names(expression: Expression) -> list[str]:
    return sorted(variables_read([expression]))


def _combinations(expression: Expression, candidates: Candidates) -> Iterator[Variables]:
    names = _names(expression)
    for values in itertools.product(*(candidates[name].values() for name in names)):
        yield {name: value for name, value in zip(names, values, strict=True) if value is not NoValue.UNSET}


def outcome_of(evaluate: Callable[[Variables], Value], variables: Variables) -> Value:
    try:
        return evaluate(variables)
    except (EvaluationError, LookupError, TypeError, OverflowError):
        return NoValue.ERROR
    except _Coerced:
        return NoValue.UNKNOWN


class _Coerced(Exception):
    """The dialect would convert a value, in a way that we do not follow."""


def _python(tree: Tree, variables: Variables) -> Value:
    match tree:
        case Constant(value):
            return value
        case Lookup(path):
            found: Value = variables
            for step in path:
                found = found[step]
            return found
        case Unary("not", operand):
            return not _python(operand, variables)
        case Unary(_, operand):
            return -_python(operand, variables)
        case Binary("and", left, right):
            return _python(left, variables) and _python(right, variables)
        case Binary("or", left, right):
            return _python(left, variables) or _python(right, variables)
    one, other = _python(tree.left, variables), _python(tree.right, variables)
    if tree.operator == "*" and {type(one), type(other)} & {str, list}:
        raise _Coerced  # A repetition, of any length.
    return OPERATIONS[tree.operator](one, other)


def _javascript(tree: Tree, variables: Variables) -> Value:
    match tree:
        case Constant(value):
            return _as_double(value)
        case Lookup(path):
            found = variables[str(path[0])]
            for step in path[1:]:
                if found is None or found is NoValue.UNSET:
                    raise TypeError(step)
                if type(found) is dict:
                    found = found.get(str(step), NoValue.UNSET)  # undefined
                elif type(found) is list and type(step) is int:
                    found = found[step] if step < len(found) else NoValue.UNSET
                else:
                    raise _Coerced
            return _as_double(found)
        case Unary("not", operand):
            return not _truthy(_javascript(operand, variables))
        case Unary(_, operand):
            return _javascript(Binary("-", Constant(0), operand), variables)
        case Binary("and" | "or" as connective, left, right):
            first = _javascript(left, variables)
            return first if _truthy(first) == (connective == "or") else _javascript(right, variables)
    one, other = _javascript(tree.left, variables), _javascript(tree.right, variables)
    kinds = {KINDS.get(type(one)), KINDS.get(type(other))}
    if tree.operator in ("==", "!="):
        identical = one is other if kinds & {"list", "object"} else len(kinds) == 1 and one == other
        return identical == (tree.operator == "==")
    if kinds == {"number"} or (kinds == {"string"} and tree.operator not in ("-", "*")):
        return OPERATIONS[tree.operator](one, other)
    raise _Coerced


def _as_double(value: Value) -> Value:
    return float(value) if type(value) is int else value


def _truthy(value: Value) -> bool:
    return type(value) in (list, dict) or (value is not NoValue.UNSET and bool(value))


EVALUATORS: dict[str, Callable[[Tree, Variables], Value]] = {
    "portable": lambda tree, variables: compile_expression(tree)(variables),
    "python": _python,
    "javascript": _javascript,
    "juel": juel.evaluate,
}
