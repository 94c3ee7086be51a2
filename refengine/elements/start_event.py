"""A start event. Its trigger is waited for by its source, or by the scope around its event sub-process."""

from attrs import astuple

from refengine.bpmn.catalogue import CONDITIONAL, MESSAGE, SIGNAL, START_EVENT, TIMER
from refengine.bpmn.document import flag
from refengine.bpmn.events import is_handler
from refengine.core.model import Node, Role
from refengine.elements.boundary import FiredEvent
from refengine.elements.message.reading import read_start
from refengine.elements.task import Task
from refengine.elements.timer import ComputedTimer
from refengine.loading.place import Place
from refengine.loading.registry import reads

STARTING = (SIGNAL, TIMER, MESSAGE)


@reads(START_EVENT)
def read(place: Place) -> Node:
    scope = place.scope
    if scope.parent and is_handler(scope.element):
        interrupting = flag(place.element, "isInterrupting", default=True)
        scope.parent.handler_waits += place.waits(Role.HANDLER, interrupting, scope.element.get("id", ""))
        return FiredEvent(**place.common())
    for kind, definition in place.definitions:
        if kind is CONDITIONAL:
            place.reject("a process may not start on a condition, as it has no data yet (SRD-048 FR-4)")
        elif kind not in STARTING:
            place.refuse(f"{kind.name} start events of a process are not supported")
        elif kind is TIMER and isinstance(scope.process.trigger(kind, definition), ComputedTimer):
            place.refuse("its timer reads a variable, and a process has none before it starts")
        elif trigger := scope.process.trigger(kind, definition):
            # A trigger that is given twice starts one instance.
            scope.process.starts[kind, astuple(trigger, recurse=False), place.id] = trigger, place.id
    return (
        read_start(place) if {kind for kind, _ in place.definitions} == {MESSAGE} else Task(**place.common())
    )
