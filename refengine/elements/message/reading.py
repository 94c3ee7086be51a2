"""Message events, send tasks, instantiating receive tasks and message flows, from XML."""

from refengine.bpmn import messages
from refengine.bpmn.catalogue import END_EVENT, MESSAGE, RECEIVE_TASK, SEND_TASK, THROW_EVENT
from refengine.bpmn.document import BPMN, Document, Element, derived_once, flag, kind_of, name_of, process_of
from refengine.bpmn.events import declaration_of, fixed_text
from refengine.bpmn.language.assignments import variables_read
from refengine.bpmn.messages import MessageFlow, flows_by_end, message_of, message_parts
from refengine.core.model import Node
from refengine.elements import catch
from refengine.elements.data.associations import read_inputs
from refengine.elements.message.correlations import key_of
from refengine.elements.message.delivery import MessageStart
from refengine.elements.message.letters import Address
from refengine.elements.message.sending import Dispatch, MessageFlows, MessageThrow
from refengine.elements.message.waiting import Message
from refengine.loading.place import Place
from refengine.loading.registry import checks_file, checks_scope, reads, reads_trigger
from refengine.loading.scopes import ScopeReader
from refengine.loading.wiring import ACTIVITIES

# Receiving


@reads_trigger(MESSAGE)
def read_trigger(document: Document, definition: Element) -> Message | None:
    message = None
    if definition.get("messageRef") and (message := declaration_of(document, definition, "message")) is None:
        return None
    name = fixed_text(document, message) if message is not None and message.get("name", "").strip() else ""
    if not (name or _needs_no_name(document, definition)):
        if message is None:
            document.refuse(definition, "it names no message, so none could be sent to it")
        else:
            document.refuse(message, "it has no name, and messages are sent by name")
    return Message(name, key_of(document, process_of(definition), message))


def _needs_no_name(document: Document, definition: Element) -> bool:
    """A request can reach it by its id or by starting its process, or a message flow does."""
    event = definition.getparent()
    if kind_of(definition) == "receiveTask" or event is None:
        return True
    is_reached = any(flow.target is event for flow in flows_by_end(document).get(event, ()))
    return is_reached or messages.starts_process(event)


def read_start(place: Place) -> MessageStart:
    """Its outputs are run before its instance exists."""
    common = place.common()
    outputs, common["data"] = common["data"], None
    return MessageStart(**common, outputs=outputs)


@reads(RECEIVE_TASK)
def read_receive_task(place: Place) -> Node:
    if not flag(place.element, "instantiate"):
        return catch.read(place)
    if place.scope.parent or place.scope.wiring.incoming[place.id]:
        place.refuse("it instantiates, and only one at the top of a process with no flow into it is run so")
    elif place.id in place.scope.wiring.loops or place.boundaries():
        place.refuse("it instantiates, so it has completed before a loop or a boundary could act")
    place.scope.jumped_to.add(place.id)
    for trigger in place.triggers():
        place.scope.process.starts[place.id] = trigger, place.id
    return read_start(place)


# Sending


@reads(THROW_EVENT, END_EVENT, defined_as=MESSAGE)
def read_throw(place: Place) -> MessageThrow:
    for _, definition in place.definitions:
        is_named = definition.get("messageRef")
        if is_named and (message := declaration_of(place.document, definition, "message")) is not None:
            fixed_text(place.document, message)
    return _thrower(place)


@reads(SEND_TASK)
def read_send_task(place: Place) -> MessageThrow:
    return _thrower(place)


def _thrower(place: Place) -> MessageThrow:
    document, node = place.document, place.element
    dispatches = _along_flows(place)
    if not any(flow.source is node for flow in flows_by_end(document).get(node, ())):
        sent = (message_of(document, part) for part in message_parts(document, node))
        dispatches = tuple(filter(None, (_by_name(document, node, message) for message in sent)))
    if not dispatches:
        place.note("its implementation is not run: it completes at once")
    elif not place.is_event:
        place.note("its implementation is not run: it sends its message, and completes at once")
    inputs = tuple(read_inputs(document, node)) if dispatches else ()
    if inputs and any(each.address.event or each.address.name in _awaited(document) for each in dispatches):
        document.note_reads(node, variables_read(each.expression for each in inputs))
    return MessageThrow(**place.common(), dispatches=dispatches, inputs=inputs)


@derived_once
def _awaited(document: Document) -> set[str]:
    receivers = document.root.iter(*(BPMN + tag for tag in messages.RECEIVERS))
    return {
        name for each in receivers for name in messages.message_names(document, message_parts(document, each))
    }


@checks_scope
def read_flows_from_other_nodes(scope: ScopeReader) -> None:
    ends = flows_by_end(scope.document)
    for place in (each for each in scope.places.values() if each.element in ends) if ends else ():
        is_thrower = place.tag in messages.SENDERS and message_parts(scope.document, place.element)
        if not is_thrower and (dispatches := _along_flows(place)):
            scope.process.follower(MessageFlows).dispatches[place.id] = dispatches


@checks_file
def note_flows_from_pools(document: Document) -> None:
    for flow in document.root.iterfind(f"{BPMN}collaboration/{BPMN}messageFlow"):
        if (source := document.find(flow.get("sourceRef"))) is None or process_of(source) is None:
            document.remark("note", flow, "it carries nothing: messages are sent from outside")


def _along_flows(place: Place) -> tuple[Dispatch, ...]:
    flows = flows_by_end(place.document).get(place.element, ())
    return tuple(filter(None, (_along(place, flow) for flow in flows if flow.source is place.element)))


def _along(place: Place, flow: MessageFlow) -> Dispatch | None:
    document, target, pool = place.document, flow.target, process_of(flow.target)
    parts = [*message_parts(document, flow.source), flow.element, *message_parts(document, target)]
    message = next((each for part in parts if (each := message_of(document, part)) is not None), None)
    is_awaited = pool is not None and messages.receives(document, target)
    if is_awaited and pool is process_of(flow.source):
        document.reject(flow.element, "a message flow may not connect two nodes of one pool")
    elif is_awaited and not _can_send(place):
        document.refuse(
            flow.element, f"{name_of(target)} waits for it, and {name_of(flow.source)} cannot send"
        )
    elif is_awaited and pool is not None:
        address = Address("", pool.get("id", ""), target.get("id", ""))
        return Dispatch(address, key_of(document, process_of(flow.source), message))
    elif pool is None and _can_send(place):
        # An empty pool stands for a process of some other file.
        inside = document.find(target.get("processRef"))
        is_drawn = inside is not None and inside.find(f"{BPMN}sequenceFlow") is not None
        name = inside.get("id", "") if inside is not None and is_drawn else ""
        if dispatch := _by_name(document, flow.source, message, name):
            return dispatch
    document.remark("note", flow.element, "it carries nothing: it leads to no wait for a message")
    return None


def _can_send(place: Place) -> bool:
    if place.is_event:
        return place.tag in messages.SENDERS and all(kind is MESSAGE for kind, _ in place.definitions)
    return place.tag in ACTIVITIES and place.tag != "receiveTask"


def _by_name(document: Document, sender: Element, message: Element | None, pool: str = "") -> Dispatch | None:
    if message is None or not (name := message.get("name", "")).strip():
        return None
    return Dispatch(Address(name, pool), key_of(document, process_of(sender), message))
