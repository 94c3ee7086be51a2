"""A small engine with a thread for each piece of work, two races, and an adapter that can shake it.

Its threads share one processor, and each keeps it until it ends or pauses. Short pieces of work mostly run so
on a real machine too, which is why repeats miss races. Here they always do, so no load changes a verdict.
"""

import threading
from collections import deque
from random import Random

from conformance.adapters.reference import ReferenceAdapter
from conformance.verification.checking.variants import StaleDelivery
from refengine import Engine
from refengine.core.loop import Loop

PAUSES = (0, 0, 0, 1, 2, 16)  # In turns. Mostly none, and now and then long enough for a track to move on.


class Processor:
    """Runs one thread at a time, first come, first served."""

    def __init__(self):
        self.changed = threading.Condition()
        self.line = deque()
        self.errors = []

    def spawn(self, work):
        def run():
            with self.changed:
                self._await_turn()
                try:
                    work()
                except Exception as error:
                    self.errors.append(error)
                self.line.popleft()
                self.changed.notify_all()

        self.line.append(thread := threading.Thread(target=run, daemon=True))
        thread.start()

    def pause(self, turns):
        for _ in range(turns):
            self.line.rotate(-1)
            self.changed.notify_all()
            self._await_turn()

    def _await_turn(self):
        self.changed.wait_for(lambda: self.line[0] is threading.current_thread())

    def run_until_idle(self, work):
        with self.changed:
            self.spawn(work)
            self.changed.wait_for(lambda: not self.line)
        if self.errors:
            raise self.errors[0]


class Threaded(Engine):
    """Each track, each delivery and each instance's loop runs in a thread. This one is right."""

    def __init__(self, observer):
        super().__init__(Threaded.settle, observer)
        self.processor = Processor()
        self.begun = set()
        self.loop.callback = lambda: None  # The host's code, such as a listener or a condition's function.

    def settle(self):
        self.processor.run_until_idle(self.hand_out)

    def hand_out(self):
        for step in self.work():
            if step not in self.begun:
                self.begun.add(step)
                self.processor.spawn(lambda step=step: self.perform(step))

    def perform(self, step):
        self.loop.callback()
        if step in self.work():  # It may have been cancelled meanwhile.
            self.take(step)
        self.begun.remove(step)
        self.hand_out()


class _TornSweep(Loop):
    def evaluate(self, instance, watches):
        """It does not lock the data, so a track can commit between two conditions."""
        readings = {}
        for watch in watches:
            self.callback()
            readings |= super().evaluate(instance, [watch])
        return readings


class Racy(Threaded):
    """Its sweep can be torn, and a late delivery wakes whichever wait its track has gone on to."""

    loop_type = type("RacyLoop", (_TornSweep, StaleDelivery.loop_type), {})


class Adapter(ReferenceAdapter):
    """With a seed, it pauses in the engine's callbacks."""

    def __init__(self, engine_type=Racy):
        super().__init__(engine_type)

    def hello(self, protocol):
        hello = super().hello(protocol)
        capabilities = [each for each in hello["capabilities"] if each not in ("restart", "timer")]
        return hello | {"name": "threaded", "capabilities": capabilities}

    def reset(self, seed=None):
        super().reset()
        if seed:
            random, processor = Random(seed), self.engine.processor
            self.engine.loop.callback = lambda: processor.pause(random.choice(PAUSES))
