"""The completed visits of a scope that may yet be undone.

Each has an entry of its own in the scope's memory, so a long log is never copied to add one. Only the order
within a loop is kept: states that differ in any other order behave alike, and a search can merge them.
"""

from collections.abc import Hashable
from typing import Any

from attrs import evolve, frozen

from refengine.bpmn.language.values import Snapshot
from refengine.elements.compensation.order import Stages


@frozen
class Visit:
    activity: str
    inside: "tuple[Visit, ...]" = ()  # The log of a sub-process.
    turn: int = 0  # Rises with each completion in its loop.
    data: Snapshot | None = None  # The variables of a scope, as it completed.


@frozen
class _Count:
    """The key for how many visits to an activity are logged. Each is under (activity, nth)."""

    activity: str


@frozen
class _Tally:
    """The key for how many visits in a loop are logged, and the last turn that was given."""

    loop: int


@frozen
class Log:
    memory: dict[Hashable, Any]
    stages: Stages

    def add(self, visit: Visit) -> None:
        memory, activity = self.memory, visit.activity
        if (stage := self.stages.of[activity]) in self.stages.loops:
            logged, turn = memory.get(_Tally(stage), (0, 0))
            memory[_Tally(stage)] = logged + 1, turn + 1
            visit = evolve(visit, turn=turn + 1)
        count = memory[_Count(activity)] = memory.get(_Count(activity), 0) + 1
        memory[activity, count] = visit

    def take(self, activity: str = "") -> tuple[Visit, ...]:
        """The visits to one activity or to all, oldest first in each loop. They leave the log."""
        if not activity:
            activities = sorted(key.activity for key in self.memory if isinstance(key, _Count))
            visits = (visit for each in activities for visit in self.take(each))
            return tuple(sorted(visits, key=lambda visit: visit.turn))
        count, tally = self.memory.pop(_Count(activity), 0), _Tally(self.stages.of[activity])
        logged, turn = self.memory.pop(tally, (0, 0))
        if logged > count:
            self.memory[tally] = logged - count, turn
        return tuple(self.memory.pop((activity, nth + 1)) for nth in range(count))
