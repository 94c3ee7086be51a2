"""The schedule that the engine takes unless it is given another, and how long that may go on."""

from collections.abc import Iterator
from itertools import chain, repeat
from typing import NoReturn

from refengine.core.runtime import Runtime
from refengine.elements.compensation.undoing import largest_batch
from refengine.elements.loops.repeating import planned_iterations
from refengine.elements.timer import Clock
from refengine.errors import StepLimitError

STEP_LIMIT = 100_000
STEPS_PER_INSTANCE = 100  # On top of the limit, since one broadcast may move every instance.
STEPS_PER_ITERATION = 100  # Likewise, for a loop with a known end.
CALL_LIMIT = 100_000  # Called instances that one request has started, and that have not ended.
LIMITS_PER_ADVANCE = 50  # A limit in which the clock has moved is renewed, up to this many in all.


def default_scheduler(engine: "LimitedRuntime") -> None:
    """Deliveries, then the loop, then the oldest track, then time: no commit overtakes a sweep."""
    in_flight, busy = engine.hub.in_flight, engine.busy
    apply, run = engine.loop.apply, engine.tracks.run
    for _ in engine.step_budget():
        if in_flight:
            engine.deliver(in_flight[0])
        elif busy:
            instance = busy[0]
            if instance.queue:
                apply(instance)
            elif instance.ready:
                run(instance, instance.ready[0])
            else:
                busy.popleft()
        elif engine.clock.is_behind():
            engine.tick()
        else:
            return


class LimitedRuntime(Runtime):
    """A model may loop for ever, and a request must still end."""

    clock: Clock

    @property
    def step_limit(self) -> int:
        return STEP_LIMIT + STEPS_PER_INSTANCE * len(self.instances)

    def known_iterations(self) -> int:
        """Of the largest loop with a known end that is under way or being undone."""
        return max((max(planned_iterations(each), largest_batch(each)) for each in self.instances), default=0)

    def step_budget(self) -> Iterator[None]:
        """Yields once for each step that a request may take, and then gives up."""
        return chain.from_iterable(self._allowances())

    def _allowances(self) -> Iterator[Iterator[None]]:
        limit, known = self.step_limit, len(self.instances)
        for _ in range(LIMITS_PER_ADVANCE):
            now = self.clock.now
            yield from self._in_slices(limit, known)
            yield from self._in_slices(STEPS_PER_ITERATION * self.known_iterations(), known)
            if self.clock.now == now:
                self.give_up(StepLimitError(limit))
        self.give_up(StepLimitError(limit * LIMITS_PER_ADVANCE, "let less time pass at once"))

    def _in_slices(self, steps: int, known: int) -> Iterator[Iterator[None]]:
        """A recursion that branches would fill the memory long before it had taken that many steps."""
        for taken in range(0, steps, STEP_LIMIT):
            yield repeat(None, min(STEP_LIMIT, steps - taken))
            open_calls = sum(bool(each.caller and each.holds(each.root)) for each in self.instances[known:])
            if open_calls > CALL_LIMIT:
                self.give_up(StepLimitError(CALL_LIMIT, "does a process call itself?", "open calls"))

    def give_up(self, reason: StepLimitError | None = None) -> NoReturn:
        """Fail whatever is still running, so that the engine has settled and can be used again."""
        reason = reason or StepLimitError(self.step_limit)
        self.hub.in_flight.clear()
        self.clock.horizon = self.clock.now
        for instance in reversed(self.instances):  # Callers last, since a called one's end is work for them.
            if instance.ready or instance.queue:
                self.loop.fail(instance, str(reason))
        raise reason
