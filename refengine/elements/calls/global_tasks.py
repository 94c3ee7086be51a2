"""A call of a global task is that task, in the call's place. The task may come in another file."""

from collections.abc import Container, Mapping
from typing import Self

from attrs import Factory, evolve, fields, frozen

from refengine.bpmn.language.expressions import Constant
from refengine.core.model import Definitions, Node, Process
from refengine.elements.calls.calling import CallActivity
from refengine.elements.script_task import ScriptTask
from refengine.elements.task import Task
from refengine.elements.user_task import UserTask
from refengine.loading.global_tasks import GlobalTask
from refengine.loading.loader import LoadedFile


@frozen(eq=False)
class GlobalTasks:
    """Those that are deployed. Calls are linked to them as files come, and an instance keeps its links."""

    by_id: Mapping[str, GlobalTask] = Factory(dict)
    callers: Mapping[str, Process] = Factory(dict)  # As they were read, to be linked again.

    def deploying(self, new: Definitions, deployed: Mapping[str, Process]) -> tuple[Self, Definitions]:
        """With what to deploy: the new processes, and the earlier ones whose callee has changed."""
        come = new.global_tasks if isinstance(new, LoadedFile) else {}
        if not (come or self.by_id):
            return self, new
        own = {process.id: process for process in new.processes}
        tasks = {name: task for name, task in {**self.by_id, **come}.items() if name not in own}
        changed = come.keys() | (self.by_id.keys() & own.keys())
        earlier = {**deployed, **self.callers} if changed else {}
        written = {name: each for name, each in earlier.items() if _calls(each, changed)} | own
        linked = {name: _linked(process, tasks) for name, process in written.items()}
        callers = {name: each for name, each in self.callers.items() if name not in written}
        callers |= {name: each for name, each in written.items() if linked[name] is not each}
        return type(self)(tasks, callers), evolve(new, processes=tuple(linked.values()))


def _calls(process: Process, callees: Container[str]) -> list[tuple[CallActivity, str]]:
    return [
        (node, str(callee.value))
        for node in process.nodes.values()
        if isinstance(node, CallActivity)
        and isinstance(callee := node.callee.expression, Constant)
        and callee.value in callees
    ]


def _linked(process: Process, tasks: Mapping[str, GlobalTask]) -> Process:
    replaced = {call.id: _in_place_of(call, tasks[callee]) for call, callee in _calls(process, tasks)}
    return evolve(process, nodes={**process.nodes, **replaced}) if replaced else process


def _in_place_of(call: CallActivity, task: GlobalTask) -> Node:
    common = {field.name: getattr(call, field.name) for field in fields(Node)}
    if task.tag == "globalUserTask":
        return UserTask(**common)
    return ScriptTask(**common, assignments=task.script) if task.script else Task(**common)
