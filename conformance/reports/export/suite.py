"""Scenarios as one JSON file, and their models as .bpmn files."""

import json
import re
from collections.abc import Iterable

from attrs import asdict

from conformance import __version__
from conformance.errors import Refusal
from conformance.protocol import VERSION, Json
from conformance.protocol.dialects import Dialect, translate
from conformance.protocol.outside_work import completing_at_once
from conformance.reports.diagram.interchange import with_diagram
from conformance.reports.export.folder import free_name
from conformance.scenarios.clauses import Clause, register
from conformance.scenarios.expectations import Expectation, OneOf
from conformance.scenarios.meanings import changed_meaning
from conformance.scenarios.plan import Action, Assumption, Holding, Request
from conformance.scenarios.scenario import Scenario
from conformance.scenarios.selection import plan_of

FORMAT = 1
INDEX = "suite.json"


def suite_files(
    scenarios: Iterable[Scenario], dialect: Dialect, clauses: Iterable[Clause] = ()
) -> dict[str, str]:
    """The text of each file, by name. The shipped clauses are always in it: any scenario may cite them."""
    files: dict[str, str] = {}
    index = {
        "format": FORMAT,
        "suite_version": __version__,
        "protocol": VERSION,
        "dialect": dialect.name,
        "clauses": [asdict(clause) for clause in ({each.id: each for each in clauses} | register()).values()],
        "scenarios": [_scenario(scenario, dialect, files) for scenario in scenarios],
    }
    return files | {INDEX: json.dumps(index, indent=1) + "\n"}


def _scenario(scenario: Scenario, dialect: Dialect, files: dict[str, str]) -> Json:
    plan = plan_of(scenario)
    head = {
        "id": scenario.id,
        "name": scenario.name,
        "profile": scenario.profile,
        "clauses": scenario.clauses,
        "needs": sorted(plan.needs),
    }
    if reason := changed_meaning(plan, dialect.name):
        return head | {"unsupported": reason, "steps": []}
    try:
        # Drawn first, so that the captions keep the scenario's own words.
        drawn = {xml: with_diagram(completing_at_once(xml, plan.needs, dialect.name)) for xml in plan.models}
        models = {
            xml: translate(text, dialect, "data-association" in plan.needs) for xml, text in drawn.items()
        }
    except Refusal as refusal:
        return head | {"unsupported": refusal.message, "steps": []}
    names = {xml: _add_model(scenario.id, text, files) for xml, text in models.items()}
    steps = zip(scenario.steps, plan.actions, strict=True)
    return head | {"steps": [{"text": str(step), **_action(action, names)} for step, action in steps]}


def _add_model(scenario: str, text: str, files: dict[str, str]) -> str:
    name = free_name(scenario, ".bpmn", files)
    files[name] = text
    return name


def _action(action: Action, model_names: dict[str, str]) -> Json:
    match action:
        case Request("deploy", fields, tolerates):
            return {"request": {"op": "deploy"}, "model": model_names[fields["xml"]], **_tolerated(tolerates)}
        case Request(op, fields, tolerates):
            return {"request": {"op": op, **fields}, **_tolerated(tolerates)}
        case Assumption() | Holding():
            return {}
        case Expectation():
            return {"expect": _expectation(action)}


def _tolerated(kinds: tuple[str, ...]) -> Json:
    """In format 1, `tolerates` is one kind or null."""
    first, *others = kinds or (None,)
    return {"tolerates": first} | ({"also_tolerates": others} if others else {})


def type_name(kind: type[Expectation]) -> str:
    return re.sub(r"\B(?=[A-Z])", "-", kind.__name__).lower()


def _expectation(expectation: Expectation) -> Json:
    fields = asdict(expectation)
    if isinstance(expectation, OneOf):
        fields = {"alternatives": [list(map(_expectation, row)) for row in expectation.alternatives]}
    return {"type": type_name(type(expectation)), **fields}
