"""Where an engine and the reference may rightly read one file differently, because of a vendor's extension.

BPMN lets an engine skip an extension that it does not know. So one that the reference follows binds only its
vendor's engine, and one that holds code is harmless only on another's.
"""

import re
from collections.abc import Iterator

from attrs import Factory, define, frozen

from conformance.judging.obstacles import is_built_on_the_reference
from conformance.protocol.client import Client
from refengine.bpmn.catalogue import USER_TASK
from refengine.bpmn.document import BPMN, Document, Element, flag, kind_of, name_of, text_of
from refengine.bpmn.language.paths import NAME
from refengine.bpmn.recognising import node_families
from refengine.bpmn.vendors import is_for_flowable, vendor_name, vendor_of

_CLASSES = ("class", "delegateExpression")
_CODE = {"executionListener", "taskListener", "eventListener", "expression", *_CLASSES}
# The reference ignores these, and no token moves differently for them. An engine may evaluate a text.
_TEXTS = {
    *("assignee", "owner", "candidateUsers", "candidateGroups", "formKey", "category", "jobCategory"),
    *("businessKey", "processInstanceName", "assignmentDefinition"),
}
_SETTINGS = {
    *("async", "asyncBefore", "asyncAfter", "asyncLeave", "asyncLeaveExclusive", "noWaitStatesAsyncLeave"),
    *("exclusive", "jobPriority", "failedJobRetryTimeCycle", "priority", "dueDate", "followUpDate"),
    *("formFieldValidation", "formData", "formProperty", "formDefinition", "userTask", "properties"),
    *("initiator", "candidateStarterGroups", "candidateStarterUsers", "historyTimeToLive", "versionTag"),
    *("sameDeployment", "fallbackToDefaultTenant", "inheritBusinessKey", "calledElementType"),
    *("taskIdVariableName", "idVariableName", "autoStoreVariables", "isStartableInTasklist"),
    *("modelerTemplate", "modelerTemplateVersion"),
}
_OUTSIDE = {"type", "connector"}  # Such as HTTP, mail and shell.
_EXPRESSION = re.compile(r"[$#]\{([^}]*)")
_OWNERS = [BPMN + tag for tag in (*node_families(), "sequenceFlow", "process")]


@frozen
class Reader:
    """Which vendors' extensions an engine reads. Of one that does not say, either may be so."""

    vendors: frozenset[str] | None
    is_ours: bool = False

    @classmethod
    def of(cls, client: Client) -> "Reader":
        is_ours = is_built_on_the_reference(client.hello)
        return cls(None if client.extensions is None else frozenset(client.extensions), is_ours)

    @property
    def descends_from_activiti(self) -> bool:
        """Such engines count iterations from 0, and use a receive task with no message as a wait state."""
        return self.vendors is not None and not self.vendors.isdisjoint(("activiti", "camunda"))

    def follows(self, vendor: str) -> bool:
        return self.is_ours or (self.vendors is not None and vendor in self.vendors)

    def may_run(self, vendor: str) -> bool:
        """Flowable falls back on Camunda's spelling of its own extensions, but does not follow the rest."""
        if self.is_ours:
            return False
        return (
            self.vendors is None or self.follows(vendor) or (vendor == "camunda" and self.follows("flowable"))
        )


@define
class Limits:
    """Each by the id of a node or a process."""

    barred: dict[str, str] = Factory(dict)  # Why no case may come there.
    # The variables that only the engine reads there, each with whether it must hold a string.
    texts: dict[str, dict[str, bool]] = Factory(dict)

    def bar(self, document: Document, element: Element, why: str) -> None:
        if owner := _owner(document, element):
            self.barred.setdefault(owner, f"line {element.sourceline}: {name_of(element)}: {why}")

    def note_text(self, document: Document, element: Element, text: str) -> None:
        for expression in _EXPRESSION.findall(text):
            if re.fullmatch(NAME, expression.strip()):
                needed, name = self.texts.setdefault(_owner(document, element), {}), expression.strip()
                needed[name] = needed.get(name) or text.strip()[2:-1] == expression
            else:
                self.bar(document, element, f"the reference does not evaluate {text.strip()[:60]!r}")


def limits_of(document: Document, reader: Reader) -> Limits:
    limits = Limits()
    for element, vendor, name, text in _extensions(document):
        if name in _CODE or name in _TEXTS or name in _SETTINGS:
            if not reader.may_run(vendor):
                continue
            if name in _TEXTS:
                limits.note_text(document, element, text)
            elif name in _CODE or (_EXPRESSION.search(text) and not name.startswith("form")):
                limits.bar(document, element, f"the reference does not run its {vendor}:{name}")
        elif not reader.follows(vendor) and text != "false":
            limits.bar(document, element, f"the engine need not know {vendor}:{name}")
    if is_for_flowable(document.root) and not reader.follows("flowable"):
        for definition, habit in _flowable_habits(document, reader):
            limits.bar(document, definition, f"{habit}, which Flowable allows and the engine need not")
    for task in () if reader.is_ours else document.root.iter(BPMN + USER_TASK.tag):
        described = task.iter(f"{BPMN}documentation", f"{BPMN}formalExpression")
        for text in (task.get("name", ""), *map(text_of, described)):
            limits.note_text(document, task, text)
    return limits


def _flowable_habits(document: Document, reader: Reader) -> Iterator[tuple[Element, str]]:
    """What the reference reads as Flowable does, though it is spelled in the standard's words."""
    for definition in document.root.iter(f"{BPMN}compensateEventDefinition"):
        named = document.find(definition.get("activityRef"))
        if named is not None and flag(named, "isForCompensation"):
            yield definition, "it names a handler"
    for kind in ("escalation",) if reader.follows("camunda") else ("error", "escalation"):
        for definition in document.root.iter(f"{BPMN}{kind}EventDefinition"):
            named = document.find(reference := definition.get(f"{kind}Ref"))
            if reference and (named is None or kind_of(named) != kind):
                yield definition, f"its {kind}Ref is a code"


def outside_effect(document: Document) -> str | None:
    """What in a model, as it is sent, could have an engine call on the world outside."""
    for element in document.root.iter("{*}*"):
        names = [name for _, name, _ in _attributes(element)] if kind_of(element).endswith("Task") else []
        names += [name for _, name, _ in _attributes(element) if kind_of(element) == "messageEventDefinition"]
        if found := _OUTSIDE.intersection([*names, vendor_name(element) or ""]):
            return f"line {element.sourceline}: {name_of(element)}: its {min(found)}"
    return None


def _extensions(document: Document) -> Iterator[tuple[Element, str, str, str]]:
    """Each with its vendor, its name, and all its text."""
    for element in document.root.iter(f"{BPMN}*"):
        yield from ((element, *each) for each in _attributes(element))
        for child in element.iterchildren("{*}*") if kind_of(element) == "extensionElements" else ():
            if (name := vendor_name(child)) and (vendor := vendor_of(str(child.tag))):
                # An extension that names a class is code, and a call's parameter may only pass its key on.
                name = next(filter(child.get, _CLASSES), name) if name not in _CODE else name
                is_key = child.keys() == ["businessKey"]
                text = " ".join([*child.values(), *child.itertext()])
                yield child, vendor, "businessKey" if is_key else name, text


def _attributes(element: Element) -> Iterator[tuple[str, str, str]]:
    for qualified, value in element.items():
        if (vendor := vendor_of(qualified)) and value.strip():
            yield vendor, qualified.rpartition("}")[2], value.strip()


def _owner(document: Document, element: Element) -> str:
    """A flow's is the node that it leaves. What is outside every process has none."""
    owner = element if element.tag in _OWNERS else next(element.iterancestors(*_OWNERS), None)
    if owner is not None and kind_of(owner) == "sequenceFlow":
        owner = document.find(owner.get("sourceRef"))
    return "" if owner is None else owner.get("id", "")
