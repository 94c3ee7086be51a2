"""Keys from XML: the standard's correlation properties with their bindings, and Zeebe's subscriptions."""

from refengine.bpmn.document import BPMN, Document, Element, derived_once, text_of
from refengine.bpmn.formulas import parse_condition
from refengine.bpmn.language.assignments import variables_read
from refengine.bpmn.language.evaluation import compile_expression
from refengine.bpmn.language.expressions import Expression
from refengine.bpmn.language.parser import parse_expression
from refengine.elements.data.vendors import extensions_of
from refengine.elements.message.keys import NO_KEY, Key, Property

_UNREAD = "so a published key is compared with the variables of its names"


def key_of(document: Document, process: Element | None, message: Element | None) -> Key:
    """With no process, as for a definition that events share, the bindings are those of the whole file."""
    if message is None or not (len(message) or document.root.find(f"{BPMN}correlationProperty") is not None):
        return NO_KEY
    keys = _keys(document)
    if (process, message) not in keys:
        holder = document.root if process is None else process
        keys[process, message] = _zeebes(document, message) or _standard(document, holder, message)
    return keys[process, message]


@derived_once
def _keys(document: Document) -> dict[tuple[Element | None, Element], Key]:
    return {}


def _zeebes(document: Document, message: Element) -> Key | None:
    for subscription in extensions_of(message, "subscription"):
        if text := subscription.get("correlationKey", "").strip():
            try:
                expression = parse_expression(text, "feel")
            except ValueError as error:
                document.remark("note", message, f"cannot read its key {text[:60]!r} ({error}), {_UNREAD}")
                return NO_KEY
            only = Property(text.lstrip("= "), compile_expression(expression), None)
            return Key((only,), variables_read([expression]), is_pinned=True)
    return None


def _standard(document: Document, process: Element, message: Element) -> Key:
    """A property with no binding is read from the instance as it is from a message that has come."""
    bindings = {
        document.find(binding.get("correlationPropertyRef")): binding.find(f"{BPMN}dataPath")
        for binding in process.iter(f"{BPMN}correlationPropertyBinding")
    }
    properties, bound = [], []
    for declared in document.root.iterchildren(f"{BPMN}correlationProperty"):
        for retrieval in declared.iterchildren(f"{BPMN}correlationPropertyRetrievalExpression"):
            if document.find(retrieval.get("messageRef")) is not message:
                continue
            in_payload = _path(document, retrieval.find(f"{BPMN}messagePath"))
            if in_data := _path(document, bindings[declared]) if declared in bindings else in_payload:
                name = declared.get("name") or declared.get("id", "")
                retrieve = compile_expression(in_payload) if in_payload else None
                properties.append(Property(name, compile_expression(in_data), retrieve))
                bound.append(in_data)
    return Key(tuple(properties), variables_read(bound)) if properties else NO_KEY


def _path(document: Document, element: Element | None) -> Expression | None:
    if element is None:
        return None
    try:
        return parse_condition(element)
    except ValueError as error:
        document.remark(
            "note", element, f"cannot read the path {text_of(element)[:60]!r} ({error}), {_UNREAD}"
        )
        return None
