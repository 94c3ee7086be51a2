"""Where a case comes to rest on one of our rulings about timers."""

from collections.abc import Iterator
from datetime import timedelta

from conformance.verification.generating.stimuli import CLOCK_STEP
from refengine.bpmn.durations import Span
from refengine.core.instance import Watch
from refengine.elements.timer import Clock, TimedStarter, Timer


def rulings_of_starts(clock: Clock) -> Iterator[str]:
    starters = (each for each in clock.alarms if isinstance(each, TimedStarter))
    if any(each.timer.timetable.origin is None for each in starters):
        yield "timer-start-from-deployment"


def rulings_of_arming(clock: Clock, watch: Watch) -> Iterator[str]:
    timer = watch.wait.trigger
    if not isinstance(timer, Timer) or timer.timetable.origin is None:
        return
    if timer.timetable.is_cycle:
        yield "cycle-dates"
    elif timer.timetable.origin <= clock.horizon:  # A clock that jumps is already there.
        yield "past-date"


def rulings_of_tick(clock: Clock) -> Iterator[str]:
    alarms = [alarm for alarm in clock.alarms.values() if alarm.due <= clock.horizon]
    if any(alarm.due == clock.horizon for alarm in alarms):
        yield "due-instant"
    for alarm in alarms:
        # A clock that jumps would have set it at the end of its move, and fires what it passes at once.
        set_at = alarm.timetable.moment(alarm.timetable.numbers[0] - 1)
        delay = timedelta(0) if alarm.timetable.interval == Span() else -set_at % CLOCK_STEP
        if (delay and alarm.due + delay >= clock.horizon) or alarm.due != alarms[0].due:
            yield "stepwise-clock"
