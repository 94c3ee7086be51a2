"""Parts of the engine that break down, which is not the same as giving a wrong answer."""

from refengine import Engine, EngineError
from refengine.core.loop import Loop
from refengine.scheduling import default_scheduler


class Crashes(Loop):
    def fire(self, instance, watch):
        raise KeyError(watch)


class AnswersWithAnError(Engine):
    def set(self, instance, variables):
        raise EngineError("out of order")


class NeverSettles(Engine):
    step_limit = 100

    def set(self, instance, variables):
        self.busy.extend([instance] * 1000)
        default_scheduler(self)
