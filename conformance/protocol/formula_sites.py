"""Where a model holds expressions and scripts."""

from collections.abc import Iterator

from refengine.bpmn.catalogue import ELEMENTS, LOOPS
from refengine.bpmn.document import BPMN, Element
from refengine.bpmn.times import is_computed, times_of

_IN_LOOPS = ("loopCondition", "loopCardinality", "completionCondition")
ASSOCIATIONS = (f"{BPMN}dataInputAssociation", f"{BPMN}dataOutputAssociation")


def conditions(root: Element) -> Iterator[Element]:
    """Those of flows and events."""
    return root.iter(f"{BPMN}condition", f"{BPMN}conditionExpression")


def loop_formulas(root: Element) -> Iterator[Element]:
    for marker in root.iter(*(BPMN + kind.tag for kind in LOOPS)):
        yield from marker.iterchildren(*(BPMN + tag for tag in _IN_LOOPS))


def association_formulas(root: Element) -> Iterator[Element]:
    for association in root.iter(*ASSOCIATIONS):
        yield from association.iter(f"{BPMN}transformation", f"{BPMN}from", f"{BPMN}to")


def script_tasks(root: Element) -> Iterator[Element]:
    return root.iter(*(BPMN + kind.tag for kind in ELEMENTS if kind.has_script))


def times(root: Element) -> Iterator[Element]:
    """The dates, durations and cycles that are expressions, or hold some."""
    for timer in root.iter(f"{BPMN}timerEventDefinition"):
        yield from filter(is_computed, times_of(timer))
