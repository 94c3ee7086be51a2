"""How long a schedule may go on while no time passes. Only there can a loop be endless."""

from datetime import timedelta
from typing import Self

from attrs import evolve, frozen

from refengine import Engine
from refengine.scheduling import STEPS_PER_ITERATION

MAX_LAPS = 100


@frozen
class Moment:
    """Since the last request or move of the clock."""

    requests_made: int
    now: timedelta
    completions: tuple[int, ...]  # Of each instance, when it began.
    iterations: int = 0  # Of the largest loop with a known end that it has seen. They add to its bounds.

    @classmethod
    def beginning(cls, engine: Engine, requests_made: int) -> Self:
        return cls(requests_made, engine.clock.now, tuple([len(each.completed) for each in engine.instances]))

    def noting_loops(self, engine: Engine) -> Self:
        iterations = engine.known_iterations()
        return evolve(self, iterations=iterations) if iterations > self.iterations else self

    @property
    def further_steps(self) -> int:
        return STEPS_PER_ITERATION * self.iterations

    def has_looped_too_often(self, engine: Engine) -> bool:
        """A loop that races has a new outcome for each lap, so no search of it could end."""
        before, laps = iter(self.completions), MAX_LAPS + self.iterations
        return any(
            len(each.completed) - next(before, 0) > laps * len(each.process.nodes)
            for each in engine.instances
        )
