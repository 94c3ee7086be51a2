"""Engines that are right until they are restarted. Only a restart, by a step or by shaking, shows them."""

from conformance.mutants.mutant import MutantAdapter, breaks
from refengine import Instance
from refengine.core.instance import State
from refengine.core.model import Signal
from refengine.elements.script_task import ScriptTask
from refengine.elements.task import Task


class Restorer(MutantAdapter):
    """A restart gives back the state as it was, but for what `spoil` does to each active instance."""

    def spoil(self, instance: Instance) -> None: ...

    def restart(self) -> None:
        for instance in self.engine.instances:
            if instance.state is State.ACTIVE:
                self.spoil(instance)


@breaks("BPMN:signal", fault="lost-in-restart", shake="restart")
class RestartLosesWait(Restorer):
    """A restored instance shows as waiting for its signal, but does not subscribe again."""

    def spoil(self, instance: Instance) -> None:
        for owner, watches in instance.watches.items():
            lost = [watch for watch in watches if isinstance(watch.wait.trigger, Signal)]
            instance.watches[owner] = tuple(watch for watch in watches if watch not in lost)
            for watch in lost:
                self.engine.loop.unsubscribe(instance, watch)


@breaks("BPMN:timer", fault="lost-in-restart", shake="restart")
class RestartLosesDeadline(Restorer):
    """A timer is saved without its deadline, and counts from the restart."""

    def spoil(self, instance: Instance) -> None:
        clock = self.engine.clock
        timers = [watch for watch in instance.armed() if watch in clock.alarms]
        clock.agenda = sorted(entry for entry in clock.agenda if entry[2] not in timers)
        for watch in timers:
            self.engine.loop.subscribe(instance, watch)


@breaks("SRD-048:FR-11", fault="lost-in-restart", shake="restart")
class RestartLosesLastValue(Restorer):
    """A condition's last value is not saved, so one that has stayed true has an edge again."""

    def spoil(self, instance: Instance) -> None:
        instance.last_seen.update(dict.fromkeys(instance.last_seen, False))


@breaks("BPMN:sequence-flow", fault="lost-in-restart", shake="restart")
class RestartLosesJoinTokens(Restorer):
    """The tokens that stand before a join are not saved."""

    def spoil(self, instance: Instance) -> None:
        for scope in instance.scopes.values():
            scope.held.clear()


@breaks("BPMN:sequence-flow", fault="replayed-in-restart", shake="restart")
class RestartReplaysLastStep(Restorer):
    """The state is saved one step behind, so the task or event before a wait is run a second time."""

    def spoil(self, instance: Instance) -> None:
        done = (instance.process.nodes[name] for name in instance.completed)
        before = {
            node.outgoing[0].target: node
            for node in done
            if len(node.outgoing) == 1 and isinstance(node, ScriptTask | Task)
        }
        for token in instance.tokens():
            if token.scope and token.node.is_wait_state and token.node.id in before:
                self.engine.loop.cancel(instance, token)
                self.engine.tracks.enter(instance, before[token.node.id], token.scope)
        self.engine.schedule(instance)
