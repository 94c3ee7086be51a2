"""The random search: generated models, stimuli and schedules.

Unlike the exhaustive search, it also makes requests while the engine is still busy.
"""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from random import Random

from conformance.scenarios.plan import Plan, Request
from conformance.scenarios.scenario import Step
from conformance.scenarios.vocabulary import interpret
from conformance.verification.checking.checklist import Checklist
from conformance.verification.checking.exhaustive import compare_by_default
from conformance.verification.checking.ledger import is_honest
from conformance.verification.checking.monitor import Monitor
from conformance.verification.checking.shrinking import Tapes, shrink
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
from refengine.schedules import enabled

_PALETTE = Palette()
_TURNS = 30
_STEPS_TO_SETTLE = 200
_MODEL_CHOICES, _TURN_CHOICES = 128, 64


class _Run:
    def __init__(self, engine_type: type[Engine], checklist: Checklist) -> None:
        self.monitor = Monitor(checklist)
        self.engine = engine_type(manual_scheduler, self.monitor)
        self.tally = Tally()
        self.plan = Plan(Path())
        self.steps: list[Step] = []
        self.choices: list[int | Request] = []  # A step is known by its place among the enabled ones.

    def play(self, tapes: Tapes) -> Tally:
        """Until the first broken invariant."""
        for move in self._moves(tapes):
            make(self.engine, move)
            if not enabled(self.engine):
                self.monitor.settled(self.engine)
            self._take_findings()
            if self.tally.broken:
                break
        else:
            self._compare_without_dependencies()
        self.tally.random_moves = len(self.choices)
        self.tally.explored.update(dict.fromkeys(self.monitor.checklist.names, len(self.choices)))
        return self.tally

    @property
    def system(self) -> System:
        return System("a generated model", tuple(self.steps))

    def _moves(self, tapes: Tapes) -> Iterator[Move]:
        """Make each before asking for the next. The first tape is for the models, each other for a turn."""
        choose = Chooser(tapes[0])
        tables = {table.process: table for table in draw_processes(choose, _PALETTE)}
        yield from map(self._request, map(given_process, tables.values()))
        yield from map(self._request, draw_starts(choose, _PALETTE, tables))
        for choose in map(Chooser, tapes[1:]):
            count = choose.one_of((_STEPS_TO_SETTLE, 0, choose.one_of(range(1, 17))))
            ends_in_request = choose.sometimes(2, out_of=3)
            for _ in range(count):
                if not (steps := enabled(self.engine)):
                    break
                self.choices.append(choice := choose.one_of(range(len(steps))))
                yield steps[choice]
            if ends_in_request and (step := draw_stimulus(choose, _PALETTE, tables, self.engine)):
                yield self._request(step)

    def _request(self, step: Step) -> Request:
        request = interpret(self.plan, step.text, step.table)
        assert isinstance(request, Request)
        self.steps.append(step)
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

    def play(tapes: Tapes) -> Tally:
        return _Run(engine_type, checklist).play(tapes)

    for number in runs:
        random = Random(f"{seed} {number}")
        tapes = (random.randbytes(_MODEL_CHOICES), *(random.randbytes(_TURN_CHOICES) for _ in range(_TURNS)))
        found = play(tapes)
        tally.add(_shrunk(tapes, found.broken, play) if found.broken else found)
        if found.broken:
            break
    return tally


def _shrunk(tapes: Tapes, broken: frozenset[str], play: Callable[[Tapes], Tally]) -> Tally:
    return play(shrink(tapes, lambda simpler: bool(play(simpler).broken & broken)))
