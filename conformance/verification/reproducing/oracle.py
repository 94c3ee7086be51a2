"""Whether a smaller scenario is still true, and still asks only what the original did."""

from collections.abc import Callable
from functools import cached_property

from attrs import evolve

from conformance.adapters.reference import ReferenceAdapter
from conformance.judging.trial import Judgement, judge
from conformance.mutants import DISSENTERS, MUTANTS, Mutant
from conformance.protocol.client import Client
from conformance.protocol.serving import InProcess
from conformance.scenarios.expectations import Fired, InstanceCount, OfInstance, View, WaitingAt
from conformance.scenarios.phrases import quoted, times
from conformance.scenarios.plan import UNNAMED
from conformance.scenarios.scenario import Scenario
from conformance.scenarios.selection import plan_of
from conformance.verification.exploring.scenarios import under_every_schedule
from conformance.verification.reproducing.symptoms import gist
from refengine import ModelError, load
from refengine.bpmn.catalogue import END_EVENT

_MAX_STATES = 20_000


def _on(new_adapter: Callable[[], object], scenario: Scenario) -> Judgement:
    with Client(lambda: InProcess(new_adapter())) as client:
        return judge(scenario, client)


def on_the_reference(scenario: Scenario) -> Judgement:
    return _on(ReferenceAdapter, scenario)


def doubt_about(scenario: Scenario) -> str:
    """Why it is not known to hold on the reference under all schedules. Empty if it is."""
    run = on_the_reference(scenario)
    if run.verdict == "fail":
        return f"the reference engine fails it too: {run.observed}"
    if run.verdict != "pass":
        return f"the reference engine cannot run it: {run.message}"
    found = under_every_schedule(scenario.steps, plan_of(scenario), _MAX_STATES)
    if found.observed and found.judged:
        return f"under some legal schedule the reference engine fails it too: {found.observed}"
    return found.observed


def restated(scenario: Scenario, failure: Judgement) -> Scenario | None:
    """With what the reference showed, where the last step only counts: fewer stimuli mean fewer fires."""
    *before, last = scenario.steps
    expectation = plan_of(scenario).actions[-1]
    if failure.step != len(before):
        return None
    view = View({"instances": failure.instances}, None)
    subject = expectation.subject if isinstance(expectation, OfInstance) else None
    instance = subject.find(view) if subject else None
    name = f' "{subject}"' if subject and subject.name != UNNAMED else ""
    match expectation:
        case InstanceCount(process):
            count = view.count(process)
            text = f'the process "{process}" has {count} instance{"s" * (count != 1)}'
        case Fired(_, (element,), least, most) if instance and least == most:
            verb = "completed" if " completed" in last.text else "fired"
            count = instance["completed"].count(element)
            text = f'"{element}" has ' + (f"{verb} {times(count)}" if count else f"not {verb}")
            text += name and f" in{name}"
        case WaitingAt() if instance and instance["waiting"]:
            text = f"the instance{name} is waiting at {quoted(instance['waiting'])}"
        case _:
            return None
    return evolve(scenario, steps=(*before, evolve(last, text=text)))


class Demands:
    """What the original scenario asks of an engine."""

    def __init__(self, original: Scenario) -> None:
        self.original = original

    def cover(self, smaller: Scenario) -> bool:
        if _flaws(smaller) != _flaws(self.original):
            return False
        if _without_end_event(smaller) - _without_end_event(self.original):
            return False
        return all(_on(each.new_adapter, smaller).verdict == "pass" for each in self._acquitted)

    @cached_property
    def _acquitted(self) -> list[Mutant]:
        """Engines that rule otherwise, or for a scenario of the standard break only an SRD, and pass."""
        beyond = [each for each in MUTANTS if each.clause.startswith("SRD-")]
        engines = [*DISSENTERS, *(beyond if self.original.profile == "bpmn" else ())]
        return [each for each in engines if _on(each.new_adapter, self.original).verdict == "pass"]


def _without_end_event(scenario: Scenario) -> set[str]:
    """A process with no end event is legal, but a maintainer would suspect the model."""
    processes = plan_of(scenario).processes
    return {
        name for name in processes if all(part.kind != END_EVENT.tag for part in processes[name].values())
    }


def _flaws(scenario: Scenario) -> set[str]:
    """A model that is to be rejected must stay invalid for the same reason."""
    flaws = set()
    for xml in plan_of(scenario).models:
        try:
            load(xml)
        except ModelError as error:
            flaws.add(gist(str(error)))
    return flaws
