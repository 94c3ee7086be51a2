"""The standard's data associations (BPMN 10.4.2). One that we cannot run is left as a dropped write."""

from collections.abc import Iterator
from contextlib import suppress

from refengine.bpmn.document import BPMN, Document, Element, kind_of, text_of
from refengine.bpmn.formulas import parse_condition
from refengine.bpmn.language.assignments import Assignment
from refengine.bpmn.language.expressions import Lookup, tree_of
from refengine.elements.data.mappings import Output
from refengine.loading.declarations import PLACEHOLDER, carries_a_value, variable_named
from refengine.loading.wiring import loop_marker


def read_inputs(document: Document, node: Element) -> Iterator[Assignment]:
    for association in _of_one_visit(document, node, "dataInputAssociation", "targetRef"):
        for assignment in _assignments(document, association):
            if assignment.variable != PLACEHOLDER:
                yield assignment


def read_outputs(document: Document, node: Element) -> Iterator[Output]:
    for association in _of_one_visit(document, node, "dataOutputAssociation", "sourceRef"):
        sources = (text_of(each) for each in association.iterchildren(f"{BPMN}sourceRef"))
        needs = frozenset(variable_named(document, each) for each in sources if _is_output(document, each))
        for assignment in _assignments(document, association):
            yield Output(assignment, needs)


def association_of(document: Document, node: Element, end: str, reference: str) -> Element | None:
    """The node's association that has this element at that end: `sourceRef` or `targetRef`."""
    tag = "dataInputAssociation" if end == "targetRef" else "dataOutputAssociation"
    data = document.find(reference)
    own = node.iterchildren(BPMN + tag) if data is not None else ()
    return next((each for each in own if document.find(each.findtext(BPMN + end)) is data), None)


def assignments_of(document: Document, association: Element) -> list[Assignment]:
    """Or a `ValueError`, with why it cannot be run."""
    sources = [text_of(each) for each in association.iterchildren(f"{BPMN}sourceRef")]
    target = association.findtext(f"{BPMN}targetRef", "").strip()
    ends = [document.find(each) for each in (*sources, target)]
    if any(each is not None and kind_of(each).startswith("dataStore") for each in ends):
        raise ValueError("a data store outlives the instance")
    if parts := association.findall(f"{BPMN}assignment"):
        return [_assignment(document, part) for part in parts]
    transformation = association.find(f"{BPMN}transformation")
    if target and transformation is not None and text_of(transformation):
        return [Assignment.of(variable_named(document, target), parse_condition(transformation))]
    if not target or len(sources) != 1:
        raise ValueError("a copy has one source and one target")
    return [Assignment.copying(variable_named(document, target), variable_named(document, sources[0]))]


def _assignments(document: Document, association: Element) -> list[Assignment]:
    with suppress(ValueError):
        assignments = assignments_of(document, association)
        document.mapped.add(association)
        return assignments
    return []


def _assignment(document: Document, part: Element) -> Assignment:
    source, target = part.find(f"{BPMN}from"), part.find(f"{BPMN}to")
    if source is not None and target is not None:
        match tree_of(parse_condition(target)):
            case Lookup((str() as name, *steps)):
                return Assignment.of(variable_named(document, name), parse_condition(source), tuple(steps))
    raise ValueError("an assignment sets a variable, or a part of one")


def _of_one_visit(document: Document, node: Element, tag: str, own_end: str) -> Iterator[Element]:
    """Those that carry a loop's collections belong to the loop as a whole."""
    marker = loop_marker(node)
    references = (
        () if marker is None else marker.iterchildren(f"{BPMN}loopDataInputRef", f"{BPMN}loopDataOutputRef")
    )
    of_the_loop = [association_of(document, node, own_end, text_of(each)) for each in references]
    return (
        each for each in node.iterchildren(BPMN + tag) if carries_a_value(each) and each not in of_the_loop
    )


def _is_output(document: Document, reference: str) -> bool:
    """Flowable names one that it does not declare."""
    data = document.find(reference)
    return data is None or kind_of(data) == "dataOutput"
