"""The notes that `validate` shows, for the models of a user's own scenarios."""

from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from conformance.reports.text import one_line
from conformance.scenarios.plan import Request
from conformance.scenarios.scenario import Defect, Scenario, Step
from conformance.scenarios.vocabulary import find_step
from refengine import ModelError, load
from refengine.errors import Remark


def model_file_of(scenario: Scenario, step: Step) -> Path | None:
    found = find_step(step.text)
    name = found[1].groupdict().get("file") if found else None
    return scenario.file.parent / name.strip('"') if name else None


def model_notes(scenarios: Iterable[Scenario]) -> str:
    """A pass needs them most: it may be that of a model which was run as something simpler."""
    lines = dict.fromkeys(line for scenario in scenarios for line in _lines(scenario))
    return "\n".join(["Notes on how the reference engine runs these models:", *lines, ""]) if lines else ""


def _lines(scenario: Scenario) -> Iterator[str]:
    if isinstance(scenario.plan, Defect):
        return
    # The loader sees one file at a time, and so misses a callee that the scenario does deploy.
    moot = tuple(f"it calls {name!r}," for name in (*scenario.plan.processes, *scenario.plan.global_tasks))
    for step, action in zip(scenario.steps, scenario.plan.actions, strict=True):
        if isinstance(action, Request) and action.op == "deploy":
            for note in (each for each in _notes(action.fields["xml"]) if not each.message.startswith(moot)):
                yield "  " + one_line(f"{_place(scenario, step, note)}: note: {note.element}: {note.message}")


def _place(scenario: Scenario, step: Step, note: Remark) -> str:
    if file := model_file_of(scenario, step):
        return f"{file}:{note.line}"
    # A doc string starts below its opening quotes. A table's XML has no lines that the user could see.
    return f"{scenario.file}:{step.line + 1 + note.line if step.doc_string else step.line}"


@cache
def _notes(xml: str) -> tuple[Remark, ...]:
    try:
        return load(xml).notes
    except ModelError:
        return ()
