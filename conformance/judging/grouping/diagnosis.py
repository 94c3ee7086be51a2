"""From a failed scenario to its symptom."""

import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from attrs import evolve

from conformance.errors import AdapterError, ScenarioError
from conformance.judging.grouping.graph import Process, processes_of
from conformance.judging.grouping.symptom import Manner, Symptom
from conformance.judging.grouping.tracing import Trace
from conformance.judging.results import ScenarioResult
from conformance.judging.trial import DEADLOCKED
from conformance.scenarios import expectations as expect
from conformance.scenarios import vocabulary
from conformance.scenarios.plan import Action, Plan, Request
from refengine import ModelError, load
from refengine.bpmn.kinds import Position

_REFUSAL = re.compile(r"the engine answered ([\w-]+): (.*)", re.DOTALL)


def symptom_of(result: ScenarioResult) -> Symptom:
    actions = _actions(result)
    requests = [each for each in actions if isinstance(each, Request)]
    observed, instances = result.judgement.observed, result.judgement.instances
    symptom = Symptom(Manner.OTHER)
    if observed.startswith(DEADLOCKED):
        symptom = Symptom(Manner.DEADLOCKS, said=observed.removeprefix(DEADLOCKED).strip(":; "))
    elif (refusal := _REFUSAL.fullmatch(observed)) and refusal[1] != "not-waiting":
        symptom = Symptom(Manner.REFUSES, said=refusal[2])
    elif actions and actions[-1] == expect.Answered("rejected"):
        symptom = Symptom(Manner.ACCEPTS, said=_why_rejected(requests[-1].fields["xml"]))
    elif actions:
        with suppress(AdapterError):  # The observation lacks something that a step looks at.
            symptom = _of_action(
                actions[-1], expect.View({"instances": instances}, None), processes_of(result)
            )
    # A scenario may fail an instance on purpose, to look at something else.
    troubled = [each for each in instances if each["state"] != "failed" or symptom.manner is Manner.FAILS]
    said = symptom.said or next(filter(None, (each.get("failure") for each in troubled)), "")
    return evolve(symptom, said=said, request=requests[-1].op if requests else "")


def _actions(result: ScenarioResult) -> list[Action]:
    """Up to the step that failed. There are none if this release of the kit cannot read the steps."""
    plan, models = Plan(Path()), iter(result.models)
    try:
        for step in result.steps[: result.failed_at[0] + 1] if result.failed_at else ():
            if vocabulary.deploys(step.text):  # The results hold the model; its file may be gone.
                plan.actions.append(plan.deploy(next(models, "")))
            else:
                plan.actions.append(vocabulary.interpret(plan, step.text, step.table, step.doc_string))
    except ScenarioError:
        return []
    return plan.actions


def _why_rejected(xml: str) -> str:
    try:
        load(xml)
    except ModelError as error:
        return error.reasons[0].message
    return ""


def _of_action(action: Action, view: expect.View, processes: Mapping[str, Process]) -> Symptom:
    match action:
        case expect.OneOf(alternatives):
            rows = ([each for each in row if _is_unmet(each, view)] for row in alternatives)
            if nearest := min(filter(None, rows), key=len, default=None):
                return _of_action(nearest[0], view, processes)
        case expect.OfInstance(subject):
            process, instance = processes.get(subject.process, {}), subject.find(view)
            return (
                Trace(process, instance).against(action) if instance else _of_starts(process, Manner.SILENT)
            )
        case expect.InstanceCount(name, count):
            manner = Manner.SILENT if view.count(name) < count else Manner.REPEATS
            return _of_starts(processes.get(name, {}), manner)
        case Request(_, {"element": element, "process": name, "nth": nth}):
            process, instance = processes.get(name, {}), view.instance(expect.Subject(name, None, nth))
            return (
                Trace(process, instance).absent(element) if instance else _of_starts(process, Manner.SILENT)
            )
        case Request(_, fields) if "element" in fields:
            for instance in view.observation["instances"]:
                if instance["instance"] == fields["instance"]:
                    return Trace(processes.get(instance["process"], {}), instance).absent(fields["element"])
    return Symptom(Manner.OTHER, check=type(action).__name__)


def _is_unmet(expectation: expect.Expectation, view: expect.View) -> bool:
    return isinstance(expectation, expect.OfInstance) and bool(expectation.mismatch(view))


def _of_starts(process: Process, manner: Manner) -> Symptom:
    starts = [each for each in process.values() if each.position is Position.PROCESS_START]
    return Symptom(manner, tuple([each for each in starts if each.triggers] or starts), process)
