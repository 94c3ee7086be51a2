"""Engines that are not meant to outlast a restart."""

from conformance.mutants.mutant import differs_on
from conformance.mutants.restarts import Restorer
from refengine import Instance


@differs_on("restart-unseen")
class RestartEndsInstances(Restorer):
    """Instances live in memory alone. After a restart, those that were running are on record as failed."""

    def spoil(self, instance: Instance) -> None:
        self.engine.loop.fail(instance, "the engine was stopped")
