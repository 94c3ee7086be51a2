"""Situations that a palette may rule out, and that no choice of model alone could."""

from conformance.verification.checking.views import truth
from conformance.verification.exploring.moves import Move, SearchObserver
from conformance.verification.generating.palette import HALF_ARMED
from refengine import Engine, Instance
from refengine.bpmn.language.paths import DataPath
from refengine.core.instance import Finished, Watch
from refengine.core.model import Conditional, Role, Signal
from refengine.core.steps import Apply
from refengine.elements.propagation import Propagated


class Situations(SearchObserver):
    """Shared by all the states of a search: it is enough that one schedule meets a situation."""

    engine: Engine

    def __init__(self) -> None:
        self.met: set[str] = set()
        self.at_commit = False
        self.is_sweeping = False
        self.failures_of_sweeps: set[str] = set()  # Their reasons.

    def before(self, engine: Engine, move: Move) -> None:
        self.engine, self.at_commit, self.is_sweeping = engine, False, False
        if isinstance(move, Apply):
            instance = engine.instances[move.instance]
            event = instance.queue[0]
            if (
                isinstance(event, Finished)
                and event.token is instance.root
                and not instance.is_empty(event.token)
            ):
                self.met.add("handler-outlasts-process")

    def after(self, engine: Engine, move: Move) -> None:
        if self.is_sweeping and isinstance(move, Apply):  # It never came to its readings.
            self.met.add("evaluation-error")
            self.failures_of_sweeps.add(engine.instances[move.instance].failure)

    def armed(self, watch: Watch) -> None:
        self.is_sweeping |= isinstance(watch.wait.trigger, Conditional)
        conditions = [wait for wait in watch.owner.node.waits if isinstance(wait.trigger, Conditional)]
        instance = self.engine.instances[watch.instance]
        if len(conditions) > 1 and watch.wait in conditions and truth(watch, instance) is None:
            self.met.add(HALF_ARMED)

    def thrown(self, signal: str) -> None:
        for instance in self.engine.instances:
            for token in (*instance.ready, *instance.tokens()):
                triggers = () if token in instance.watches else (wait.trigger for wait in token.node.waits)
                if sum(isinstance(each, Signal) and each.name == signal for each in triggers) > 1:
                    self.met.add(HALF_ARMED)

    def committed(self, instance: Instance) -> None:
        if any(last and truth(watch, instance) for watch, last in instance.last_seen.items()):
            self.met.add("stays-true")

    def sweeping(self, instance: Instance, changes: tuple[DataPath, ...]) -> None:
        self.at_commit = self.is_sweeping = True

    def evaluated(self, instance: Instance, readings: dict[Watch, bool]) -> None:
        self.is_sweeping = False
        edges = sum(now and not instance.last_seen[watch] for watch, now in readings.items())
        if self.at_commit and edges > 1:
            self.met.add("multi-fire")
        elif edges and not self.at_commit:
            self.met.add("true-at-arming")

    def fired(self, watch: Watch) -> None:
        # A boundary for an error or escalation is judged when the handler throws.
        waits = (wait for wait in watch.owner.node.waits if not isinstance(wait.trigger, Propagated))
        has_boundary = any(wait.role is Role.BOUNDARY for wait in waits)
        if watch.wait.role is Role.HANDLER and watch.wait.interrupting and has_boundary:
            self.met.add("boundary-around-handler")
