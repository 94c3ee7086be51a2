"""When timers may be due, relative to each other and to now: the zones of timed automata.

The outside world may act at any moment between two timers, and a timer that it arms then races the others
differently. A zone stands for all those moments at once. Times are whole seconds, as in a scenario.
"""

from collections.abc import Iterator, Sequence
from typing import Self

from attrs import frozen

_NOW = 0


@frozen
class Running:
    """An alarm that was set before an act, by its place in the zone of that time."""

    index: int


Origin = Running | int  # Or one that was set in the act, for so many seconds later.


@frozen
class Zone:
    """`most[i][j]` bounds moment i less moment j, tightly. Moment 0 is now; the others are alarms."""

    most: tuple[tuple[float, ...], ...] = ((0,),)

    def before_any_is_due(self) -> Self | None:
        """None if one is due already, as a start timer whose date has passed is."""
        if any(row[_NOW] < 1 for row in self.most[1:]):
            return None
        zone = self
        for alarm in range(1, len(self.most)):
            zone = zone._with(_NOW, alarm, -1)
        return zone

    def firings(
        self, alarm: int = 1, due: tuple[Running, ...] = ()
    ) -> Iterator[tuple[tuple[Running, ...], Self]]:
        """Each set of alarms that can be the next, together, with the zone at that moment."""
        if alarm == len(self.most):
            yield from [(due, self)] if due else []
            return
        if self.most[_NOW][alarm] >= 0:
            yield from self._with(alarm, _NOW, 0).firings(alarm + 1, (*due, Running(alarm)))
        if self.most[alarm][_NOW] >= 1:
            yield from self._with(_NOW, alarm, -1).firings(alarm + 1, due)

    def after(self, alarms: Sequence[Origin]) -> Self:
        """With these alarms, from now until the first of them is due."""
        moments = [(each.index, 0) if isinstance(each, Running) else (_NOW, each) for each in alarms]
        moments.insert(0, (_NOW, 0))
        rows = [tuple(self.most[i][j] + later - other for j, other in moments) for i, later in moments]
        rows[_NOW] = (0, *(min(row[alarm] for row in rows[1:]) for alarm in range(1, len(rows))))
        return type(self)(tuple(rows))

    def _with(self, one: int, other: int, most: int) -> Self:
        onwards = self.most[other]
        rows = (
            tuple(min(old, row[one] + most + rest) for old, rest in zip(row, onwards, strict=True))
            for row in self.most
        )
        return type(self)(tuple(rows))


def earliest_times(acts: Sequence[tuple[Sequence[Running], Sequence[Origin]]]) -> list[int]:
    """The time of each act of a way through zones, given the alarms that it fires and that it leaves."""
    gaps: list[tuple[int, int, int]] = []  # The second act is at least so long after the first.
    alarms: list[tuple[int, int]] = []  # The act that set each, and for how much later.
    for act, (fired, left) in enumerate(acts):
        gaps.append((max(act - 1, 0), act, 0))
        for index, (setter, delay) in enumerate(alarms, 1):
            is_due = Running(index) in fired
            gaps += [(setter, act, delay), (act, setter, -delay)] if is_due else [(act, setter, 1 - delay)]
        alarms = [alarms[each.index - 1] if isinstance(each, Running) else (act, each) for each in left]
    times = [0] * len(acts)
    for _ in range(len(acts) + 1):
        before = times.copy()
        for first, second, gap in gaps:
            times[second] = max(times[second], times[first] + gap)
        if times == before:
            return times
    raise AssertionError("a way through zones has times")
