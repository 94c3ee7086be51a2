"""Misreadings of messages that name no instance: starts, payloads, keys and throws."""

from abc import abstractmethod
from contextlib import suppress
from functools import cached_property

from conformance.mutants.messages import Payload
from conformance.mutants.models import Misreader
from conformance.mutants.mutant import breaks
from refengine import Engine, Instance, NotWaitingError
from refengine.bpmn.document import BPMN, Element
from refengine.bpmn.language.values import Variables
from refengine.core.instance import Token, Triggered, Watch
from refengine.core.loop import Loop
from refengine.core.model import Role
from refengine.core.tracks import Tracks
from refengine.elements.message import Message, delivery
from refengine.elements.message.letters import Address, Letter, data_of
from refengine.elements.message.sending import MessageThrow


class Rerouting(Engine):
    """It picks the wait for a published message in a way of its own."""

    @abstractmethod
    def recipients(self, letter: Letter) -> list[Watch]: ...

    def may_start(self, letter: Letter) -> bool:
        return True

    def correlate(self, name: str, key: Payload = None, variables: Payload = None) -> None:
        letter = Letter(Address(name), dict(key or {}), dict(variables or {}))
        if waits := self.recipients(letter):
            delivery.hand_to(self.tracks, waits[0], letter.payload)
        elif (start := delivery.first_start(self.tracks, letter)) and self.may_start(letter):
            delivery.instantiate(self.tracks, *start, letter.payload)
        else:
            raise NotWaitingError(f"nothing is waiting for the message {name!r}")
        self.scheduler(self)


# Starts


@breaks("BPMN:message-start")
class MessageStartsNothing(Rerouting):
    """A published message goes only to instances that exist."""

    def recipients(self, letter: Letter) -> list[Watch]:
        return delivery.matching_waits(self.tracks, letter)

    def may_start(self, letter: Letter) -> bool:
        return False


@breaks("BPMN:message-start")
class MessageStartUsedUp(MessageStartsNothing):
    """A message start makes one instance, and is then withdrawn."""

    def may_start(self, letter: Letter) -> bool:
        start = delivery.first_start(self.tracks, letter)
        return not any((each.process, *each.entries) == start for each in self.instances)


@breaks("BPMN:message-start")
class EveryStartGetsAToken(Tracks):
    """An instance that a message starts begins at all of its process's start events."""

    def run(self, instance: Instance, token: Token) -> None:
        process = instance.process
        if token is instance.root and any(
            isinstance(trigger, Message) and event in instance.entries for trigger, event in process.starts
        ):
            instance.entries = (*process.entries, *(event for _, event in process.starts))
        super().run(instance, token)


@breaks("BPMN:message-start")
class StartingMessageCaughtAgain(Engine):
    """The message that starts an instance is then offered to that instance's waits."""

    def correlate(self, name: str, key: Payload = None, variables: Payload = None) -> None:
        before = len(self.instances)
        super().correlate(name, key, variables)
        for instance in self.instances[before : before + 1]:
            with suppress(NotWaitingError):
                self.message(instance, name)


@breaks("BPMN:message-start")
class SignalTakenForStartingMessage(Engine):
    """Signal starts and message starts are looked up by name in one table."""

    def signal(self, name: str) -> None:
        if start := delivery.first_start(self.tracks, Letter(Address(name))):
            delivery.instantiate(self.tracks, *start, {})
        super().signal(name)


@breaks("BPMN:message-start")
class InstantiateIgnored(Misreader):
    """A receive task is never a way into its process."""

    misread = "//b:receiveTask[@instantiate]"

    def edit(self, element: Element) -> None:
        del element.attrib["instantiate"]


# Payloads


@breaks("BPMN:message-data")
class PayloadDropped(Engine):
    """A message is only its name."""

    def message(self, instance: Instance, name: str, variables: Payload = None) -> None:
        super().message(instance, name)

    def correlate(self, name: str, key: Payload = None, variables: Payload = None) -> None:
        super().correlate(name, key)


@breaks("BPMN:message-data")
class BoundaryPayloadLost(Loop):
    """The data of a boundary's message is written to the activity, and goes with it."""

    def trigger(self, instance: Instance, event: Triggered) -> None:
        is_lost = event.watch.wait.role is Role.BOUNDARY and event.watch.wait.interrupting
        super().trigger(instance, Triggered(event.watch) if is_lost else event)


# Keys


@breaks("BPMN:correlation")
class KeyIgnored(Rerouting):
    """A message goes to the first wait for its name."""

    def recipients(self, letter: Letter) -> list[Watch]:
        return [watch for watch, _ in delivery.addressed_waits(self.tracks, letter)]


@breaks("BPMN:correlation")
class FirstPropertyOnly(Engine):
    """Only the first property of a key is compared."""

    def correlate(self, name: str, key: Payload = None, variables: Payload = None) -> None:
        super().correlate(name, dict(list((key or {}).items())[:1]), variables)


class _NotesDataAtArming(Loop):
    @cached_property
    def at_arming(self) -> dict[Watch, Variables]:
        return {}

    def subscribe(self, instance: Instance, watch: Watch) -> None:
        super().subscribe(instance, watch)
        if isinstance(watch.wait.trigger, Message):
            self.at_arming[watch] = dict(data_of(self.tracks, watch))


@breaks("BPMN:correlation")
class KeyFixedAtArming(Rerouting):
    """A wait keeps the key that it was armed with, whatever becomes of the data."""

    loop_type = _NotesDataAtArming
    loop: _NotesDataAtArming

    def recipients(self, letter: Letter) -> list[Watch]:
        waits = delivery.addressed_waits(self.tracks, letter)
        return [watch for watch, _ in waits if letter.key.items() <= self.loop.at_arming[watch].items()]


@breaks("BPMN:correlation", fault="message-start-with-handler")
class HandlerKeyedBeforeStartData(Rerouting):
    """A process's event sub-processes take their keys before its starting message has been written."""

    def recipients(self, letter: Letter) -> list[Watch]:
        def has_no_key(watch: Watch) -> bool:
            instance = self.instances[watch.instance]
            return watch.owner is instance.root and instance.entries != instance.process.entries

        waits = delivery.matching_waits(self.tracks, letter)
        return [watch for watch in waits if not (letter.key and has_no_key(watch))]


# Throws


@breaks("BPMN:message-throw")
class ThrowWaitsForReceiver(MessageThrow):
    """A sender whose message nothing takes does not go on."""

    def run(self, tracks: Tracks, instance: Instance, token: Token) -> None:
        if all(delivery.deliver(tracks, letter) for letter in self.letters(tracks, instance, token)):
            tracks.finish(instance, token)


@breaks("BPMN:message-throw")
class MessageEndTerminates(Misreader):
    """A message end event ends its whole scope."""

    misread = "//b:endEvent[not(@id = //b:messageFlow/@sourceRef)]/b:messageEventDefinition"

    def edit(self, element: Element) -> None:
        element.tag = f"{BPMN}terminateEventDefinition"
