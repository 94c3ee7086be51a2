"""Conditions and scripts in a model."""

from refengine.bpmn.document import BPMN, Document, Element, kind_of, text_of
from refengine.bpmn.language.expressions import Expression, can_be_boolean
from refengine.bpmn.language.parser import Spelling, parse_expression, parse_script, spelling_of
from refengine.bpmn.vendors import vendor_attributes


def language_of(condition: Element) -> Spelling:
    # Modellers name XPath as the file's default language whatever was typed, so that is not believed.
    default = condition.getroottree().getroot().get("expressionLanguage", "")
    named = (condition.get("language", "").strip() or default).lower()
    declared: Spelling = "feel" if "feel" in named else "juel" if named == "juel" else "portable"
    return spelling_of(text_of(condition), declared)


def parse_condition(element: Element, in_full: bool = False) -> Expression:
    language = element.get("language", "").strip()
    if "feel" not in language.lower() and language.lower() not in ("", "portable", "juel"):
        raise ValueError(f"it is in {language!r}")
    return parse_expression(text_of(element), language_of(element), in_full)


def read_condition(document: Document, element: Element) -> Expression | None:
    text = text_of(element)
    if resource := dict(vendor_attributes(element)).get("resource"):
        document.refuse(element, f"its condition is in {resource[:60]!r}, which is not read")
        return None
    if not text:
        document.miss(element, "its condition is empty")
        return None
    try:
        expression = parse_condition(element, in_full=True)
    except ValueError as error:
        document.refuse(element, f"cannot read the condition {text[:60]!r}: {error}")
        return None
    if not can_be_boolean(expression):
        document.reject(element, f"the condition {text[:60]!r} is not boolean (SRD-048 FR-3)")
    return expression


def script_language_attribute(task: Element) -> str:
    return "scriptLanguage" if kind_of(task) == "globalScriptTask" else "scriptFormat"


def parse_script_task(task: Element) -> list[tuple[str, Expression]]:
    attribute = script_language_attribute(task)
    language = task.get(attribute, "").strip()
    if language.lower() != "portable":
        raise ValueError(f"its {attribute} is {language!r}, not 'portable'")
    if resource := dict(vendor_attributes(task)).get("resource"):
        raise ValueError(f"it is in {resource[:60]!r}, which is not read")
    script = task.find(f"{BPMN}script")
    return [] if script is None else parse_script(text_of(script))
