"""Who could take a thrown message, by the monitors' own books, and who got it."""

from collections import Counter
from collections.abc import Iterable

from attrs import frozen

from conformance.verification.exploring.moves import Move
from refengine import Engine
from refengine.bpmn.language.values import same
from refengine.core.instance import Triggered, Watch
from refengine.core.steps import Run
from refengine.elements.message import Message
from refengine.elements.message.sending import MessageThrow


@frozen
class Sending:
    """How things stood just before a throw of one message, by name."""

    name: str
    takers: tuple[Watch, ...]  # Armed in another instance, with the sender's key, and not yet served.
    other_keys: tuple[Watch, ...]  # The same, with another key.
    can_start: bool
    on_their_way: tuple[Watch, ...]
    instances: int

    def served(self, engine: Engine) -> list[Watch]:
        """Some that were on their way may have gone, with a sender that has ended."""
        return list((Counter(_on_their_way(engine)) - Counter(self.on_their_way)).elements())

    def started(self, engine: Engine) -> int:
        return len(engine.instances) - self.instances


def sending_in(engine: Engine, move: Move, armed: Iterable[Watch]) -> Sending | None:
    """None for any other move, and for what these books do not follow: flows, payloads and Zeebe's keys."""
    if not (isinstance(move, Run) and isinstance(throw := move.token.node, MessageThrow)):
        return None
    if len(throw.dispatches) != 1 or throw.dispatches[0].address.process or throw.waits or throw.data:
        return None
    name, sender = throw.dispatches[0].address.name, engine.instances[move.instance]
    key = throw.dispatches[0].key.bound(engine.tracks.visible(sender, move.token))
    on_their_way, takers, other_keys = _on_their_way(engine), list[Watch](), list[Watch]()
    for watch in armed:
        trigger, instance = watch.wait.trigger, engine.instances[watch.instance]
        if not (isinstance(trigger, Message) and trigger.name == name) or instance is sender:
            continue
        if trigger.key.is_pinned or instance.process.followers:  # It may be counting several triggers.
            return None
        variables = engine.tracks.visible(instance, watch.owner)
        unset = {each.name: key[each.name] for each in trigger.key.properties if each.name in key}
        own = variables | unset | trigger.key.bound(variables)
        if not (watch.wait.interrupting and watch in on_their_way):
            agrees = all(each in own and same(own[each], value) for each, value in key.items())
            (takers if agrees else other_keys).append(watch)
    starts = (trigger for process in engine.processes.values() for trigger, _ in process.starts)
    can_start = any(isinstance(trigger, Message) and trigger.name == name for trigger in starts)
    return Sending(
        name, tuple(takers), tuple(other_keys), can_start, tuple(on_their_way), len(engine.instances)
    )


def _on_their_way(engine: Engine) -> list[Watch]:
    return [
        each.watch for instance in engine.instances for each in instance.queue if isinstance(each, Triggered)
    ]
