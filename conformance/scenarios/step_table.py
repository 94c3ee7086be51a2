"""From a step's text to its action. `vocabulary` has the steps themselves."""

import re
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, TypeVar

from conformance.errors import ScenarioError
from conformance.scenarios.grammar import StepDefinition
from conformance.scenarios.plan import Action, Plan
from conformance.scenarios.tables import Table

STEPS: list[StepDefinition] = []

_Builder = TypeVar("_Builder", bound=Callable[..., Action])


def step(keyword: str, wording: str, argument: str | None = None) -> Callable[[_Builder], _Builder]:
    def define(build: _Builder) -> _Builder:
        STEPS.append(StepDefinition(keyword, wording, build, argument))
        return build

    return define


@lru_cache(maxsize=4096)
def find_step(text: str) -> tuple[StepDefinition, re.Match[str]] | None:
    return next(((each, match) for each in STEPS if (match := each.pattern.fullmatch(text))), None)


def interpret(plan: Plan, text: str, table: Table | None = None, doc_string: str | None = None) -> Action:
    """The action of one step. What it needs of an engine is added to the plan."""
    found = find_step(text)
    if not found:
        if find_step(re.sub("[“”„]", '"', text)):
            raise ScenarioError('this step has curly quotes; write "straight" ones')
        raise ScenarioError(f"unknown step; the nearest is: {_nearest_step(text)}")
    definition, match = found
    given: dict[str, Any] = {name: value for name, value in (("table", table), ("text", doc_string)) if value}
    if list(given) != ([definition.argument] if definition.argument else []):
        wanted = {"table": "a table", "text": "a doc string", None: "no table or doc string"}
        raise ScenarioError(f"this step takes {wanted[definition.argument]}")
    action = definition.build(plan, **_by_id(plan, definition.slots(match)), **given)
    plan.note(action)
    return action


def _by_id(plan: Plan, slots: dict[str, Any]) -> dict[str, Any]:
    """A step may name elements by their labels."""
    if slots.keys().isdisjoint(("element", "elements")):
        return slots
    id_of = partial(plan.element, plan.subject(slots.get("instance")).process)
    if "element" in slots:
        return slots | {"element": id_of(slots["element"])}
    return slots | {"elements": tuple(map(id_of, slots["elements"]))}


def _nearest_step(text: str) -> str:
    from difflib import SequenceMatcher

    def likeness(example: str) -> float:
        one, other = (re.sub(r'"[^"]*"', '""', each) for each in (text[:200], example))
        return SequenceMatcher(None, one, other).ratio()

    examples = [each.example(optional) for each in STEPS for optional in (False, True)]
    return max([*examples, *(example.replace("2 times", "once") for example in examples)], key=likeness)
