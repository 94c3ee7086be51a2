"""A problem as a scenario, which passes on an engine that has the problem."""

import os
from collections.abc import Callable, Collection, Sequence
from itertools import chain
from pathlib import Path

from attrs import evolve, frozen

from conformance.scenarios.phrases import quoted
from conformance.scenarios.plan import Plan
from conformance.scenarios.scenario import Scenario, Step
from conformance.verification.exploring.addressing import Addressing
from conformance.verification.exploring.narration import Narrator, abridged, tell
from conformance.verification.exploring.scenarios import under_every_schedule
from conformance.verification.exploring.search import Ending, Exploration, Search
from conformance.verification.outside.models import ModelFile, outside_work_in
from conformance.verification.outside.naming import ElementId, labels
from conformance.verification.outside.stimuli import Stimulus
from conformance.verification.outside.values import Values
from conformance.verification.soundness.tracing import Tracer, deployed, first_caller
from conformance.verification.soundness.transitions import explorations
from conformance.verification.soundness.ways import without_completions
from conformance.verification.soundness.worlds import active
from refengine import Engine, Instance, ModelError

_MAX_STATES = 20_000
_STEPS_TOLD = 40
_MAX_TRIES = 12  # At leaving a task unheld.


@frozen
class Witness:
    name: str
    remarks: tuple[str, ...]
    files: Sequence[ModelFile]
    steps: tuple[Step, ...]  # Those after the models.
    may_differ: bool = False  # A correct engine need not pass it.

    def scenario(self, folder: Path | None = None) -> Scenario:
        """With no folder for its feature file, it names the models so that it runs from any."""
        paths = (
            os.path.relpath(each.path, folder) if folder else each.path.absolute() for each in self.files
        )
        models = (Step("Given", f'the model "{Path(path).as_posix()}"') for path in paths)
        steps = _with_ands([*models, *self.steps])
        tags = ("@ruling",) if self.may_differ else ()
        return Scenario("", self.name, steps, tags, (folder or Path()) / "problems.feature")

    @property
    def can_be_written(self) -> bool:
        """A name with a quote or a line break in it fits in no step."""
        scenario = self.scenario()
        return isinstance(scenario.plan, Plan) and all(step.text.isprintable() for step in scenario.steps)

    def always_holds(self) -> bool:
        plan = (scenario := self.scenario()).plan
        conclusion = (
            under_every_schedule(scenario.steps, plan, _MAX_STATES) if isinstance(plan, Plan) else None
        )
        return not (conclusion and conclusion.judged and conclusion.observed)

    def as_ruling(self, *why: str) -> "Witness":
        return evolve(self, remarks=(*self.remarks, *why), may_differ=True)

    def a_second_late(self) -> "Witness":
        """No text says that a timer has fired at the very moment when it is due. A second later it has."""
        second = Stimulus("advance", seconds=1).step()
        steps = ([step, second] if step.text.endswith(("pass", "passes")) else [step] for step in self.steps)
        return evolve(self, steps=tuple(chain.from_iterable(steps)))

    def rulings(self) -> list[str]:
        """Those that it leans on. It must pass on the reference."""
        # Most models have no problem, and their search should not wait for the mutants to load.
        from conformance.mutants import DISSENTERS
        from conformance.mutants.hunt import leanings

        return leanings(DISSENTERS, [self.scenario()]).get("", [])


class _TracedNarrator(Narrator, Tracer):
    """A tracing engine needs a tracer, whoever else listens."""

    def __init__(self, values: Values) -> None:
        Narrator.__init__(self)
        Tracer.__init__(self, values)


@frozen
class Rehearsal:
    """Stimuli on the reference, with a clock that runs, under every schedule."""

    held: frozenset[ElementId]
    stimuli: Sequence[Stimulus]
    search: Search
    found: Exploration
    showing: Sequence[Ending]  # The endings that have the problem.

    @property
    def is_certain(self) -> bool:
        return len(self.showing) == len(self.found.endings)

    def schedule(self, values: Values) -> list[str]:
        trail = self.showing[0].trail if self.showing else self.found.endless
        lines = tell(*self.search.replay(trail, _TracedNarrator(values))) if trail else []
        return abridged(lines, _STEPS_TOLD // 2)


@frozen
class Stage:
    """Where problems are rehearsed."""

    files: Sequence[ModelFile]
    values: Values
    reduce: bool

    @property
    def holdable(self) -> set[ElementId]:
        return {task for file in self.files for task in file.elements(file.holdable)}

    def rehearse(
        self, held: Collection[ElementId], stimuli: Sequence[Stimulus], shows: Callable[[Engine], object]
    ) -> Rehearsal:
        try:
            engine = deployed(self.files, held, Tracer(self.values))
        except ModelError:  # What a task writes is refused unless it is held.
            held = {*held, *outside_work_in(self.files)}
            engine = deployed(self.files, held, Tracer(self.values))
        addressing = Addressing(by_number=any(each.iteration or "#" in each.instance for each in stimuli))
        requests = [each.request() for each in stimuli]
        search = Search([engine], requests, self.reduce, addressing=addressing, max_states=_MAX_STATES)
        first, *others = explorations(search)
        found = evolve(first, endings=[ending for each in (first, *others) for ending in each.endings])
        showing = [ending for ending in first.endings if shows(ending.engine)]
        return Rehearsal(frozenset(held), stimuli, search, found, showing)

    def simplified(self, first: Rehearsal, shows: Callable[[Engine], bool]) -> Rehearsal:
        """With no task held that need not be, as long as that leaves no more to the schedule."""
        best = first
        for tasks in [set(first.held), *({task} for task in sorted(first.held)[:_MAX_TRIES])]:
            stimuli = without_completions(best.stimuli, {name for _, name in tasks})
            if stimuli is not None and tasks and tasks <= best.held and best.showing:
                other = self.rehearse(best.held - tasks, stimuli, shows)
                is_as_good = (
                    other.held < best.held
                    and other.found.complete
                    and not other.found.endless
                    and other.is_certain >= best.is_certain
                )
                if (
                    is_as_good
                    and other.showing
                    and _data(other.showing[0].engine) == _data(best.showing[0].engine)
                ):
                    best = other
        return best


def _data(engine: Engine) -> list[object]:
    return [instance.variables for instance in active(engine)]


def sole_instance(stimuli: Sequence[Stimulus]) -> str:
    """The one that a scenario need not name, if there is one."""
    started = [each.instance for each in stimuli if each.op == "start"]
    return started[0] if len(started) == 1 else ""


def steps_of(stimuli: Sequence[Stimulus]) -> list[Step]:
    return [stimulus.step(sole_instance(stimuli)) for stimulus in stimuli]


def within(label: str, unnamed: str) -> str:
    return "" if label == unnamed else f' in "{label}"'


def the_instance(label: str, unnamed: str) -> str:
    return "the instance" if label == unnamed else f'the instance "{label}"'


def family_of(engine: Engine, first: Instance) -> list[tuple[str, Instance]]:
    """The active ones, with their names in steps."""
    names = labels(engine)
    return [
        (names[each.number], each) for each in active(engine) if first_caller(engine.instances, each) is first
    ]


def where_it_waits(engine: Engine, first: Instance, unnamed: str) -> list[Step]:
    return [
        Step(
            "Then",
            f"{the_instance(label, unnamed)} is waiting at {quoted(sorted(each.waiting)) or 'nothing'}",
        )
        for label, each in family_of(engine, first)
    ]


def _with_ands(steps: Sequence[Step]) -> tuple[Step, ...]:
    before = [None, *(step.keyword for step in steps)]
    pairs = zip(steps, before, strict=False)
    return tuple(evolve(step, keyword="And") if step.keyword == last else step for step, last in pairs)
