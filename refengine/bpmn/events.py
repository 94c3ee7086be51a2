"""Events in a file: their definitions, and what those refer to."""

from refengine.bpmn.document import BPMN, Document, Element, flag, kind_of, text_of
from refengine.bpmn.vendors import vendor_attributes

CONFORMANCE_NAMESPACE = "urn:bpmn-conformance:1"
_CONFORMANCE = f"{{{CONFORMANCE_NAMESPACE}}}"
_REFERENCE = f"{BPMN}eventDefinitionRef"
CAMUNDAS = ("{http://camunda.org/schema/1.0/bpmn}", "{http://operaton.org/schema/1.0/bpmn}")


def definitions_of(document: Document, event: Element) -> list[tuple[str, Element]]:
    """Each definition, inline or referred to, with its kind: `signal`, `terminate`, `error`..."""
    definitions = []
    for child in event:
        referred = child.tag == _REFERENCE
        definition = document.resolve(child, "event definition", child.text) if referred else child
        tag = "" if definition is None else kind_of(definition)
        if definition is not None and tag.endswith("EventDefinition") and "}" not in tag:
            definitions.append((tag.removesuffix("EventDefinition"), definition))
        elif tag and referred:
            document.reject(child, f"{child.text!r} is not an event definition")
    return definitions


def is_handler(element: Element) -> bool:
    """Whether it is an event sub-process."""
    return flag(element, "triggeredByEvent")


def declaration_of(document: Document, definition: Element, kind: str) -> Element | None:
    """The `signal`, `message` or such at the file's root that a definition refers to."""
    if not definition.get(f"{kind}Ref", "").strip():
        # Flowable's other ways of naming it are refused on their own account.
        if not {f"{kind}Expression", f"{kind}Name"} & dict(vendor_attributes(definition)).keys():
            document.miss(definition, f"it names no {kind}")
        return None
    declaration = document.resolve(definition, kind, definition.get(f"{kind}Ref"))
    if declaration is not None and kind_of(declaration) != kind:
        document.reject(
            definition, f"{declaration.get('id')!r} is not {'an' if kind[0] in 'aeiou' else 'a'} {kind}"
        )
        return None
    return declaration


def fixed_text(document: Document, declaration: Element, attribute: str = "name") -> str:
    text = declaration.get(attribute, "")
    if text.startswith("=") or "${" in text or "#{" in text:
        document.refuse(
            declaration, f"its {attribute} {text[:60]!r} is an expression, and only fixed ones are read"
        )
    return text


def declared_paths(definition: Element) -> list[str] | None:
    """None if the condition declares nothing, which differs from declaring an empty list."""
    names = [name for vendor in CAMUNDAS if (name := definition.get(f"{vendor}variableName"))]
    declarations = list(definition.iter(f"{_CONFORMANCE}dependencies"))
    paths = [text_of(path) for each in declarations for path in each.iterchildren(f"{_CONFORMANCE}path")]
    return names + paths if names or declarations else None
