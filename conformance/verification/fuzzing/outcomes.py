"""A legal outcome as `Then` steps, so that the fuzzer judges by the very steps that it prints.

Only what the protocol settles is asserted. Engines may differ on whether an activity or a throw counts as
completed when its own effect interrupts it, and on how far a failed instance had come.
"""

import json
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from attrs import frozen

from conformance.scenarios.model_table import ModelTable, Row
from conformance.scenarios.phrases import quoted, times
from conformance.verification.generating.stimuli import Tables, by_name, calls_of, start_triggers
from refengine import Engine, Instance, State
from refengine.bpmn.catalogue import (
    CATCH_EVENT,
    END_EVENT,
    EVENT_BASED_GATEWAY,
    EVENT_SUB_PROCESS,
    START_EVENT,
    TASK,
    USER_TASK,
)
from refengine.bpmn.kinds import Position


@frozen
class Assertion:
    topic: str  # Assertions on one topic exclude each other.
    kind: str  # What a finding is filed under.
    text: str


LegalOutcome = tuple[Assertion, ...]  # Causes before effects: the first that fails names the finding.


def legal_outcome(engine: Engine, tables: Tables) -> LegalOutcome:
    named = by_name(engine).items()
    started = Counter(each.process.id for each in engine.instances if each.name is None)
    assertions = [
        Assertion(name, kind, f'the process "{name}" has {started[name]} instances')
        for name, table in tables.items()
        if (kind := _kind_of_start(table, tables))
    ]
    alive = [(name, each, tables[each.process.id]) for name, each in named if each.state is not State.FAILED]
    assertions += [_state(name, instance) for name, instance in named if instance.state is State.FAILED]
    assertions += [assertion for each in alive for assertion in _counts(*each)]
    assertions += [assertion for each in alive for assertion in _standing(*each)]
    return tuple(sorted(assertions, key=lambda assertion: assertion.kind == "end-event"))


def _kind_of_start(table: ModelTable, tables: Tables) -> str:
    """Empty if the engine does not start the process by itself."""
    if calls_of(table.process, tables):
        return "call"
    return next((f"{trigger.kind.name}-start" for trigger in start_triggers(table)), "")


def _inside_out(table: ModelTable, scope: str = "") -> Iterator[Row]:
    for row in table.inside(scope):
        yield from _inside_out(table, row.id)
        yield row


def _arms(table: ModelTable) -> set[str]:
    return {target for row in table.rows if row.kind is EVENT_BASED_GATEWAY for target in row.targets}


@lru_cache(maxsize=64)
def _events(table: ModelTable) -> dict[str, str]:
    """The events to count, with the kinds of finding that they are filed under."""
    rows = list(_inside_out(table))
    arms = _arms(table)
    events = [row for row in rows if row.kind is CATCH_EVENT]
    for owner in ("", *(row.id for row in rows)):
        handlers = [row.id for row in table.inside(owner) if row.kind is EVENT_SUB_PROCESS]
        starts = (row for each in handlers for row in table.inside(each) if row.kind.tag == START_EVENT.tag)
        events += [*table.boundaries(owner), *starts]

    def filed_under(row: Row) -> str:
        position = Position.GATEWAY_ARM if row.id in arms else row.kind.positions[0]
        return f"{row.triggers[-1].kind.name}:{position}"

    ends = [row.id for row in rows if row.kind is END_EVENT and not row.triggers]
    undoers = (table.by_id[name] for row in rows if row.kind.leads_to_handler for name in row.targets)
    return (
        {row.id: filed_under(row) for row in events if row in table.waits}
        | {row.id: "compensation" for row in undoers if row.kind in (TASK, USER_TASK)}
        | dict.fromkeys(ends, "end-event")
    )


@lru_cache(maxsize=64)
def _places_to_wait(table: ModelTable) -> list[str]:
    arms = _arms(table)
    catches = [row for row in table.waits if row.kind is CATCH_EVENT and row.id not in arms]
    return [
        row.id for row in _inside_out(table) if row.kind in (USER_TASK, EVENT_BASED_GATEWAY) or row in catches
    ]


def _state(name: str, instance: Instance) -> Assertion:
    if instance.caller and instance.state is not State.ACTIVE:  # Engines differ on how it has.
        return Assertion(f"{name} state", "not-ended", f'the instance "{name}" has ended')
    state = "is active" if instance.state is State.ACTIVE else f"has {instance.state}"
    return Assertion(f"{name} state", f"not-{instance.state}", f'the instance "{name}" {state}')


def _counts(name: str, instance: Instance, table: ModelTable) -> list[Assertion]:
    counts = Counter(instance.completed)
    return [count_of(name, event, kind, counts[event]) for event, kind in _events(table).items()]


@lru_cache(maxsize=4096)
def count_of(name: str, event: str, kind: str, count: int) -> Assertion:
    fired = f"fired {times(count)}" if count else "not fired"
    return Assertion(f"{name} {event}", kind, f'"{event}" has {fired} in "{name}"')


def _standing(name: str, instance: Instance, table: ModelTable) -> list[Assertion]:
    texts = []
    if waiting := sorted(instance.waiting):
        texts = [f'the instance "{name}" is waiting at {quoted(waiting)}']
    elif instance.state is State.ACTIVE:
        texts = [f'"{place}" is not waiting in "{name}"' for place in _places_to_wait(table)]
    return [
        _state(name, instance),
        *(Assertion(f"{name} waiting", "waiting", text) for text in texts),
        *(
            Assertion(
                f"{name} ={variable}", "variables", f'{variable} equals {json.dumps(value)} in "{name}"'
            )
            for variable, value in instance.variables.items()
        ),
    ]
