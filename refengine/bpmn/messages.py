"""Messages in a file: what sends one, what receives one, and the message flows between them."""

from attrs import frozen

from refengine.bpmn.document import BPMN, Document, Element, derived_once, flag, kind_of, process_of
from refengine.bpmn.events import definitions_of

SENDERS = ("sendTask", "intermediateThrowEvent", "endEvent")
RECEIVERS = ("receiveTask", "startEvent", "intermediateCatchEvent", "boundaryEvent")


@frozen
class MessageFlow:
    """One that leaves a node. A pool does not say when it sends: that is for a scenario to say."""

    element: Element
    source: Element
    target: Element


def message_flows(document: Document) -> list[MessageFlow]:
    flows = []
    for flow in document.root.iterfind(f"{BPMN}collaboration/{BPMN}messageFlow"):
        source, target = document.find(flow.get("sourceRef")), document.find(flow.get("targetRef"))
        if source is not None and target is not None and process_of(source) is not None:
            flows.append(MessageFlow(flow, source, target))
    return flows


@derived_once
def flows_by_end(document: Document) -> dict[Element, list[MessageFlow]]:
    """Each is listed under its source and under its target."""
    ends: dict[Element, list[MessageFlow]] = {}
    for flow in message_flows(document):
        for end in {flow.source, flow.target}:
            ends.setdefault(end, []).append(flow)
    return ends


def message_parts(document: Document, node: Element) -> list[Element]:
    """Where a node may name a message: a send or receive task itself, or an event's definitions."""
    if kind_of(node) in ("sendTask", "receiveTask"):
        return [node]
    definitions = definitions_of(document, node) if kind_of(node).endswith("Event") else []
    return [definition for kind, definition in definitions if kind == "message"]


def receives(document: Document, node: Element) -> bool:
    return kind_of(node) in RECEIVERS and bool(message_parts(document, node))


def starts_process(receiver: Element) -> bool:
    parent = receiver.getparent()
    at_top = parent is not None and kind_of(parent) == "process"
    return at_top and (kind_of(receiver) == "startEvent" or flag(receiver, "instantiate"))


def message_of(document: Document, part: Element) -> Element | None:
    """The message that a part or a flow names, itself or through its operation."""
    operation = document.find(part.get("operationRef") or part.findtext(f"{BPMN}operationRef"))
    taken = None if operation is None else operation.findtext(f"{BPMN}inMessageRef")
    message = document.find(part.get("messageRef") or taken)
    return message if message is not None and kind_of(message) == "message" else None


def message_names(document: Document, parts: list[Element]) -> list[str]:
    messages = (message_of(document, part) for part in parts)
    return [name for message in messages if message is not None and (name := message.get("name"))]
