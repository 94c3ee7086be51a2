"""A case: models, stimuli, and what may be seen after each stimulus.

One legal schedule is enough to explain an engine's answer, and the first mostly does. So a case is made along
that one, and the others are searched only when an engine has answered otherwise. Blame needs that search.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path

from attrs import Factory, define, frozen

from conformance.errors import ScenarioError
from conformance.scenarios.model_table import ModelTable
from conformance.scenarios.plan import Plan, Request
from conformance.scenarios.scenario import Step
from conformance.scenarios.tables import to_xml
from conformance.scenarios.vocabulary import interpret
from conformance.verification.exploring.moves import fork, make, manual_scheduler
from conformance.verification.exploring.search import Search
from conformance.verification.fuzzing.outcomes import LegalOutcome, legal_outcome
from conformance.verification.fuzzing.rulings import SituationsAndRulings, with_properties
from conformance.verification.generating.choices import Chooser
from conformance.verification.generating.invalid_models import INVALID_PROCESSES
from conformance.verification.generating.models import draw_processes
from conformance.verification.generating.palette import RULINGS, Palette
from conformance.verification.generating.steps import given_process, table_in
from conformance.verification.generating.stimuli import draw_starts, draw_stimulus, is_proper
from refengine import Engine

MAX_STIMULI = 12
MAX_STATES = 1000
MAX_ENDINGS = 48
_MAX_DRAWS = 20

TOO_MANY = "a step has too many outcomes"
ENDLESS = "a step may never settle"


class NotJudged(Exception):
    """The engine cannot express the case, or what it may do there is not known. The message says why."""


@frozen
class Stage:
    step: Step
    request: Request
    legal: tuple[LegalOutcome, ...]  # Empty after a deployment, when there is nothing to look at.
    rulings: tuple[str, ...] = ()  # Those that its outcomes may rest on, by this step or an earlier one.


@frozen(repr=False, slots=False)
class Case:
    """Its stages have the outcomes of every schedule."""

    plan: Plan
    stages: tuple[Stage, ...]
    ended_by: str = ""  # Why the step after its last was left out, if one was.

    @property
    def steps(self) -> tuple[Step, ...]:
        return tuple(stage.step for stage in self.stages)

    def explored(self, index: int) -> Stage:
        """That stage, with every legal outcome."""
        return self.stages[index]


@frozen(repr=False, slots=False, kw_only=True)
class GeneratedCase(Case):
    """Its stages have only the outcome of the first schedule."""

    palette: Palette

    def explored(self, index: int) -> Stage:
        draft = self._under_every_schedule
        while len(draft.stages) <= index:
            if draft.ended_by or not draft.extend(self.stages[len(draft.stages)].step):
                raise NotJudged(f"the engine leaves the first schedule, and {draft.ended_by}")
        return draft.stages[index]

    @cached_property
    def _under_every_schedule(self) -> "_Draft":
        return _Draft(self.palette, _every_schedule)


# From states and whether to go on, to the settled states or why they are not known.
_Settle = Callable[[Sequence[Engine], Callable[[], bool]], list[Engine] | str]


def _first_schedule(engines: Sequence[Engine], is_wanted: Callable[[], bool]) -> list[Engine] | str:
    [engine] = engines
    for _ in range(MAX_STATES):
        if not (steps := engine.steps()):
            return [engine]
        make(engine, steps[0])
    return ENDLESS


def _every_schedule(engines: Sequence[Engine], is_wanted: Callable[[], bool]) -> list[Engine] | str:
    found = Search(engines, max_states=MAX_STATES, is_wanted=is_wanted).run()
    if found.endless:
        return ENDLESS
    is_whole = found.complete and len(found.endings) <= MAX_ENDINGS
    return [ending.engine for ending in found.endings] if is_whole else TOO_MANY


@define
class _Draft:
    """A case so far, with the states that it has led to."""

    palette: Palette
    settle: _Settle = _first_schedule
    plan: Plan = Factory(lambda: Plan(Path()))
    tables: dict[str, ModelTable] = Factory(dict)
    stages: list[Stage] = Factory(list)
    situations: SituationsAndRulings = Factory(
        lambda draft: SituationsAndRulings(draft.tables), takes_self=True
    )
    engines: list[Engine] = Factory(
        lambda draft: [Engine(manual_scheduler, draft.situations)], takes_self=True
    )
    ended_by: str = ""

    def case(self) -> Case:
        return GeneratedCase(self.plan, tuple(self.stages), self.ended_by, palette=self.palette)

    def end(self, reason: str) -> bool:
        self.ended_by = reason
        return False

    def offer(self, stimulus: Step) -> None:
        """A stimulus that meets what is ruled out is taken back."""
        engines, instances = [fork(engine) for engine in self.engines], self.plan.instances.copy()
        met, strays = self.situations.met.copy(), self.situations.strays.copy()
        if not self.extend(stimulus):
            self.engines, self.plan.instances, self.ended_by = engines, instances, ""
            self.situations.met, self.situations.strays = met, strays

    def deploy(self, table: ModelTable) -> bool:
        """As `extend` would, without printing the table only to parse it."""
        return self.take(given_process(table), self.plan.deploy(to_xml(table)), table)

    def extend(self, step: Step) -> bool:
        """Whether the case can go on. A step whose outcomes are unknown, or ruled out, is not added."""
        request = interpret(self.plan, step.text, step.table)
        assert isinstance(request, Request)
        return self.take(step, request, table_in(step))

    def take(self, step: Step, request: Request, table: ModelTable | None) -> bool:
        known = min(len(engine.instances) for engine in self.engines)
        for engine in self.engines:
            if not is_proper(request, engine, self.tables, self.palette):
                return self.end("a message has no one wait to take it")
            if (refusal := make(engine, request)) and refusal.kind not in request.tolerates:
                return self.end("a step is refused under some schedule")
        if table:
            self.tables[table.process] = table
            self.stages.append(Stage(step, request, ()))
            return True
        met = self.situations.met
        settled = self.settle(self.engines, lambda: self.palette.has(*met))
        for engine in () if isinstance(settled, str) else settled:
            self.situations.ended(engine, known)
        if not self.palette.has(*met):
            avoided = min(each for each in met if not self.palette.has(each))
            return self.end(f"a step meets {avoided}, which is left out")
        if isinstance(settled, str):
            return self.end(settled)
        self.engines = settled
        legal = dict.fromkeys(legal_outcome(engine, self.tables) for engine in settled)
        rulings = sorted(RULINGS[each] for each in met if each in RULINGS)
        self.stages.append(Stage(step, request, tuple(legal), tuple(rulings)))
        return True


def invalid_case(step: Step) -> Case:
    """Of one of `INVALID_PROCESSES`."""
    request, flaw = interpret(plan := Plan(Path()), step.text, step.table), INVALID_PROCESSES[step][0]
    assert isinstance(request, Request)
    return Case(plan, (Stage(step, request, (), (RULINGS[flaw],) if flaw in RULINGS else ()),))


def case_of(steps: tuple[Step, ...], palette: Palette) -> Case | None:
    """These steps as a case, if they make one."""
    draft = _Draft(palette)
    try:
        return draft.case() if all(map(draft.extend, steps)) else None
    except ScenarioError:
        return None


def draw_case(choose: Chooser, palette: Palette) -> Case:
    draft = _Draft(palette)
    has_writers = palette.has("script") or palette.has("task-commit")
    tables = (with_properties(each) if has_writers else each for each in draw_processes(choose, palette))
    if all(map(draft.deploy, tables)) and all(map(draft.extend, draw_starts(choose, palette, draft.tables))):
        longest = len(draft.stages) + MAX_STIMULI
        for _ in range(_MAX_DRAWS):
            if not (stimulus := draw_stimulus(choose, palette, draft.tables, draft.engines[0])):
                break
            draft.offer(stimulus)
            if len(draft.stages) == longest:
                break
    return draft.case()
