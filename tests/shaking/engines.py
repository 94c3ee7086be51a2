"""The reference, with faults that only shaking shows, and one that shows without."""

from conformance.adapters.reference import ReferenceAdapter
from conformance.errors import Refusal
from conformance.judging.shaking import Shake, judge_shaken
from conformance.mutants.restarts import RestartLosesWait
from conformance.protocol.client import Client
from conformance.protocol.serving import InProcess
from refengine import Engine


def shaken(adapter, scenario, mode, seeds=()):
    return judge_shaken(scenario, Client(lambda: InProcess(adapter)), Shake(mode, seeds))


def feature(*names):
    """Each process is named for its scenario. Its requests are the steps 0, 1, 2 and 3."""
    return "Feature: Sample\n" + "".join(
        f"""
  @id:{name} @bpmn @BPMN:signal
  Scenario: {name}
    Given the process "{name}":
      | id     | element     | trigger   | next   |
      | start  | start event |           | review |
      | review | user task   |           | wait   |
      | wait   | catch event | signal go | done   |
      | done   | end event   |           |        |
    And an instance started
    When "review" is completed
    And the signal "go" is broadcast
    Then the instance has completed
"""
        for name in names
    )


class Faulty(RestartLosesWait):
    """What goes wrong depends on the process: `plain` always, `saved` in a restart, `raced` under seed 3."""

    def __init__(self):
        super().__init__("faulty", Engine)

    def hello(self, protocol):
        return super().hello(protocol) | {"name": "faulty"}

    def reset(self, seed=None):
        super().reset(seed)
        self.seed = seed

    def spoil(self, instance):
        if instance.process.id == "saved":
            super().spoil(instance)

    def signal(self, name):
        if not ("plain" in self.engine.processes or ("raced" in self.engine.processes and self.seed == 3)):
            super().signal(name)


class Counting(ReferenceAdapter):
    """It drops a signal once it has been restarted so often."""

    def __init__(self, fatal=1000):
        super().__init__()
        self.fatal, self.in_all = fatal, 0

    def reset(self, seed=None):
        super().reset(seed)
        self.restarts = 0

    def restart(self):
        super().restart()
        self.restarts += 1
        self.in_all += 1

    def signal(self, name):
        if self.restarts < self.fatal:
            super().signal(name)


class CannotRestore(ReferenceAdapter):
    def restart(self):
        self.engine = None
        raise Refusal("engine", "no such column")


class DeclinesRestarts(ReferenceAdapter):
    def restart(self):
        raise Refusal("unsupported", "not yet")


class Unshakeable(ReferenceAdapter):
    def hello(self, protocol):
        hello = super().hello(protocol)
        return hello | {"capabilities": sorted(set(hello["capabilities"]) - {"restart", "schedule"})}


class DeafUnderASeed(Faulty):
    def signal(self, name):
        if self.seed != 2:
            super().signal(name)
