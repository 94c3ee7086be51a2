"""Legal engines that chose otherwise on dates, months, and times from the data."""

from collections.abc import Mapping
from datetime import timedelta

from attrs import evolve

from conformance.mutants.calendar import is_date
from conformance.mutants.mutant import differs_on
from refengine import Engine, Instance
from refengine.bpmn.durations import Span
from refengine.bpmn.language.values import Value
from refengine.bpmn.timetables import Timetable
from refengine.core.hub import Catcher
from refengine.core.instance import Watch
from refengine.core.loop import Loop
from refengine.elements.timer import Clock, ComputedTimer, TimedStarter


@differs_on("past-date")
class PassedDateNeverFires(Clock):
    """A date that has passed when its timer is armed was missed."""

    def schedule(self, catcher: Catcher, timetable: Timetable) -> None:
        super().schedule(catcher, evolve(timetable, is_cycle=True) if is_date(timetable) else timetable)


@differs_on("calendar-months")
class MonthHasThirtyDays(Clock):
    """Every month has 30 days, and every year 360."""

    def schedule(self, catcher: Catcher, timetable: Timetable) -> None:
        exact = timetable.interval.exact + timedelta(days=30 * timetable.interval.months)
        super().schedule(catcher, evolve(timetable, interval=Span(exact=exact)))


@differs_on("calendar-months")
class MonthlyCycleDrifts(Clock):
    """Each month of a cycle is counted from the last fire, so after February it stays on the 28th."""

    def set_alarm(self, catcher: Catcher, timetable: Timetable) -> None:
        if timetable.interval.months and timetable.numbers.start > 1:
            timetable = evolve(timetable, origin=self.now, numbers=range(1, len(timetable.numbers) + 1))
        super().set_alarm(catcher, timetable)


@differs_on("cycle-dates")
class CycleFiresAsIntervalsEnd(Clock):
    """A cycle with a start date first fires one interval after that."""

    def schedule(self, catcher: Catcher, timetable: Timetable) -> None:
        if timetable.is_cycle and timetable.numbers.start == 0:
            timetable = evolve(timetable, numbers=range(1, timetable.numbers.stop + 1))
        super().schedule(catcher, timetable)


@differs_on("cycle-dates")
class EndDateOnlyCutsOff(Clock):
    """A cycle with an end date counts from its arming, and stops at that date."""

    def schedule(self, catcher: Catcher, timetable: Timetable) -> None:
        if timetable.origin is not None and timetable.numbers.start < 0:
            numbers = range(1, len(timetable.numbers) + 1)
            timetable = evolve(timetable, origin=None, numbers=numbers, until=timetable.origin)
        super().schedule(catcher, timetable)


@differs_on("cycle-dates")
class LateCycleStartsAfresh(Clock):
    """A cycle whose start date has passed counts from its arming."""

    def schedule(self, catcher: Catcher, timetable: Timetable) -> None:
        if timetable.is_cycle and timetable.numbers.start == 0 and timetable.moment(0) < self.now:
            timetable = evolve(timetable, origin=None, numbers=range(1, timetable.numbers.stop + 1))
        super().schedule(catcher, timetable)


@differs_on("computed-time")
class TimerFollowsItsData(Engine):
    """A commit from outside sets anew each timer that reads what it wrote."""

    def set(self, instance: Instance, variables: Mapping[str, Value]) -> None:
        super().set(instance, variables)
        for watch in instance.armed():
            trigger = watch.wait.trigger
            if isinstance(trigger, ComputedTimer) and trigger.time.variables & variables.keys():
                self.clock.cancel(watch)
                self.clock.agenda = sorted(each for each in self.clock.agenda if each[2] is not watch)
                trigger.subscribe(self.loop, instance, watch)


@differs_on("computed-time")
class NonsenseTimerWaits(Loop):
    """A timer whose expression gives no time never fires, and its instance stays active."""

    def subscribe(self, instance: Instance, watch: Watch) -> None:
        queued = instance.queue.copy()
        super().subscribe(instance, watch)
        if isinstance(watch.wait.trigger, ComputedTimer):
            instance.queue[:] = queued


@differs_on("timer-start-from-deployment")
class StartTimerCountsFromBoot(Clock):
    """A start event's duration or cycle is counted from when the engine started."""

    def schedule(self, catcher: Catcher, timetable: Timetable) -> None:
        from_boot = isinstance(catcher, TimedStarter) and timetable.origin is None
        super().schedule(catcher, timetable.armed_at(timedelta(0)) if from_boot else timetable)


@differs_on("redeployment")
class OldStartTimerRuns(Clock):
    """A process that was deployed twice starts on the timers of both forms."""

    def cancel(self, catcher: Catcher) -> None:
        if not isinstance(catcher, TimedStarter):
            super().cancel(catcher)
