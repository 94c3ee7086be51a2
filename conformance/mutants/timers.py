"""Misreadings of timers."""

from datetime import timedelta

from attrs import evolve

from conformance.mutants.liberties import Lingers
from conformance.mutants.mutant import breaks
from refengine.bpmn.timetables import ENDLESS, Timetable
from refengine.core.hub import Catcher
from refengine.core.instance import Watch
from refengine.core.model import Role
from refengine.elements.timer import Clock, Timer


@breaks("BPMN:timer", fault="late-subscriber-served")
class TimerCountsFromZero(Clock):
    """A duration is counted from when the engine started, not from the timer's arming."""

    def schedule(self, catcher: Catcher, timetable: Timetable) -> None:
        super().schedule(catcher, timetable if timetable.is_cycle else timetable.armed_at(timedelta(0)))


@breaks("BPMN:timer")
class CycleFiresOnce(Clock):
    """A cycle is run as a duration."""

    def schedule(self, catcher: Catcher, timetable: Timetable) -> None:
        timetable = timetable.armed_at(self.now)
        super().schedule(catcher, evolve(timetable, numbers=timetable.numbers[:1]))


@breaks("BPMN:timer")
class CycleCountIgnored(Clock):
    """A cycle goes on after its last repeat."""

    def schedule(self, catcher: Catcher, timetable: Timetable) -> None:
        endless = evolve(timetable, numbers=range(timetable.numbers.start, ENDLESS))
        super().schedule(catcher, endless if timetable.is_cycle else timetable)


@breaks("BPMN:timer", fault="only-one-catcher-woken")
class OneTimerPerInstant(Clock):
    """Timers are filed by due time, so of those due together only one fires."""

    def tick(self) -> list[Watch]:
        return super().tick()[-1:]


@breaks("BPMN:timer")
class TimerOutlivesActivity(Lingers):
    """A boundary's timer is not cancelled when its activity ends."""

    def escapes(self, watch: Watch) -> bool:
        return watch.wait.role is Role.BOUNDARY and isinstance(watch.wait.trigger, Timer)
