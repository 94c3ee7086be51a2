"""Data objects and properties: which variable each one is, and what it holds at first."""

import json
from collections.abc import Iterator
from contextlib import suppress

from refengine.bpmn.document import BPMN, Document, Element, derived_once, kind_of, text_of
from refengine.bpmn.language.values import Value, Variables, copy_variables
from refengine.bpmn.vendors import vendor_name
from refengine.errors import EngineError

PLACEHOLDER = "__targetRef_placeholder"  # bpmn-js hangs the arrow of a data input on a property of this name.


def declarations_in(scope: Element) -> Iterator[Element]:
    declarations = scope.iterchildren(f"{BPMN}dataObject", f"{BPMN}property")
    return (each for each in declarations if each.get("name") != PLACEHOLDER)


def variable_of(document: Document, data: Element) -> str:
    """What an expression calls it. A reference often has the name that its data object lacks."""
    referred = document.find(data.get("dataObjectRef") or data.get("dataStoreRef"))
    data = data if referred is None else referred
    return data.get("name", "").strip() or _names_on_references(document).get(data) or data.get("id", "")


def variable_named(document: Document, reference: str) -> str:
    """Operaton and Flowable take a reference to no element for the name of a variable."""
    data = document.find(reference)
    is_data = data is not None and kind_of(data).lower().startswith(
        ("data", "property", "inputdata", "outputdata")
    )
    return variable_of(document, data) if data is not None and is_data else reference.strip()


@derived_once
def _names_on_references(document: Document) -> dict[Element | None, str]:
    references = list(document.root.iter(f"{BPMN}dataObjectReference", f"{BPMN}dataStoreReference"))
    return {
        document.find(each.get("dataObjectRef") or each.get("dataStoreRef")): name
        for each in reversed(references)
        if (name := each.get("name", "").strip())
    }


def carries_a_value(association: Element) -> bool:
    parts = (f"{BPMN}{tag}" for tag in ("sourceRef", "transformation", "assignment"))
    return next(association.iterchildren(*parts), None) is not None


def start_value_of(declaration: Element) -> Element | None:
    """Flowable's and Activiti's extension."""
    extensions = declaration.iterfind(f"{BPMN}extensionElements/*")
    return next((each for each in extensions if vendor_name(each) == "value" and text_of(each)), None)


def start_values(document: Document, scope: Element) -> Variables:
    """A value of a type that JSON lacks is left out, and so is a dropped write."""
    values: Variables = {}
    for declaration in declarations_in(scope):
        if (written := start_value_of(declaration)) is not None:
            with suppress(ValueError, RecursionError, EngineError):
                value = _typed(text_of(written), _type_of(document, declaration))
                values |= copy_variables({variable_of(document, declaration): value})
                document.mapped.add(declaration)
    return values


def _type_of(document: Document, declaration: Element) -> str:
    reference = declaration.get("itemSubjectRef", "")
    item = document.find(reference)
    return (reference if item is None else item.get("structureRef", "")).rpartition(":")[2]


def _typed(text: str, type_name: str) -> Value:
    match type_name:
        case "string":
            return text
        case "int" | "long":
            return int(text)
        case "double":
            return float(text)
        case "boolean":
            return text.lower() == "true"
        case "json":
            return json.loads(text)
    raise ValueError(type_name)
