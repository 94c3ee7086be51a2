"""What is written at an element. BPMN notation shows only names, and a reviewer needs the triggers too."""

import textwrap
import unicodedata
from functools import lru_cache

from conformance.reports.diagram.data_captions import data_captions
from conformance.reports.diagram.message_captions import message_captions
from refengine.bpmn.document import BPMN, Document, Element, flag, kind_of, text_of
from refengine.bpmn.events import declared_paths, definitions_of
from refengine.bpmn.kinds import (
    Attribute,
    Bare,
    Compensated,
    Condition,
    DefinitionKind,
    Family,
    Reference,
    Time,
)
from refengine.bpmn.recognising import definition_kind, element_kind

_COLUMNS = 28
_MAX_LINES = 12
_LINE_HEIGHT = 1.2


def flow_caption(document: Document, flow: Element) -> str:
    """Its name, then its condition."""
    parts = [flow.get("name", ""), *map(text_of, flow.iterchildren(f"{BPMN}conditionExpression"))]
    source = document.find(flow.get("sourceRef"))
    if source is not None and source.get("default") == flow.get("id"):
        parts.append("otherwise")
    return _wrapped("\n".join(parts))


def node_caption(document: Document, element: Element) -> str:
    """Its name, then its triggers, script, messages, loop and data."""
    kind, parts = element_kind(kind_of(element), element), [element.get("name") or element.get("id", "")]
    if kind and kind.definition and kind.family is not Family.EVENT:
        named = _trigger(document, kind.definition, element)
        parts += [named] if named.strip() != kind.definition.phrase else []
    else:
        parts += ["all of"] if flag(element, "parallelMultiple") else []
        definitions = (each for _, each in definitions_of(document, element))
        parts += [_trigger(document, definition_kind(kind_of(each)), each) for each in definitions]
        parts += map(text_of, element.iterchildren(f"{BPMN}script"))
    parts += message_captions(document, element)
    parts += data_captions(document, element)
    return _wrapped("\n".join(parts))


@lru_cache(maxsize=4096)
def _wrapped(text: str) -> str:
    """In lines short enough to draw."""
    lines = [
        line
        for part in text[: 2 * _COLUMNS * _MAX_LINES].splitlines()
        for line in textwrap.wrap(part, _COLUMNS, break_on_hyphens=False)
    ]
    return "\n".join(lines if len(lines) <= _MAX_LINES else [*lines[:_MAX_LINES], "…"])


def _trigger(document: Document, kind: DefinitionKind | None, definition: Element) -> str:
    """As a table would write it, but with times in ISO 8601. A file may hold any of those."""
    if kind is None:
        return ""
    match kind.form:
        case Bare():
            return kind.phrase
        case Condition():
            condition = " ".join(map(text_of, definition.iterchildren(f"{BPMN}condition")))
            paths = declared_paths(definition)
            return f"{kind.phrase} {condition}" + (
                "" if paths is None else f"\ndepending on {', '.join(paths) or 'nothing'}"
            )
        case Time(words):
            return " ".join(
                f"{words[kind_of(each)]} {text_of(each)}" for each in definition if kind_of(each) in words
            )
        case Attribute(name):
            return f"{kind.phrase} {definition.get(name, '')}"
        case Compensated(activity, waiting):
            waits = flag(definition, waiting, default=True)
            return f"{kind.phrase} {definition.get(activity, '')}" + ("" if waits else "\nwithout waiting")
        case Reference(attribute=attribute, code=code_attribute):
            named = document.find(definition.get(attribute))
            attributes = {} if named is None else dict(named.attrib)
            name, code = attributes.get("name", ""), attributes.get(code_attribute)
            return f"{kind.phrase} {name}" + (f"\nwith code {code}" if code and code != name else "")


@lru_cache(maxsize=4096)
def text_size(text: str, font_size: int = 11) -> tuple[int, int]:
    """No less than it takes in Arial, which viewers use. A label narrower than its text gets wrapped anew."""
    lines = text.splitlines()
    width = max((sum(map(_width_in_ems, line)) for line in lines), default=0)
    return round(width * font_size) + (4 if text else 0), round(len(lines) * font_size * _LINE_HEIGHT)


def _width_in_ems(character: str) -> float:
    if character in " .,:;!'|/[]()fijlrt-\"":
        return 0.36
    if character in "mwMW@%…" or unicodedata.east_asian_width(character) in "WF":
        return 1.02
    return 0.78 if character.isupper() or character == "&" else 0.59
