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
from conformance.verification.generating.steps import given_process, table_in
from refengine.bpmn.catalogue import PARALLEL_GATEWAY, START_EVENT, TIMER, USER_TASK

# The fork leads to the first row of each.
# Columns: id, element, in, on, trigger, script, next[, loop, calls, outputs].
WATCHERS = {
    "catch": """
        wait  | catch event | | | when a depending on a | |
    """,
    "gateway": """
        race  | event-based gateway | | |                       | | on_b, on_a, on_go
        on_b  | catch event         | | | when b depending on b | |
        on_a  | catch event         | | | when a depending on a | | later
        on_go | catch event         | | | signal go             | |
        later | catch event         | | | signal later          | |
    """,
    "boundaries": """
        work  | user task                 | |      |                       | |
        one   | non-interrupting boundary | | work | when a depending on a | |
        two   | non-interrupting boundary | | work | when a                | |
        halt  | interrupting boundary     | | work | when b depending on b | |
    """,
    "scopes": """
        box   | sub-process            |        |     |                       | |
        open  | start event            | box    |     |                       | | inner
        inner | catch event            | box    |     | when b                | |
        side  | event sub-process      | box    |     |                       | |
        on_a  | non-interrupting start | side   |     | when a depending on a | |
        halt  | interrupting boundary  |        | box | signal go             | |
    """,
    "busy host": """
        work  | script task               | |      |           | b = true |
        halt  | interrupting boundary     | | work | when a    |          |
        on_go | non-interrupting boundary | | work | signal go |          |
    """,
    "signals": """
        first  | catch event | | | signal go         | | second
        second | catch event | | | signal go; when a | |
    """,
}
# These race within themselves, so each gets one actor at most.
LARGE_WATCHERS = {
    "compensation": """
        one    | task                  | |     |            | | two, early
        on_one | compensation boundary | | one |            | | undo_1
        undo_1 | task                  | |     |            | |
        two    | task                  | |     |            | | late
        on_two | compensation boundary | | two |            | | undo_2
        undo_2 | task                  | |     |            | |
        early  | end event             | |     | compensate | |
        late   | end event             | |     | compensate | |
    """,
    "transaction": """
        deal   | transaction           |      |      |           | |
        open   | start event           | deal |      |           | | one
        one    | task                  | deal |      |           | | wait, abort
        on_one | compensation boundary |      | one  |           | | undo
        undo   | script task           | deal |      |           | a = true |
        wait   | catch event           | deal |      | when a    | | again
        abort  | end event             | deal |      | cancel    | |
        again  | end event             | deal |      | cancel    | |
        undone | interrupting boundary |      | deal | cancel    | |
        halt   | interrupting boundary |      | deal | signal go | |
    """,
    "errors": """
        box   | sub-process           |       |       |            | |
        open  | start event           | box   |       |            | | inner, wait
        wait  | catch event           | box   |       | signal go  | | other
        other | end event             | box   |       | error lost | |
        inner | sub-process           | box   |       |            | |
        enter | start event           | inner |       |            | | own
        own   | end event             | inner |       | error late | |
        side  | event sub-process     | box   |       |            | |
        first | interrupting start    | side  |       | error late | | again
        again | end event             | side  |       | error late | |
        last  | interrupting boundary |       | box   | error      | |
        top   | event sub-process     |       |       |            | |
        never | interrupting start    | top   |       | error late | |
    """,
    "escalations": """
        box   | sub-process               |      |     |                 | |
        open  | start event               | box  |     |                 | | warn
        warn  | throw event               | box  |     | escalation late | | wait
        wait  | catch event               | box  |     | when a          | | alarm
        alarm | end event                 | box  |     | escalation lost | |
        side  | event sub-process         | box  |     |                 | |
        first | non-interrupting start    | side |     | escalation late | | again
        again | end event                 | side |     | escalation late | |
        note  | non-interrupting boundary |      | box | escalation late | |
        halt  | interrupting boundary     |      | box | escalation      | |
    """,
    "inclusive join": """
        split | inclusive gateway | | |           | | merge, wait, leave
        wait  | catch event       | | | signal go | | route
        route | exclusive gateway | | |           | | merge if b, join otherwise
        leave | throw event       | | | link on   | |
        on    | catch event       | | | link on   | | merge
        merge | exclusive gateway | | |           | | join
        join  | inclusive gateway | | |           | |
    """,
    "all triggers": """
        first | catch event               | |      | all of when a; when not b    | | work
        work  | user task                 | |      |                              | |
        one   | non-interrupting boundary | | work | all of when a; when a or b   | |
        halt  | interrupting boundary     | | work | all of signal go; when not b | |
    """,
    "timers": """
        work  | user task                 | |      |                                    | |
        late  | non-interrupting boundary | | work | at 2020-01-01                      | |
        again | non-interrupting boundary | | work | every 20 minutes, 1 times          | |
        halt  | interrupting boundary     | | work | at 2030-01-01T00:40:00Z; signal go | |
    """,
    "parallel iterations": """
        box   | sub-process           |     |     |           | | done | 2 times in parallel, until not b
        open  | start event           | box |     |           | | wait |
        wait  | catch event           | box |     | when a    | |      |
        halt  | interrupting boundary |     | box | signal go | |      |
        done  | end event             |     |     |           | |      |
    """,
    "iterations in turn": """
        some  | task                  | |      |           | | more | 2 times in sequence, until a
        more  | task                  | |      |           | |      | while not a, at most 2 times
        halt  | interrupting boundary | | more | signal go | |      |
    """,
    "two calls": """
        call  | call activity             | |      |                 | | | | middle
        halt  | interrupting boundary     | | call | when a          | | | |
        note  | non-interrupting boundary | | call | escalation late | | | |
        last  | interrupting boundary     | | call | error           | | | |
    """,
    "a return": """
        call  | call activity         | |      |                   | |      | | brief
        halt  | interrupting boundary | | call | when a; signal go | | work | |
        work  | user task             | |      |                   | |      | |
    """,
    "own data": """
        box   | sub-process           |     |     |                  |           |
        box.a | data object           | box |     |                  |           |
        open  | start event           | box |     |                  |           | reset
        reset | script task           | box |     |                  | a = false | wait, set
        wait  | catch event           | box |     | when a and not b |           |
        set   | script task           | box |     |                  | a = true  |
        halt  | interrupting boundary |     | box | when a           |           |
    """,
    "two visits": """
        twice | task        |     | | |                  | box, again
        again | task        |     | | |                  | box
        box   | sub-process |     | | |                  |
        box.a | data object | box | | |                  |
        set   | script task | box | | | a = b; b = true  |
    """,
    "outputs": """
        both | task        | | |                       |                    | work, wait | | |
        work | script task | | |                       | r = true; b = true |            | | | a = r
        wait | catch event | | | when a depending on a |                    |            | | |
    """,
    "awaited token": """
        split | parallel gateway      | |      |                              | | join, work
        work  | user task             | |      |                              | | join
        halt  | interrupting boundary | | work | all of signal go; when not b | |
        join  | inclusive gateway     | |      |                              | |
    """,
}
CALLEES = {
    "middle": """
        start | start event           | |      |            | | call | |
        call  | call activity         | |      |            | |      | | inner
        other | interrupting boundary | | call | error late | |      | |
    """,
    "inner": """
        start | start event | | |                 | | warn
        warn  | throw event | | | escalation late | | wait
        wait  | catch event | | | signal go       | | own
        own   | end event   | | | error lost      | |
    """,
    "brief": """
        start | start event | | | |          | write
        write | script task | | | | a = true |
    """,
}
ACTORS = {
    "raise": "raise | script task | | | | a = true |",
    "lower": "lower | script task | | | | a = false |",
    "copy": "copy | script task | | | | b = a |",
    "throw": "throw | throw event | | | signal go | |",
    "stop": "stop | terminate end event | | | | |",
    "crash": "crash | script task | | | | a = null |",
}
LISTENER = """
    start | start event | | |           | | hear
    hear  | catch event | | | signal go | |
"""
TIMED = """
    start | start event | | | after 50 minutes | |
"""
# Two instances wait for keyed messages. One signal sets off the sender and, in each receiver, what races it.
SENDER = """
    start | start event | | |                         | | go
    go    | catch event | | | signal go               | | one
    one   | throw event | | | message mail keyed by a | | two
    two   | end event   | | | message mail keyed by a | |
"""
RECEIVERS = {
    "a new key": """
        start | start event               | |      |                         |          | work, go
        work  | catch event               | |      | message mail keyed by a |          |
        go    | catch event               | |      | signal go               |          | raise
        raise | script task               | |      |                         | a = true |
    """,
    "a late wait": """
        start | start event               | |      |                         |          | go
        go    | catch event               | |      | signal go               |          | work
        work  | receive task              | |      | message mail keyed by a |          |
    """,
}
STARTED = """
    start | start event | | | message mail | |
"""


@frozen
class System:
    name: str
    steps: tuple[Step, ...]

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
        yield given_process(ModelTable(name, called := _rows(CALLEES[name])))
        yield from _callees(called)


def _exits(*rows: Row) -> tuple[Exit, ...]:
    return tuple(Exit(row.id) for row in rows)


def systems(actors: int) -> Iterator[System]:
    """Smallest first, so that the first counterexample is a small one."""
    for size in range(1, actors + 1):
        for watcher, watching in (WATCHERS | (LARGE_WATCHERS if size == 1 else {})).items():
            for cast in combinations_with_replacement(ACTORS, size):
                # A third throw, or a second way of ending early, multiplies the states and adds no new race.
                if cast.count("throw") <= 2 and cast.count("stop") + cast.count("crash") <= 1:
                    yield from (_system(watcher, _rows(watching), cast, gated) for gated in (False, True))
        yield from map(_correspondence, RECEIVERS if size == 1 else ())


def _correspondence(name: str) -> System:
    tables = {"main": RECEIVERS[name], "sender": SENDER, "started": STARTED}
    steps = [given_process(ModelTable(process, _rows(text))) for process, text in tables.items()]
    steps += [
        Step("And", 'an instance "first" of "main" started with a = false'),
        Step("And", 'an instance "second" of "main" started with a = true'),
        Step("And", 'an instance "sender" of "sender" started with a = true'),
        Step("When", 'the signal "go" is broadcast'),
    ]
    return System(f"keyed messages against {name}", tuple(steps))


def _system(watcher: str, watching: tuple[Row, ...], cast: tuple[str, ...], gated: bool) -> System:
    marks = [
        str(cast[:index].count(actor) + 1) if cast.count(actor) > 1 else ""
        for index, actor in enumerate(cast)
    ]
    acting = [
        evolve(_rows(ACTORS[actor])[0], id=actor + mark) for actor, mark in zip(cast, marks, strict=True)
    ]
    gate = [Row("gate", USER_TASK, exits=_exits(*acting))] if gated else []
    fork = Row("fork", PARALLEL_GATEWAY, exits=_exits(watching[0], *(gate or acting)))
    start = Row("start", START_EVENT, exits=_exits(fork))
    steps = [given_process(ModelTable("main", (start, fork, *watching, *gate, *acting)))]
    steps += _callees(watching)
    if cast.count("throw") == 1:
        steps += [
            given_process(ModelTable("other", _rows(LISTENER))),
            Step("And", 'an instance "other" of "other" started'),
        ]
    is_timed = any(each.kind is TIMER for row in watching for each in row.triggers)
    if is_timed:
        steps.append(given_process(ModelTable("timed", _rows(TIMED))))
    steps.append(Step("And", 'an instance "main" of "main" started with a = false, b = false'))
    if gated:
        steps.append(Step("When", '"gate" is completed in "main"'))
    if is_timed:
        steps.append(Step("When", "1 hour passes"))
    return System(f"{watcher} {'and then' if gated else 'with'} {', '.join(cast)}", tuple(steps))
