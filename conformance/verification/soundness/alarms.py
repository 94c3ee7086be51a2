"""The engine's clock, stopped. Which alarm is next is for a zone to say, so no state holds a time."""

from bisect import bisect_right
from collections.abc import Sequence
from datetime import timedelta

from attrs import evolve

from conformance.verification.outside.stimuli import whole_seconds
from conformance.verification.soundness.zones import Origin, Running
from refengine import Engine
from refengine.bpmn.timetables import DATE, ENDLESS, Timetable
from refengine.core.hub import Catcher, Starter
from refengine.elements.timer import Alarm, Clock, ComputedTimer, Timer

_NEVER = timedelta(days=900_000_000)  # A running alarm is due this late, and by its index in seconds later.
_NOW = timedelta(0)


def park(clock: Clock) -> list[Origin]:
    """Number the alarms for the next zone. Where each comes from."""
    origins: list[Origin] = []
    for index, catcher in enumerate(sorted(clock.alarms, key=event_of), 1):
        alarm = clock.alarms[catcher]
        is_new = alarm.due < _NEVER
        origins.append(whole_seconds(alarm.due) if is_new else Running(whole_seconds(alarm.due - _NEVER)))
        timetable = _from_now(alarm.timetable) if is_new else alarm.timetable
        clock.alarms[catcher] = Alarm(_NEVER + timedelta(seconds=index), timetable)
    clock.agenda.clear()
    return origins


def ring(clock: Clock, due: Sequence[Running]) -> None:
    for catcher, alarm in list(clock.alarms.items()):
        if Running(whole_seconds(alarm.due - _NEVER)) in due:
            clock.set_alarm(catcher, alarm.timetable)


def _from_now(timetable: Timetable) -> Timetable:
    """As it will be when its next moment is now."""
    left = bisect_right(timetable.numbers, timetable.until, key=timetable.moment)
    numbers = range(ENDLESS if left > ENDLESS // 2 else left)
    return evolve(timetable, origin=_NOW, numbers=numbers, until=timedelta.max)


def event_of(catcher: Catcher) -> str:
    return catcher.event if isinstance(catcher, Starter) else catcher.wait.event


def of_unknown_length(engine: Engine) -> list[str]:
    """The armed timers that zones only approximate: those on the calendar, in data, or finer than seconds."""
    return [event_of(each) for each in engine.clock.alarms if not _is_plain(each)]


def dated(engine: Engine) -> dict[str, bool]:
    """The armed timers whose dates could have passed, each with whether it would then never fire."""
    found = {}
    for watch in (each for each in engine.clock.alarms if not isinstance(each, Starter)):
        match watch.wait.trigger:
            case ComputedTimer(tag, _, end_date) if tag == DATE or end_date:
                found[watch.wait.event] = bool(end_date)
            case Timer(times) if times.origin is not None or times.until != timedelta.max:
                is_endless = times.until == timedelta.max and times.numbers.stop >= ENDLESS
                found |= {} if is_endless else {watch.wait.event: times.is_cycle}
    return found


def _is_plain(catcher: Catcher) -> bool:
    if isinstance(catcher, Starter):
        return True  # It is counted from the deployment, when the stopped clock is right.
    timer = catcher.wait.trigger
    return (
        isinstance(timer, Timer)
        and not timer.timetable.needs_calendar
        and not timer.timetable.interval.exact.microseconds
    )
