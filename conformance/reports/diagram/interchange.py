"""A drawing as BPMN Diagram Interchange, inside the model's own file."""

from collections.abc import Iterator
from itertools import count

from attrs import frozen
from lxml import etree

from conformance.reports.diagram.captions import flow_caption, node_caption
from conformance.reports.diagram.drawing import Box, Drawing, family_of
from conformance.reports.diagram.scopes import ASSOCIATION, draw_scope, is_node
from refengine import ModelError
from refengine.bpmn.document import BPMN, Document, Element, kind_of
from refengine.bpmn.kinds import Family
from refengine.bpmn.recognising import element_kind

_NAMESPACES = {
    "bpmndi": "http://www.omg.org/spec/BPMN/20100524/DI",
    "dc": "http://www.omg.org/spec/DD/20100524/DC",
    "di": "http://www.omg.org/spec/DD/20100524/DI",
}
BPMNDI, DC, DI = (f"{{{namespace}}}" for namespace in _NAMESPACES.values())
_ORIGIN = 160  # Clear of a modeller's palette.


@frozen
class DrawnModel:
    xml: str
    diagrams: list[list[str]]  # For each, the ids of the processes that it shows a part of.


def drawn(xml: str, captions: bool = True) -> DrawnModel:
    """The model with one diagram for each process and, if wanted, captions for names.

    A file that has diagram data of its own, or cannot be read, is left as it is.
    """
    try:
        document = Document(xml)
    except ModelError:
        return DrawnModel(xml, [])
    root = document.root
    if root.find(f"{BPMNDI}BPMNDiagram//{BPMNDI}BPMNShape") is not None:
        return DrawnModel(
            xml, [_shown_in(document, each) for each in root.iterchildren(f"{BPMNDI}BPMNDiagram")]
        )
    diagrams = [[process] for process in _add_diagrams(document, captions)]
    root.extend(root.findall(f"{BPMN}relationship"))  # The schema wants these after the diagrams.
    return DrawnModel(etree.tostring(root, encoding="unicode") + "\n", diagrams)


def with_diagram(xml: str, captions: bool = True) -> str:
    return drawn(xml, captions).xml


def _shown_in(document: Document, diagram: Element) -> list[str]:
    shown = (document.find(shape.get("bpmnElement")) for shape in diagram.iter(f"{BPMNDI}BPMNShape"))
    owners = (owner for each in shown if each is not None for owner in each.iterancestors(f"{BPMN}process"))
    return list(dict.fromkeys(owner.get("id", "") for owner in owners))


def _add_diagrams(document: Document, captions: bool) -> list[str]:
    """The ids of the processes that have anything to draw."""
    root, processes = document.root, []
    etree.strip_elements(root, f"{BPMNDI}BPMNDiagram")
    ids = (name for number in count(1) if (name := f"di_{number}") not in document.by_id)
    for process in root.findall(f"{BPMN}process[@id]"):
        flows = list(process.iter(f"{BPMN}sequenceFlow"))
        nodes = filter(is_node, process.iter(f"{BPMN}*"))
        for caption, elements in ((node_caption, nodes), (flow_caption, flows)) if captions else ():
            for element in elements:
                if text := caption(document, element):
                    element.set("name", text)
        scope, drawing = draw_scope(document, process), Drawing()
        if scope.shapes:
            extent = scope.extent()
            drawing.include(scope, _ORIGIN - extent.x, _ORIGIN // 2 - extent.y)
            _join_strays(document, [*flows, *process.iter(ASSOCIATION)], drawing)
            _write(root, process, drawing, ids)
            processes.append(process.get("id", ""))
    return processes


def _join_strays(document: Document, flows: list[Element], drawing: Drawing) -> None:
    """What the grid has no place for is drawn straight, such as a flow that leaves its scope."""
    for flow in flows:
        ends = (document.find(flow.get(end)) for end in ("sourceRef", "targetRef"))
        boxes = [drawing.shapes[end] for end in ends if end is not None and end in drawing.shapes]
        if flow not in drawing.lines and len(boxes) == 2:
            drawing.lines[flow] = [(boxes[0].right, boxes[0].centre[1]), (boxes[1].x, boxes[1].centre[1])]


def _write(root: Element, process: Element, drawing: Drawing, ids: Iterator[str]) -> None:
    diagram = etree.SubElement(root, f"{BPMNDI}BPMNDiagram", id=next(ids), nsmap=_NAMESPACES)

    def add(parent: Element, tag: str, element: Element) -> Element:
        return etree.SubElement(parent, BPMNDI + tag, {"id": next(ids), "bpmnElement": element.get("id", "")})

    def add_label(parent: Element, element: Element) -> None:
        if element in drawing.labels:
            _add_bounds(etree.SubElement(parent, f"{BPMNDI}BPMNLabel"), drawing.labels[element])

    plane = add(diagram, "BPMNPlane", process)
    for node, box in drawing.shapes.items():
        shape = add(plane, "BPMNShape", node)
        if family_of(node) is Family.SCOPE:
            shape.set("isExpanded", "true")
        if kind := element_kind(kind_of(node), node):
            shape.attrib.update(kind.shape.items())
        _add_bounds(shape, box)
        add_label(shape, node)
    for flow, line in drawing.lines.items():
        if flow.get("id"):
            edge = add(plane, "BPMNEdge", flow)
            for x, y in line:
                etree.SubElement(edge, f"{DI}waypoint", {"x": str(x), "y": str(y)})
            add_label(edge, flow)
    etree.indent(diagram, level=1)
    diagram.tail = "\n"
    if (previous := diagram.getprevious()) is not None:
        previous.tail = "\n  "


def _add_bounds(parent: Element, box: Box) -> None:
    bounds = {"x": str(box.x), "y": str(box.y), "width": str(box.width), "height": str(box.height)}
    etree.SubElement(parent, f"{DC}Bounds", bounds)
