"""Which expressions of a process use which variables."""

import re
from collections.abc import Iterator
from contextlib import suppress

from refengine.bpmn.document import BPMN, Document, Element, kind_of, name_of
from refengine.bpmn.events import declared_paths, definitions_of
from refengine.bpmn.formulas import parse_condition, parse_script_task
from refengine.bpmn.language.expressions import paths_read
from refengine.bpmn.times import times_of, variables_in


def root_of(path: str) -> str:
    """The variable that a path begins with."""
    return re.split(r"[.\[]", path.strip())[0]


class VariableUses:
    """A formula that cannot be parsed reads nothing here: it is refused on its own account."""

    def __init__(self, document: Document, process: Element) -> None:
        self.document = document
        self.reads: dict[str, str] = {}  # The first reader of each variable, as in `task "a" reads`.
        self.uses_within: dict[tuple[Element, str], str] = {}  # The same, inside each element.
        self.completed_from_outside = {
            scope for task in process.iter(f"{BPMN}userTask") for scope in (task, *task.iterancestors())
        }
        self.by_condition: dict[Element, list[str]] = {}  # Many events may share one definition.
        for element in process.iterdescendants(f"{BPMN}*"):
            for variable, verb in self._uses(element):
                self._record(element, variable, verb)
        for element, variables in document.reads[process]:
            for variable in sorted(variables):
                self._record(element, variable, "reads")

    def noticing(self, variable: str, within: Element | None) -> str | None:
        """Who would notice a write of the variable, or its being local to `within`."""
        if within is None:
            return self.reads.get(variable)
        # What a user task is completed with lands in the local variable, and a reader outside misses it.
        outside = self.reads.get(variable) if within in self.completed_from_outside else None
        return self.uses_within.get((within, variable), outside)

    def _record(self, user: Element, variable: str, verb: str) -> None:
        use = f"{name_of(user)} {verb}"
        if verb == "reads":
            self.reads.setdefault(variable, use)
        # Engines evaluate the condition of a boundary, and some that of a flow, in its activity's scope.
        activity = self.document.find(user.get("attachedToRef") or user.get("sourceRef"))
        for scope in (user, activity, *user.iterancestors()):
            if scope is not None:
                self.uses_within.setdefault((scope, variable), use)

    def _uses(self, element: Element) -> Iterator[tuple[str, str]]:
        kind = kind_of(element)
        conditions = element.findall(f"{BPMN}conditionExpression") if kind == "sequenceFlow" else []
        for trigger, definition in definitions_of(self.document, element) if kind.endswith("Event") else ():
            if trigger == "conditional":
                conditions += definition.findall(f"{BPMN}condition")
                yield from ((root_of(path), "reads") for path in declared_paths(definition) or ())
            elif trigger == "timer":
                with suppress(ValueError):
                    read = sorted(name for time in times_of(definition) for name in variables_in(time))
                    yield from ((variable, "reads") for variable in read)
        for condition in conditions:
            yield from ((variable, "reads") for variable in self._read_by(condition))
        with suppress(ValueError):
            for variable, value in parse_script_task(element) if kind == "scriptTask" else ():
                yield from ((str(path[0]), "reads") for path in paths_read(value))
                yield variable, "writes"

    def _read_by(self, condition: Element) -> list[str]:
        if condition not in self.by_condition:
            self.by_condition[condition] = []
            with suppress(ValueError):
                self.by_condition[condition] += {
                    str(path[0]): None for path in paths_read(parse_condition(condition, in_full=True))
                }
        return self.by_condition[condition]
