"""A scenario's steps as actions, and what the steps so far have declared."""

from pathlib import Path

from attrs import Factory, define, evolve, fields, frozen

from conformance.errors import ScenarioError
from conformance.protocol import Json
from conformance.protocol.outside_work import held
from conformance.scenarios.calendar import Calendar
from conformance.scenarios.data_flow import DataFlow, needs_of_all
from conformance.scenarios.expectations import Answered, Expectation, HasValue, OfInstance, Subject
from conformance.scenarios.labels import id_named, with_labels
from conformance.scenarios.mail import CARRYING, Mail
from conformance.scenarios.phrases import nearest
from conformance.scenarios.survey import Part, Survey, survey
from refengine.bpmn.catalogue import (
    CALENDAR,
    CALLS_GLOBAL_TASK,
    DATA_ASSOCIATION,
    GLOBAL_SCRIPT_TASK,
    GLOBAL_USER_TASK,
    SCRIPT_TASK,
    TIMER,
    TIMER_START,
    USER_TASK,
)

UNNAMED = "the instance"
_OF_PASSING_TIME = frozenset({CALENDAR.name, TIMER_START.name})
_INFERRED = CARRYING | _OF_PASSING_TIME | {DATA_ASSOCIATION.name}


@frozen
class Request:
    op: str
    fields: Json
    tolerates: tuple[str, ...] = ()  # An error reply of these kinds is left to the following steps to judge.


@frozen
class Assumption:
    """The scenario holds only for engines with this capability."""

    capability: str


@frozen
class Holding:
    """Nothing is left to do: the task's model has been deployed with a user task in its place."""

    task: str


Action = Request | Expectation | Assumption | Holding


@define
class Plan:
    folder: Path  # Model files are found from here.
    actions: list[Action] = Factory(list)  # One for each step.
    needs: set[str] = Factory(set)
    processes: dict[str, dict[str, Part]] = Factory(dict)
    instances: dict[str, Subject] = Factory(dict)
    calendar: Calendar = Factory(Calendar)
    needs_if_time_passes: set[str] = Factory(set)
    tables: set[str] = Factory(set)  # The XML of those models that were given as tables.
    global_tasks: dict[str, str] = Factory(dict)  # Tags by id.
    callees: set[str] = Factory(set)
    data_flow: DataFlow = Factory(DataFlow)
    mail: Mail = Factory(Mail)
    uses_labels: bool = False

    @property
    def models(self) -> list[str]:
        return [
            each.fields["xml"] for each in self.actions if isinstance(each, Request) and each.op == "deploy"
        ]

    @property
    def expectations(self) -> list[Expectation]:
        """Those inside alternatives too."""
        return [part for each in self.actions if isinstance(each, Expectation) for part in each.parts()]

    @property
    def presumed(self) -> set[str]:
        """Needs that are read from what a file holds, though the scenario may never rely on that part."""
        if self.tables.issuperset(self.models):
            return set()
        return self.needs & _INFERRED - ({CALENDAR.name} if self.calendar.is_consulted else set())

    def deploy(self, xml: str, is_table: bool = False) -> Request:
        """A file may hold timers that its scenario is not about. Those need nothing until time passes."""
        found = survey(xml)
        for process, parts in found.processes.items():
            # Instances of an earlier form may still be running, so steps can name its elements too.
            self.processes[process] = self.processes.get(process, {}) | parts
        self.needs_if_time_passes |= found.needs & _OF_PASSING_TIME
        self.needs |= found.needs if is_table or self.calendar.now else found.needs - _OF_PASSING_TIME
        self.tables.update([xml] if is_table else [])
        self.data_flow.add_model(xml)
        self.needs |= needs_of_all(xml) if is_table else set()  # No tool has drawn its associations.
        self._link_calls(found)
        return Request("deploy", {"xml": xml})

    def _link_calls(self, found: Survey) -> None:
        self.global_tasks |= found.global_tasks
        self.callees.update(part.callee for parts in found.processes.values() for part in parts.values())
        called = {tag for name, tag in self.global_tasks.items() if name and name in self.callees}
        if called:
            self.needs.add(CALLS_GLOBAL_TASK.name)
        if GLOBAL_SCRIPT_TASK.tag in called and SCRIPT_TASK.capability:
            self.needs.add(SCRIPT_TASK.capability.name)

    def note(self, action: Action) -> None:
        """Add what the action needs of an engine, or makes the models need."""
        if isinstance(action, Request):
            self.data_flow.written.update(action.fields.get("variables", ()))
            if self.mail.note(action.op, action.fields):
                self.needs = self.needs - CARRYING | self.mail.needs()
        elif isinstance(action, Assumption):
            self.needs.add(action.capability)
        elif isinstance(action, Expectation):
            self.needs.update(action.needs)
            self.data_flow.read.update([str(action.path[0])] if isinstance(action, HasValue) else [])
        self.needs |= self.data_flow.new_needs()

    def hold(self, name: str, process: str | None) -> Holding:
        """The steps so far are planned again, since a user task may need less than the task did."""
        if any(isinstance(action, Request) and action.op != "deploy" for action in self.actions):
            raise ScenarioError(
                "a task is held as its model is deployed; put this step right after the model"
            )
        process, task = self._holdable(name, process)
        again = Plan(self.folder, uses_labels=self.uses_labels)
        for action in self.actions:
            planned = action
            if isinstance(action, Request):
                xml = action.fields["xml"]
                changed = held(xml, [task]) if process in survey(xml).processes else xml
                planned = evolve(again.deploy(changed, xml in self.tables), tolerates=action.tolerates)
            again.note(planned)
            again.actions.append(planned)
        self.actions[:] = again.actions
        for field in fields(Plan):
            if field.name != "actions":  # A caller may have the list in hand, to append to.
                setattr(self, field.name, getattr(again, field.name))
        return Holding(task)

    def _holdable(self, name: str, process: str | None) -> tuple[str, str]:
        owners = (
            self._owners(name) if process is None and len(self.processes) > 1 else [self.process(process)]
        )
        if len(owners) > 1:
            raise ScenarioError(
                f'{len(owners)} processes have {name!r}; say which: `"{name}" of "id" is held`'
            )
        task = self.element(owners[0], name)
        if not (part := self.processes[owners[0]][task]).can_be_held:
            raise ScenarioError(f"{name!r} is a {part.kind}, and stands for no outside work")
        return owners[0], task

    def _owners(self, name: str) -> list[str]:
        everywhere = {each: part for parts in self.processes.values() for each, part in parts.items()}
        task = id_named(name, everywhere, "the model")
        return [process for process, parts in self.processes.items() if task in parts]

    def advance(self, duration: str) -> Request:
        self.needs |= {TIMER.capability.name, *self.needs_if_time_passes}
        return Request("advance", {"duration": duration})

    def process(self, name: str | None) -> str:
        if name is None:
            # A pool drawn as a black box has a process with nothing in it.
            candidates = [name for name, parts in self.processes.items() if parts] or list(self.processes)
            if not candidates:
                raise ScenarioError('no process is given; begin with `Given the process "order":`')
            callers = [name for name in candidates if name not in self.callees]
            candidates = callers if len(callers) == 1 else candidates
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

    def address(self, name: str | None) -> Json:
        """The fields of a request that say which instance it is for."""
        subject = self.subject(name)
        if subject.name is not None:
            return {"instance": subject.name}
        self.needs.add("address")
        return {"instance": None, "process": subject.process, "nth": subject.nth}

    def element(self, process: str, name: str) -> str:
        """The id of the element with this id or label."""
        found = id_named(name, self.processes[process], f"the process {process!r}")
        self.uses_labels |= found != name
        return found

    def part(self, subject: Subject, element: str) -> Part:
        part = self.processes[subject.process][self.element(subject.process, element)]
        if self.global_tasks.get(part.callee) == GLOBAL_USER_TASK.tag and part.callee not in self.processes:
            return evolve(part, kind=USER_TASK.tag, is_wait_state=True)
        return part

    def in_own_words(self, message: str, action: Action) -> str:
        """Engines speak of ids, which mean little to someone who names elements by their labels."""
        if not self.uses_labels:
            return message
        own = [self.processes[action.subject.process]] if isinstance(action, OfInstance) else []
        return with_labels(message, own or self.processes.values())

    def answer_to(self, ops: tuple[str, ...], tolerated: str, expected: str | None) -> Answered:
        """Have the step before this one hand its error reply on, to be judged here."""
        previous = self.actions[-1] if self.actions else None
        if not isinstance(previous, Request) or previous.op not in ops:
            raise ScenarioError(f"this step must directly follow a step that does a {' or '.join(ops)}")
        others = (kind for kind in previous.tolerates if kind != tolerated)
        self.actions[-1] = evolve(previous, tolerates=(tolerated, *others))
        return Answered(expected)
