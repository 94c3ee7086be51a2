"""A scenario's steps as actions, and what the steps so far have declared."""

from pathlib import Path

from attrs import Factory, define, evolve, frozen

from conformance.errors import ScenarioError
from conformance.protocol import Json
from conformance.scenarios.calendar import Calendar
from conformance.scenarios.expectations import Answered, Expectation, Subject
from conformance.scenarios.phrases import nearest
from conformance.scenarios.survey import Part, survey
from refengine.bpmn.catalogue import CALENDAR, TIMER, TIMER_START

UNNAMED = "the instance"
_OF_PASSING_TIME = frozenset({CALENDAR.name, TIMER_START.name})


@frozen
class Request:
    op: str
    fields: Json
    tolerates: str | None = None  # An error reply of this kind is left to the following steps to judge.


@frozen
class Assumption:
    """The scenario holds only for engines with this capability."""

    capability: str


Action = Request | Expectation | Assumption


@define
class Plan:
    folder: Path  # Model files are found from here.
    actions: list[Action] = Factory(list)  # One for each step.
    needs: set[str] = Factory(set)
    processes: dict[str, dict[str, Part]] = Factory(dict)
    instances: dict[str, Subject] = Factory(dict)
    calendar: Calendar = Factory(Calendar)
    needs_if_time_passes: set[str] = Factory(set)

    @property
    def models(self) -> list[str]:
        return [
            each.fields["xml"] for each in self.actions if isinstance(each, Request) and each.op == "deploy"
        ]

    def deploy(self, xml: str, is_table: bool = False) -> Request:
        """A file may hold timers that its scenario is not about. Those need nothing until time passes."""
        found = survey(xml)
        self.processes |= found.processes
        self.needs_if_time_passes |= found.needs & _OF_PASSING_TIME
        self.needs |= found.needs if is_table or self.calendar.now else found.needs - _OF_PASSING_TIME
        return Request("deploy", {"xml": xml})

    def advance(self, duration: str) -> Request:
        self.needs |= {TIMER.capability.name, *self.needs_if_time_passes}
        return Request("advance", {"duration": duration})

    def process(self, name: str | None) -> str:
        if name is None:
            # A pool drawn as a black box has a process with nothing in it.
            candidates = [name for name, parts in self.processes.items() if parts] or list(self.processes)
            if not candidates:
                raise ScenarioError('no process is given; begin with `Given the process "order":`')
            if len(candidates) > 1:
                raise ScenarioError(
                    f'{len(candidates)} processes are given; say which: `an instance of "id"`'
                )
            return candidates[0]
        if name not in self.processes:
            raise ScenarioError(f"no process {name!r} is given{nearest(name, list(self.processes))}")
        return name

    def subject(self, name: str | None) -> Subject:
        if name is None:
            if not self.instances:
                raise ScenarioError("no instance has been started; add `Given an instance started`")
            if UNNAMED in self.instances or len(self.instances) == 1:
                return self.instances.get(UNNAMED) or next(iter(self.instances.values()))
            raise ScenarioError(f'{len(self.instances)} instances have been started; say which: `in "name"`')
        if name in self.instances:
            return self.instances[name]
        process, mark, nth = name.rpartition("#")
        if mark and nth.isdecimal() and len(nth) < 10 and int(nth) > 0:
            return Subject(self.process(process), None, int(nth))
        raise ScenarioError(f"no instance {name!r} has been started{nearest(name, list(self.instances))}")

    def addressee(self, name: str | None) -> str:
        subject = self.subject(name)
        if subject.name is None:
            raise ScenarioError(f"the engine started {name!r}, so it has no name to send a request to")
        return subject.name

    def part(self, subject: Subject, element: str) -> Part:
        parts = self.processes[subject.process]
        if element not in parts:
            hint = nearest(element, list(parts))
            raise ScenarioError(f"the process {subject.process!r} has no element {element!r}{hint}")
        return parts[element]

    def answer_to(self, ops: tuple[str, ...], tolerated: str, expected: str | None) -> Answered:
        """Have the step before this one hand its error reply on, to be judged here."""
        previous = self.actions[-1] if self.actions else None
        if not isinstance(previous, Request) or previous.op not in ops:
            raise ScenarioError(f"this step must directly follow a step that does a {' or '.join(ops)}")
        self.actions[-1] = evolve(previous, tolerates=tolerated)
        return Answered(expected)
