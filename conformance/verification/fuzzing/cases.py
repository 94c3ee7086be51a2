"""A case: models, stimuli, and after each stimulus every outcome that some schedule allows."""

from pathlib import Path

from attrs import Factory, define, frozen
from hypothesis import strategies as st

from conformance.errors import ScenarioError
from conformance.scenarios.model_table import ModelTable
from conformance.scenarios.plan import Plan, Request
from conformance.scenarios.scenario import Step
from conformance.scenarios.vocabulary import interpret
from conformance.verification.exploring.moves import fork, make, manual_scheduler
from conformance.verification.exploring.search import Search
from conformance.verification.fuzzing.calls import situations_of_ending
from conformance.verification.fuzzing.outcomes import LegalOutcome, legal_outcome
from conformance.verification.fuzzing.rulings import SituationsAndRulings, with_properties
from conformance.verification.generating.choices import Chooser, choosers
from conformance.verification.generating.invalid_models import INVALID_PROCESSES
from conformance.verification.generating.models import draw_processes
from conformance.verification.generating.palette import RULINGS, Palette
from conformance.verification.generating.steps import given_process, table_in
from conformance.verification.generating.stimuli import draw_starts, draw_stimulus, is_proper
from refengine import Engine

MAX_STIMULI = 12
_MAX_DRAWS = 20
_MAX_STATES = 1000
_MAX_ENDINGS = 48


@frozen
class Stage:
    step: Step
    request: Request
    legal: tuple[LegalOutcome, ...]  # Empty after a deployment, when there is nothing to look at.
    rulings: tuple[str, ...] = ()  # Those that its outcomes may rest on, by this step or an earlier one.


@frozen(repr=False)
class Case:
    plan: Plan
    stages: tuple[Stage, ...]
    cut_short: bool  # It ends where a step had too many outcomes to explore, or may never settle.
    invalid: str  # What is wrong with its one model, which the engine must reject.
    ended_by: str  # Why the step after its last was left out, if one was.

    @property
    def steps(self) -> tuple[Step, ...]:
        return tuple(stage.step for stage in self.stages)


@define
class _Draft:
    """A case so far, with every state that the engine may be in."""

    palette: Palette
    plan: Plan = Factory(lambda: Plan(Path()))
    tables: dict[str, ModelTable] = Factory(dict)
    stages: list[Stage] = Factory(list)
    situations: SituationsAndRulings = Factory(
        lambda draft: SituationsAndRulings(draft.tables), takes_self=True
    )
    engines: list[Engine] = Factory(
        lambda draft: [Engine(manual_scheduler, draft.situations)], takes_self=True
    )
    cut_short: bool = False
    invalid: str = ""
    ended_by: str = ""

    def case(self) -> Case:
        return Case(self.plan, tuple(self.stages), self.cut_short, self.invalid, self.ended_by)

    def end(self, reason: str) -> bool:
        self.ended_by = reason
        return False

    def offer(self, stimulus: Step) -> bool:
        """Whether the case can go on. A stimulus that meets what is ruled out is taken back, for another."""
        engines, instances = [fork(engine) for engine in self.engines], self.plan.instances.copy()
        met, strays = self.situations.met.copy(), self.situations.strays.copy()
        if not self.extend(stimulus) and not self.cut_short:
            self.engines, self.plan.instances, self.ended_by = engines, instances, ""
            self.situations.met, self.situations.strays = met, strays
        return not self.cut_short

    def extend(self, step: Step) -> bool:
        """Whether the case can go on. A step whose outcomes are unknown, or ruled out, is not added."""
        request = interpret(self.plan, step.text, step.table)
        assert isinstance(request, Request)
        if step in INVALID_PROCESSES:
            self.invalid = INVALID_PROCESSES[step][0]
            ruling = (RULINGS[self.invalid],) if self.invalid in RULINGS else ()
            self.stages.append(Stage(step, request, (), ruling))
            return False
        known = min(len(engine.instances) for engine in self.engines)
        for engine in self.engines:
            if not is_proper(request, engine, self.tables, self.palette):
                return self.end("a message has no one wait to take it")
            if (refusal := make(engine, request)) and refusal.kind != request.tolerates:
                return self.end(f"the reference refuses a step: {refusal}")
        if table := table_in(step):
            self.tables[table.process] = table
            self.stages.append(Stage(step, request, ()))
            return True
        found = Search(
            self.engines, max_states=_MAX_STATES, is_wanted=lambda: self.palette.has(*self.situations.met)
        ).run()
        for ending in found.endings:
            self.situations.met.update(situations_of_ending(ending.engine, known))
        if avoided := sorted(each for each in self.situations.met if not self.palette.has(each)):
            return self.end(f"a step meets {avoided[0]}, which is left out")
        self.cut_short = not found.complete or bool(found.endless) or len(found.endings) > _MAX_ENDINGS
        if self.cut_short:
            return self.end(f"a step {'may never settle' if found.endless else 'has too many outcomes'}")
        self.engines = [ending.engine for ending in found.endings]
        legal = dict.fromkeys(legal_outcome(engine, self.tables) for engine in self.engines)
        rulings = sorted(RULINGS[each] for each in self.situations.met & RULINGS.keys())
        self.stages.append(Stage(step, request, tuple(legal), tuple(rulings)))
        return True


def cases(palette: Palette) -> st.SearchStrategy[Case]:
    return choosers(256).map(lambda choose: draw_case(choose, palette))


def case_of(steps: tuple[Step, ...], palette: Palette) -> Case | None:
    """These steps as a case, if they make one."""
    draft = _Draft(palette)
    try:
        return draft.case() if all(map(draft.extend, steps)) else None
    except ScenarioError:
        return None


def draw_case(choose: Chooser, palette: Palette) -> Case:
    draft = _Draft(palette)
    invalid = [step for step, names in INVALID_PROCESSES.items() if palette.has("invalid-model", *names)]
    if invalid and choose.sometimes(1, 12):
        draft.extend(choose.one_of(invalid))
        return draft.case()
    has_writers = palette.has("script") or palette.has("task-commit")
    for table in draw_processes(choose, palette):
        if not draft.extend(given_process(with_properties(table) if has_writers else table)):
            return draft.case()
    if not all(map(draft.extend, draw_starts(choose, palette, draft.tables))):
        return draft.case()
    longest = len(draft.stages) + MAX_STIMULI
    for _ in range(_MAX_DRAWS):
        stimulus = draw_stimulus(choose, palette, draft.tables, draft.engines)
        if not (stimulus and draft.offer(stimulus)) or len(draft.stages) == longest:
            break
    return draft.case()
