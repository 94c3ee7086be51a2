"""The steps that the generators write and the shrinker rewrites."""

from collections import Counter
from typing import Any

from conformance.scenarios.model_table import ModelTable
from conformance.scenarios.phrases import assignments
from conformance.scenarios.scenario import Step
from refengine.bpmn.kinds import ElementKind
from refengine.bpmn.language.values import Variables


def given_process(table: ModelTable) -> Step:
    return Step("Given", f'the process "{table.process}":', table=table.cells())


def table_in(step: Step) -> ModelTable | None:
    """What `given_process` was given."""
    words, *name = step.text.split('"')[:2]
    return (
        ModelTable.parse(name[0], step.table) if step.table and words.split() == ["the", "process"] else None
    )


def start(instance: str, process: str, variables: Variables) -> Step:
    return Step("Given", f'an instance "{instance}" of "{process}" started{_with(variables)}')


def broadcast(signal: str) -> Step:
    return Step("When", f'the signal "{signal}" is broadcast')


def commit(instance: str | None, variables: Variables, **place: Any) -> Step:
    return Step("When", f"one commit sets {assignments(variables)}{_in(instance, **place)}")


def completion(instance: str | None, element: str, variables: Variables, **place: Any) -> Step:
    return Step("When", f'"{element}" is completed{_with(variables)}{_in(instance, **place)}')


def failure(instance: str | None, element: str, code: str, variables: Variables, **place: Any) -> Step:
    more = f" and {assignments(variables)}" if variables else ""
    return Step("When", f'"{element}" fails with the error "{code}"{more}{_in(instance, **place)}')


def _in(instance: str | None, process: str = "", nth: int = 0, iteration: int = 0) -> str:
    """The rest of a request's fields."""
    name = instance or f"{process}#{nth}"
    return f' in iteration {iteration} in "{name}"' if iteration else f' in "{name}"'


def _with(variables: Variables) -> str:
    return f" with {assignments(variables)}" if variables else ""


class Names:
    """Numbers what is generated. The processes of a case share one, so that no id is used twice."""

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()

    def number(self, stem: str) -> int:
        self.counts[stem] += 1
        return self.counts[stem]

    def new_id(self, kind: ElementKind) -> str:
        stem = kind.stem or kind.tag
        return f"{stem}{self.number(stem)}"
