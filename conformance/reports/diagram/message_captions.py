"""Keys and message flows, in words. Each process has a diagram of its own, so no line can join two."""

from collections.abc import Iterator

from refengine.bpmn.document import BPMN, Document, Element
from refengine.bpmn.messages import flows_by_end, message_of, message_parts


def message_captions(document: Document, node: Element) -> Iterator[str]:
    for part in message_parts(document, node):
        if (message := message_of(document, part)) is not None and (key := _key_of(document, message)):
            yield f"keyed by {', '.join(key)}"
    for flow in flows_by_end(document).get(node, ()):
        word, other = ("to", flow.target) if flow.source is node else ("from", flow.source)
        yield f"{word} {other.get('name') or other.get('id')}"


def _key_of(document: Document, message: Element) -> list[str]:
    return [
        declared.get("name") or declared.get("id", "")
        for declared in document.root.iterchildren(f"{BPMN}correlationProperty")
        if any(document.find(retrieval.get("messageRef")) is message for retrieval in declared)
    ]
