"""Every step that a legal schedule may take: the enabled ones, in every arming order."""

from collections.abc import Iterator
from itertools import islice, permutations
from random import Random

from refengine.core.instance import Arrived
from refengine.core.model import Wait
from refengine.core.steps import Apply, EngineStep
from refengine.engine import Engine
from refengine.footprints import queue_of

# Those of seven watches. A search that meets more says that it was cut short.
MAX_ARMING_ORDERS = 5040


def enabled(engine: Engine, every_arming_order: bool = True) -> list[EngineStep]:
    steps = engine.steps()
    if every_arming_order:
        for instance in engine.instances:
            arrival = instance.queue[0] if instance.queue else None
            if isinstance(arrival, Arrived) and len(waits := arrival.token.node.waits) > 1:
                others = islice(_arming_orders(waits), 1, MAX_ARMING_ORDERS + 1)
                steps += [Apply(instance.number, order) for order in others]
    return steps


def at_random(random: Random, engine: Engine, every_arming_order: bool = True) -> None:
    """With its first argument given, a scheduler that takes any legal step."""
    for _ in engine.step_budget():
        if not (steps := enabled(engine, every_arming_order)):
            return
        engine.take(random.choice(steps))


def _arming_orders(waits: tuple[Wait, ...]) -> Iterator[tuple[Wait, ...]]:
    """Order matters among waits that are served in turn, as conditions are. Deliveries have none anyway."""
    queues = [queue_of(wait.trigger) for wait in waits]
    ordered = [wait for wait, queue in zip(waits, queues, strict=True) if queue and queues.count(queue) > 1]
    rest = [wait for wait in waits if wait not in ordered]
    return ((*order, *rest) for order in permutations(ordered))
