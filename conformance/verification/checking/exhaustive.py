"""Every schedule of one system. Unreduced: what is sound for the reference may hide a variant's fault."""

from collections import Counter

from attrs import Factory, define, frozen

from conformance.verification.checking.dependencies import (
    OF_PAIRS,
    dependencies_affect_only_cost,
    dependencies_neutral_by_default,
)
from conformance.verification.checking.monitor import Monitor
from conformance.verification.checking.systems import System
from conformance.verification.exploring.moves import SearchObserver, make, manual_scheduler
from conformance.verification.exploring.narration import Line, narrate
from conformance.verification.exploring.outcomes import Outcome, outcome_of, outcomes
from conformance.verification.exploring.search import MAX_MEMORY, Exploration, Search
from refengine import Engine

BY_DEFAULT, ALL_SCHEDULES = (each.name for each in OF_PAIRS)


@frozen
class Example:
    """A counterexample or, of a coverage goal, an example."""

    detail: str
    system: System
    trace: tuple[Line, ...]


@define
class Tally:
    states: int = 0
    compared_states: int = 0  # Of the systems that have dependency lists, with and without them.
    default_runs: int = 0
    random_moves: int = 0
    spared: Counter[str] = Factory(Counter)  # By property: the states searched after it was decided.
    cut_short: list[str] = Factory(list)
    examples: dict[str, Example] = Factory(dict)

    def note(self, name: str, example: Example) -> None:
        if name not in self.examples or len(example.trace) < len(self.examples[name].trace):
            self.examples[name] = example

    def add(self, other: "Tally") -> None:
        self.states += other.states
        self.compared_states += other.compared_states
        self.default_runs += other.default_runs
        self.random_moves += other.random_moves
        self.spared += other.spared
        self.cut_short += other.cut_short
        for name, example in other.examples.items():
            self.note(name, example)


def _search(system: System, engine: Engine, max_states: int, max_memory: int) -> tuple[Search, Exploration]:
    search = Search([engine], system.requests(), reduce=False, max_states=max_states, max_memory=max_memory)
    return search, search.run()


def search_system(
    system: System,
    engine_type: type[Engine],
    max_states: int,
    max_memory: int = MAX_MEMORY,
    decided: frozenset[str] = frozenset(),
) -> Tally:
    """A goal that is `decided` has been met, and such a claim refuted: they need no second example."""
    runs = [_search(system, engine_type(manual_scheduler, Monitor(decided=decided)), max_states, max_memory)]
    search, found = runs[0]
    tally = Tally(found.states, spared=Counter(dict.fromkeys(decided, found.states)))
    for name, finding in found.findings.items():
        tally.note(name, Example(finding.detail, system, tuple(narrate(search, finding.trail))))
    if (bare := system.without_dependencies()) != system:
        tally.add(compare_by_default(system, engine_type))
        # A skipped evaluation also skips its error. That is too easy a refutation, so failures are left out.
        fails = any(each.failure for ending in found.endings for each in ending.engine.instances)
        if not (fails or ALL_SCHEDULES in decided):
            runs.append(
                _search(bare, engine_type(manual_scheduler, SearchObserver()), max_states, max_memory)
            )
            tally.add(_compare_under_all_schedules(system, *runs))
    tally.cut_short += [f"{system.name}: {run.cut_by}" for _, run in runs if not run.complete][:1]
    return tally


def _compare_under_all_schedules(system: System, *runs: tuple[Search, Exploration]) -> Tally:
    tally = Tally(compared_states=sum(run.states for _, run in runs))
    declared, undeclared = (outcomes(run.endings) for _, run in runs)
    detail = dependencies_affect_only_cost(set(declared), set(undeclared))
    if detail and all(run.complete for _, run in runs):
        for (search, _), reached, others in (runs[1], undeclared, declared), (runs[0], declared, undeclared):
            if only := [ending for outcome, ending in reached.items() if outcome not in others]:
                tally.note(ALL_SCHEDULES, Example(detail, system, tuple(narrate(search, only[0].trail))))
                break
    return tally


def compare_by_default(system: System, engine_type: type[Engine]) -> Tally:
    def history(subject: System) -> list[Outcome]:
        engine = engine_type(observer=SearchObserver())
        after_each = []
        for request in subject.requests():
            make(engine, request)
            after_each.append(outcome_of(engine))
        return after_each

    tally = Tally(default_runs=1)
    if detail := dependencies_neutral_by_default(history(system), history(system.without_dependencies())):
        tally.note(BY_DEFAULT, Example(detail, system, ()))
    return tally
