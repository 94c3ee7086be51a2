"""Task data is private to a branch, so conditions and scripts work on the data objects."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from typing import Any, Protocol

from SpiffWorkflow.bpmn.script_engine import PythonScriptEngine

from conformance.adapters.spiff.respelling import PLAIN_TASK
from conformance.adapters.spiff.scopes import counters, is_process, loop_of, visible
from conformance.protocol import Json


class Writer(Protocol):
    assists: set[str]

    def write(self, task: Any, variables: Json) -> None: ...


class Scripts(PythonScriptEngine):  # type: ignore[misc]
    def __init__(self, owner: Writer) -> None:
        super().__init__()
        self.owner = owner

    def evaluate(self, task: Any, expression: str, external_context: Json | None = None) -> Any:
        # The engine gives a condition the data objects of its own scope only, and a timer or loop none.
        variables = visible(task)
        if external_context is not None:
            if not is_process(task.workflow):
                self.owner.assists.add("sub-process-variables")
        elif _names_in(expression) & variables.keys() - task.data.keys():
            self.owner.assists.add("loop-variables" if loop_of(task) else "timer-variables")
        with _data(task, variables | self._counters(task, expression)):
            return super().evaluate(task, expression)

    def execute(self, task: Any, script: str, external_context: Json | None = None) -> bool:
        if script == PLAIN_TASK:
            self.owner.assists.add("run-plain-tasks")
            return True
        self.owner.assists.add("script-variables")
        seen = visible(task)
        variables, given = deepcopy(seen), self._counters(task, script)
        with _data(task, variables):
            super().execute(task, script, given)
        # A declared name that has no value reads as None, and must not be given that by a script.
        kept = {name for name, value in seen.items() if value is None and variables.get(name) is None}
        self.owner.write(task, {name: variables[name] for name in variables if name not in kept})
        return True

    def _counters(self, task: Any, text: str) -> Json:
        names = {name for name in _names_in(text) if name.startswith(("loopCounter", "numberOf"))}
        found = {name: value for name, value in counters(task).items() if name in names} if names else {}
        if found:
            self.owner.assists.add("loop-counters")
        return found


def _names_in(text: str) -> set[str]:
    return set(re.findall(r"\w+", re.sub(r"\"[^\"]*\"|'[^']*'", "", text)))


@contextmanager
def _data(task: Any, variables: Json) -> Iterator[None]:
    own, task.data = task.data, variables
    try:
        yield
    finally:
        task.data = own
