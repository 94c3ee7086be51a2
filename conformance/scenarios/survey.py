"""What a BPMN file holds, and which capabilities it needs.

This does not use the reference's loader: a model that the reference refuses may be fine for another engine.
"""

from collections.abc import Iterator

from attrs import frozen

from refengine.errors import ModelError
from refengine.loading.document import BPMN, Document, Element, flag, kind_of
from refengine.loading.triggers import TRIGGERS, declared_paths, definitions_of
from refengine.loading.wiring import ACTIVITIES, is_handler


@frozen
class Part:
    kind: str  # Its tag.
    conditional: bool = False


@frozen
class Survey:
    processes: dict[str, dict[str, Part]]  # Flow nodes by id, by process id.
    needs: frozenset[str]


_NEEDS_OF_KIND = {
    "boundaryEvent": "boundary",
    "eventBasedGateway": "event-gateway",
    "receiveTask": "message",
    "scriptTask": "script",
}


def survey(xml: str) -> Survey:
    try:
        document = Document(xml)
    except ModelError:
        return Survey({}, frozenset())
    processes: dict[str, dict[str, Part]] = {}
    needs: set[str] = set()
    for process in document.root.iterchildren(f"{BPMN}process"):
        parts = processes[process.get("id", "")] = {}
        for element in process.iterdescendants(f"{BPMN}*"):
            kind = kind_of(element)
            if kind.endswith("Event"):
                definitions = definitions_of(document, element)
                needs.update(_needs_of_event(element, definitions))
                parts[element.get("id", "")] = Part(kind, "conditional" in dict(definitions))
            elif kind in ACTIVITIES or kind.endswith("Gateway"):
                parts[element.get("id", "")] = Part(kind)
            if kind == "subProcess":
                needs.add("event-sub-process" if is_handler(element) else "sub-process")
            elif kind in _NEEDS_OF_KIND:
                needs.add(_NEEDS_OF_KIND[kind])
    return Survey(processes, frozenset(needs))


def _needs_of_event(event: Element, definitions: list[tuple[str, Element]]) -> Iterator[str]:
    parent = event.getparent()
    at_top = parent is not None and kind_of(parent) == "process"
    if len(definitions) > 1:
        yield "multiple-definitions"
    if definitions and not (flag(event, "cancelActivity", True) and flag(event, "isInterrupting", True)):
        yield "non-interrupting"
    for kind, definition in definitions:
        if kind in (*TRIGGERS, "terminate"):
            yield kind
        if kind == "signal" and kind_of(event) == "endEvent":
            yield "signal-end"
        if kind == "signal" and kind_of(event) == "startEvent" and at_top:
            yield "signal-start"
        if kind == "timer" and definition.find(f"{BPMN}timeCycle") is not None:
            yield "repeating-timer"
        if kind == "conditional" and declared_paths(definition) is not None:
            yield "dependencies"
