"""The small systems that the exhaustive search covers: every way of setting some actors on some watches.

A system is one process that forks into a watcher and its actors. The actors either race the arming, or
wait at a gate until it is done. With one thrower among them, a second instance listens too.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from pathlib import Path

from attrs import evolve, frozen

from conformance.scenarios.model_table import COLUMNS, Exit, ModelTable, Row
from conformance.scenarios.plan import Plan, Request
from conformance.scenarios.scenario import Step
from conformance.scenarios.triggers import When
from conformance.scenarios.vocabulary import interpret
from conformance.verification.checking import tables
from conformance.verification.generating.steps import given_process, table_in
from refengine.bpmn.catalogue import PARALLEL_GATEWAY, START_EVENT, TIMER, USER_TASK


@frozen
class System:
    name: str
    steps: tuple[Step, ...]
    # Up to its gate it runs as a smaller system does, and then as its ungated twin does with late actors.
    adds_no_schedule: bool = False

    def requests(self) -> list[Request]:
        return _requests_of(self.steps).copy()

    def without_dependencies(self) -> "System":
        def bare(row: Row) -> Row:
            triggers = (When(each.condition) if isinstance(each, When) else each for each in row.triggers)
            return evolve(row, triggers=tuple(triggers))

        def strip(step: Step) -> Step:
            table = table_in(step)
            return given_process(evolve(table, rows=tuple(map(bare, table.rows)))) if table else step

        return System(self.name, tuple(map(strip, self.steps)))


@lru_cache(maxsize=2)  # A system is run more than once, with and without its dependencies.
def _requests_of(steps: tuple[Step, ...]) -> list[Request]:
    plan = Plan(folder=Path())
    actions = [interpret(plan, step.text, step.table) for step in steps]
    return [action for action in actions if isinstance(action, Request)]


@cache
def _rows(text: str) -> tuple[Row, ...]:
    cells = [[cell.strip() for cell in line.split("|")] for line in text.strip().splitlines()]
    return ModelTable.parse("main", [(*COLUMNS, "loop", "calls", "outputs")[: len(cells[0])], *cells]).rows


def _callees(rows: tuple[Row, ...]) -> Iterator[Step]:
    for name in (row.callee for row in rows if row.callee):
        yield given_process(ModelTable(name, called := _rows(tables.CALLEES[name])))
        yield from _callees(called)


def _exits(*rows: Row) -> tuple[Exit, ...]:
    return tuple(Exit(row.id) for row in rows)


def systems(actors: int) -> Iterator[System]:
    """Smallest first, so that the first counterexample is a small one."""
    for size in range(1, actors + 1):
        for watcher, watching in (tables.WATCHERS | (tables.LARGE_WATCHERS if size == 1 else {})).items():
            for cast in combinations_with_replacement(tables.ACTORS, size):
                # A third throw, or a second way of ending early, multiplies the states and adds no new race.
                if cast.count("throw") <= 2 and cast.count("stop") + cast.count("crash") <= 1:
                    yield from (_system(watcher, _rows(watching), cast, gated) for gated in (False, True))
        yield from map(_correspondence, tables.RECEIVERS if size == 1 else ())


def _correspondence(name: str) -> System:
    texts = {"main": tables.RECEIVERS[name], "sender": tables.SENDER, "started": tables.STARTED}
    steps = [given_process(ModelTable(process, _rows(text))) for process, text in texts.items()]
    steps += [
        Step("And", 'an instance "first" of "main" started with a = false'),
        Step("And", 'an instance "second" of "main" started with a = true'),
        Step("And", 'an instance "sender" of "sender" started with a = true'),
        Step("When", 'the signal "go" is broadcast'),
    ]
    return System(f"keyed messages against {name}", tuple(steps))


def _system(watcher: str, watching: tuple[Row, ...], cast: tuple[str, ...], gated: bool) -> System:
    # Actors of one kind are tokens at one node, so that it is no difference which of them went first.
    actors = [_rows(tables.ACTORS[actor])[0] for actor in cast]
    gate = [Row("gate", USER_TASK, exits=_exits(*actors))] if gated else []
    fork = Row("fork", PARALLEL_GATEWAY, exits=_exits(watching[0], *(gate or actors)))
    start = Row("start", START_EVENT, exits=_exits(fork))
    steps = [given_process(ModelTable("main", (start, fork, *watching, *gate, *dict.fromkeys(actors))))]
    steps += _callees(watching)
    if cast.count("throw") == 1:
        steps += [
            given_process(ModelTable("other", _rows(tables.LISTENER))),
            Step("And", 'an instance "other" of "other" started'),
        ]
    is_timed = any(each.kind is TIMER for row in watching for each in row.triggers)
    if is_timed:
        steps.append(given_process(ModelTable("timed", _rows(tables.TIMED))))
    steps.append(Step("And", 'an instance "main" of "main" started with a = false, b = false'))
    if gated:
        steps.append(Step("When", '"gate" is completed in "main"'))
    if is_timed:
        steps.append(Step("When", "1 hour passes"))
    name = f"{watcher} {'and then' if gated else 'with'} {', '.join(cast)}"
    return System(name, tuple(steps), adds_no_schedule=gated and len(cast) > 1)
