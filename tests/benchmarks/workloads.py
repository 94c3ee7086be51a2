"""The engine workloads, on any of the Python drivers. Each returns the cost of one piece of work."""

import gc
import tracemalloc
from statistics import median
from time import perf_counter

from tests.benchmarks import models
from tests.benchmarks.measuring import seconds, verify


class Workloads:
    def __init__(self, driver, span):
        self.driver, self.span = driver, span
        self.title, self.has_conditions = driver.title, hasattr(driver, "commit")

    def instances(self, size):
        tasks = models.tasks(size, self.driver.empty_task)
        engine = self.driver(models.row(tasks))
        cost, last = self._seconds_each(lambda _: engine.start())
        _verify_ended(engine, [last], ["start", *(name for name, *_ in tasks), "end"])
        return cost

    def commits(self, size, dependencies=False, untouched=None):
        """Each changes the variable that one of the conditions reads, and leaves it false."""
        engine = self.driver(models.conditions(size, dependencies, extra=self.driver.declarations))
        instance = engine.start({"x": 0, "y": 0, **(untouched or {})})

        def fired():
            return {name for name in engine.completed(instance) if name.startswith("watch")}

        cost, _ = self._seconds_each(lambda count: engine.commit(instance, {"x": -count}))
        verify(fired(), set(), "fired while false")
        engine.commit(instance, {"x": models.THRESHOLD + 1})
        verify(fired(), {"watch0"}, "fired on x")
        engine.commit(instance, {"y": models.THRESHOLD + 1})
        verify((len(fired()), engine.has_ended(instance)), (size, True), "fired in all, and ended")
        return cost

    def signal(self, size):
        """One is too brief to time, so this is the median of several."""
        costs = [self._one_signal(size)]
        while sum(costs) < self.span / 4:
            costs.append(self._one_signal(size))
        return median(costs)

    def _one_signal(self, size):
        engine = self.driver(models.waiting_for(models.SIGNAL))
        instances = [engine.start() for _ in range(size)]
        verify(any(map(engine.has_ended, instances)), False, "ended before the signal")
        cost = seconds(lambda: engine.signal(instances))
        _verify_ended(engine, instances, ["start", "wait", "end"])
        return cost

    def loading(self, size):
        """From text to a model that can be started. Each text is new, so that no cache has it."""
        xml = models.mixed_row(size, "PROCESS")
        cost, last = self._seconds_each(lambda n: self.driver(xml.replace("PROCESS", f"p{n}"), f"p{n}"))
        verify(last.nodes(), size, "nodes loaded")
        return cost

    def memory(self, size):
        engine = self.driver(models.waiting_for(models.SIGNAL))
        first = engine.start()  # What is set up only once is not counted.
        gc.collect()
        tracemalloc.start()
        instances = [engine.start() for _ in range(size)]
        gc.collect()
        held, _ = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        verify(any(map(engine.has_ended, instances)), False, "ended before the signal")
        engine.signal([first, *instances])
        _verify_ended(engine, instances, ["start", "wait", "end"])
        return held / size

    def _seconds_each(self, action):
        """Repeats the action for the span, and returns its last result too."""
        gc.collect()
        began, count = perf_counter(), 0
        while True:
            count += 1
            last = action(count)
            if (elapsed := perf_counter() - began) >= self.span:
                return elapsed / count, last


def _verify_ended(engine, instances, path):
    for instance in instances:
        verify((engine.completed(instance), engine.has_ended(instance)), (path, True), "completed, and ended")
