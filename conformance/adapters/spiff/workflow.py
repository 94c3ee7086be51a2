"""Driving one SpiffWorkflow workflow, with the processes that it calls."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from datetime import datetime
from functools import cache
from pathlib import Path
from random import Random
from typing import Any, Protocol
from uuid import UUID

from SpiffWorkflow import TaskState
from SpiffWorkflow.bpmn import BpmnEvent, BpmnWorkflow
from SpiffWorkflow.bpmn.serializer import BpmnWorkflowSerializer
from SpiffWorkflow.bpmn.specs import defaults as specs
from SpiffWorkflow.bpmn.specs import event_definitions as definitions
from SpiffWorkflow.bpmn.specs.mixins.events.event_types import CatchingEvent
from SpiffWorkflow.exceptions import TaskNotFoundException, WorkflowException

from conformance.adapters.spiff.instance import Instance
from conformance.adapters.spiff.listening import listen_to
from conformance.adapters.spiff.messages import Message, thrown_by
from conformance.adapters.spiff.models import Process
from conformance.adapters.spiff.scopes import arrivals, assign, counters, host_of, is_process, visible
from conformance.adapters.spiff.scripts import Scripts
from conformance.errors import Deadlock, LimitReached, Refusal
from conformance.protocol import Json

_CATCHING = (specs.IntermediateCatchEvent, specs.ReceiveTask, specs.EventBasedGateway)
_JOINS = (specs.ParallelGateway, specs.InclusiveGateway)
_DEPTH_LIMIT = 120

_serializer = cache(BpmnWorkflowSerializer)


def _is_deliberate(error: Exception) -> bool:
    """Whether the engine means to stop the workflow. For a timer's nonsense it raises a bare `Exception`."""
    if isinstance(error, WorkflowException):
        return not isinstance(error, TaskNotFoundException)
    return type(error) is Exception


def _is_ours(error: Exception) -> bool:
    """A slip in the adapter, also in a listener that the engine called, is no verdict on the engine."""
    raised_in = Path(traceback.extract_tb(error.__traceback__)[-1].filename)
    return raised_in.parent == Path(__file__).parent and not isinstance(error, RecursionError)


class Host(Protocol):
    """What joins the workflows."""

    assists: set[str]
    processes: dict[str, Process]
    instances: list[Instance["Workflow"]]

    def broadcast(self, name: str, thrower: "Workflow | None") -> None: ...
    def publish(self, message: Message, sender: "Workflow | None") -> bool: ...


class Workflow:
    def __init__(self, host: Host, name: str | None, process: Process, variables: Json) -> None:
        self.host, self.assists = host, host.assists
        self.failure: str | None = None
        self.written = False
        try:
            self.top = BpmnWorkflow(process.spec, process.inner_specs(host.processes), Scripts(self))
        except Exception as error:  # It already predicts its tasks here, which a loop can make endless.
            raise Refusal("engine", f"the engine raised {error!r}") from None
        self.top.set_data(data_objects=self.top.data_objects | variables)
        self.root = Instance(name, self, self.top)
        # Of each scope, by the task that runs it.
        self.instances: dict[UUID | None, Instance[Workflow]] = {None: self.root}

    @property
    def busy(self) -> bool:
        if self.failure or self.top.completed:
            return False
        return self.written or any(not task.task_spec.manual for task in self._tasks(TaskState.READY))

    def instance_of(self, task: Any) -> Instance["Workflow"]:
        return self.instances[task.workflow.parent_task_id]

    def enter(self, start: Any) -> None:
        """A scope has begun. A callee's first variables are what the engine has handed its first task."""
        scope = start.workflow
        if scope is self.top:
            return
        instance = self.instance_of(host_of(scope))
        if scope.depth > _DEPTH_LIMIT:
            same = scope.spec is instance.scope.spec and start.data == instance.scope.task_tree.data
            if same and not instance.offered:
                raise Deadlock(f"{instance.process!r} calls itself with the same data, over and over")
            raise LimitReached(f"scopes are nested over {_DEPTH_LIMIT} deep; does a process call itself?")
        if is_process(scope):
            scope.set_data(data_objects=dict.fromkeys(scope.spec.data_objects) | deepcopy(start.data))
            instance = Instance(None, self, scope, caller=instance)
            self.host.instances.append(instance)
        self.instances[scope.parent_task_id] = instance

    def restart(self) -> None:
        """The saved text holds the specs too, so nothing of the old workflow is left."""
        with self._failing():
            self.top = _serializer().deserialize_json(_serializer().serialize_json(self.top))
            self.top.script_engine = Scripts(self)
            for spec in self.top.spec, *self.top.subprocess_specs.values():
                listen_to(spec)
            self.root.scope = self.top
            for instance in {*self.instances.values()} - {self.root}:
                restored = self.top.subprocesses.get(instance.scope.parent_task_id)
                instance.terminated |= restored is None and not instance.scope.completed
                instance.scope = restored or instance.scope

    def write(self, task: Any, variables: Json) -> None:
        assign(task, variables)
        self.written = self.written or bool(variables)

    def set(self, instance: Instance["Workflow"], variables: Json) -> None:
        instance.scope.data_objects.update(variables)
        self.written = self.written or bool(variables)

    def run(self, order: Random | None) -> None:
        """Until the engine has nothing more to do by itself."""
        with self._failing():
            self._re_evaluate()
            if self.busy and not self.top.get_next_task(state=TaskState.READY, manual=False):
                raise Refusal("engine", "the engine looks only 1,000 tasks deep; does the model loop?")
            while order and (ready := self.top.get_tasks(state=TaskState.READY, manual=False)):
                # The manual's loop runs the ready events before any other task.
                events = [task for task in ready if isinstance(task.task_spec, CatchingEvent)]
                order.choice(events or ready).run()
                self._re_evaluate()
            self.top.do_engine_steps(did_complete_task=lambda _: self._re_evaluate())

    def await_start(self, only: Any = None) -> None:
        """A workflow begins at all its start events, and would take a plain one at once."""
        with self._failing():
            while own := [task for task in self._tasks(TaskState.READY) if not task.task_spec.bpmn_id]:
                own[0].run()
            for task in self._tasks(TaskState.READY) + (self._tasks(TaskState.WAITING) if only else []):
                is_start = task.workflow is self.top and isinstance(task.task_spec, specs.StartEvent)
                if task.task_spec is not only and (is_start or task.state == TaskState.READY):
                    task.cancel()

    def _re_evaluate(self) -> None:
        """The engine does this by itself only when a task completes, and only in that task's scope."""
        written, self.written = self.written, False
        if not written or self.top.completed:
            return
        with self._assisting("re-evaluate"):
            for scope in self._scopes():
                scope.update_waiting_tasks()

    def complete(self, task: Any, variables: Json) -> None:
        self.write(task, variables)
        with self._failing():
            task.run()

    def fail(self, task: Any, code: str, variables: Json) -> None:
        """An error is sent to a scope, not to a task. One that nothing catches comes back to the host."""
        self.write(task, variables)
        if not self.catch(BpmnEvent(definitions.ErrorEventDefinition(code, code), {}, target=task.workflow)):
            self.failure = f"nothing catches the error {code!r}"
            self.assists.add("stop-on-error")

    def oldest(self, instance: Instance["Workflow"], element: str, iteration: int | None) -> Any:
        for task in self._user_tasks(instance):
            if task.task_spec.bpmn_id == element and (
                iteration is None or counters(task).get("loopCounter") == iteration
            ):
                return task
        raise Refusal("not-waiting", f"the user task {element!r} is not waiting")

    def catch(self, event: Any) -> bool:
        """Whether anything was waiting for it. This readies the catchers, and runs none."""
        with self._failing():
            self.top.catch(event)
        return event not in self.top.get_events()

    def receive(self, instance: Instance["Workflow"], message: Message) -> bool:
        waits = self._tasks(TaskState.WAITING)
        catching = [task for task in waits if isinstance(task.task_spec, CatchingEvent)]
        catchers = [
            task
            for task in catching
            if task.task_spec.catches(task, message.event_for(task.workflow, [task.task_spec]))
        ]
        own = [task for task in catchers if self.instance_of(task) is instance]
        # The engine reads no correlation subscription, and so takes any key for the first.
        keyed = [task for task in own if message.has_key_in(visible(task))]
        if keyed != own or not (own or message.has_key_in(instance.scope.data_objects)):
            self.assists.add("correlate-by-query")
            if not (own := keyed):
                return False
        if not own and (instance.caller or catchers):
            return False
        handlers = [self.top.subprocess_specs[name] for name in self.top.spec.start.trigger_specs]
        starts = [start for handler in handlers for start in handler.bpmn_start_events]
        event = message.event_for(
            own[0].workflow if own else self.top, starts + [task.task_spec for task in own]
        )
        if len(own) < len(catchers):  # Left to itself, it would also reach the waits of other scopes.
            event.target = own[0].workflow
        if not self.catch(event):
            return False
        if own:
            self.write(own[0], message.variables_beside_outputs(own[0]))
        else:  # It has started an event sub-process.
            self.set(instance, message.variables)
        return True

    def send_signal(self, name: str) -> None:
        self.host.broadcast(name, self)

    def send_messages(self, thrower: Any) -> None:
        """What nothing in the workflow has caught is left for the host."""
        for event in self.top.get_events():
            if isinstance(event.event_definition, definitions.MessageEventDefinition):
                self.host.publish(thrown_by(thrower, event), self)

    def refresh_timers(self) -> None:
        with self._failing(), self._assisting("refresh-timers"):
            self.top.refresh_timers()

    def deadlines(self) -> Iterator[datetime]:
        # `waiting_events` would leave out the timers of an event-based gateway.
        for task in self._tasks(TaskState.WAITING):
            if value := task.internal_data.get("event_value"):
                text = value["next"] if isinstance(value, dict) else value
                yield definitions.TimeDateEventDefinition.get_datetime(text)

    def waiting(self, instance: Instance["Workflow"]) -> list[str]:
        catches = [task for task in self._tasks(TaskState.WAITING) if isinstance(task.task_spec, _CATCHING)]
        tasks = self._user_tasks(instance) + [task for task in catches if self.instance_of(task) is instance]
        return [] if self.failure else [task.task_spec.bpmn_id for task in tasks]

    def at_joins(self, instance: Instance["Workflow"]) -> list[str]:
        joins = [task for task in self._tasks(TaskState.WAITING) if isinstance(task.task_spec, _JOINS)]
        held = [each for join in joins if self.instance_of(join) is instance for each in arrivals(join)]
        return [] if self.failure else [task.task_spec.bpmn_id for task in held]

    def _user_tasks(self, instance: Instance["Workflow"]) -> list[Any]:
        # A task that the engine has dropped from its tree still says that it is ready.
        ready = {task.id: task for task in self._tasks(TaskState.READY)}
        return [ready[each] for each in instance.offered if each in ready]

    def _scopes(self) -> list[Any]:
        return [self.top, *self.top.get_active_subprocesses()]

    def _tasks(self, state: int) -> list[Any]:
        # Unlike `get_tasks`, this has no limit on depth.
        return [task for scope in self._scopes() for task in scope.tasks.values() if task.state == state]

    @contextmanager
    def _assisting(self, assist: str) -> Iterator[None]:
        """Reports the assist if it had any effect, even one that ended in an error."""

        def progress() -> object:
            return self._tasks(TaskState.WAITING), sum(
                len(each.completed) for each in self.instances.values()
            )

        before = progress()
        unchanged = False
        try:
            yield
            unchanged = before == progress()
        finally:
            if not unchanged:
                self.assists.add(assist)

    @contextmanager
    def _failing(self) -> Iterator[None]:
        """The engine has no failed state: it raises, and the host stops running the workflow."""
        try:
            yield
        except Refusal:
            self.failure = "it did not settle"
            raise
        except Exception as error:
            if _is_ours(error):
                raise
            if _is_deliberate(error):
                self.failure = str(error)
                self.assists.add("stop-on-error")
                return
            # A crash must not pass for the failure that a scenario expects.
            self.failure = f"the engine raised {error!r}"
            raise Refusal("engine", self.failure) from None
