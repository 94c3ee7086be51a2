"""Vendor extensions that change where tokens go, or when. Those that write data are in `writes`."""

import re

from refengine.bpmn.document import BPMN, Document, Element, text_of
from refengine.bpmn.vendors import all_vendor_attributes, shown, vendor_name

# Each with what it would do.
_ATTRIBUTES = {
    "skipExpression": "may skip the element or force the flow",
    "triggerable": "makes the task wait for a trigger",
    "businessCalendarName": "counts time by another calendar",
    "signalExpression": "computes the signal's name",
    "signalName": "names the signal apart from its declaration",
    "messageExpression": "computes the message's name",
}
_ELEMENTS = {
    "mapException": "turns an exception into a BPMN error",
    "errorEventDefinition": "throws a BPMN error",
    "eventType": "ties the element to the event registry",
    "triggerEventType": "makes the task wait for an event",
    "variableListenerEventDefinition": "makes the event wait for a change of a variable",
    "businessCalendarName": "counts time by another calendar",
    "calendar": "counts time by another calendar",
}
# The usual way to send a message on Camunda 7, Operaton and Flowable.
_ENGINE_CALL = re.compile(
    r"\b(createMessageCorrelation|correlateMessage|createSignalEvent|(?:message|signal)EventReceived(?:Async)?"
    r"|startProcessInstanceBy[A-Za-z]{1,30})\s*\("
)


def check_extensions(document: Document) -> None:
    for element, name, value in all_vendor_attributes(document):
        if effect := _effect_of_attribute(name, value):
            document.refuse(element, f"{name}={value[:60]!r} {effect}, and is not supported")
    for extensions in document.root.iter(f"{BPMN}extensionElements"):
        for extension in extensions.iterdescendants("{*}*"):
            if effect := _effect_of_element(extension):
                document.refuse(extension, f"its {shown(extension)} {effect}, and is not supported")


def has_vendor_trigger(event: Element) -> bool:
    """Such an event is valid for its engine, and is refused here for that extension."""
    extensions = event.iterfind(f"{BPMN}extensionElements/*")
    return any(vendor_name(each) in ("eventType", "variableListenerEventDefinition") for each in extensions)


def _effect_of_attribute(name: str, value: str) -> str | None:
    if value == "false":
        return None
    if name == "type" and value == "case":
        return "starts a case and waits for it"
    return _ATTRIBUTES.get(name) or _engine_call(value)


def _effect_of_element(extension: Element) -> str | None:
    match vendor_name(extension):
        case None:
            return None
        case "in" | "out" if _is_in_a_throw(extension) and extension.keys() != ["businessKey"]:
            return "sends variables with what it throws"
        case "eventListener" if extension.get("throwEvent"):
            return "throws a BPMN event"
        case "taskListener" if extension.get("event") == "timeout":
            return "runs on a timer of its own"
        case name:
            return _ELEMENTS.get(name) or _engine_call(" ".join([*extension.values(), text_of(extension)]))


def _engine_call(code: str) -> str | None:
    call = _ENGINE_CALL.search(code)
    return f"calls the engine's {call[1]}" if call else None


def _is_in_a_throw(extension: Element) -> bool:
    holders = (f"{BPMN}{kind}" for kind in ("intermediateThrowEvent", "endEvent", "signalEventDefinition"))
    return next(extension.iterancestors(*holders), None) is not None
