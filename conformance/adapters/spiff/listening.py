"""Hearing what the engine does. Specs are shared, so each report finds its workflow through the task."""

from copy import deepcopy
from typing import Any, Protocol

from SpiffWorkflow import TaskState
from SpiffWorkflow.bpmn.specs import defaults as specs
from SpiffWorkflow.bpmn.specs import event_definitions as definitions
from SpiffWorkflow.bpmn.specs.mixins import SubWorkflowTaskMixin
from SpiffWorkflow.bpmn.specs.mixins.multiinstance_task import LoopTask

from conformance.adapters.spiff.instance import Instance
from conformance.adapters.spiff.models import triggers
from conformance.adapters.spiff.scopes import is_process, loop_of, visible

_THROWING = (specs.IntermediateThrowEvent, specs.EndEvent, specs.SendTask)
_THROWN_FROM_INSIDE = (
    definitions.ErrorEventDefinition,
    definitions.EscalationEventDefinition,
    definitions.CancelEventDefinition,
)


class Listener(Protocol):
    assists: set[str]
    written: bool

    def instance_of(self, task: Any) -> Instance[Any]: ...
    def enter(self, start: Any) -> None: ...
    def send_signal(self, name: str) -> None: ...
    def send_messages(self, thrower: Any) -> None: ...


def listen_to(scope: Any) -> None:
    scope.start.completed_event.connect(lambda _, task: _owner(task).enter(task))
    scope.task_specs["End"].ready_event.connect(_offer_variables)
    for spec in scope.task_specs.values():
        if spec.data_output_associations:
            spec.completed_event.connect(_note_write)
        if spec.bpmn_id is None or isinstance(spec, LoopTask):  # Each iteration has a task of its own.
            continue
        if isinstance(getattr(spec, "event_definition", None), definitions.CycleTimerEventDefinition):
            _listen_to_cycle(spec.event_definition)
        else:
            spec.completed_event.connect(_record)
        if isinstance(spec, specs.UserTask):
            spec.ready_event.connect(_offer_task)
        if isinstance(spec, _THROWING):
            spec.ready_event.connect(_offer_key)
            spec.completed_event.connect(_pass_on)


def _owner(task: Any) -> Listener:
    owner: Listener = task.workflow.script_engine.owner
    return owner


def _listen_to_cycle(timer: Any) -> None:
    """A cycle sends out a token each time round without completing, and has no event to say so."""
    cycle_complete = timer.cycle_complete

    def watched(task: Any) -> Any:
        if fired := cycle_complete(task):
            _owner(task).assists.add("infer-completion")
            _record(task.workflow, task)
        return fired

    timer.cycle_complete = watched


def _record(_: Any, task: Any) -> None:
    if _ended_by_its_own_throw(task):
        _owner(task).assists.add("omit-interrupted")
    else:
        _owner(task).instance_of(task).completed.append(task.task_spec.bpmn_id)


def _ended_by_its_own_throw(task: Any) -> bool:
    """The engine completes such a sub-process, and only then takes back the token that left it."""
    host = loop_of(task) or task
    return isinstance(task.task_spec, SubWorkflowTaskMixin) and any(
        isinstance(sibling.task_spec, specs.BoundaryEvent)
        and sibling.task_spec.cancel_activity
        and isinstance(sibling.task_spec.event_definition, _THROWN_FROM_INSIDE)
        and sibling.has_state(TaskState.READY | TaskState.COMPLETED)
        for sibling in host.parent.children
    )


def _note_write(_: Any, task: Any) -> None:
    _owner(task).written = True


def _offer_task(_: Any, task: Any) -> None:
    _owner(task).instance_of(task).offered.setdefault(task.id)


def _offer_variables(scope: Any, task: Any) -> None:
    """A call activity takes its callee's results from the data of the last task."""
    if scope.parent_task_id and is_process(scope):
        task.set_data(**deepcopy(scope.data_objects))
        declared = scope.spec.io_specification
        # With no outputs declared, the engine hands back all task data, which the caller's variables are not.
        if not (declared and declared.data_outputs) and scope.data_objects.keys() - scope.spec.data_objects:
            _owner(task).assists.add("keep-callee-variables")


def _offer_key(_: Any, task: Any) -> None:
    """The engine reads the key of a message from the thrower's task data."""
    for trigger in triggers(task.task_spec):
        if names := {each.retrieval_expression for each in getattr(trigger, "correlation_properties", ())}:
            task.set_data(**{name: value for name, value in visible(task).items() if name in names})


def _pass_on(scope: Any, task: Any) -> None:
    owner = _owner(task)
    for trigger in triggers(task.task_spec):
        if isinstance(trigger, definitions.SignalEventDefinition):
            owner.send_signal(trigger.name)
        elif isinstance(trigger, definitions.MessageEventDefinition):
            owner.send_messages(task)
        elif isinstance(trigger, definitions.TerminateEventDefinition) and is_process(scope):
            owner.instance_of(task).terminated = True
            _offer_variables(scope, task)
