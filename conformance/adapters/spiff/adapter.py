"""The protocol's operations. The engine knows one workflow at a time, so what joins them is here."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from datetime import UTC, datetime, timedelta
from importlib.metadata import version
from random import Random
from typing import Any

import time_machine
from SpiffWorkflow.bpmn import BpmnEvent
from SpiffWorkflow.bpmn.specs.event_definitions import MessageEventDefinition, SignalEventDefinition, timer

from conformance.adapters.spiff.instance import Instance
from conformance.adapters.spiff.listening import listen_to
from conformance.adapters.spiff.messages import Message
from conformance.adapters.spiff.models import Process, read_processes
from conformance.adapters.spiff.workflow import Workflow
from conformance.errors import LimitReached, Refusal
from conformance.protocol import Json
from refengine.bpmn.durations import parse_duration

CAPABILITIES = (
    "conditional",
    "signal",
    "message",
    "timer",
    "repeating-timer",
    "boundary",
    "non-interrupting",
    "event-gateway",
    "sub-process",
    "event-sub-process",
    "signal-start",
    "signal-end",
    "terminate",
    "multiple-definitions",
    "script",
    "set",
    "inclusive-gateway",
    "transaction",
    "ad-hoc-sub-process",
    "link",
    "error",
    "escalation",
    "compensate",
    "cancel",
    "parallel-multiple",
    "fail",
    "standard-loop",
    "multi-instance",
    "call-activity",
    "global-task",
    "loop-output",
    "data-association",
    "address",
    "iteration",
    "receive-by-id",
    "message-payload",
    "correlate",
    "message-start",
    "message-throw",
    "message-flow",
    "calendar",
    "timer-start",
    "timer-expression",
    "restart",
    "schedule",
)
ASSISTS = (
    "re-evaluate",
    "script-variables",
    "sub-process-variables",
    "loop-variables",
    "loop-counters",
    "timer-variables",
    "keep-callee-variables",
    "carry-signals",
    "carry-messages",
    "correlate-by-query",
    "start-on-signal",
    "start-on-message",
    "start-on-timer",
    "refresh-timers",
    "run-plain-tasks",
    "stop-on-error",
    "infer-completion",
    "omit-interrupted",
)

_EPOCH = datetime(2030, 1, 1, tzinfo=UTC)
_INSTANT = timedelta(microseconds=10)  # A timer fires after its deadline, never at it.
_ROUNDING = timedelta(microseconds=2)  # The engine reads the clock through a float.
_ROUND_LIMIT = 500


class SpiffAdapter:
    def __init__(self) -> None:
        timer.LOCALTZ = UTC  # The engine reads the machine's zone once, when it is imported.
        self.reset()

    def hello(self, protocol: int) -> Json:
        return {
            "name": "spiff",
            "version": version("SpiffWorkflow"),
            "dialect": "python",
            "plain_tasks": True,
            "extensions": [],  # Its own take another parser than the standard one.
            "capabilities": list(CAPABILITIES),
            "assists": list(ASSISTS),
        }

    def reset(self, seed: int | None = None) -> None:
        self.processes: dict[str, Process] = {}
        self.instances: list[Instance[Workflow]] = []
        self.assists: set[str] = set()
        self.now = _EPOCH
        self.order = Random(seed) if seed else None
        # Each waits at a timer start event, and is no instance until that fires.
        self.standing_by: list[Workflow] = []

    def deploy(self, xml: str) -> None:
        processes = read_processes(xml)
        self.processes |= processes
        self.standing_by = [each for each in self.standing_by if each.root.process not in processes]
        with self._settling():
            for process in processes.values():
                for scope in process.scopes:
                    listen_to(scope)
            for process in processes.values():
                for event, _ in process.starts(timer.TimerEventDefinition):
                    self.standing_by.append(Workflow(self, None, process, {}))
                    self.standing_by[-1].await_start(only=event)
        for workflow in self.standing_by:  # It may call a process that has come later.
            workflow.top.subprocess_specs |= self.processes[workflow.root.process].inner_specs(self.processes)

    def start(self, process: str, instance: str, variables: Json) -> None:
        if process not in self.processes:
            raise Refusal("engine", f"there is no executable process {process!r}")
        if any(each.name == instance for each in self.instances):
            raise Refusal("engine", f"there is already an instance {instance!r}")
        with self._settling():
            self._create(instance, self.processes[process], variables)

    def complete(self, element: str, variables: Json, iteration: int | None = None, **address: Any) -> None:
        instance = self._active(**address)
        with self._settling():
            instance.workflow.complete(instance.workflow.oldest(instance, element, iteration), variables)

    def fail(
        self, element: str, code: str, variables: Json, iteration: int | None = None, **address: Any
    ) -> None:
        instance = self._active(**address)
        with self._settling():
            instance.workflow.fail(instance.workflow.oldest(instance, element, iteration), code, variables)

    def set(self, variables: Json, **address: Any) -> None:
        instance = self._active(**address)
        with self._settling():
            instance.workflow.set(instance, variables)

    def signal(self, name: str) -> None:
        with self._settling():
            self.broadcast(name, None)

    def message(self, name: str, variables: Json | None = None, **address: Any) -> None:
        instance = self._active(**address)
        with self._settling():
            caught = instance.workflow.receive(instance, Message(name, variables or {}))
        if not caught:
            raise Refusal("not-waiting", f"nothing is waiting for the message {name!r}")

    def correlate(self, name: str, key: Json, variables: Json) -> None:
        with self._settling():
            caught = self.publish(Message(name, variables, key), None)
        if not caught:
            raise Refusal("not-waiting", f"nothing is waiting for the message {name!r}")

    def advance(self, duration: str) -> None:
        try:
            end = self.now + parse_duration(duration)
        except ValueError as error:
            raise Refusal("engine", str(error)) from None
        self._run_until(end)

    def restart(self) -> None:
        with self._settling():
            for workflow in self._running() + self.standing_by:
                workflow.restart()

    def observe(self) -> Json:
        return {
            "instances": [self._describe(each) for each in self.instances],
            "assists": sorted(self.assists),
        }

    def broadcast(self, name: str, thrower: Workflow | None) -> None:
        """The engine has already delivered a throw inside the thrower."""
        others = [each for each in self._running() if each is not thrower]
        for workflow in others:
            if workflow.catch(BpmnEvent(SignalEventDefinition(name), {})) and (thrower or len(others) > 1):
                self.assists.add("carry-signals")
        for process in self._started_by(SignalEventDefinition(name)):
            self.assists.add("start-on-signal")
            workflow = self._create(None, process, {})
            workflow.await_start()
            workflow.catch(BpmnEvent(SignalEventDefinition(name), {}))

    def publish(self, message: Message, sender: Workflow | None) -> bool:
        """Offers it to each instance in turn, oldest first."""
        others = [each for each in self.instances if each.state == "active" and each.workflow is not sender]
        if any(each.workflow.receive(each, message) for each in others):
            if sender or len(others) > 1:
                self.assists.add("carry-messages")
            return True
        for process in self._started_by(MessageEventDefinition(message.name)):
            self.assists.add("start-on-message")
            workflow = self._create(None, process, {})
            workflow.await_start()
            return workflow.receive(workflow.root, message)
        return False

    def _started_by(self, trigger: Any) -> list[Process]:
        return [
            process
            for process in self.processes.values()
            if any(each == trigger for _, each in process.starts(type(trigger)))
        ]

    def _describe(self, instance: Instance[Workflow]) -> Json:
        state = instance.state
        return {
            "instance": instance.name,
            "process": instance.process,
            "state": state,
            "completed": list(instance.completed),
            "waiting": instance.workflow.waiting(instance),
            **({"at_joins": joins} if (joins := instance.workflow.at_joins(instance)) else {}),
            "variables": deepcopy(instance.scope.data_objects),
            **({"parent": self.instances.index(instance.caller)} if instance.caller else {}),
            **({"failure": instance.workflow.failure} if state == "failed" else {}),
        }

    @contextmanager
    def _settling(self) -> Iterator[None]:
        with self._at_this_instant():
            yield
        self._run_until(self.now)  # A timer may be due as soon as it is set.

    def _run_until(self, end: datetime) -> None:
        """The clock stops at each deadline on the way, as a host that polls without pause would see it."""
        polled = None
        while True:
            deadlines = [at for each in self._running() + self.standing_by for at in each.deadlines()]
            # A cycle that began in the past makes up one time round at each poll.
            overdue = [at for at in deadlines if at < self.now - _ROUNDING]
            if overdue and overdue != polled:
                polled = overdue
            elif due := [at for at in deadlines if self.now - _ROUNDING <= at <= end + _ROUNDING]:
                self.now, end = min(due) + _INSTANT, end + _INSTANT
            else:
                break
            with self._at_this_instant():
                for workflow in self._running() + self.standing_by:
                    workflow.refresh_timers()
        self.now = end

    @contextmanager
    def _at_this_instant(self) -> Iterator[None]:
        with time_machine.travel(self.now.timestamp(), tick=False):
            yield
            for workflow in list(self.standing_by):
                if workflow.busy or workflow.root.completed or workflow.failure:
                    self.assists.add("start-on-timer")
                    self.standing_by.remove(workflow)
                    self.instances.append(workflow.root)
            for _ in range(_ROUND_LIMIT):
                if not (busy := [each for each in self._workflows() if each.busy]):
                    return
                for workflow in self.order.sample(busy, len(busy)) if self.order else busy:
                    workflow.run(self.order)
        raise LimitReached(f"the engine has not settled in {_ROUND_LIMIT} rounds; does the model loop?")

    def _create(self, name: str | None, process: Process, variables: Json) -> Workflow:
        workflow = Workflow(self, name, process, variables)
        self.instances.append(workflow.root)
        return workflow

    def _workflows(self) -> list[Workflow]:
        return [each.workflow for each in self.instances if not each.caller]

    def _running(self) -> list[Workflow]:
        return [each for each in self._workflows() if each.root.state == "active"]

    def _active(self, instance: str | None, process: str | None = None, nth: int = 1) -> Instance[Workflow]:
        found = [each for each in self.instances if each.name == instance]
        if instance is None:
            found = [each for each in found if each.process == process][nth - 1 :]
        if not found:
            raise Refusal("engine", f"there is no instance {instance or f'{process}#{nth}'!r}")
        if found[0].state != "active":
            raise Refusal("not-waiting", f"the instance has {found[0].state}")
        return found[0]
