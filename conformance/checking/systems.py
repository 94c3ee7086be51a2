"""The small systems that the exhaustive search covers: every way of setting some actors on some watches.

A system is one process that forks into a watcher and its actors. The actors either race the arming, or
wait at a gate until it is done. With one thrower among them, a second instance listens too.
"""

import re
from collections.abc import Iterator
from itertools import combinations_with_replacement
from pathlib import Path

from attrs import frozen

from conformance.generating.tables import given_process
from conformance.scenarios.plan import Plan, Request
from conformance.scenarios.scenario import Step
from conformance.scenarios.vocabulary import interpret

# The fork leads to the first row of each. Columns: id, element, in, on, trigger, script, next.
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
ACTORS = {
    "raise": "raise# | script task | | | | a = true |",
    "lower": "lower# | script task | | | | a = false |",
    "copy": "copy# | script task | | | | b = a |",
    "throw": "throw# | throw event | | | signal go | |",
    "stop": "stop# | terminate end event | | | | |",
    "crash": "crash# | script task | | | | a = null |",
}
LISTENER = """
    start | start event | | |           | | hear
    hear  | catch event | | | signal go | |
"""


@frozen
class System:
    name: str
    steps: tuple[Step, ...]

    def requests(self) -> list[Request]:
        plan = Plan(folder=Path())
        actions = [interpret(plan, step.text, step.table) for step in self.steps]
        return [action for action in actions if isinstance(action, Request)]

    def without_dependencies(self) -> "System":
        def strip(step: Step) -> Step:
            rows = (
                tuple(re.sub(r" depending on [^;]*", "", cell) for cell in row) for row in step.table or ()
            )
            return Step(step.keyword, step.text, table=tuple(rows) or None)

        return System(self.name, tuple(map(strip, self.steps)))


def _rows(text: str) -> list[tuple[str, ...]]:
    return [tuple(cell.strip() for cell in line.split("|")) for line in text.strip().splitlines()]


def systems(actors: int) -> Iterator[System]:
    """Smallest first, so that the first counterexample is a small one."""
    for size in range(1, actors + 1):
        for watcher, watching in WATCHERS.items():
            for cast in combinations_with_replacement(ACTORS, size):
                # A third throw, or a second way of ending early, multiplies the states and adds no new race.
                if cast.count("throw") <= 2 and cast.count("stop") + cast.count("crash") <= 1:
                    yield from (_system(watcher, _rows(watching), cast, gated) for gated in (False, True))


def _system(watcher: str, watching: list[tuple[str, ...]], cast: tuple[str, ...], gated: bool) -> System:
    marks = [
        str(cast[:index].count(actor) + 1) if cast.count(actor) > 1 else ""
        for index, actor in enumerate(cast)
    ]
    acting = [_rows(ACTORS[actor].replace("#", mark))[0] for actor, mark in zip(cast, marks, strict=True)]
    gate = _rows(f"gate | user task | | | | | {', '.join(row[0] for row in acting)}") if gated else []
    branches = ", ".join(row[0] for row in (watching[0], *(gate or acting)))
    head = _rows(f"start | start event | | | | | fork\n fork | parallel gateway | | | | | {branches}")
    steps = [given_process("main", [*head, *watching, *gate, *acting])]
    if cast.count("throw") == 1:
        steps += [
            given_process("other", _rows(LISTENER)),
            Step("And", 'an instance "other" of "other" started'),
        ]
    steps.append(Step("And", 'an instance "main" of "main" started with a = false, b = false'))
    if gated:
        steps.append(Step("When", '"gate" is completed in "main"'))
    return System(f"{watcher} {'and then' if gated else 'with'} {', '.join(cast)}", tuple(steps))
