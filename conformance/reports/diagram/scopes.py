"""A process or sub-process, drawn from the inside out. The model need not be valid."""

from collections import defaultdict
from collections.abc import Iterator

from conformance.reports.diagram.captions import text_size
from conformance.reports.diagram.drawing import Box, Drawing, centred, family_of
from conformance.reports.diagram.grid import Grid, Link
from conformance.reports.diagram.routing import route
from refengine.bpmn.catalogue import EVENT_SUB_PROCESS
from refengine.bpmn.document import BPMN, Document, Element, kind_of
from refengine.bpmn.kinds import Family
from refengine.bpmn.recognising import element_kind

ASSOCIATION = f"{BPMN}association"
_EVENT, _GATEWAY = 36, 50
_TASK_WIDTH, _TASK_HEIGHT = 100, 70
_DATA_OBJECT = 36, 50
_PADDING = 22


def is_node(element: Element) -> bool:
    return bool(element.get("id") and family_of(element))


def _is_handler(node: Element) -> bool:
    return element_kind(kind_of(node), node) is EVENT_SUB_PROCESS


def _connections(scope: Element) -> Iterator[Element]:
    """An association, as from a boundary to its compensation handler, may be written further out."""
    yield from scope.iterchildren(f"{BPMN}sequenceFlow")
    for holder in (scope, *scope.iterancestors()):
        yield from holder.iterchildren(ASSOCIATION)


def draw_scope(document: Document, scope: Element) -> Drawing:
    members = dict.fromkeys(filter(is_node, scope.iterchildren(f"{BPMN}*")))
    hosts: dict[Element, Element] = {}
    boundaries: defaultdict[Element, list[Element]] = defaultdict(list)
    for member in members:
        host = document.find(member.get("attachedToRef"))
        if host is not None and host in members and host.get("attachedToRef") is None:
            hosts[member] = host
            boundaries[host].append(member)
    leaving: defaultdict[Element, list[Link]] = defaultdict(list)
    for flow in _connections(scope):
        source, target = (document.find(flow.get(end)) for end in ("sourceRef", "targetRef"))
        if (
            source is not None
            and target is not None
            and source in members
            and target in members
            and target not in hosts
        ):
            leaving[source].append(
                Link(flow, hosts.get(source, source), target, source if source in hosts else None)
            )
    # The rightmost boundary's flow lies highest, so that the flows of one host do not cross.
    exits = {
        node: [link for each in (node, *reversed(boundaries[node])) for link in leaving[each]]
        for node in members
        if node not in hosts
    }
    wired = {end for links in exits.values() for link in links for end in (link.source, link.target)}
    figures = {node: _figure(document, node, boundaries[node]) for node in exits}
    handlers = [figures.pop(node) for node in exits if _is_handler(node) and node not in wired]
    drawing = route(Grid(list(figures), exits), figures)
    _shelve(handlers, drawing)
    _shelve([_data_object(each) for each in scope.iterfind(f"{BPMN}dataObjectReference[@id]")], drawing)
    return drawing


def _shelve(figures: list[Drawing], drawing: Drawing) -> None:
    """Event sub-processes and data objects go below the flow, side by side as far as it is wide."""
    if not figures:
        return
    flow = drawing.extent()
    x, y, bottom = flow.x, flow.bottom + _PADDING, flow.bottom
    for figure in figures:
        box = figure.extent()
        if x > flow.x and x + box.width > max(flow.right, 700):
            x, y = flow.x, bottom + _PADDING
        drawing.include(figure, x - box.x, y - box.y)
        x, bottom = x + box.width + _PADDING, max(bottom, y + box.height)


def _data_object(reference: Element) -> Drawing:
    """No arrow leads to it: the captions say who reads and writes it."""
    shape, (width, height) = centred(0, 0, *_DATA_OBJECT), text_size(reference.get("name", ""))
    return Drawing({reference: shape}, {reference: Box(-width // 2, shape.bottom + 5, width, height)})


def _figure(document: Document, node: Element, boundaries: list[Element]) -> Drawing:
    figure, family = Drawing(), family_of(node)
    # Each boundary has its label on the right of the line that leaves it downwards.
    sizes = [text_size(boundary.get("name", "")) for boundary in boundaries]
    pitches = [max(width + 18, _EVENT + 8) for width, _ in sizes]
    least_width = sum(pitches[:-1]) + 2 * _PADDING + 8
    if family in (Family.TASK, Family.SCOPE):
        _draw_activity(document, node, least_width, figure)
    else:
        size = _GATEWAY if family is Family.GATEWAY else _EVENT
        width, height = text_size(node.get("name", ""))
        shape = figure.shapes[node] = centred(0, 0, size, size)
        below = family is Family.EVENT and not boundaries
        figure.labels[node] = Box(
            -width // 2, shape.bottom + 5 if below else shape.y - height - 4, width, height
        )
    shape = figure.shapes[node]
    x = max(shape.x + _PADDING + 4, shape.right - sum(pitches))
    for boundary, (width, height), pitch in zip(boundaries, sizes, pitches, strict=True):
        figure.shapes[boundary] = centred(x, shape.bottom, _EVENT, _EVENT)
        figure.labels[boundary] = Box(x + 7, shape.bottom + _EVENT // 2 + 1, width, height)
        x += pitch
    return figure


def _draw_activity(document: Document, node: Element, least_width: int, figure: Drawing) -> None:
    text_width, text_height = text_size(node.get("name", ""), font_size=12)
    width = max(least_width, _TASK_WIDTH, text_width + 20)
    if family_of(node) is not Family.SCOPE:
        figure.shapes[node] = centred(0, 0, width, max(_TASK_HEIGHT, text_height + 50))
        return
    inside = draw_scope(document, node)
    content, top = inside.extent(), text_height + _PADDING
    shape = centred(0, 0, max(width, content.width + 2 * _PADDING), top + content.height + _PADDING + 8)
    figure.shapes[node] = shape
    figure.include(inside, -content.centre[0], shape.y + top - content.y)
