"""The random search: generated models, stimuli and schedules.

Unlike the exhaustive search, it also makes requests while the engine is still busy.
"""

from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random

from conformance.errors import ScenarioError
from conformance.scenarios.plan import Plan, Request
from conformance.scenarios.scenario import Step
from conformance.scenarios.vocabulary import interpret
from conformance.verification.checking.checklist import DECIDABLE, Checklist
from conformance.verification.checking.exhaustive import BY_DEFAULT, compare_by_default
from conformance.verification.checking.ledger import is_honest
from conformance.verification.checking.monitor import Monitor
from conformance.verification.checking.scripts import Script, Stretch, draw_stretch, shrink, steps_of
from conformance.verification.checking.systems import System
from conformance.verification.checking.tally import Example, Tally
from conformance.verification.exploring.moves import Move, make, manual_scheduler
from conformance.verification.exploring.narration import Narrator, tell
from conformance.verification.generating.choices import Chooser
from conformance.verification.generating.models import draw_processes
from conformance.verification.generating.palette import Palette
from conformance.verification.generating.steps import given_process
from conformance.verification.generating.stimuli import draw_starts, draw_stimulus
from refengine import Engine
from refengine.core.model import Conditional
from refengine.errors import EvaluationError
from refengine.schedules import enabled

_PALETTE = Palette()
_TURNS = 30
_MODEL_CHOICES, _STIMULUS_CHOICES = 128, 16


class _Run:
    def __init__(self, engine_type: type[Engine], checklist: Checklist) -> None:
        self.monitor = Monitor(checklist)
        self.engine = engine_type(manual_scheduler, self.monitor)
        self.tally = Tally()
        self.plan = Plan(Path())
        self.played: list[Step | Stretch] = []
        self.choices: list[int | Request] = []  # A step is known by its place among the enabled ones.

    def play(self, script: Iterable[Step | Stretch], compare: bool = True) -> Tally:
        """Until the first broken invariant. To `compare` is to run it twice more, which is slow."""
        for move in self._moves(script):
            make(self.engine, move)
            if not enabled(self.engine):
                self.monitor.settled(self.engine)
            self._take_findings()
            if self.tally.broken:
                break
        else:
            if compare:
                self._compare_without_dependencies()
        self.tally.random_moves = len(self.choices)
        self.tally.explored.update(dict.fromkeys(self.monitor.checklist.names, len(self.choices)))
        return self.tally

    @property
    def system(self) -> System:
        return System("a generated model", steps_of(tuple(self.played)))

    def _moves(self, script: Iterable[Step | Stretch]) -> Iterator[Move]:
        """Make each before asking for the next."""
        for each in script:
            self.played.append(each)
            yield from self._engine_steps(each) if isinstance(each, Stretch) else [self._request(each)]

    def _engine_steps(self, stretch: Stretch) -> Iterator[Move]:
        choose = Chooser(stretch.tape)
        for _ in range(stretch.length):
            if not (steps := enabled(self.engine)):
                break
            self.choices.append(choice := choose.one_of(range(len(steps))))
            yield steps[choice]

    def _request(self, step: Step) -> Request:
        request = interpret(self.plan, step.text, step.table)
        assert isinstance(request, Request)
        self.choices.append(request)
        return request

    def _take_findings(self) -> None:
        for name, detail in self.monitor.findings().items():
            if name not in self.tally.examples:
                engine = type(self.engine)(manual_scheduler, Narrator())
                moves = (
                    each if isinstance(each, Request) else enabled(engine)[each] for each in self.choices
                )
                self.tally.note(name, Example(detail, self.system, tuple(tell(engine, moves))))

    def _compare_without_dependencies(self) -> None:
        triggers = (trigger for process in self.engine.processes.values() for trigger in process.triggers())
        conditions = [trigger for trigger in triggers if isinstance(trigger, Conditional)]
        if any(each.dependencies for each in conditions) and all(map(is_honest, conditions)):
            self.tally.add(compare_by_default(self.system, type(self.engine)))


def search_at_random(
    engine_type: type[Engine], seed: int, runs: Iterable[int], decided: frozenset[str] = frozenset()
) -> Tally:
    """The runs of these numbers. A broken invariant is shrunk, and ends the search."""
    tally, checklist = Tally(), Checklist(decided)
    for number in runs:
        run = _Run(engine_type, checklist)
        found = run.play(_drawn(Random(f"{seed} {number}"), run.engine))
        tally.add(found)
        if found.broken:
            tally.examples |= _shrunk(engine_type, tuple(run.played), found.broken)
            break
    return tally


def _drawn(random: Random, engine: Engine) -> Iterator[Step | Stretch]:
    """Play each before asking for the next, since stimuli follow the state of the engine."""
    choose = Chooser(random.randbytes(_MODEL_CHOICES))
    tables = {table.process: table for table in draw_processes(choose, _PALETTE)}
    yield from map(given_process, tables.values())
    yield from draw_starts(choose, _PALETTE, tables)
    for _ in range(_TURNS):
        yield draw_stretch(random)
        choose = Chooser(random.randbytes(_STIMULUS_CHOICES))
        if choose.sometimes(2, out_of=3) and (step := draw_stimulus(choose, _PALETTE, tables, engine)):
            yield step


def _shrunk(engine_type: type[Engine], script: Script, broken: frozenset[str]) -> dict[str, Example]:
    checklist = Checklist(DECIDABLE)

    def up_to_fault(script: Script) -> Script | None:
        run = _Run(engine_type, checklist)
        try:
            return tuple(run.played) if run.play(script, BY_DEFAULT in broken).broken & broken else None
        except (ScenarioError, EvaluationError):  # An edit may leave a flaw, or drop a variable in use.
            return None

    return _Run(engine_type, checklist).play(shrink(script, up_to_fault)).examples
