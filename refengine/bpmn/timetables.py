"""When a timer fires: its date, duration or cycle (BPMN Table 10.101), as a series of moments."""

import re
from bisect import bisect_left
from datetime import timedelta

from attrs import evolve, frozen

from refengine.bpmn.durations import Span, parse_date, parse_span

DATE, DURATION, CYCLE = "timeDate", "timeDuration", "timeCycle"
ENDLESS = 10**18  # More than the microseconds from the year 1 to the end of the clock.

_CYCLE = re.compile(r"R([1-9][0-9]{0,17})?/([^/]+(?:/[^/]+)?)")
_CRON = re.compile(r"@[a-z]+|[0-9*]\S*(?: +\S+){4,6}")


@frozen
class Timetable:
    """It fires at `origin + n * interval`, for each n of `numbers`. So the 31st survives a short month."""

    origin: timedelta | None  # None: when the timer is armed.
    interval: Span
    numbers: range
    until: timedelta = timedelta.max  # Nothing fires later.
    is_cycle: bool = False

    @property
    def needs_calendar(self) -> bool:
        return self.origin is not None or self.until != timedelta.max or self.interval.months > 0

    def armed_at(self, now: timedelta) -> "Timetable":
        """What is left of it. A cycle drops the moments that have passed; a single date is overdue."""
        if self.origin is None:
            return evolve(self, origin=now)
        passed = bisect_left(self.numbers, now, key=self.moment) if self.is_cycle else 0
        return evolve(self, numbers=self.numbers[passed:])

    def moment(self, number: int) -> timedelta:
        assert self.origin is not None, "it has been armed"
        return self.interval.after(self.origin, number)

    def first(self) -> timedelta | None:
        if self.numbers and (moment := self.moment(self.numbers[0])) <= self.until:
            return moment
        return None

    def rest(self) -> "Timetable":
        return Timetable(self.origin, self.interval, self.numbers[1:], self.until, self.is_cycle)


def parse_timetable(tag: str, text: str, end_cuts_off: bool = False) -> Timetable:
    """With `end_cuts_off`, a cycle's end date only stops it, as on Flowable. ISO 8601 counts back from it."""
    if tag == CYCLE:
        return _parse_cycle(text, end_cuts_off)
    if tag == DATE:
        return Timetable(parse_date(text), Span(), range(1))
    start, span, end = _parse_interval(text)
    return Timetable(start, span, range(1, 2)) if end is None else Timetable(end, Span(), range(1))


def _parse_cycle(text: str, end_cuts_off: bool) -> Timetable:
    cycle = _CYCLE.fullmatch(text)
    if _CRON.fullmatch(text):
        raise ValueError(f"{text[:40]!r} is a cron expression, and only an ISO 8601 cycle is read")
    if not cycle:
        raise ValueError(f"{text[:40]!r} is not a cycle like R3/PT1H or R/PT1H")
    count = int(cycle[1] or ENDLESS)
    start, span, end = _parse_interval(cycle[2])
    if span == Span():
        raise ValueError("its cycle takes no time")
    if start is not None:
        return Timetable(start, span, range(count), is_cycle=True)
    if end is not None and not end_cuts_off:
        return Timetable(end, span, range(1 - count, 1), is_cycle=True)
    return Timetable(None, span, range(1, count + 1), timedelta.max if end is None else end, is_cycle=True)


def _parse_interval(text: str) -> tuple[timedelta | None, Span, timedelta | None]:
    """The start, length and end of `duration`, `start/duration`, `duration/end` or `start/end`."""
    left, slash, right = text.partition("/")
    if not slash:
        return None, parse_span(text), None
    if left.startswith("P"):
        return None, parse_span(left), parse_date(right)
    if right.startswith("P"):
        return parse_date(left), parse_span(right), None
    start, end = parse_date(left), parse_date(right)
    if end < start:
        raise ValueError(f"{text[:60]!r} ends before it starts")
    return start, Span(exact=end - start), end
