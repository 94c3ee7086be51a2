"""Random timers. The clock moves by whole hours, so none is due on the hour."""

from attrs import evolve

from conformance.scenarios.model_table import ModelTable
from conformance.scenarios.triggers import After, At, Computed, Duration, Every, Trigger
from conformance.verification.generating.choices import Chooser
from conformance.verification.generating.palette import Palette
from refengine.bpmn.catalogue import START_EVENT

DELAYS = ("PT50M", "PT110M")
DELAY = {"delay": DELAYS[0]}  # The variable that a computed timer reads.

_DURATIONS = (After(Duration(50, "minute")), After(Duration(110, "minute")))
_DATES = (At("2030-01-01T00:40:00Z"), At("2030-01-01T03:40:00+02:00"), At("2030-01-01T02:40:00"))
_MONTH = After(Duration(1, "month"))  # No case lasts so long.
_CYCLES = (Every(Duration(50, "minute")), Every(Duration(25, "minute"), 2), Every(Duration(25, "minute"), 3))
# Each fires once in a move of the clock, so it is all one whether the clock stops on the way or jumps.
_SLOW_CYCLES = tuple(Every(Duration(50, "minute"), times) for times in (None, 1, 2))
_DATED_CYCLES = (
    Every(Duration(1, "hour"), 2, start="2030-01-01T01:40:00Z"),
    Every(Duration(1, "hour"), end="2030-01-01T01:40:00Z"),
)


def draw_timer(choose: Chooser, palette: Palette, may_repeat: bool, has_data: bool) -> Trigger:
    repeats = may_repeat and palette.has("repeating-timer")
    weights: dict[tuple[Trigger, ...], int] = {
        _DURATIONS: 6,
        _CYCLES if palette.has("stepwise-clock") else _SLOW_CYCLES: 9 * repeats,
        _DATES: 3 * palette.has("calendar"),
        (_MONTH,): palette.has("calendar"),
        _DATED_CYCLES: 2 * (repeats and palette.has("calendar", "cycle-dates")),
        (Computed("after", *DELAY),): has_data and palette.has("timer-expression"),
    }
    return choose.one_of(choose.weighted(weights))


def with_second_start(choose: Chooser, table: ModelTable, timers: tuple[Trigger, ...]) -> ModelTable:
    """The table, at times with a second start event: a plain one, or one on another of the timers."""
    start = next(row for row in table.inside("") if row.kind is START_EVENT)
    others = [(), *((timer,) for timer in timers if timer not in start.triggers)]
    second = evolve(start, id=f"{start.id}b", triggers=choose.one_of(others))
    return evolve(table, rows=(*table.rows, second)) if choose.sometimes(2, 3) else table


def start_timers(palette: Palette) -> tuple[Trigger, ...]:
    """Those that a process may start on. None goes on for ever."""
    if not palette.has("timer", "timer-start", "second-instance"):
        return ()
    needs: dict[Trigger, tuple[str, ...]] = {
        _DURATIONS[0]: ("timer-start-from-deployment",),
        _SLOW_CYCLES[2]: ("timer-start-from-deployment", "repeating-timer"),
    }
    needs.update(dict.fromkeys(_DATES, ("calendar",)))
    return tuple(timer for timer, names in needs.items() if palette.has(*names))
