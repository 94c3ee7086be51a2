"""Misreadings of processes that start on a timer."""

from conformance.mutants.mutant import breaks
from refengine import Engine, State
from refengine.bpmn.timetables import Timetable
from refengine.core.hub import Catcher
from refengine.elements.timer import Clock, TimedStarter


@breaks("BPMN:timer-start")
class StartTimerNeverSet(Clock):
    """A process that starts on a timer is accepted, and never starts."""

    def schedule(self, catcher: Catcher, timetable: Timetable) -> None:
        if not isinstance(catcher, TimedStarter):
            super().schedule(catcher, timetable)


@breaks("BPMN:timer-start")
class StartTimerWaitsForItsInstance(Engine):
    """A cycle starts no instance while an earlier one is still running."""

    def deliver(self, catcher: Catcher) -> None:
        running = (each.process for each in self.instances if each.state is State.ACTIVE)
        if isinstance(catcher, TimedStarter) and catcher.process in running:
            self.hub.in_flight.remove(catcher)
        else:
            super().deliver(catcher)


@breaks("BPMN:timer-start")
class TerminateStopsStartTimer(Engine):
    """A terminate end event deletes every timer of its process, the start event's included."""

    def deliver(self, catcher: Catcher) -> None:
        terminated = (each.process for each in self.instances if each.state is State.TERMINATED)
        if isinstance(catcher, TimedStarter) and catcher.process in terminated:
            self.hub.in_flight.remove(catcher)
        else:
            super().deliver(catcher)


@breaks("BPMN:timer-start")
class TimerStartsEveryStart(Engine):
    """An instance that a timer starts also gets a token at the start event that has no trigger."""

    def deliver(self, catcher: Catcher) -> None:
        super().deliver(catcher)
        if isinstance(catcher, TimedStarter):
            self.instances[-1].entries += catcher.process.entries
