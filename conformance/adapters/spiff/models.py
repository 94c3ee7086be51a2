"""A BPMN file as SpiffWorkflow's specs, or the reason why it will not have it."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from attrs import frozen
from SpiffWorkflow.bpmn.parser.BpmnParser import BpmnParser, BpmnValidator
from SpiffWorkflow.bpmn.parser.ProcessParser import ProcessParser
from SpiffWorkflow.bpmn.parser.ValidationException import ValidationException
from SpiffWorkflow.bpmn.specs import defaults as specs
from SpiffWorkflow.bpmn.specs.mixins import SubWorkflowTaskMixin

from conformance.adapters.spiff.respelling import respell_file, respell_process
from conformance.errors import Refusal
from refengine.bpmn.document import parse_xml
from refengine.errors import ModelError

# The parser raises one exception for three things, which only its wording tells apart: valid BPMN that it
# cannot run, a crash of its own (the `repr` of the cause), and an invalid model.
_LACKING = re.compile(
    "not supported|no support implemented|has no implementation|NotImplementedError|No start event found"
    "|Exactly one start event|Must contain an End event|sequence flow without condition"
    "|Cannot resolve data(In|Out)putAssociation"
)
_CRASH = re.compile(r"\w+(Error|Exception)\(")
_PARENT_LIMIT = 1_000_000

_validator = cache(BpmnValidator)


class _ProcessParser(ProcessParser):  # type: ignore[misc]
    """The search for a data object asks for the same parent for ever, if it is two scopes further out."""

    asked = 0

    @property
    def parent(self) -> Any:
        self.asked += 1
        if self.asked > _PARENT_LIMIT:
            raise RuntimeError(f"the parser keeps looking for a data object just outside {self.bpmn_id!r}")
        return self.outer

    @parent.setter
    def parent(self, outer: Any) -> None:
        self.outer = outer


class _Parser(BpmnParser):  # type: ignore[misc]
    PROCESS_PARSER_CLASS = _ProcessParser


@frozen
class Process:
    spec: Any
    sub_processes: dict[str, Any]

    @property
    def scopes(self) -> list[Any]:
        return [self.spec, *self.sub_processes.values()]

    def starts(self, kind: type) -> list[tuple[Any, Any]]:
        """Each start event that has a trigger of that class, with the trigger."""
        events = self.spec.bpmn_start_events
        return [(event, each) for event in events for each in triggers(event) if isinstance(each, kind)]

    def inner_specs(self, deployed: Mapping[str, "Process"]) -> dict[str, Any]:
        """All that a workflow of it can run inside itself. The engine wants them when it is created."""
        # It looks for the event sub-processes of the outermost process under their own ids.
        found = {
            each.name: each
            for each in self.sub_processes.values()
            if each.name in self.spec.start.trigger_specs
        }
        pending = [self]
        for process in pending:
            found |= process.sub_processes
            for name in process.callees():
                if name in deployed and name not in found:
                    found[name] = deployed[name].spec
                    pending.append(deployed[name])
        return found

    def callees(self) -> list[str]:
        tasks = [task for scope in self.scopes for task in scope.task_specs.values()]
        return [task.spec for task in tasks if isinstance(task, specs.CallActivity)]


def triggers(task_spec: Any) -> list[Any]:
    definition = getattr(task_spec, "event_definition", None)
    return list(getattr(definition, "event_definitions", [definition]))


def read_processes(xml: str) -> dict[str, Process]:
    try:
        root = parse_xml(xml)
    except ModelError as error:  # The engine leaves this step to lxml too.
        raise Refusal(error.kind, str(error)) from None
    try:
        _validator().validate(root)
        respell_file(root)
        parser = _Parser()
        parser.add_bpmn_xml(root)
        processes = {
            name: Process(parser.get_spec(name), dict(_sub_processes(parser, name, name)))
            for name in parser.get_process_ids()
        }
    except ValidationException as error:
        message = str(error)
        if _LACKING.search(message):
            raise Refusal("unsupported", message) from None
        raise Refusal("engine" if _CRASH.match(message) else "rejected", message) from None
    except Refusal:
        raise
    except Exception as error:
        raise Refusal("engine", f"the parser raised {error!r}") from None
    for process in processes.values():
        respell_process(process.scopes)
    return processes


def _sub_processes(parser: Any, process: str, scope: str) -> Iterator[tuple[str, Any]]:
    """Each is filed under its process, since a caller and a callee from two files may use one id."""
    for task in parser.get_spec(scope).task_specs.values():
        if isinstance(task, SubWorkflowTaskMixin) and not isinstance(task, specs.CallActivity):
            inner, task.spec = task.spec, f"{process}/{task.spec}"
            yield task.spec, parser.get_spec(inner)
            yield from _sub_processes(parser, process, inner)
