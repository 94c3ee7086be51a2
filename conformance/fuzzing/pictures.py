"""A legal outcome as `Then` steps, so that the fuzzer judges by the very steps that it prints.

Only what the protocol settles is pictured. Engines may differ on whether an activity or a throw counts as
completed when its own effect interrupts it, and on how far a failed instance had come.
"""

import json
from collections import Counter
from functools import lru_cache

from attrs import frozen

from conformance.scenarios.phrases import quoted, times
from refengine import Engine, Instance, State
from refengine.model import Catch, Position, Process, Task, UserTask, Wait


@frozen
class Facet:
    topic: str  # Facets of one topic exclude each other.
    kind: str  # What a finding is filed under.
    text: str


Picture = tuple[Facet, ...]  # Causes before effects: the first that fails names the finding.


def cell_of(wait: Wait, holder: str) -> str:
    trigger = type(wait.trigger).__name__.lower()
    if wait.position is Position.CATCH:
        return f"{trigger}:{'catch' if wait.event == holder else 'gateway-arm'}"
    place = "boundary" if wait.position is Position.BOUNDARY else "start"
    return f"{trigger}:{'' if wait.interrupting else 'non-'}interrupting-{place}"


@lru_cache(maxsize=64)
def _events(process: Process) -> dict[str, str]:
    """The events to count, with their kinds."""
    waits = [(wait, node.id) for node in (process, *process.nodes.values()) for wait in node.waits]
    # An arm is listed both on itself and on its gateway, and the gateway's listing is to stand.
    waits.sort(key=lambda each: each[0].event != each[1])
    ends = [node.id for node in process.nodes.values() if isinstance(node, Task) and not node.outgoing]
    return {wait.event: cell_of(wait, holder) for wait, holder in waits} | dict.fromkeys(ends, "end-event")


def picture(engine: Engine) -> Picture:
    started: Counter[str] = Counter()
    named = []
    for instance in engine.instances:
        started[instance.process.id] += instance.name is None
        named.append((instance.name or f"{instance.process.id}#{started[instance.process.id]}", instance))
    facets = [
        Facet(name, "signal-start", f'the process "{name}" has {started[name]} instances')
        for name, process in engine.processes.items()
        if process.signal_starts
    ]
    alive = [(name, instance) for name, instance in named if instance.state is not State.FAILED]
    facets += [_state(name, instance) for name, instance in named if instance.state is State.FAILED]
    facets += [facet for name, instance in alive for facet in _counts(name, instance)]
    facets += [facet for name, instance in alive for facet in _standing(name, instance)]
    return tuple(sorted(facets, key=lambda facet: facet.kind == "end-event"))


def _state(name: str, instance: Instance) -> Facet:
    state = "is active" if instance.state is State.ACTIVE else f"has {instance.state}"
    return Facet(f"{name} state", f"not-{instance.state}", f'the instance "{name}" {state}')


def _counts(name: str, instance: Instance) -> list[Facet]:
    counts = Counter(instance.completed)
    return [_count(name, event, kind, counts[event]) for event, kind in _events(instance.process).items()]


@lru_cache(maxsize=4096)
def _count(name: str, event: str, kind: str, count: int) -> Facet:
    fired = f"fired {times(count)}" if count else "not fired"
    return Facet(f"{name} {event}", kind, f'"{event}" has {fired} in "{name}"')


def _standing(name: str, instance: Instance) -> list[Facet]:
    texts = []
    if waiting := sorted(instance.waiting):
        texts = [f'the instance "{name}" is waiting at {quoted(waiting)}']
    elif instance.state is State.ACTIVE:
        nodes = instance.process.nodes.values()
        texts = [
            f'"{node.id}" is not waiting in "{name}"' for node in nodes if isinstance(node, Catch | UserTask)
        ]
    return [
        _state(name, instance),
        *(Facet(f"{name} waiting", "waiting", text) for text in texts),
        *(
            Facet(f"{name} ={variable}", "variables", f'{variable} equals {json.dumps(value)} in "{name}"')
            for variable, value in instance.variables.items()
        ),
    ]
