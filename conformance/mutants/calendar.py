"""Misreadings of dates, of months and years, and of timers whose time comes from the data."""

import re
from datetime import timedelta

from attrs import evolve

from conformance.mutants.models import Misreader
from conformance.mutants.mutant import breaks
from refengine import Instance
from refengine.bpmn.document import Element, text_of
from refengine.bpmn.durations import Span
from refengine.bpmn.timetables import ENDLESS, Timetable
from refengine.core.hub import Catcher
from refengine.core.instance import Watch
from refengine.core.loop import Loop
from refengine.elements.timer import Clock, ComputedTimer


def is_date(timetable: Timetable) -> bool:
    return timetable.origin is not None and not timetable.is_cycle


@breaks("BPMN:timer-date")
class DateNeverComes(Misreader):
    """A timer with a date is accepted, and never fires."""

    misread = "//b:timeDate"

    def edit(self, element: Element) -> None:
        element.attrib.pop("language", "")
        element.text = "9999-01-01"


@breaks("BPMN:timer-date")
class DateCountsFromArming(Clock):
    """A date becomes a duration when the engine starts, and that is counted from each arming."""

    def schedule(self, catcher: Catcher, timetable: Timetable) -> None:
        if timetable.origin is not None and is_date(timetable):
            timetable = evolve(timetable, origin=timetable.origin + self.now)
        super().schedule(catcher, timetable)


@breaks("BPMN:timer-date")
class OffsetIgnored(Misreader):
    """A date is read as local time, whatever its offset."""

    misread = "//b:timeDate"

    def edit(self, element: Element) -> None:
        element.text = re.sub(r"[-+]\d\d:\d\d$", "", text_of(element))


@breaks("BPMN:timer-date")
class PassedDateFiresAgain(Clock):
    """A date that has passed is found again by each day's search for due timers."""

    def schedule(self, catcher: Catcher, timetable: Timetable) -> None:
        daily = evolve(timetable, interval=Span(exact=timedelta(days=1)), numbers=range(ENDLESS))
        super().schedule(catcher, daily if is_date(timetable) else timetable)


@breaks("BPMN:timer-calendar")
class MonthsAreMinutes(Clock):
    """The M of months is read as the M of minutes, and a year is twelve of them."""

    def schedule(self, catcher: Catcher, timetable: Timetable) -> None:
        exact = timetable.interval.exact + timedelta(minutes=timetable.interval.months)
        super().schedule(catcher, evolve(timetable, interval=Span(exact=exact)))


@breaks("BPMN:timer-calendar")
class CycleStartIgnored(Misreader):
    """A cycle counts from its arming, though it has a start date."""

    misread = "//b:timeCycle"

    def edit(self, element: Element) -> None:
        element.text = re.sub(r"/\d[^/]*/", "/", text_of(element))


@breaks("BPMN:timer-calendar")
class CycleEndIgnored(Misreader):
    """A cycle goes on after its end date."""

    misread = "//b:timeCycle"

    def edit(self, element: Element) -> None:
        element.text = re.sub(r"/\d[^/]*$", "", text_of(element))


@breaks("BPMN:timer-expression")
class ComputedTimerNeverSet(Loop):
    """A timer whose time is an expression is accepted, and never fires."""

    def subscribe(self, instance: Instance, watch: Watch) -> None:
        if not isinstance(watch.wait.trigger, ComputedTimer):
            super().subscribe(instance, watch)


@breaks("BPMN:timer-expression")
class ComputedTimeCached(Loop):
    """A timer's expression is evaluated for the first instance, and the result is kept with the model."""

    def subscribe(self, instance: Instance, watch: Watch) -> None:
        assert isinstance(self.clock, Clock)
        twins = (alarm for each, alarm in self.clock.alarms.items() if _same_wait(each, watch))
        if isinstance(watch.wait.trigger, ComputedTimer) and (first := next(twins, None)):
            self.clock.schedule(watch, evolve(first.timetable, origin=self.clock.now))
        else:
            super().subscribe(instance, watch)


def _same_wait(catcher: Catcher, watch: Watch) -> bool:
    return isinstance(catcher, Watch) and catcher.wait is watch.wait
