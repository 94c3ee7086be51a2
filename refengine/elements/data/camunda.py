"""The parameters of Camunda 7's `inputOutput`: text with expressions in it, and lists and maps of such."""

import re
from collections.abc import Callable, Sequence

from attrs import frozen

from refengine.bpmn.document import Element, text_of
from refengine.bpmn.language.assignments import Assignment, within_limits
from refengine.bpmn.language.evaluation import MAX_STRING, Evaluator, compile_expression
from refengine.bpmn.language.expressions import Binary, Constant, Expression, Foreign, Tree, tree_of
from refengine.bpmn.language.juel import as_text
from refengine.bpmn.language.values import Value
from refengine.bpmn.times import pieces_of
from refengine.bpmn.vendors import vendor_name
from refengine.errors import OUR_LIMIT, EvaluationError


@frozen
class _Source:
    expression: Expression  # Our language has no lists, so for one this only tells what is read.
    evaluate: Evaluator


def read_parameter(parameter: Element) -> Assignment:
    """Or a `ValueError`, with why it cannot be run."""
    if not (name := parameter.get("name")):
        raise ValueError("it has no name")
    source = _holder(parameter)
    return Assignment(name, source.expression, source.evaluate)


def _holder(element: Element) -> _Source:
    """A parameter, or the entry of a map."""
    child = next(element.iterchildren("{*}*"), None)
    return _text(element) if child is None else _value(child)


def _value(element: Element) -> _Source:
    children = list(element.iterchildren("{*}*"))
    match vendor_name(element):
        case "value":
            return _text(element)
        case "list":
            return _composed([_value(each) for each in children], within_limits)
        case "map" if all((key := each.get("key")) and "{" not in key for each in children):
            keys = [each.get("key") for each in children]
            return _composed(
                [_holder(each) for each in children],
                lambda values: within_limits(dict(zip(keys, values, strict=True))),
            )
    raise ValueError("it is a script, or a map with a computed key")


def _text(element: Element) -> _Source:
    text = text_of(element)
    pieces = list(pieces_of(text)) if text else [Constant(None)]
    literal = [str(each.value) for each in pieces if isinstance(each, Constant)]
    if re.search(r"\\[$#]\{", text) or any("${" in each or "#{" in each for each in literal):
        raise ValueError("it has an escape, or braces inside an expression")
    sources = [_Source(each, compile_expression(each)) for each in pieces]
    return sources[0] if len(sources) == 1 else _composed(sources, _joined)


def _joined(values: list[Value]) -> str:
    texts = ["" if each is None else as_text(each) for each in values]
    if sum(map(len, texts)) > MAX_STRING:
        raise EvaluationError(f"a string is longer than {MAX_STRING:,} characters, {OUR_LIMIT}")
    return "".join(texts)


def _composed(parts: Sequence[_Source], build: Callable[[list[Value]], Value]) -> _Source:
    return _Source(
        Foreign("juel", _sum([tree_of(each.expression) for each in parts])),
        lambda variables: build([each.evaluate(variables) for each in parts]),
    )


def _sum(trees: list[Tree]) -> Tree:
    """Balanced, so that a long list makes no deep tree."""
    if len(trees) < 2:
        return trees[0] if trees else Constant(None)
    return Binary("+", _sum(trees[: len(trees) // 2]), _sum(trees[len(trees) // 2 :]))
