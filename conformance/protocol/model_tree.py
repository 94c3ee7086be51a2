"""A model as JSON, for engines that cannot read XML. It mirrors the file, even an invalid one."""

from contextlib import suppress

from lxml import etree

from conformance.errors import Refusal
from conformance.protocol import Json, formula_sites
from refengine.bpmn.document import BPMN, Element, kind_of, parse_xml, text_of
from refengine.bpmn.events import declared_paths
from refengine.bpmn.formulas import parse_condition, parse_script_task
from refengine.bpmn.language.expressions import Binary, Constant, Expression, Lookup, Unary, tree_of
from refengine.errors import ModelError


def model_tree(xml: str) -> Json:
    try:
        root = parse_xml(xml)
    except ModelError as error:
        raise Refusal("unsupported", f"the model has no JSON form: {error}") from None
    sites = formula_sites.conditions, formula_sites.loop_formulas, formula_sites.association_formulas
    return _tree(
        root, {formula for formulas_in in (*sites, formula_sites.times) for formula in formulas_in(root)}
    )


def _tree(element: Element, formulas: set[Element]) -> Json:
    kind = kind_of(element)
    attributes = {name: value for name, value in element.items() if not etree.QName(name).namespace}
    tree: Json = {"kind": kind, "attributes": attributes}
    if text := text_of(element):
        tree["text"] = text
    with suppress(ValueError):
        if element in formulas:
            tree["expression"] = expression_tree(parse_condition(element))
        elif kind in ("scriptTask", "globalScriptTask"):
            lines = parse_script_task(element)
            tree["assignments"] = [
                {"variable": name, "expression": expression_tree(value)} for name, value in lines
            ]
    if kind == "conditionalEventDefinition" and (paths := declared_paths(element)) is not None:
        tree["dependencies"] = paths
    children = element.iterchildren(f"{BPMN}*")
    tree["children"] = [_tree(child, formulas) for child in children if kind_of(child) != "extensionElements"]
    return tree


def expression_tree(expression: Expression) -> Json:
    match tree_of(expression):
        case Constant(value):
            return {"value": value}
        case Lookup(path):
            return {"path": list(path)}
        case Unary(operator, operand):
            return {"operator": operator, "operands": [expression_tree(operand)]}
        case Binary(operator, left, right):
            return {"operator": operator, "operands": [expression_tree(left), expression_tree(right)]}
