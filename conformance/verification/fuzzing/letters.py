"""The rulings that a published or thrown message can come to rest on. Each test errs towards yes."""

from collections.abc import Iterator

from conformance.protocol import Json
from conformance.verification.generating.letters import KEY, NOBODYS, UNHEARD
from refengine import Engine
from refengine.core.model import Node
from refengine.elements.message import delivery
from refengine.elements.message.letters import Address, Letter
from refengine.elements.message.sending import MessageThrow


def rulings_of_publishing(engine: Engine, request: Json) -> Iterator[str]:
    letter = Letter(Address(request["name"]), request["key"], request["variables"])
    addressed = list(delivery.addressed_waits(engine.tracks, letter))
    waits, start = delivery.matching_waits(engine.tracks, letter), delivery.first_start(engine.tracks, letter)
    instances = [engine.instances[watch.instance] for watch, _ in addressed]
    is_declared = all(
        letter.key.keys() == {each.name for each in wait.key.properties} for _, wait in addressed
    )
    is_known = all(each.variables.get(name) is not None for each in instances for name in (KEY, *letter.key))
    if not (is_declared and is_known):
        yield "undeclared-key"
    if len({watch.instance for watch in waits}) > 1:
        yield "message-one-instance"
    if len({watch.instance for watch in waits}) < len(waits):
        yield "message-one-wait"
    if waits and start:
        yield "wait-before-start"
    if not (waits or start) and NOBODYS not in letter.key.values():
        yield "message-not-kept"
    node = start[0].nodes[start[1]] if start and not waits else None
    if letter.payload and not (isinstance(node, delivery.MessageStart) and node.outputs):
        yield "message-variables"


def rulings_of_node(node: Node) -> Iterator[str]:
    """Where a thrown message goes, and when, is all our own choice, unless nothing could ever take it."""
    if isinstance(node, MessageThrow) and any(each.address.name != UNHEARD.name for each in node.dispatches):
        yield from ("message-by-name", "message-one-instance", "message-not-to-sender")
