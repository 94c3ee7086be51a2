"""Vendors' input and output mappings. One that we cannot run is left as a dropped write."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from refengine.bpmn.document import BPMN, Document, Element
from refengine.bpmn.language.assignments import Assignment
from refengine.bpmn.language.expressions import Constant, Expression
from refengine.bpmn.language.parser import is_variable_name, parse_expression
from refengine.bpmn.vendors import vendor_name
from refengine.elements.data.camunda import read_parameter
from refengine.elements.data.mappings import Rules


def extensions_of(node: Element, *path: str) -> list[Element]:
    """Those at this path of names, below its `extensionElements`."""
    found = node.findall(f"{BPMN}extensionElements")
    for name in path:
        found = [child for parent in found for child in parent if vendor_name(child) == name]
    return found


def read_mappings(document: Document, node: Element, direction: str) -> Iterator[Assignment]:
    """The direction is `input` or `output`."""
    yield from runnable(document, extensions_of(node, "inputOutput", f"{direction}Parameter"), read_parameter)
    yield from runnable(document, extensions_of(node, "ioMapping", direction), _zeebe)


def rules_of(node: Element) -> Rules:
    if extensions_of(node, "ioMapping"):
        return Rules.ZEEBE
    return Rules.CAMUNDA if extensions_of(node, "inputOutput") else Rules.STANDARD


def runnable(
    document: Document, extensions: list[Element], read: Callable[[Element], Assignment]
) -> Iterator[Assignment]:
    for extension in extensions:
        with suppress(ValueError):
            assignment = read(extension)
            document.mapped.add(extension)
            yield assignment


def juel_or_text(text: str) -> Expression:
    """Camunda 7 and Flowable take what is outside `${}` for text."""
    if text.startswith(("${", "#{")) and text.endswith("}"):
        return parse_expression(text)
    if "${" in text or "#{" in text:
        raise ValueError("it mixes text and expressions")
    return Constant(text)


def feel_or_text(text: str) -> Expression:
    return parse_expression(text) if text.startswith("=") else Constant(text)


def _zeebe(mapping: Element) -> Assignment:
    source, (name, *part) = mapping.get("source", "").strip(), mapping.get("target", "").strip().split(".")
    if not all(map(is_variable_name, (name, *part))):
        raise ValueError("its target is no path")
    return Assignment.of(name, feel_or_text(source) if source else Constant(None), tuple(part))
