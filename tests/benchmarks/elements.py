"""Loops, calls and keyed messages at size, through the engine's own API."""

from statistics import median

from refengine import Engine, State, load
from tests.benchmarks import models
from tests.benchmarks.measuring import seconds, verify


def _deployed(*files: str) -> Engine:
    engine = Engine()
    for xml in files:
        engine.deploy(load(xml))
    return engine


def iterations(count: int, manner: str) -> float:
    """Each is a user task, which is completed from outside."""
    engine = _deployed(models.from_table("main", models.repeated("user task", count, manner)))

    def run():
        instance = engine.start("main")
        for _ in range(count):
            engine.complete(instance, "work")

    cost = seconds(run)
    verify([each.state for each in engine.instances], [State.COMPLETED], "the instance")
    return cost


def calls(depth: int) -> float:
    files = [models.from_table(process, table) for process, table in models.nested_calls(depth).items()]

    def once():
        engine = _deployed(*files)

        def run():
            engine.start("main")
            engine.complete(engine.instances[-1], "work")

        cost = seconds(run, collect=False)
        verify([each.state for each in engine.instances], [State.COMPLETED] * (depth + 1), "the instances")
        return cost

    return median(once() for _ in range(5))


def keyed_message(waiting: int, is_first: bool) -> float:
    """The first one that an engine gets also makes its index."""
    engine = _deployed(models.from_table("main", models.KEYED))
    instances = [engine.start("main", {"order": order}) for order in range(waiting)]
    orders = range(waiting - 1, 0, -waiting // 10)
    costs = [seconds(lambda n=n: engine.correlate("payment", {"order": n}), collect=False) for n in orders]
    ended = [order for order, each in enumerate(instances) if each.state is State.COMPLETED]
    verify(ended, sorted(orders), "those that got one")
    return costs[0] if is_first else median(costs[1:])
