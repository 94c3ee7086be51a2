"""Smaller versions of a `.bpmn` file. It is cut as XML, as a table could not hold all that it may have."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from copy import deepcopy

from lxml import etree

from refengine import ModelError
from refengine.bpmn.catalogue import END_EVENT
from refengine.bpmn.document import BPMN, Element, kind_of, parse_xml
from refengine.bpmn.recognising import node_families

_NODES = tuple(BPMN + tag for tag in node_families())
_FLOW = f"{BPMN}sequenceFlow"
_DIAGRAM = "{http://www.omg.org/spec/BPMN/20100524/DI}BPMNDiagram"
_TRIMMINGS = ("documentation", "textAnnotation", "group", "laneSet", "collaboration")


def simpler_files(xml: str) -> Iterator[str]:
    """They have no diagram, which would show what is gone."""
    try:
        root = parse_xml(xml)
    except ModelError:
        return
    etree.strip_elements(root, _DIAGRAM, etree.Comment, with_tail=False)
    entries = {node.get("id") for node in root.iter(*_NODES)} - {f.get("targetRef") for f in root.iter(_FLOW)}

    def changed(change: Callable[[Element], None], index: int) -> str:
        copy = deepcopy(root)
        change(list(copy.iter(etree.Element))[index])
        _prune(copy, entries)
        etree.indent(copy)
        return etree.tostring(copy, encoding="unicode")

    if next(root.iter(*(BPMN + tag for tag in _TRIMMINGS)), None) is not None:
        yield changed(_trim, 0)
    for index, element in enumerate(root.iter(etree.Element)):
        for change in _changes(element, entries):
            yield changed(change, index)


def _changes(element: Element, entries: set[str | None]) -> Iterator[Callable[[Element], None]]:
    parent = element.getparent()
    if parent is None:
        return
    if element.tag in _NODES and element.get("id") not in entries:
        if _exits(element):
            yield _end_here
        if len(_exits(element)) == 1:
            yield _bypass
    elif element.tag == _FLOW:
        sources = (flow.get("sourceRef") for flow in parent.iterchildren(_FLOW))
        if list(sources).count(element.get("sourceRef")) > 1:
            yield _remove
    elif element.tag in _NODES or kind_of(element) == "extensionElements" or parent.getparent() is None:
        yield _remove


def _exits(node: Element) -> list[Element]:
    flows = (*node.itersiblings(_FLOW), *node.itersiblings(_FLOW, preceding=True))
    return [flow for flow in flows if flow.get("sourceRef") == node.get("id")]


def _trim(root: Element) -> None:
    etree.strip_elements(root, *(BPMN + tag for tag in _TRIMMINGS))


def _remove(element: Element) -> None:
    if (parent := element.getparent()) is not None:
        parent.remove(element)


def _end_here(node: Element) -> None:
    name = node.get("id", "")
    for flow in _exits(node):
        _remove(flow)
    for boundary in (*node.itersiblings(), *node.itersiblings(preceding=True)):
        if boundary.get("attachedToRef") == name:
            _remove(boundary)
    incoming = node.findall(f"{BPMN}incoming")
    node.clear()
    node.tag = BPMN + END_EVENT.tag
    node.set("id", name)
    node.extend(incoming)


def _bypass(node: Element) -> None:
    (onward,) = _exits(node)
    scope = next(node.iterancestors())
    for flow in scope.iterchildren(_FLOW):
        if flow.get("targetRef") == node.get("id"):
            flow.set("targetRef", onward.get("targetRef", ""))
    for mention in scope.findall(f"*/{BPMN}incoming"):
        if (mention.text or "").strip() == onward.get("id"):
            for incoming in node.findall(f"{BPMN}incoming"):
                mention.addprevious(incoming)
    _remove(node)


def _prune(root: Element, entries: set[str | None]) -> None:
    """Removes what no token can reach any more, and every mention of it."""
    nodes = {node.get("id"): node for node in root.iter(*_NODES)}
    successors = defaultdict(list)
    for flow in root.iter(_FLOW):
        successors[flow.get("sourceRef")].append(flow.get("targetRef"))
    for name, node in nodes.items():
        if name in entries:
            successors[node.get("attachedToRef")].append(name)  # What has no host hangs from None.
    reached, pending = set(), successors.pop(None, [])
    while pending:
        if (name := pending.pop()) in nodes and name not in reached:
            reached.add(name)
            pending += successors[name]
    for name in nodes.keys() - reached:
        _remove(nodes[name])
    for flow in list(root.iter(_FLOW)):
        if flow.get("sourceRef") not in reached:
            _remove(flow)
    ids = {element.get("id") for element in root.iter(etree.Element)}
    for mention in list(root.iter(f"{BPMN}incoming", f"{BPMN}outgoing", f"{BPMN}flowNodeRef")):
        if (mention.text or "").strip() not in ids:
            _remove(mention)
    for association in list(root.iter(f"{BPMN}association")):
        if not {association.get("sourceRef"), association.get("targetRef")} <= ids:
            _remove(association)
    for node in nodes.values():
        if node.get("default") not in (*ids, None):
            del node.attrib["default"]
