"""Compensation events and handlers, from XML (BPMN 10.7)."""

from refengine.bpmn.catalogue import COMPENSATE, COMPENSATION_BOUNDARY, END_EVENT, START_EVENT, THROW_EVENT
from refengine.bpmn.document import BPMN, Document, Element, derived_once, flag, kind_of
from refengine.bpmn.events import is_handler
from refengine.bpmn.vendors import is_for_flowable
from refengine.elements.boundary import FiredEvent
from refengine.elements.compensation.undoing import Compensation, CompensationThrow
from refengine.elements.task import Task
from refengine.loading.place import Place
from refengine.loading.registry import reads, reads_flag
from refengine.loading.wiring import ACTIVITIES, outer_id


@reads(THROW_EVENT, END_EVENT, defined_as=COMPENSATE)
def read_throw(place: Place) -> CompensationThrow:
    place.scope.process.follower(Compensation)
    if len(place.definitions) > 1:
        place.refuse("throwing several compensations is not supported")
    definition = place.definitions[0][1]
    activity = _activity(place, definition) if definition.get("activityRef", "").strip() else ""
    waits = flag(definition, "waitForCompletion", default=True)
    return CompensationThrow(**place.common(), activity=activity, waits_for_completion=waits)


def _activity(place: Place, definition: Element) -> str:
    activity = place.document.resolve(definition, "activityRef", definition.get("activityRef"))
    if activity is None:
        return ""
    if flag(activity, "isForCompensation"):
        activity = _undone_by(place, activity)
    name, own = activity.get("id", ""), place.scope.element
    if kind_of(activity) not in ACTIVITIES:
        place.reject(f"{name!r} is not an activity, so it cannot be compensated")
    elif is_handler(activity):
        place.refuse(f"{name!r} is an event sub-process, and compensating one is not supported")
    elif is_handler(own) and activity is own.getparent():
        # Table 10.89 does not let it see that, but 10.7.2 has an error handler compensate its sub-process.
        place.refuse(f"naming {name!r} from its own event sub-process is not supported: name no activity")
    elif activity.getparent() not in (own, own.getparent() if is_handler(own) else own):
        place.reject(f"it cannot see {name!r}, which is in another scope")
    return outer_id(activity)


def _undone_by(place: Place, handler: Element) -> Element:
    """Flowable lets a throw name the handler in place of its activity."""
    document, name = place.document, handler.get("id")
    if not is_for_flowable(document.root):
        place.note(f"{name!r} is a compensation handler, and not what that undoes; so nothing is undone")
        return handler
    boundaries = (each for each, targets in _associations(document).items() if handler in targets)
    hosts = [document.find(each.get("attachedToRef")) for each in boundaries if each is not None]
    if len(activities := [each for each in hosts if each is not None]) > 1:
        place.refuse(f"it names {name!r}, the handler of several activities, and that is not supported")
    return activities[0] if activities else handler


@reads(COMPENSATION_BOUNDARY, defined_as=COMPENSATE)
def read_boundary(place: Place) -> FiredEvent:
    common = place.common()
    associated = _associations(place.document).get(place.element, [])
    handlers = list(dict.fromkeys(each for each in associated if kind_of(each) in ACTIVITIES))
    host = place.document.find(place.element.get("attachedToRef"))
    if common["outgoing"] or common["default"]:
        place.reject("no flow may leave a compensation boundary: an association leads to its handler")
    elif not handlers:
        place.refuse("no association leads from it to an activity, so its handler is not known")
    elif len(handlers) > 1:
        place.refuse(f"it is associated with {len(handlers)} activities, and only one handler is supported")
    elif not flag(handlers[0], "isForCompensation"):
        place.reject(f'its handler {handlers[0].get("id")!r} must have isForCompensation="true"')
    elif is_handler(handlers[0]) or handlers[0].get("id") not in place.scope.places:
        place.refuse(f"its handler {handlers[0].get('id')!r} is not an ordinary activity of the same scope")
    elif host is not None:
        _add_handler(place, host, handlers[0])
    return FiredEvent(**common)


@reads(START_EVENT, defined_as=COMPENSATE)
def read_start(place: Place) -> Task:
    handler, owner = place.scope.element, place.scope.parent
    assert owner, "it starts an event sub-process, or it would have been rejected"
    if not owner.parent:
        place.refuse("compensating a whole process by an event sub-process is not supported")
    elif is_handler(owner.element):
        place.refuse("compensating an event sub-process is not supported")
    else:
        _add_handler(place, owner.element, handler)
    return Task(**place.common())


@reads_flag("isForCompensation")
def read_handler(place: Place) -> None:
    wiring = place.scope.wiring
    if wiring.incoming[place.id] or wiring.outgoing.get(place.id) or place.id in wiring.defaults:
        place.reject("no flow may enter or leave an activity that is for compensation")
    if place.boundaries():
        place.refuse("a boundary on an activity that is for compensation is not supported")


def _add_handler(place: Place, activity: Element, handler: Element) -> None:
    handlers, name = place.scope.process.follower(Compensation).handlers, activity.get("id", "")
    if name in handlers:
        place.refuse(f"{name!r} has a compensation handler already, and several are not supported")
    handlers[name] = outer_id(handler)


@derived_once
def _associations(document: Document) -> dict[Element | None, list[Element]]:
    """By source. Modellers put one in any scope of the file."""
    targets: dict[Element | None, list[Element]] = {}
    for association in document.root.iter(f"{BPMN}association"):
        if (target := document.find(association.get("targetRef"))) is not None:
            targets.setdefault(document.find(association.get("sourceRef")), []).append(target)
    return targets
