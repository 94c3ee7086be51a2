"""Smaller versions of a scenario. Its last step, which shows the failure, stays. Many will not be true."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import count

from attrs import evolve

from conformance.errors import ScenarioError
from conformance.scenarios.expectations import Answered, Expectation
from conformance.scenarios.model_table import ModelTable
from conformance.scenarios.plan import Assumption, Plan, Request
from conformance.scenarios.scenario import Scenario, Step
from conformance.scenarios.selection import plan_of
from conformance.scenarios.vocabulary import interpret
from conformance.verification.generating.shrinking import renamed_table, simpler_requests, simpler_tables
from conformance.verification.generating.steps import given_process, table_in
from conformance.verification.reproducing.model_files import simpler_files

Steps = tuple[Step, ...]


def up_to(scenario: Scenario, index: int) -> Scenario:
    """It ends with the step that failed. If that is a request, a `Then` is added, yet to be made true."""
    plan, steps = plan_of(scenario), scenario.steps[: index + 1]
    if isinstance(plan.actions[index], Expectation):
        return evolve(scenario, steps=steps)
    if any(isinstance(action, Answered) for action in plan.actions[index + 1 : index + 2]):
        return evolve(scenario, steps=scenario.steps[: index + 2])
    request = plan.actions[index]
    assert isinstance(request, Request)
    if request.op == "deploy":
        return evolve(scenario, steps=(*steps, Step("Then", "the model is accepted")))
    subject = plan.instances.get(request.fields.get("instance", ""))
    process = subject.process if subject else next(iter(plan.processes), "")
    return evolve(scenario, steps=(*steps, Step("Then", f'the process "{process}" has 1 instance')))


def with_models(scenario: Scenario, rewrite: Callable[[str], str], tables_too: bool) -> Scenario:
    """The models as doc strings, so that it needs no other file."""
    steps = [
        _given_model(rewrite(action.fields["xml"]))
        if isinstance(action, Request) and action.op == "deploy" and (tables_too or not step.table)
        else step
        for step, action in zip(scenario.steps, plan_of(scenario).actions, strict=True)
    ]
    return evolve(scenario, steps=tuple(steps))


def _given_model(xml: str) -> Step:
    return Step("Given", "the model:", doc_string=xml.strip().replace("\r\n", "\n"))


def smaller(scenario: Scenario) -> Iterator[Scenario]:
    for steps in _smaller(scenario):
        yield evolve(scenario, steps=_sensible(scenario, steps))


def _smaller(scenario: Scenario) -> Iterator[Steps]:
    steps, actions = scenario.steps, plan_of(scenario).actions
    optional = [index for index, action in enumerate(actions[:-1]) if not isinstance(action, Assumption)]

    def without(indexes: Sequence[int]) -> Steps:
        dropped = set(indexes)
        return tuple(step for index, step in enumerate(steps) if index not in dropped)

    if checks := [index for index in optional if isinstance(actions[index], Expectation)]:
        yield without(checks)
    # Halves for a long scenario; pairs for a condition that is made false and true again.
    halves = (len(optional) >> shift for shift in range(1, len(optional).bit_length()))
    for size in (*(each for each in halves if each > 2), 2, 1):
        for first in reversed(range(0, len(optional) - size + 1, size if size > 2 else 1)):
            yield without(optional[first : first + size])
    for index, (step, action) in enumerate(zip(steps, actions, strict=True)):
        if isinstance(action, Request):
            for simpler in _simpler(step, action):
                yield (*steps[:index], simpler, *steps[index + 1 :])


def _simpler(step: Step, request: Request) -> Iterator[Step]:
    if request.op != "deploy":
        return (evolve(each, keyword=step.keyword) for each in simpler_requests(request))
    if table := table_in(step):
        return map(given_process, simpler_tables(table))
    return map(_given_model, simpler_files(request.fields["xml"]))


def _sensible(scenario: Scenario, steps: Steps) -> Steps:
    """Without the steps about an element or an instance that is gone."""
    plan, kept = Plan(scenario.file.parent), []
    for step in steps[:-1]:
        with suppress(ScenarioError):
            plan.actions.append(interpret(plan, step.text, step.table, step.doc_string))
            kept.append(step)
    return (*kept, steps[-1])


def with_fitting_names(shrunk: Scenario, original: Scenario) -> Scenario:
    """A task that became an end event is no longer called "review", unless a step speaks of it."""
    kinds = {(table.process, row.id): row.kind for table in _tables(original) for row in table.rows}
    taken = {name for names in kinds for name in names}
    spoken_of = " ".join(line for step in shrunk.steps if not _table(step) for line in step.gherkin())

    def renamed(table: ModelTable) -> ModelTable:
        new = {}
        for row in table.rows:
            if row.kind is not kinds[table.process, row.id] and f'"{row.id}"' not in spoken_of:
                names = (f"{row.kind.stem or row.kind.tag}{number}" for number in count(1))
                new[row.id] = next(name for name in names if name not in taken)
                taken.add(new[row.id])
        return renamed_table(table, new)

    steps = (given_process(renamed(table)) if (table := _table(step)) else step for step in shrunk.steps)
    return evolve(shrunk, steps=tuple(steps))


def _tables(scenario: Scenario) -> Iterator[ModelTable]:
    return filter(None, map(_table, scenario.steps))


def _table(step: Step) -> ModelTable | None:
    return table_in(step) if step.text.startswith("the process") else None
