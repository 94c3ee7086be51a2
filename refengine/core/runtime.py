"""Processes and their instances: starts, commits and signals from outside, and the steps that follow."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, Self

from refengine.bpmn.language.values import Value, copy_variables
from refengine.core.hub import Catcher, Starter
from refengine.core.instance import Committed, Instance, State, Triggered
from refengine.core.loop import Loop
from refengine.core.model import Definitions
from refengine.core.steps import Apply, Deliver, EngineStep, Run, Tick
from refengine.errors import EngineError, NotWaitingError


class Runtime:
    """Every call hands over to the scheduler, which takes the enabled steps in an order of its choice."""

    def __init__(self, scheduler: Callable[[Self], None], loop: Loop) -> None:
        self.scheduler: Callable[[Any], None] = scheduler
        self.loop, self.tracks, self.hub, self.clock = loop, loop.tracks, loop.hub, loop.clock
        self.roster = roster = loop.tracks.roster
        self.processes, self.instances, self.busy = roster.processes, roster.instances, roster.busy

    # What callers can do

    def deploy(self, definitions: Definitions) -> None:
        """A process replaces one of the same id. Running instances keep the one they began with."""
        for process in definitions.processes:
            if old := self.processes.get(process.id):
                for trigger, event in old.starts:
                    trigger.retire(self.loop, Starter(old, event))
            for trigger, event in process.starts:
                trigger.deploy(self.loop, Starter(process, event))
            self.processes[process.id] = process

    def start(
        self, process: str, variables: Mapping[str, Value] | None = None, name: str | None = None
    ) -> Instance:
        model = self.processes.get(process)
        if model is None:
            raise EngineError(f"no process {process!r} is deployed")
        if model.starts and not model.entries:
            trigger = "a signal" if model.signal_starts else "an event"
            raise EngineError(f"the process {process!r} starts only on {trigger}")
        instance = self.roster.create(model, model.entries, copy_variables(variables), name)
        self.scheduler(self)
        return instance

    def set(self, instance: Instance, variables: Mapping[str, Value]) -> None:
        """One commit from outside. Each named variable is replaced whole."""
        if instance.state is not State.ACTIVE:
            raise NotWaitingError(f"the instance is {instance.state}, so it takes no commit")
        if changes := self.tracks.commit(instance, instance.root, copy_variables(variables)):
            instance.queue.append(Committed(changes))
        self.schedule(instance)

    def signal(self, name: str) -> None:
        self.hub.broadcast(name)
        self.scheduler(self)

    def schedule(self, instance: Instance) -> None:
        """Hand over to the scheduler, now that this instance may have a step to take."""
        self.busy.append(instance)
        self.scheduler(self)

    # What schedulers can do

    def steps(self) -> list[EngineStep]:
        """The enabled steps. With none, the engine has settled."""
        steps = list(self.work())
        # Work takes no time, so the clock moves last. A timer that is already due races with the rest.
        if self.clock.is_behind() and (not steps or self.clock.is_due()):
            steps.append(Tick())
        return steps

    def work(self) -> Iterator[EngineStep]:
        """The enabled steps but the clock's."""
        yield from map(Deliver, self.hub.in_flight)
        for instance in self.instances:
            if instance.queue:
                yield Apply(instance.number)
            for token in instance.ready:
                yield Run(instance.number, token)

    def take(self, step: EngineStep) -> None:
        match step:
            case Run():
                self.tracks.run(self.instances[step.instance], step.token)
            case Apply():
                self.loop.apply(self.instances[step.instance], step.arming_order)
            case Deliver():
                self.deliver(step.catcher)
            case Tick():
                self.tick()

    def deliver(self, catcher: Catcher) -> None:
        """SRD-020 FR-3: each delivery is a step of its own, so a catcher that fails stops no other."""
        self.hub.in_flight.remove(catcher)
        if isinstance(catcher, Starter):
            self.roster.create(catcher.process, (catcher.event,), {}, None)
        else:
            self.roster.post(catcher.instance, Triggered(catcher))

    def tick(self) -> None:
        self.hub.in_flight.extend(self.clock.tick())
