"""Writes that the reference does not run: result variables, listeners, form defaults, foreign mappings.

A dropped write is refused if an expression of its process reads the variable, and noted if none
does. Code that is not in the file, such as a Java class, is noted: like a service task, it is outside work.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

from attrs import frozen

from refengine.bpmn.document import (
    BPMN,
    Document,
    Element,
    derived_once,
    kind_of,
    name_of,
    process_of,
    text_of,
)
from refengine.bpmn.language.paths import NAME
from refengine.bpmn.vendors import all_vendor_attributes, shown, vendor_name
from refengine.loading.declarations import carries_a_value, start_value_of, variable_named, variable_of
from refengine.loading.uses import VariableUses, root_of


@frozen
class Write:
    element: Element
    cause: str
    variable: str | None  # None: the file holds code that writes, and we cannot tell what.
    within: Element | None = None  # The activity or scope that it is local to.


_NAMING_ATTRIBUTES = {
    *("resultVariable", "resultVariableName", "initiator", "taskIdVariableName"),
    *("taskCompleterVariableName", "idVariableName"),
    *("errorCodeVariable", "errorMessageVariable", "escalationCodeVariable", "errorVariableName"),
}
# The attributes of an extension that may name its variable, the first present.
_OUTPUTS = {
    "outputParameter": ("name",),
    "output": ("target",),
    "out": ("target", "targetExpression"),
    "in": ("target", "targetExpression"),  # Flowable's, on a signal catch.
    "serviceTaskOperator": ("resultVariable",),
    "eventOutParameter": ("target",),
    "externalWorkerOutParameter": ("target",),
    "script": ("resultVariable",),
    "calledDecision": ("resultVariable",),
}
_WITH_PAYLOAD = [f"{BPMN}{kind}EventDefinition" for kind in ("signal", "error", "escalation")]
_RESULT_FIELDS = {"resultVariable", "responseVariableName", "outputVariable"}

_SETTER = re.compile(
    r"""\b(?:set|remove)(?:Transient)?Variable(s?)(?:Local)?\s*\(\s*(?:(["'])([^"'$]+)\2\s*[,)])?"""
)
_ASSIGNMENT = re.compile(r"(?<![=!<>])=(?!=)")
_CALL = re.compile(r"\w\s*\(")


@frozen
class DroppedWrite:
    """What is left of a `Write` in a file that has loaded."""

    cause: str  # With its line and element.
    variable: str | None


def check_writes(document: Document, process: Element) -> list[DroppedWrite]:
    writes = [each for each in dropped_writes(document, process) if each.element not in document.mapped]
    if not writes:
        return []
    uses = VariableUses(document, process)
    for write in writes:
        if write.variable is None:
            _remark_on_unknown(document, write, uses)
        elif reader := uses.noticing(write.variable, write.within):
            verb = "writes" if write.within is None else "makes a local"
            message = f"{write.cause} {verb} {write.variable!r}, which {reader}; that is not supported"
            document.refuse(write.element, message)
        else:
            loss = "is not written" if write.within is None else "is not local"
            document.remark("note", write.element, f"{write.cause} is ignored, so {write.variable!r} {loss}")
    return [
        DroppedWrite(f"line {each.element.sourceline}: {name_of(each.element)}: {each.cause}", each.variable)
        for each in writes
    ]


def _remark_on_unknown(document: Document, write: Write, uses: VariableUses) -> None:
    if first := next(iter(uses.reads), None):
        message = (
            f"{write.cause} may change {first!r}, which {uses.noticing(first, None)}; that is not supported"
        )
        document.refuse(write.element, message)
    else:
        document.remark("note", write.element, f"{write.cause} is ignored, so it changes no variable")


def dropped_writes(document: Document, process: Element) -> Iterator[Write]:
    for element, name, value in _attributes_by_process(document).get(process, ()):
        if name in _NAMING_ATTRIBUTES:
            yield _named(element, f"its {name}", value)
        else:
            yield from _setters(element, f"its {name}", value)
    for extensions in process.iter(f"{BPMN}extensionElements"):
        for extension in extensions.iterdescendants("{*}*"):
            yield from _extension_writes(document, extension, _parent(extensions))
    for declaration in process.iter(f"{BPMN}dataObject", f"{BPMN}property"):
        yield from _declaration_writes(document, declaration)
    for association in process.iter(f"{BPMN}dataInputAssociation", f"{BPMN}dataOutputAssociation"):
        yield from _association_writes(document, association)
    for definition in process.iter(*_WITH_PAYLOAD) if _has_extensions(document) else ():
        yield from _payload_writes(document, definition)


@derived_once
def _attributes_by_process(document: Document) -> dict[Element | None, list[tuple[Element, str, str]]]:
    found = defaultdict(list)
    for element, name, value in all_vendor_attributes(document):
        found[element if kind_of(element) == "process" else process_of(element)].append(
            (element, name, value)
        )
    return found


@derived_once
def _has_extensions(document: Document) -> bool:
    return next(document.root.iter(f"{BPMN}extensionElements"), None) is not None


def _association_writes(document: Document, association: Element) -> Iterator[Write]:
    if not carries_a_value(association):
        return  # It only draws an arrow: the variable comes from whoever completes the task.
    name = variable_named(document, association.findtext(f"{BPMN}targetRef", ""))
    if kind_of(association) == "dataInputAssociation":
        yield Write(association, "its data association", name, _parent(association))
    else:
        yield Write(association, "its data association", name or None)


def _payload_writes(document: Document, definition: Element) -> Iterator[Write]:
    """SpiffWorkflow names on the declaration the variable in which a catcher keeps the payload."""
    declaration = document.find(definition.get(kind_of(definition).replace("EventDefinition", "Ref")))
    if declaration is None or kind_of(_parent(definition)) in ("endEvent", "intermediateThrowEvent"):
        return
    for extension in declaration.iterfind(f"{BPMN}extensionElements/*"):
        if vendor_name(extension) == "variableName" and text_of(extension):
            yield _named(
                definition, f"the {shown(extension)} of its {kind_of(declaration)}", text_of(extension)
            )


def _parent(element: Element) -> Element:
    return next(element.iterancestors())


def _declaration_writes(document: Document, declaration: Element) -> Iterator[Write]:
    if start_value_of(declaration) is not None:
        yield Write(declaration, "its start value", variable_of(document, declaration))


def _extension_writes(document: Document, extension: Element, owner: Element) -> Iterator[Write]:
    name = vendor_name(extension)
    if name is None:
        return
    cause = f"its {shown(extension)}"
    setters = [
        write
        for code in (*extension.values(), text_of(extension))
        for write in _setters(extension, cause, code)
    ]
    yield from setters
    if target := next(filter(None, map(extension.get, _OUTPUTS.get(name, ()))), None):
        yield _named(extension, cause, target)
    match name:
        case "executionListener" | "taskListener" | "eventListener":
            code = extension.get("expression")
            if not setters and (not code or _CALL.search(code)):
                document.remark(
                    "note", extension, f"{cause} is not run, so what it would write is not written"
                )
        case "script" if not setters and _ASSIGNMENT.search(text_of(extension)):
            if (vendor_name(_parent(extension)) or "").endswith("Listener"):
                yield Write(extension, cause, None)
        case "preScript" | "postScript" if text_of(extension):
            yield Write(extension, cause, None)
        case "inputParameter" if vendor_name(_parent(_parent(extension))) != "connector":
            yield Write(extension, cause, extension.get("name", ""), owner)
        case "input":
            yield Write(extension, cause, root_of(extension.get("target", "")), owner)
        case "formField" | "formProperty":
            yield from _form_writes(extension, cause)
        case "field" if extension.get("name") in _RESULT_FIELDS:
            value = (
                extension.get("stringValue") or extension.get("expression") or "".join(extension.itertext())
            )
            yield _named(extension, cause, value)
        case "header" if extension.get("key") == "resultVariable" and extension.get("value"):
            yield _named(extension, cause, extension.get("value", ""))
        case "header" if extension.get("key") == "resultExpression" and extension.get("value"):
            yield Write(extension, f"{cause} resultExpression", None)


def _form_writes(field: Element, cause: str) -> Iterator[Write]:
    """A plain field holds what the person enters, which a scenario gives when it completes the task."""
    variable = field.get("variable") or field.get("id", "")
    if field.get("defaultValue") or field.get("default"):
        yield _named(field, f"the default of {cause}", variable)
    elif variable != field.get("id", ""):
        yield _named(field, cause, variable)
    if field.get("writable") != "false" and (
        target := re.match(rf"[$#]\{{\s*({NAME})", field.get("expression", ""))
    ):
        yield Write(field, cause, target[1])


def _named(element: Element, cause: str, target: str) -> Write:
    computed = target.startswith("=") or "${" in target or "#{" in target
    return Write(element, cause, None if computed else root_of(target))


def _setters(element: Element, cause: str, code: str) -> Iterator[Write]:
    """Calls such as `execution.setVariable('paid', true)`."""
    for several, _, variable in _SETTER.findall(code):
        yield Write(element, cause, variable if variable and not several else None)
