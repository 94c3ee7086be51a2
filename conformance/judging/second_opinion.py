"""Whether a verdict comes of a capability that the engine lacks, going by what the reference does.

A user's file may hold a dated timer, a start timer, a sent message or an association that its scenario is not
about. Such a scenario is run without that capability. Its verdict stands only if that part had no say in it.
"""

from collections.abc import Iterable, Iterator, Sequence

from attrs import frozen

from conformance.protocol import Json
from conformance.scenarios import expectations as then
from conformance.scenarios.mail import CARRYING
from conformance.scenarios.plan import Plan
from conformance.scenarios.survey import nodes_that_need
from refengine.bpmn.catalogue import DATA_ASSOCIATION, START_EVENT

_Node = tuple[str, str]  # The id of its process, and its own.


@frozen
class SecondOpinion:
    plan: Plan
    on_engine: Sequence[Json]  # The instances, at the step that decided the verdict.
    on_reference: Sequence[Json] | None  # None if it cannot run the scenario.
    reference_fails: bool

    def excuses_a_failure(self, capability: str) -> bool:
        return self._came_into_play(capability) or any(each["state"] == "failed" for each in self.on_engine)

    def doubts_a_pass(self, capability: str) -> bool:
        if self.reference_fails and self._came_into_play(capability):
            return True  # It expects what an engine without the capability does.
        if capability in CARRYING and not self._came_into_play(capability):
            return False  # Nothing was sent.
        # That an event has not fired says nothing of an engine which may never fire one of its kind.
        events = self._events_of(capability)
        is_asked_about = not events.isdisjoint(self._asked_about())
        return is_asked_about and events.isdisjoint(_completed(self.on_engine))

    def _came_into_play(self, capability: str) -> bool:
        if self.on_reference is None or capability == DATA_ASSOCIATION.name:  # No observation shows one run.
            return True
        senders = self.plan.mail.senders if capability in CARRYING else set()
        completed = _completed([*self.on_engine, *self.on_reference])
        return not completed.isdisjoint(self._events_of(capability) | senders)

    def _events_of(self, capability: str) -> set[_Node]:
        if capability in CARRYING:
            return self.plan.mail.served()[capability]
        return {node for xml in self.plan.models for node in nodes_that_need(capability, xml)}

    def _asked_about(self) -> Iterator[_Node]:
        for action in self.plan.expectations:
            match action:
                case then.Fired() | then.FiredEquallyOften() | then.FiredInOrder() | then.WaitingAt():
                    yield from ((action.subject.process, element) for element in action.elements)
                case then.IsWaiting():
                    yield action.subject.process, action.element
                case then.InstanceCount(process):
                    parts = self.plan.processes[process]
                    yield from ((process, name) for name in parts if parts[name].kind == START_EVENT.tag)


def _completed(instances: Iterable[Json]) -> set[_Node]:
    return {(each["process"], element) for each in instances for element in each["completed"]}
