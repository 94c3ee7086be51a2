"""The properties of timers, from the monitor's own list of what was armed or deployed, and when."""

from conformance.verification.checking.ledger import Ledger, Transition, event_of
from conformance.verification.checking.properties import OF_SETTLED_STATES, coverage, first, invariant
from refengine import Engine
from refengine.core.hub import Catcher
from refengine.core.instance import Watch
from refengine.core.steps import Tick
from refengine.elements.timer import TimedStarter, Timer


def note_start_timers(engine: Engine, ledger: Ledger) -> None:
    """Enter those of the processes that have been deployed, and drop those of the ones that they replace."""
    known = ledger.timers
    ledger.timers = {catcher: left for catcher, left in known.items() if isinstance(catcher, Watch)}
    for process in engine.processes.values():
        for timer, event in process.starts:
            if isinstance(timer, Timer):
                starter = TimedStarter(process, event, timer)
                ledger.timers[starter] = known.get(starter) or timer.timetable.armed_at(engine.clock.now)


def note_due_timers(engine: Engine, ledger: Ledger) -> None:
    for catcher in _due(engine, ledger):
        ledger.timers[catcher] = ledger.timers[catcher].rest()
        ledger.owed += (catcher,)


def _due(engine: Engine, ledger: Ledger) -> list[Catcher]:
    moments = ((catcher, timetable.first()) for catcher, timetable in ledger.timers.items())
    return [catcher for catcher, moment in moments if moment is not None and moment <= engine.clock.now]


def _is_for_a_timer(catcher: Catcher) -> bool:
    if isinstance(catcher, Watch):
        return isinstance(catcher.wait.trigger, Timer)
    return isinstance(catcher, TimedStarter)


@invariant("BPMN Table 10.101", about="delivery")
def timer_fires_only_when_due(t: Transition) -> str | None:
    """A timer is delivered once for each of its moments that has come, and at no other time."""
    if t.delivery and not t.delivery.was_owed and _is_for_a_timer(t.delivery.catcher):
        return f"the timer of {event_of(t.delivery.catcher)} was delivered, and was not due"
    return None


@invariant("BPMN Table 10.101", OF_SETTLED_STATES)
def due_timer_fires(engine: Engine, ledger: Ledger) -> str | None:
    """Once settled, every timer whose moment came while it was armed or deployed has been delivered."""
    overdue = (*filter(_is_for_a_timer, ledger.owed), *_due(engine, ledger))
    return first(f"the timer of {event_of(each)} is overdue" for each in overdue)


@coverage("BPMN 13.5.1", about="delivery")
def a_timer_starts_a_process(t: Transition) -> object:
    """The timer of a start event is delivered."""
    return t.delivery and isinstance(t.delivery.catcher, TimedStarter)


@coverage("BPMN Table 10.101")
def a_timer_races_a_track(t: Transition) -> object:
    """A timer whose date has passed falls due while a track can still run."""
    is_due = isinstance(t.move, Tick) and any(map(_is_for_a_timer, t.ledger.owed))
    return is_due and any(each.ready for each in t.engine.instances)
