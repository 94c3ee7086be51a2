"""The random search: a Hypothesis state machine over generated models, stimuli and schedules.

Unlike the exhaustive search, it also makes requests while the engine is still busy.
"""

from pathlib import Path

from hypothesis import seed
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from conformance.scenarios.model_table import ModelTable
from conformance.scenarios.plan import Plan, Request
from conformance.scenarios.scenario import Step
from conformance.scenarios.vocabulary import interpret
from conformance.verification.checking.exhaustive import Example, Tally, compare_by_default
from conformance.verification.checking.ledger import is_honest
from conformance.verification.checking.monitor import Monitor
from conformance.verification.checking.properties import OF_MOVES, OF_SETTLED_STATES
from conformance.verification.checking.systems import System
from conformance.verification.exploring.moves import Move, make, manual_scheduler
from conformance.verification.exploring.narration import Narrator, tell
from conformance.verification.generating.choices import Chooser
from conformance.verification.generating.models import draw_processes
from conformance.verification.generating.palette import Palette
from conformance.verification.generating.steps import given_process
from conformance.verification.generating.stimuli import draw_starts, draw_stimulus
from conformance.verification.generating.strategies import choosers, search_settings
from refengine import Engine
from refengine.core.model import Conditional
from refengine.schedules import enabled

_INVARIANTS = {each.name for each in (*OF_MOVES, *OF_SETTLED_STATES) if each.kind == "invariant"}
_PALETTE = Palette()
_STEPS_TO_SETTLE = 200


class BrokenInvariant(Exception):
    def __init__(self, name: str, example: Example) -> None:
        self.name, self.example = name, example


class Schedules(RuleBasedStateMachine):
    def __init__(self, engine_type: type[Engine], tally: Tally) -> None:
        super().__init__()
        self.tally = tally
        self.monitor = Monitor()
        self.engine = engine_type(manual_scheduler, self.monitor)
        self.plan = Plan(Path())
        self.tables: dict[str, ModelTable] = {}
        self.steps: list[Step] = []
        self.choices: list[int | Request] = []

    @initialize(choose=choosers(128))
    def deploy_and_start(self, choose: Chooser) -> None:
        for table in draw_processes(choose, _PALETTE):
            self.tables[table.process] = table
            self.request(given_process(table))
        for step in draw_starts(choose, _PALETTE, self.tables):
            self.request(step)

    @rule(choices=st.binary(min_size=1, max_size=16))
    def take_some_steps(self, choices: bytes) -> None:
        for choice in choices:
            self.step(choice)

    @rule(choose=choosers(8), schedule=choosers(64))
    def stimulate_when_settled(self, choose: Chooser, schedule: Chooser) -> None:
        for _ in range(_STEPS_TO_SETTLE):
            if not self.step(schedule.one_of(range(256))):
                break
        self.stimulate(choose)

    @rule(choose=choosers(8))
    def stimulate(self, choose: Chooser) -> None:
        if step := draw_stimulus(choose, _PALETTE, self.tables, [self.engine]):
            self.request(step)

    def step(self, choice: int) -> bool:
        if steps := enabled(self.engine):
            self.choices.append(choice % len(steps))
            self.make(steps[choice % len(steps)])
        else:
            self.monitor.settled(self.engine)
            self.take_findings()
        return bool(steps)

    def request(self, step: Step) -> None:
        request = interpret(self.plan, step.text, step.table)
        assert isinstance(request, Request)
        self.steps.append(step)
        self.choices.append(request)
        self.make(request)

    def make(self, move: Move) -> None:
        make(self.engine, move)
        self.tally.random_moves += 1
        self.take_findings()

    def take_findings(self) -> None:
        for name, detail in self.monitor.findings().items():
            if name in _INVARIANTS:
                raise BrokenInvariant(name, self.example(detail))
            if name not in self.tally.examples:
                self.tally.note(name, self.example(detail))

    def example(self, detail: str) -> Example:
        engine = type(self.engine)(manual_scheduler, Narrator())
        moves = (
            choice if isinstance(choice, Request) else enabled(engine)[choice] for choice in self.choices
        )
        return Example(detail, System("a generated model", tuple(self.steps)), tuple(tell(engine, moves)))

    def teardown(self) -> None:
        triggers = (trigger for process in self.engine.processes.values() for trigger in process.triggers())
        conditions = [trigger for trigger in triggers if isinstance(trigger, Conditional)]
        if any(each.dependencies for each in conditions) and all(map(is_honest, conditions)):
            self.tally.add(
                compare_by_default(System("a generated model", tuple(self.steps)), type(self.engine))
            )


def search_at_random(engine_type: type[Engine], examples: int, random_seed: int) -> Tally:
    """A broken invariant is shrunk, and ends the search."""
    tally = Tally()
    configuration = search_settings(examples, stateful_step_count=30)
    try:
        machine = seed(random_seed)(lambda: Schedules(engine_type, tally))
        run_state_machine_as_test(machine, settings=configuration)  # type: ignore[arg-type]
    except BrokenInvariant as broken:
        tally.note(broken.name, broken.example)
    return tally
