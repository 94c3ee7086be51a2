"""The engine that callers get: the core, with the requests that elements add to it."""

from collections.abc import Callable, Mapping
from datetime import timedelta
from functools import cached_property
from typing import ClassVar, Self

from refengine.bpmn.language.values import Value, copy_variables
from refengine.copying import copy_state
from refengine.core.hub import Hub
from refengine.core.instance import Instance
from refengine.core.loop import Loop
from refengine.core.model import Definitions
from refengine.core.observer import Observer
from refengine.core.runtime import Runtime
from refengine.core.tracks import Tracks
from refengine.elements import error
from refengine.elements.calls.global_tasks import GlobalTasks
from refengine.elements.loops.task_index import TaskIndex
from refengine.elements.message import delivery
from refengine.elements.message.index import IndexedTracks
from refengine.elements.message.letters import Address, Letter
from refengine.elements.timer import Clock
from refengine.errors import NotWaitingError
from refengine.indexing import IndexedLoop
from refengine.scheduling import LimitedRuntime, default_scheduler


class Engine(LimitedRuntime):
    # A subclass replaces a part by naming another class here.
    hub_type: ClassVar[type[Hub]] = Hub
    clock_type: ClassVar[type[Clock]] = Clock
    tracks_type: ClassVar[type[Tracks]] = IndexedTracks
    loop_type: ClassVar[type[Loop]] = IndexedLoop

    def __init__(
        self, scheduler: Callable[[Self], None] = default_scheduler, observer: Observer | None = None
    ) -> None:
        super().__init__(
            scheduler, self._loop_around(self.hub_type(observer or Observer()), self.clock_type())
        )
        self.global_tasks = GlobalTasks()

    @cached_property
    def tasks(self) -> TaskIndex:
        return TaskIndex()

    def _loop_around(self, hub: Hub, clock: Clock) -> Loop:
        return self.loop_type(self.tracks_type(hub, hub.observer), hub, clock, hub.observer)

    def deploy(self, definitions: Definitions) -> None:
        own = {process.id for process in definitions.processes}
        self.global_tasks, definitions = self.global_tasks.deploying(definitions, self.processes)
        relinked = {self.processes[each.id]: each for each in definitions.processes if each.id not in own}
        alarms = self.clock.alarms.copy() if relinked else {}
        super().deploy(definitions)
        for old, new in relinked.items():  # Only a callee is new, so their start timers run on.
            self.clock.resume_starts(old, new, alarms)
        if self.clock.is_due():  # A process starts on a date that has passed.
            self.scheduler(self)

    def start(
        self, process: str, variables: Mapping[str, Value] | None = None, name: str | None = None
    ) -> Instance:
        """With a message start as its only way in, the variables stand for that message."""
        model = self.processes.get(process)
        if not (model and (event := delivery.only_start(model))):
            return super().start(process, variables, name)
        instance = delivery.instantiate(self.tracks, model, event, copy_variables(variables), name)
        self.scheduler(self)
        return instance

    def complete(
        self,
        instance: Instance,
        task: str,
        variables: Mapping[str, Value] | None = None,
        iteration: int | None = None,
    ) -> None:
        """Complete the longest-waiting such user task, or that of one iteration. It is one commit."""
        writes = copy_variables(variables)
        if watch := self.tasks.nameless_wait(instance, task, iteration):
            delivery.hand_to(self.tracks, watch, writes)
        else:
            self.tracks.resume(instance, self.tasks.longest_waiting(instance, task, iteration), writes)
        self.schedule(instance)

    def fail(
        self,
        instance: Instance,
        task: str,
        code: str,
        variables: Mapping[str, Value] | None = None,
        iteration: int | None = None,
    ) -> None:
        """End the longest-waiting such user task with an error. Its variables are one commit."""
        token = self.tasks.longest_waiting(instance, task, iteration)
        error.fail(self.tracks, instance, token, code, copy_variables(variables))
        self.schedule(instance)

    def message(self, instance: Instance, name: str, variables: Mapping[str, Value] | None = None) -> None:
        """Send a message to one instance. Its variables are one commit, made as it is caught."""
        delivery.hand_to(self.tracks, delivery.named_wait(instance, name), copy_variables(variables))
        self.scheduler(self)

    def correlate(
        self, name: str, key: Mapping[str, Value] | None = None, variables: Mapping[str, Value] | None = None
    ) -> None:
        """Send a message to a wait with this key or, failing that, start a process with it."""
        if not delivery.deliver(
            self.tracks, Letter(Address(name), copy_variables(key), copy_variables(variables))
        ):
            raise NotWaitingError(
                f"nothing is waiting for the message {name!r}{' with that key' * bool(key)}"
            )
        self.scheduler(self)

    def advance(self, duration: timedelta) -> None:
        self.clock.advance(duration)
        self.scheduler(self)

    def copy(self, observer: Observer | None = None) -> Self:
        """An engine in the same state, on which this one's steps can be taken."""
        hub = copy_state(self.hub)
        hub.observer = observer or hub.observer
        twin = object.__new__(type(self))
        Runtime.__init__(twin, self.scheduler, self._loop_around(hub, copy_state(self.clock)))
        twin.global_tasks = self.global_tasks
        twin.processes.update(self.processes)
        twin.instances += map(copy_state, self.instances)
        twin.busy += twin.instances
        return twin
