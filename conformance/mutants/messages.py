"""Misreadings of who gets a message."""

from collections.abc import Mapping
from contextlib import suppress

from conformance.mutants.mutant import breaks
from refengine import Engine, Instance, NotWaitingError
from refengine.bpmn.language.values import Value

Payload = Mapping[str, Value] | None


@breaks("BPMN:message")
class MessageToEveryInstance(Engine):
    """A message also reaches the instances that it was not sent to."""

    def message(self, instance: Instance, name: str, variables: Payload = None) -> None:
        for other in [each for each in self.instances if each is not instance]:
            with suppress(NotWaitingError):
                super().message(other, name, variables)
        super().message(instance, name, variables)


@breaks("BPMN:message")
class SignalTakenForMessage(Engine):
    """Signals and messages are looked up by name in one table."""

    def signal(self, name: str) -> None:
        super().signal(name)
        for instance in list(self.instances):
            with suppress(NotWaitingError):
                self.message(instance, name)
