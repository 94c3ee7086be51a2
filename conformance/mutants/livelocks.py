"""Sees that a misread model loops for ever, long before the step limit would say so.

The default schedule is deterministic, so an engine that is in a state for the second time never settles.
A loop whose state grows, or that lets time pass, still runs to the limit.
"""

import pickle
from collections.abc import Iterator
from io import BytesIO
from itertools import islice

from refengine import Engine, Observer
from refengine.core.model import Flow, Node, Trigger, Wait
from refengine.scheduling import default_scheduler

_STEPS_BETWEEN_LOOKS = 300  # Few requests take more.
_MOST_LOOKS = 30
_LARGEST_STATE = 5000  # In bytes. Past it, looking would cost more than the steps between.


class SeesLivelocks(Engine):
    """Only for the reference's own parts: none reads `completed`, and only a tick reads the alarms."""

    ticks = 0

    def tick(self) -> None:
        self.ticks += 1
        super().tick()

    def step_budget(self) -> Iterator[None]:
        budget = super().step_budget()
        return self._looking(budget) if self.scheduler is default_scheduler else budget

    def _looking(self, budget: Iterator[None]) -> Iterator[None]:
        seen = set()
        for _ in range(_MOST_LOOKS):
            yield from islice(budget, _STEPS_BETWEEN_LOOKS)
            if not (state := self._state()):
                break
            if state in seen:
                self.give_up()
            seen.add(state)
        yield from budget

    def _state(self) -> bytes | None:
        """Unlike a search's fingerprint it keeps every order, since the default schedule goes by them."""
        histories = {id(instance.completed) for instance in self.instances}

        class Writer(pickle.Pickler):
            def persistent_id(self, part: object) -> int | None:
                is_fixed = isinstance(part, (Node, Wait, Flow, Trigger, Observer))
                return id(part) if is_fixed or id(part) in histories else None

        written = BytesIO()
        try:
            Writer(written).dump((self.ticks, self.roster, self.hub))
        except RecursionError:
            return None
        return written.getvalue() if written.tell() <= _LARGEST_STATE else None
