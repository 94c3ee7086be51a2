"""Every schedule of each system. Unreduced: what is sound for the reference may hide a variant's fault."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from attrs import frozen

from conformance.verification.checking.checklist import DECIDABLE, Checklist
from conformance.verification.checking.dependencies import (
    dependencies_affect_only_cost,
    dependencies_neutral_by_default,
)
from conformance.verification.checking.monitor import Monitor
from conformance.verification.checking.properties import name_of
from conformance.verification.checking.systems import System
from conformance.verification.checking.tally import Example, Tally
from conformance.verification.checking.watches import every_schedule_settles
from conformance.verification.exploring.moves import SearchObserver, make, manual_scheduler
from conformance.verification.exploring.narration import narrate
from conformance.verification.exploring.outcomes import Outcome, outcome_of, outcomes
from conformance.verification.exploring.search import MAX_MEMORY, MAX_STATES, Exploration, Search
from conformance.verification.exploring.trails import Trail
from refengine import Engine

BY_DEFAULT = name_of(dependencies_neutral_by_default)
_ALL_SCHEDULES = name_of(dependencies_affect_only_cost)
_SETTLES = name_of(every_schedule_settles)

_WAVE = 32  # Systems that are searched side by side, while a goal or claim is still open.

_Map = Callable[[Callable[[System], Tally], Sequence[System]], Iterable[Tally]]


@frozen
class _Searched:
    system: System
    search: Search
    found: Exploration

    def example(self, detail: str, trail: Trail) -> Example:
        return Example(detail, self.system, tuple(narrate(self.search, trail)))


@frozen
class ExhaustiveSearch:
    engine_type: type[Engine]
    max_states: int = MAX_STATES
    max_memory: int = MAX_MEMORY

    def of_all(self, systems: Sequence[System], map_over: _Map = map) -> Iterator[Tally]:
        """The first systems meet the goals and refute the claims, which the rest are then spared."""
        decided: set[str] = set()
        while systems:
            size = len(systems) if decided == DECIDABLE else _WAVE
            wave, systems = systems[:size], systems[size:]
            for tally in map_over(partial(self.of, decided=frozenset(decided)), wave):
                decided |= DECIDABLE & tally.examples.keys()
                yield tally

    def of(self, system: System, decided: frozenset[str] = frozenset()) -> Tally:
        """A goal that is `decided` has been met, and such a claim refuted: they need no second example."""
        tally, bare = Tally(), system.without_dependencies()
        if bare != system:
            tally.add(compare_by_default(system, self.engine_type))
        # Having fewer schedules matters to a comparison of outcomes, and to nothing else.
        if system.adds_no_schedule and _ALL_SCHEDULES in decided:
            tally.subsumed = 1
            return tally
        checklist = Checklist(decided)
        searched = self._search(system, Monitor(checklist), tally)
        found = searched.found
        tally.states = found.states
        tally.explored.update(dict.fromkeys([*checklist.names, _SETTLES], found.states))
        for name, finding in found.findings.items():
            tally.note(name, searched.example(finding.detail, finding.trail))
        if (detail := every_schedule_settles(found)) and found.endless:
            tally.note(_SETTLES, searched.example(detail, found.endless))
        # A skipped evaluation also skips its error. That is too easy a refutation, so failures are left out.
        fails = any(each.failure for ending in found.endings for each in ending.engine.instances)
        if bare != system and found.complete and not (fails or _ALL_SCHEDULES in decided):
            _compare_outcomes(searched, self._search(bare, SearchObserver(), tally), tally)
        return tally

    def _search(self, system: System, observer: SearchObserver, tally: Tally) -> _Searched:
        start, requests = self.engine_type(manual_scheduler, observer), system.requests()
        search = Search(
            [start], requests, reduce=False, max_states=self.max_states, max_memory=self.max_memory
        )
        if not (found := search.run()).complete:
            tally.cut_short.append(f"{system.name}: {found.cut_by}")
        return _Searched(system, search, found)


def _compare_outcomes(declared: _Searched, bare: _Searched, tally: Tally) -> None:
    tally.explored[_ALL_SCHEDULES] += declared.found.states + bare.found.states
    with_lists, without = outcomes(declared.found.endings), outcomes(bare.found.endings)
    if bare.found.complete and (detail := dependencies_affect_only_cost(set(with_lists), set(without))):
        traces = (
            narrate(searched.search, ending.trail)
            for searched, reached, others in ((bare, without, with_lists), (declared, with_lists, without))
            for outcome, ending in reached.items()
            if outcome not in others
        )
        tally.note(_ALL_SCHEDULES, Example(detail, declared.system, tuple(next(traces))))


def compare_by_default(system: System, engine_type: type[Engine]) -> Tally:
    def history(subject: System) -> list[Outcome]:
        engine = engine_type(observer=SearchObserver())
        after_each = []
        for request in subject.requests():
            make(engine, request)
            after_each.append(outcome_of(engine))
        return after_each

    tally = Tally()
    tally.explored[BY_DEFAULT] = 1
    if detail := dependencies_neutral_by_default(history(system), history(system.without_dependencies())):
        tally.note(BY_DEFAULT, Example(detail, system, ()))
    return tally
