"""The properties of timers, from the monitors' own list of what was armed or deployed, and when."""

from conformance.verification.checking.ledger import Ledger, Transition
from conformance.verification.checking.properties import OF_SETTLED_STATES, states
from refengine import Engine
from refengine.bpmn.timetables import Timetable
from refengine.core.hub import Catcher, Starter
from refengine.core.steps import Deliver, Tick
from refengine.elements.timer import TimedStarter, Timer


def follow_timers(t: Transition) -> None:
    """Enter the timers that this move has set, drop those that have gone, and note those that fell due."""
    ledger, now = t.ledger, t.engine.clock.now
    ledger.timers = {
        catcher: ledger.timers.get(catcher) or timer.timetable.armed_at(now)
        for catcher, timer in _timers(t.engine, ledger).items()
    }
    if isinstance(t.move, Tick):
        for catcher, timetable in ledger.timers.items():
            if (moment := timetable.first()) is not None and moment <= now:
                ledger.timers[catcher] = timetable.rest()
                ledger.expired += (catcher,)
    elif isinstance(t.move, Deliver) and _is_for_a_timer(t.move.catcher):
        expired = list(ledger.expired)
        t.was_due = t.move.catcher in expired
        if t.was_due:
            expired.remove(t.move.catcher)
        ledger.expired = tuple(expired)


def _timers(engine: Engine, ledger: Ledger) -> dict[Catcher, Timer]:
    timers: dict[Catcher, Timer] = {
        watch: watch.wait.trigger for watch in ledger.armed if isinstance(watch.wait.trigger, Timer)
    }
    for process in engine.processes.values():
        for trigger, event in process.starts:
            if isinstance(trigger, Timer):
                timers[TimedStarter(process, event, trigger)] = trigger
    return timers


def _is_for_a_timer(catcher: Catcher) -> bool:
    return isinstance(catcher, TimedStarter) or (
        not isinstance(catcher, Starter) and isinstance(catcher.wait.trigger, Timer)
    )


def _event(catcher: Catcher) -> str:
    return catcher.event if isinstance(catcher, Starter) else catcher.wait.event


def _is_overdue(timetable: Timetable, engine: Engine) -> bool:
    return (moment := timetable.first()) is not None and moment <= engine.clock.now


@states("invariant", "BPMN Table 10.101")
def timer_fires_only_when_due(t: Transition) -> str | None:
    """A timer is delivered once for each of its moments that has come, and at no other time."""
    if isinstance(t.move, Deliver) and not t.was_due:
        return f"the timer of {_event(t.move.catcher)} was delivered, and was not due"
    return None


@states("invariant", "BPMN Table 10.101", OF_SETTLED_STATES)
def due_timer_fires(engine: Engine, ledger: Ledger) -> str | None:
    """Once settled, every timer whose moment came while it was armed or deployed has been delivered."""
    overdue = (catcher for catcher, timetable in ledger.timers.items() if _is_overdue(timetable, engine))
    return next((f"the timer of {_event(each)} is overdue" for each in (*ledger.expired, *overdue)), None)


@states("coverage", "BPMN 13.5.1")
def a_timer_starts_a_process(t: Transition) -> str | None:
    """The timer of a start event is delivered."""
    return "seen" if isinstance(t.move, Deliver) and isinstance(t.move.catcher, TimedStarter) else None


@states("coverage", "BPMN Table 10.101")
def a_timer_races_a_track(t: Transition) -> str | None:
    """A timer whose date has passed falls due while a track can still run."""
    racing = isinstance(t.move, Tick) and t.ledger.expired and any(each.ready for each in t.engine.instances)
    return "seen" if racing else None
