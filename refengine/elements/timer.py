"""Timers, on a virtual clock. It moves only when told to, and stops at each timer on the way."""

import heapq
from datetime import timedelta

from attrs import Factory, define, evolve, frozen

from refengine.bpmn.catalogue import TIMER
from refengine.bpmn.document import Document, Element, kind_of
from refengine.bpmn.durations import LONGEST, Span, parse_date
from refengine.bpmn.language.values import Variables
from refengine.bpmn.times import Template, parse_end_date, parse_time, times_of, variables_in
from refengine.bpmn.timetables import Timetable, parse_timetable
from refengine.bpmn.vendors import is_for_flowable
from refengine.core.hub import Catcher, Starter
from refengine.core.instance import Failed, Instance, Watch
from refengine.core.loop import Loop
from refengine.core.model import Process, Trigger
from refengine.core.steps import Time
from refengine.errors import EngineError, EvaluationError
from refengine.footprints import Footprint, touches
from refengine.loading.registry import reads_trigger


@frozen(eq=False)
class Timer(Trigger):
    timetable: Timetable

    def subscribe(self, loop: Loop, instance: Instance, watch: Watch) -> None:
        _clock(loop).schedule(watch, self.timetable)

    def unsubscribe(self, loop: Loop, instance: Instance, watch: Watch) -> None:
        _clock(loop).cancel(watch)

    def deploy(self, loop: Loop, starter: Starter) -> None:
        _clock(loop).schedule(TimedStarter(starter.process, starter.event, self), self.timetable)

    def retire(self, loop: Loop, starter: Starter) -> None:
        _clock(loop).cancel(TimedStarter(starter.process, starter.event, self))


@frozen
class TimedStarter(Starter):
    timer: Timer  # One start event may have several.


@frozen(eq=False)
class ComputedTimer(Trigger):
    """Its time comes from the data, as that is when it is armed."""

    tag: str
    time: Template
    end_date: Template | None  # Flowable's attribute.
    end_cuts_off: bool

    def timetable(self, variables: Variables) -> Timetable:
        timetable = parse_timetable(self.tag, self.time.fill(variables), self.end_cuts_off)
        if self.end_date:
            return evolve(timetable, until=parse_date(self.end_date.fill(variables)))
        return timetable

    def subscribe(self, loop: Loop, instance: Instance, watch: Watch) -> None:
        try:
            _clock(loop).schedule(watch, self.timetable(loop.tracks.visible(instance, watch.data_scope)))
        except (ValueError, EvaluationError) as error:
            # Not raised: the node's other waits must be armed before they can be disarmed.
            instance.queue.insert(0, Failed(f"the timer of {watch.wait.event!r} has no time: {error}"))

    def unsubscribe(self, loop: Loop, instance: Instance, watch: Watch) -> None:
        _clock(loop).cancel(watch)


def _clock(loop: Loop) -> "Clock":
    assert isinstance(loop.clock, Clock)
    return loop.clock


@frozen
class Alarm:
    due: timedelta
    timetable: Timetable  # From this fire on.


@define(eq=False)
class Clock(Time):
    now: timedelta = timedelta(0)  # Since `CALENDAR_START`.
    horizon: timedelta = timedelta(0)  # Where `now` is heading.
    alarms: dict[Catcher, Alarm] = Factory(dict)
    # A heap by due time, then order of scheduling. Cancelled entries are dropped when they surface.
    agenda: list[tuple[timedelta, int, Catcher]] = Factory(list)
    scheduled: int = 0

    def advance(self, duration: timedelta) -> None:
        if not timedelta(0) <= duration <= LONGEST - self.horizon:
            raise EngineError(f"the clock runs forward, for {LONGEST.days} days at most")
        self.horizon += duration

    def schedule(self, catcher: Catcher, timetable: Timetable) -> None:
        self.set_alarm(catcher, timetable.armed_at(self.now))

    def set_alarm(self, catcher: Catcher, timetable: Timetable) -> None:
        """For its first moment, if it has one left. One that has passed is due now."""
        if (moment := timetable.first()) is not None:
            alarm = self.alarms[catcher] = Alarm(max(moment, self.now), timetable)
            self.scheduled += 1
            heapq.heappush(self.agenda, (alarm.due, self.scheduled, catcher))

    def cancel(self, catcher: Catcher) -> None:
        self.alarms.pop(catcher, None)  # It has none left after its last repeat.

    def resume_starts(self, old: Process, new: Process, alarms: dict[Catcher, Alarm]) -> None:
        """Set the start timers of a process as they stood, in those alarms, for its earlier form."""
        for trigger, event in new.starts:
            if isinstance(trigger, Timer):
                self.cancel(starter := TimedStarter(new, event, trigger))
                if alarm := alarms.get(TimedStarter(old, event, trigger)):
                    self.set_alarm(starter, alarm.timetable)

    def next_due(self) -> timedelta:
        while self.agenda:
            due, _, catcher = self.agenda[0]
            # A process that is deployed anew has a later alarm under the same name.
            if catcher in self.alarms and self.alarms[catcher].due == due:
                return due
            heapq.heappop(self.agenda)
        return timedelta.max

    def is_behind(self) -> bool:
        return self.now < self.horizon or self.is_due()

    def is_due(self) -> bool:
        return bool(self.agenda) and self.next_due() == self.now

    def tick(self) -> list[Catcher]:
        """Move to the next timer or to the horizon, whichever is first. Those due at that moment."""
        self.now = min(self.next_due(), self.horizon)
        due = []
        while self.next_due() == self.now:
            catcher = heapq.heappop(self.agenda)[2]
            self.set_alarm(catcher, self.alarms.pop(catcher).timetable.rest())
            due.append(catcher)
        return due


@reads_trigger(TIMER)
def read(document: Document, definition: Element) -> Timer | ComputedTimer | None:
    times = times_of(definition)
    if len(times) > 1:
        document.miss(definition, "a timer has only one of a date, a duration and a cycle (Table 10.101)")
        return None
    try:
        if not times:
            raise ValueError("it has no date, duration or cycle")
        time, end_date = times[0], parse_end_date(times[0])
        end_cuts_off = bool(end_date) or is_for_flowable(document.root)
        timer = ComputedTimer(kind_of(time), parse_time(time), end_date, end_cuts_off)
        return timer if variables_in(time) else Timer(timer.timetable({}))
    except (ValueError, EvaluationError) as error:
        document.refuse(definition, f"cannot run the timer: {error}")
        return None


def _footprint(timer: Timer) -> Footprint:
    """It may be due as it is armed."""
    timetable = timer.timetable
    return Footprint(fires_unprompted=timetable.origin is not None or timetable.interval == Span())


def _footprint_if_computed(timer: ComputedTimer) -> Footprint:
    return Footprint(
        reads=timer.time.variables | (timer.end_date or Template()).variables, fires_unprompted=True
    )


touches(Timer, _footprint)
touches(ComputedTimer, _footprint_if_computed)
