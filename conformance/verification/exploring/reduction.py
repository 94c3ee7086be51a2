"""Partial-order reduction: where the order of steps cannot matter, try one order.

A *local* step can be taken alone. Failing that, the steps of an *isolated* instance are taken before any
other's. `locality` and `independence` say which those are.

A failure cancels every track of its instance, and almost any expression could fail. So the search assumes
that none does. If one can, the reduced search meets it too, and then starts again with that process marked.
"""

from collections.abc import Callable
from itertools import islice
from operator import attrgetter

from conformance.verification.exploring.addressing import Addressing
from conformance.verification.exploring.independence import Independence, analyse
from conformance.verification.exploring.locality import Locality
from refengine import Engine, Instance
from refengine.core.instance import Failed, Watch
from refengine.core.model import Node, Process
from refengine.core.steps import Deliver, EngineStep, Run, Tick

_MOST_TRIED = 16  # With so many tracks that race, one local step more would save little.

_process = attrgetter("process")


class UnexpectedFailure(Exception):
    """A process was assumed not to fail, and does. The reduction now knows: search again."""


class Reduction:
    def __init__(self, addressing: Addressing) -> None:
        self.addressing = addressing
        # By id: a process that calls a global task is made anew in each pass.
        self.fallible: set[str] = set()

    def sufficient(
        self, engine: Engine, enabled: Callable[[], list[EngineStep]]
    ) -> list[tuple[int, EngineStep]]:
        """Some enabled steps, with their indexes, from which every outcome can still be reached."""
        self._note_failures(engine)
        # Half of all states leave no choice, and need no analysis.
        if not any(islice(engine.work(), 1, 2)) and len(few := enabled()) < 2:
            return list(enumerate(few))
        known = analyse(frozenset([*engine.processes.values(), *map(_process, engine.instances)]))
        if known is None:
            return list(enumerate(enabled()))
        locality, tried = Locality(engine, known, self.fallible, self.addressing), set[Node]()
        # One at a time, since in a wide fork the first will do. Of tokens at one node, one is tried.
        for index, step in enumerate(engine.work()):
            if isinstance(step, Run):
                if step.token.node in tried or len(tried) == _MOST_TRIED:
                    continue
                tried.add(step.token.node)
            if (actor := _actor(step)) is not None and locality.is_local(engine.instances[actor], step):
                return [(index, step)]
        steps = list(enumerate(enabled()))
        if len(engine.instances) > 1 and not any(isinstance(step, Tick) for _, step in steps):
            for actor in (_actor(step) for _, step in steps):
                if actor is not None and _is_isolated(engine.instances[actor], known):
                    return [(index, step) for index, step in steps if _actor(step) == actor]
        return steps

    def _note_failures(self, engine: Engine) -> None:
        for instance in engine.instances:
            failing = instance.failure or (instance.queue and Failed in map(type, instance.queue))
            if failing and instance.process.id not in self.fallible:
                self.fallible.add(instance.process.id)
                raise UnexpectedFailure


def _is_isolated(instance: Instance, known: dict[Process, Independence]) -> bool:
    return known[instance.process].isolated and not instance.caller


def _actor(step: EngineStep) -> int | None:
    if isinstance(step, Deliver):
        return step.catcher.instance if isinstance(step.catcher, Watch) else None
    return None if isinstance(step, Tick) else step.instance
