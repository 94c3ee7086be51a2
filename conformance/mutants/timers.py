"""Misreadings of timers."""

from datetime import timedelta

from attrs import evolve

from conformance.mutants.liberties import Lingers
from conformance.mutants.mutant import breaks
from refengine import Engine, Instance, State
from refengine.bpmn.durations import Span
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

    def tick(self) -> list[Catcher]:
        return super().tick()[-1:]


@breaks("BPMN:timer")
class TimerOutlivesActivity(Lingers):
    """A boundary's timer is not cancelled when its activity ends."""

    def escapes(self, watch: Watch) -> bool:
        return watch.wait.role is Role.BOUNDARY and isinstance(watch.wait.trigger, Timer)


@breaks("BPMN:timer", fault="cycle-loses-interval")
class InnerCycleLosesInterval(Clock):
    """Inside a sub-process, a cycle's repeats follow its first fire within a second."""

    def set_alarm(self, catcher: Catcher, timetable: Timetable) -> None:
        is_inner = isinstance(catcher, Watch) and catcher.owner.scope and catcher.owner.scope.scope
        if is_inner and timetable.numbers.start == 2 and timetable.numbers.stop < ENDLESS:
            hurried = Span(exact=timedelta(milliseconds=1))
            timetable = evolve(timetable, origin=self.now, interval=hurried)
        super().set_alarm(catcher, timetable)


@breaks("BPMN:timer", fault="timer-survives-terminate")
class TimerSurvivesTerminate(Engine):
    """A terminate end event leaves the instance's timers running, and they fire."""

    def schedule(self, instance: Instance) -> None:
        before = self.clock.alarms.copy()
        super().schedule(instance)
        for catcher, alarm in before.items() if instance.state is State.TERMINATED else ():
            if catcher not in self.clock.alarms:
                self.clock.agenda = sorted(each for each in self.clock.agenda if each[2] is not catcher)
                self.clock.set_alarm(catcher, alarm.timetable)

    def deliver(self, catcher: Catcher) -> None:
        super().deliver(catcher)
        if isinstance(catcher, Watch) and isinstance(catcher.wait.trigger, Timer):
            instance = self.instances[catcher.instance]
            if instance.state is State.TERMINATED:
                instance.completed.append(catcher.wait.event)
