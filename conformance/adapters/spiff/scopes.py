"""Where a task stands in the engine's trees of workflows, and which variables it sees from there."""

from collections.abc import Iterator
from typing import Any

from SpiffWorkflow import TaskState
from SpiffWorkflow.bpmn.specs import defaults as specs
from SpiffWorkflow.bpmn.specs.mixins.multiinstance_task import LoopTask, MultiInstanceTask

from conformance.protocol import Json


def host_of(scope: Any) -> Any:
    """The task of the sub-process or call activity that runs this workflow, if any."""
    return scope.parent_task_id and scope.top_workflow.get_task_from_id(scope.parent_task_id)


def is_process(scope: Any) -> bool:
    host = host_of(scope)
    return host is None or isinstance(host.task_spec, specs.CallActivity)


def outward(task: Any) -> Iterator[Any]:
    """The task, and then that of each sub-process around it."""
    yield task
    while not is_process(task.workflow):
        yield (task := host_of(task.workflow))


def loop_of(task: Any) -> Any:
    """The task that stands for a whole loop, if this is that or one of its iterations."""
    if isinstance(task.task_spec, LoopTask):
        return task
    whole = task.parent.task_spec
    return task.parent if isinstance(whole, LoopTask) and whole.task_spec == task.task_spec.name else None


def arrivals(join: Any) -> list[Any]:
    """A task for each token at a waiting join. The engine lets the latest wait, and cancels the others."""
    tasks = [each for each in join.workflow.tasks.values() if each.task_spec is join.task_spec]
    if any(each.has_state(TaskState.COMPLETED) for each in tasks):
        return [join]  # Those that an earlier round has used up look the same.
    return [each for each in tasks if each.parent.has_state(TaskState.COMPLETED)]


def counters(task: Any) -> Json:
    """The standard's attributes of the innermost loop. The engine has no variables for them."""
    inner = next(filter(loop_of, outward(task)), None)
    if inner is None:
        return {}
    whole = loop_of(inner)
    runs = [each for each in whole.children if each.task_spec.name == whole.task_spec.task_spec]
    found = {"loopCounter": len(runs) if inner is whole else runs.index(inner) + 1}
    if not isinstance(whole.task_spec, MultiInstanceTask):
        return found
    completed = sum(each.has_state(TaskState.COMPLETED) for each in runs)
    return found | {
        "numberOfInstances": len(runs) + len(whole.task_spec.task_info(whole)["future"]),
        "numberOfActiveInstances": len(runs) - completed,
        "numberOfCompletedInstances": completed,
    }


def visible(task: Any) -> Json:
    variables: Json = {}
    for names, store in reversed(list(_stores(task))):
        variables |= {name: store.get(name) for name in names}
    return variables


def assign(task: Any, variables: Json) -> None:
    """Each goes to the nearest scope that has its name, or else to the process."""
    stores = list(_stores(task))
    for name, value in variables.items():
        next((store for names, store in stores if name in names), stores[-1][1])[name] = value


def _stores(task: Any) -> Iterator[tuple[list[str], Json]]:
    """Innermost first. What is local to an activity travels in task data, as the engine has it."""
    for each in outward(task):
        yield _local_names(each), task.data
        scope = each.workflow
        yield list(scope.data_objects if is_process(scope) else scope.spec.data_objects), scope.data_objects


def _local_names(task: Any) -> list[str]:
    spec = (loop_of(task) or task).task_spec
    declared = []
    if spec.io_specification:
        declared += spec.io_specification.data_inputs + spec.io_specification.data_outputs
    if isinstance(spec, MultiInstanceTask) and spec is not task.task_spec:
        declared += filter(None, [spec.input_item, spec.output_item])
    return [each.bpmn_id for each in declared]
