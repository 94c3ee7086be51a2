"""An element's callee, loop, inputs and outputs, as a table would write them."""

from collections.abc import Iterator

from conformance.scenarios.data_flow import carries_value
from conformance.scenarios.loops import Each, Loop, MultiInstance, While
from refengine.bpmn.catalogue import MULTI_INSTANCE, STANDARD_LOOP
from refengine.bpmn.document import BPMN, Document, Element, flag, text_of
from refengine.loading.declarations import PLACEHOLDER, variable_named


def data_captions(document: Document, element: Element) -> Iterator[str]:
    if callee := element.get("calledElement"):
        yield f"calls {callee}"
    if loop := _loop(document, element):
        yield str(loop)
    for word, tag in ("in", "dataInputAssociation"), ("out", "dataOutputAssociation"):
        for association in element.iterchildren(BPMN + tag):
            if carries_value(document, association):
                yield from (f"{word}: {mapping}" for mapping in _mappings(document, association))
    for declared in element.iterchildren(f"{BPMN}property"):
        if (name := declared.get("name", "")) and name != PLACEHOLDER:
            yield f"property {name}"


def _text(parent: Element, tag: str) -> str:
    return " ".join(map(text_of, parent.iterchildren(BPMN + tag)))


def _loop(document: Document, activity: Element) -> Loop | None:
    """Where the standard's elements do not say it, only the marker shows the loop."""
    for marker in activity.iterchildren(BPMN + STANDARD_LOOP.tag):
        if condition := _text(marker, "loopCondition"):
            most = marker.get("loopMaximum", "").strip()
            maximum = int(most) if most.isdecimal() and len(most) < 20 else None
            return While(condition, flag(marker, "testBefore"), maximum)
    for marker in activity.iterchildren(BPMN + MULTI_INSTANCE.tag):
        if over := _text(marker, "loopCardinality") or _each(document, marker, "Input"):
            until = _text(marker, "completionCondition")
            return MultiInstance(over, flag(marker, "isSequential"), until, _each(document, marker, "Output"))
    return None


def _each(document: Document, marker: Element, direction: str) -> Each | None:
    if not (reference := _text(marker, f"loopData{direction}Ref")):
        return None
    names = (item.get("name") for item in marker.iterchildren(f"{BPMN}{direction.lower()}DataItem"))
    return Each(next(names, None) or "item", variable_named(document, reference))


def _mappings(document: Document, association: Element) -> Iterator[str]:
    if assignments := association.findall(f"{BPMN}assignment"):
        yield from (f"{_text(each, 'to')} = {_text(each, 'from')}" for each in assignments)
        return
    target = variable_named(document, _text(association, "targetRef"))
    source = _text(association, "transformation") or variable_named(document, _text(association, "sourceRef"))
    yield target if source in ("", target) else f"{target} = {source}"
