"""A call of a global task is that task, in the call's place. The task may come in another file."""

from collections.abc import Mapping

from attrs import evolve, fields

from refengine.bpmn.language.expressions import Constant
from refengine.core.model import Definitions, Node, Process
from refengine.elements.calls.calling import CallActivity
from refengine.elements.script_task import ScriptTask
from refengine.elements.task import Task
from refengine.elements.user_task import UserTask
from refengine.loading.global_tasks import GlobalTask


def with_global_tasks(
    new: Definitions, deployed: Mapping[str, Process], tasks: Mapping[str, GlobalTask]
) -> Definitions:
    """What to deploy: the new processes, and those already deployed that called a task which has now come."""
    processes = {name: linked for name, old in deployed.items() if (linked := _linked(old, tasks)) is not old}
    processes |= {process.id: _linked(process, tasks) for process in new.processes}
    return evolve(new, processes=tuple(processes.values()))


def _linked(process: Process, tasks: Mapping[str, GlobalTask]) -> Process:
    replaced = {
        name: _in_place_of(node, tasks[str(callee.value)])
        for name, node in process.nodes.items()
        if isinstance(node, CallActivity)
        and isinstance(callee := node.callee.expression, Constant)
        and callee.value in tasks
    }
    return evolve(process, nodes={**process.nodes, **replaced}) if replaced else process


def _in_place_of(call: CallActivity, task: GlobalTask) -> Node:
    common = {field.name: getattr(call, field.name) for field in fields(Node)}
    if task.tag == "globalUserTask":
        return UserTask(**common)
    return ScriptTask(**common, assignments=task.script) if task.script else Task(**common)
