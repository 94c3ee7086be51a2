"""Misreadings of when a task's work is done."""

from conformance.mutants.models import Misreader
from conformance.mutants.mutant import breaks
from refengine.bpmn.document import BPMN, Element


@breaks("BPMN:task")
class PlainTaskWaits(Misreader):
    """A task with nothing to do waits for someone to complete it."""

    misread = "//b:task"

    def edit(self, element: Element) -> None:
        element.tag = f"{BPMN}userTask"


@breaks("BPMN:task")
class WorkIsNotAwaited(Misreader):
    """A task completes as soon as its work has been handed out."""

    misread = "//b:userTask"

    def edit(self, element: Element) -> None:
        element.tag = f"{BPMN}task"
