"""Other choices on messages that name no instance, and on deploying again."""

from contextlib import suppress
from functools import cached_property

from attrs import evolve

from conformance.mutants.letters import Rerouting
from conformance.mutants.messages import Payload
from conformance.mutants.models import Misreader
from conformance.mutants.mutant import differs_on
from refengine import Definitions, Engine, Instance, NotWaitingError, State
from refengine.bpmn.document import BPMN, Element
from refengine.bpmn.language.values import Variables
from refengine.core.instance import Change, Token, Watch
from refengine.core.loop import Loop
from refengine.core.model import Process
from refengine.core.tracks import Tracks
from refengine.elements.message import Message, delivery
from refengine.elements.message.letters import Letter
from refengine.elements.message.sending import MessageFlows, MessageThrow

# Who gets it


@differs_on("message-one-instance")
class PublishedToNewestInstance(Rerouting):
    """Of several instances that a published message matches, the newest gets it."""

    def recipients(self, letter: Letter) -> list[Watch]:
        return sorted(delivery.matching_waits(self.tracks, letter), key=lambda watch: -watch.instance)


@differs_on("message-one-instance")
class ThrownToEveryInstance(MessageThrow):
    """A thrown message goes to every instance that it matches."""

    def run(self, tracks: Tracks, instance: Instance, token: Token) -> None:
        for letter in self.letters(tracks, instance, token):
            for watch in delivery.matching_waits(tracks, letter)[1:]:
                delivery.hand_to(tracks, watch, letter.payload)
        super().run(tracks, instance, token)


@differs_on("undeclared-key")
class OnlyDeclaredKeys(Rerouting):
    """A wait with no declared key takes a message with any, and one with a key takes none without."""

    def recipients(self, letter: Letter) -> list[Watch]:
        matching = delivery.matching_waits(self.tracks, letter) if letter.key else []
        waits = delivery.addressed_waits(self.tracks, letter)
        return [watch for watch, trigger in waits if watch in matching or not trigger.key.properties]


@differs_on("wait-before-start")
class StartBeforeWait(Rerouting):
    """A message that can start a process always does."""

    def recipients(self, letter: Letter) -> list[Watch]:
        starts = delivery.first_start(self.tracks, letter)
        return [] if starts else delivery.matching_waits(self.tracks, letter)


@differs_on("start-without-message")
class StartNeedsItsMessage(Engine):
    """No request starts a process that has only a message start."""

    def start(self, process: str, variables: Payload = None, name: str | None = None) -> Instance:
        if process in self.processes and delivery.only_start(self.processes[process]):
            raise NotWaitingError(f"the process {process!r} waits for its message")
        return super().start(process, variables, name)


@differs_on("message-not-kept")
class PublishedDroppedInSilence(Engine):
    """A published message that nothing takes is accepted, and lost."""

    def correlate(self, name: str, key: Payload = None, variables: Payload = None) -> None:
        with suppress(NotWaitingError):
            super().correlate(name, key, variables)


class _Outbox(Tracks):
    @cached_property
    def kept(self) -> list[Letter]:
        return []

    def run(self, instance: Instance, token: Token) -> None:
        for letter in (
            token.node.letters(self, instance, token) if isinstance(token.node, MessageThrow) else ()
        ):
            if not (delivery.first_wait(self, letter) or delivery.first_start(self, letter)):
                self.kept.append(letter)
        super().run(instance, token)


class _EmptiesOutbox(Loop):
    tracks: _Outbox

    def subscribe(self, instance: Instance, watch: Watch) -> None:
        super().subscribe(instance, watch)
        self.tracks.kept[:] = [each for each in self.tracks.kept if not delivery.deliver(self.tracks, each)]


@differs_on("message-not-kept")
class ThrownMessageKept(Engine):
    """A thrown message that nothing takes is kept for the next wait that matches."""

    tracks_type, loop_type = _Outbox, _EmptiesOutbox


# What it carries


@differs_on("message-variables")
class UnmappedPayloadDropped(Tracks):
    """What no data output of a catcher takes is dropped."""

    def receive(self, instance: Instance, watch: Watch, payload: Variables) -> tuple[Change, ...]:
        data, trigger = instance.process.nodes[watch.wait.event].data, watch.wait.trigger
        if isinstance(trigger, Message) and trigger.name:
            payload = {name: value for name, value in payload.items() if data and data.keeps(name)}
        return super().receive(instance, watch, payload)


@differs_on("message-variables", fault="message-start-with-handler")
class UnmappedStartPayloadDropped(delivery.MessageStart):
    """A message start with no data output gives its instance no variables."""

    def received(self, payload: Variables, defaults: Variables) -> Variables:
        return super().received(payload, defaults) if self.outputs else {}


@differs_on("message-variables")
class StrayPayloadWritten(Engine):
    """A message's variables are written first, even if nothing then takes it."""

    def message(self, instance: Instance, name: str, variables: Payload = None) -> None:
        try:
            super().message(instance, name, variables)
        except NotWaitingError:
            if variables:
                self.set(instance, variables)
            raise


@differs_on("receive-task-by-id")
class NamelessReceiveTaskPasses(Misreader):
    """A receive task with no message has nothing to wait for."""

    misread = "//b:receiveTask[not(@messageRef)]"

    def edit(self, element: Element) -> None:
        element.tag = f"{BPMN}task"


# Throws


@differs_on("message-by-name")
class ThrownOnlyAlongFlows(MessageThrow):
    """A message with no message flow leaves the engine."""

    def letters(self, tracks: Tracks, instance: Instance, token: Token) -> list[Letter]:
        return [each for each in super().letters(tracks, instance, token) if each.address.event]


@differs_on("message-not-to-sender")
class ThrownToItself(MessageThrow):
    """An instance is a receiver like any other for what it throws."""

    def letters(self, tracks: Tracks, instance: Instance, token: Token) -> list[Letter]:
        return [evolve(each, sender=None) for each in super().letters(tracks, instance, token)]


@differs_on("message-flow")
class FlowOfThrowCarriesNothing(MessageThrow):
    """A message flow says that the message leaves the engine."""

    def letters(self, tracks: Tracks, instance: Instance, token: Token) -> list[Letter]:
        return [each for each in super().letters(tracks, instance, token) if not each.address.event]


@differs_on("message-flow")
class OnlySendersSend(MessageFlows):
    """A message flow from any other activity is only a drawing."""

    def completed(self, instance: Instance, token: Token) -> None:
        pass


# Deploying again


@differs_on("redeployment")
class OldMessageStartsStay(Engine):
    """Each earlier form of a process still starts on its own messages."""

    def deploy(self, definitions: Definitions) -> None:
        for process in definitions.processes:
            old = self.processes.get(process.id)
            if old and any(isinstance(trigger, Message) for trigger, _ in old.starts):
                self.processes[f"{process.id} {len(self.processes)}"] = old
        super().deploy(definitions)


@differs_on("waits-outlast-deployment", fault="redeploy-keeps-waits")
class RedeployDropsWaits(Engine):
    """Deploying a process withdraws every subscription of its id, those of running instances too."""

    def deploy(self, definitions: Definitions) -> None:
        for instance in self.instances:
            if instance.state is State.ACTIVE and _is_replaced(instance.process, definitions):
                for owner in list(instance.watches):
                    self.loop.disarm(instance, owner)
                    instance.watches[owner] = ()
        super().deploy(definitions)


def _is_replaced(process: Process, definitions: Definitions) -> bool:
    return any(each.id == process.id for each in definitions.processes)
