"""What an iteration can read of its loop, and under which names (BPMN Table 10.30)."""

import re

from lxml import etree

from refengine.bpmn.document import BPMN_NAMESPACE, Element
from refengine.bpmn.formulas import language_of
from refengine.bpmn.language.values import Variables
from refengine.bpmn.vendors import vendor_attributes, vendor_name
from refengine.elements.data.vendors import extensions_of
from refengine.elements.loops.repeating import Progress

COUNTER = "loopCounter"

_MENTIONS = etree.XPath(
    "descendant-or-self::*[not(self::b:documentation)]/text()[contains(., $name)]"
    " | descendant-or-self::*/@*[contains(., $name)]",
    namespaces={"b": BPMN_NAMESPACE},
)


def counts(progress: Progress) -> Variables:
    """Under the standard's names, and those that Camunda 7 and Flowable use."""
    values = {
        "Instances": progress.planned,
        "ActiveInstances": progress.begun - progress.completed,
        "CompletedInstances": progress.completed,
    }
    spelled = {prefix + name: count for prefix in ("numberOf", "nrOf") for name, count in values.items()}
    return spelled | {"numberOfTerminatedInstances": 0}


COUNTS = tuple(counts(Progress(0)))


def counts_read_inside(activity: Element, marker: Element) -> tuple[str, ...]:
    """Those that anything but its loop marker may read."""
    own = set(marker.iter())
    return tuple(name for name in COUNTS if any(each not in own for each, _ in _mentions(activity, name)))


def is_mentioned(activity: Element, name: str) -> bool:
    return bool(_mentions(activity, name))


def may_read(activity: Element, name: str) -> bool:
    """A call may pass every variable on."""
    return is_mentioned(activity, name) or next(activity.iter("{*}callActivity"), None) is not None


def first_number(activity: Element) -> int:
    """The standard counts from 1. A model whose counter goes to Camunda 7's or Flowable's code expects 0."""
    is_read_by_theirs = any(
        "${" in text or "#{" in text or language_of(element) == "juel" or vendor_name(element) == "in"
        for element, text in _mentions(activity, COUNTER)
    )
    return 0 if is_read_by_theirs or any(map(_passes_all_variables, activity.iter("{*}callActivity"))) else 1


def _passes_all_variables(call: Element) -> bool:
    inherits = dict(vendor_attributes(call)).get("inheritVariables") == "true"
    return inherits or any(each.get("variables") == "all" for each in extensions_of(call, "in"))


def _mentions(activity: Element, name: str) -> list[tuple[Element, str]]:
    """Each text or attribute inside it that has the name as a word, with its element."""
    texts = _MENTIONS(activity, name=name)
    return [(text.getparent(), text) for text in texts if re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text)]
