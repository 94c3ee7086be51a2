"""Other choices on who gets a signal or a message, and on when a timer fires."""

from contextlib import suppress
from datetime import timedelta
from functools import cached_property

from attrs import evolve

from conformance.mutants.messages import Payload
from conformance.mutants.mutant import differs_on
from conformance.mutants.signals import FailureEndsBroadcast
from refengine import Engine, Instance, NotWaitingError
from refengine.bpmn.timetables import Timetable
from refengine.core.hub import Catcher, Hub, Starter
from refengine.core.instance import Triggered, Watch
from refengine.core.loop import Loop
from refengine.core.model import Role, Signal
from refengine.elements.message import Message
from refengine.elements.message.delivery import hand_to
from refengine.elements.timer import Alarm, Clock

# Signals


@differs_on("letter-case")
class SignalCaseIgnored(Hub):
    """Names that differ only by case are one signal."""

    def broadcast(self, signal: str) -> None:
        for name in self.waiters:
            if name.casefold() == signal.casefold():
                super().broadcast(name)


@differs_on("redeployment")
class EveryVersionStarts(Hub):
    """A process that was deployed twice starts on its signal in both forms."""

    def unsubscribe(self, signal: str, catcher: Catcher) -> None:
        if not isinstance(catcher, Starter):
            super().unsubscribe(signal, catcher)


@differs_on("failing-boundary")
class FailingBoundaryEndsBroadcast(FailureEndsBroadcast):
    """An instance that fails behind its signal boundary keeps the signal from those not yet served."""

    def deliver(self, catcher: Catcher) -> None:
        wait = catcher.wait if isinstance(catcher, Watch) else None
        at_boundary = wait and wait.role is Role.BOUNDARY and isinstance(wait.trigger, Signal)
        (FailureEndsBroadcast if at_boundary else Engine).deliver(self, catcher)


# Messages


def _message_waits(instance: Instance) -> list[tuple[str, Watch]]:
    triggers = ((watch.wait.trigger, watch) for watch in instance.armed())
    return [(trigger.name, watch) for trigger, watch in triggers if isinstance(trigger, Message)]


@differs_on("letter-case")
class MessageCaseIgnored(Engine):
    """Names that differ only by case are one message."""

    def message(self, instance: Instance, name: str, variables: Payload = None) -> None:
        alike = (each for each, _ in _message_waits(instance) if each.casefold() == name.casefold())
        super().message(instance, next(alike, name), variables)


@differs_on("message-one-wait")
class MessageToEveryWait(Engine):
    """A message releases all the waits for it in its instance."""

    def message(self, instance: Instance, name: str, variables: Payload = None) -> None:
        instance.queue += [Triggered(watch) for each, watch in _message_waits(instance) if each == name][1:]
        super().message(instance, name, variables)


@differs_on("message-one-wait")
class MessageToNewestWait(Engine):
    """A message goes to the wait that was armed last."""

    def message(self, instance: Instance, name: str, variables: Payload = None) -> None:
        waits = [watch for each, watch in _message_waits(instance) if each == name]
        if not waits:
            raise NotWaitingError(f"nothing is waiting for the message {name!r}")
        hand_to(self.tracks, waits[-1], dict(variables or {}))
        self.scheduler(self)


class _Mailbox(Loop):
    @cached_property
    def kept(self) -> list[tuple[Instance, str]]:
        return []

    def subscribe(self, instance: Instance, watch: Watch) -> None:
        super().subscribe(instance, watch)
        if isinstance(trigger := watch.wait.trigger, Message) and (instance, trigger.name) in self.kept:
            self.kept.remove((instance, trigger.name))
            instance.queue.append(Triggered(watch))


@differs_on("message-not-kept")
class MessageKept(Engine):
    """A message that nothing waits for is kept for the next wait of its instance."""

    loop_type = _Mailbox
    loop: _Mailbox

    def message(self, instance: Instance, name: str, variables: Payload = None) -> None:
        try:
            super().message(instance, name, variables)
        except NotWaitingError:
            self.loop.kept.append((instance, name))


@differs_on("message-not-kept")
class MessageDroppedInSilence(Engine):
    """A message that nothing waits for is accepted, and lost."""

    def message(self, instance: Instance, name: str, variables: Payload = None) -> None:
        with suppress(NotWaitingError):
            super().message(instance, name, variables)


# Timers


@differs_on("due-instant")
class TimerFiresJustAfter(Clock):
    """A timer fires only once the clock is past its due instant."""

    def schedule(self, catcher: Catcher, timetable: Timetable) -> None:
        origin = self.now if timetable.origin is None else timetable.origin
        super().schedule(catcher, evolve(timetable, origin=origin + timedelta.resolution))


@differs_on("stepwise-clock")
class ClockJumps(Clock):
    """The clock moves in one jump. Every timer that it passed then fires once, in arming order."""

    def tick(self) -> list[Catcher]:
        for catcher, alarm in self.alarms.items():
            if alarm.due < self.horizon:
                origin = alarm.timetable.moment(0) + self.horizon - alarm.due
                self.alarms[catcher] = Alarm(self.horizon, evolve(alarm.timetable, origin=origin))
        self.agenda = sorted((max(due, self.horizon), rank, watch) for due, rank, watch in self.agenda)
        return super().tick()
