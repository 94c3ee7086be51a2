"""What a scenario has in it, whether it passed or failed."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from conformance.judging.grouping.graph import Node, Process, processes_in
from conformance.judging.results import ScenarioResult
from conformance.scenarios.vocabulary import find_step
from refengine.bpmn.kinds import Family, Position


class Trait(NamedTuple):
    """Such as "a user task", "straight after", "a fork". A tuple, as these are hashed by the million."""

    subject: str
    relation: str = ""
    other: str = ""

    def __str__(self) -> str:
        return " ".join(filter(None, self))


def a(noun: str) -> str:
    return f"{'an' if noun[:1] in 'aeio' else 'a'} {noun}"


def model_traits(result: ScenarioResult) -> frozenset[Trait]:
    return frozenset().union(*map(_of_file, result.models))


@lru_cache(maxsize=4096)
def _of_file(xml: str) -> frozenset[Trait]:
    return frozenset(trait for process in processes_in(xml).values() for trait in _of_process(process))


def _of_process(process: Process) -> Iterator[Trait]:
    for node in process.values():
        yield from traits_of(node, process)
        for source in node.before:
            yield Trait(a(node.role), "straight after", a(process[source].role))
    catchers = [node for node in process.values() if node.catches]
    for (kind, name), count in Counter((t.kind, t.name) for node in catchers for t in node.triggers).items():
        if count > 1:
            yield Trait(f"two events that wait for one {kind}" if name else f"two {kind} events")
    for (role, _), count in Counter((node.noun, node.host) for node in catchers if node.host).items():
        if count > 1:
            yield Trait(a(role), "beside", "another")
    if sum(node.position is Position.PROCESS_START for node in process.values()) > 1:
        yield Trait("a process", "with", "several start events")


def traits_of(node: Node, process: Process) -> Iterator[Trait]:
    """What it is and where it stands, from the general to the particular."""
    role = a(node.role)
    yield from map(Trait, (role, a(node.noun), a(node.description)))
    for trigger in node.triggers:
        yield Trait(a(f"{trigger.kind} event"))
        yield Trait(a(f"{trigger.kind} {node.role}"))
        if trigger.variety:
            yield Trait(a(f"{trigger.kind} event"), "with", trigger.variety)
    for marker in node.markers:
        yield Trait(a(f"{marker} activity"))
    for detail in node.details:
        yield from (Trait(subject, "with", detail) for subject in ("an element", role))
    if len(node.triggers) > 1:
        yield Trait("an event", "with", "several definitions")
    if node.host and node.host in process:
        yield Trait(role, "on", a(process[node.host].noun))
        yield from (Trait(role, "on", a(f"{marker} activity")) for marker in process[node.host].markers)
        if node.host in node.after:
            yield Trait(role, "that leads back to", "its own activity")
    # A handler's start stands, to a reader, where its event sub-process does.
    placed = process.get(node.scope or "", node) if node.role == "handler start" else node
    if placed.scope and placed.scope in process:
        for subject in (role, *(a(f"{trigger.kind} {node.role}") for trigger in node.triggers)):
            yield Trait(subject, "inside", a(process[placed.scope].noun))
    if node.family is not Family.GATEWAY and len(node.before) > 1:
        yield Trait(role, "with", "several flows into it")
    if node.family is not Family.GATEWAY and len(node.after) > 1:
        yield Trait(role, "with", "several flows out of it")
    if node.has_conditions:
        yield Trait(role, "with", "conditions on its flows")


def kind_of_step(text: str) -> str:
    found = find_step(text)
    return found[0].wording if found else text


def step_traits(result: ScenarioResult) -> frozenset[str]:
    """The kinds of step that were taken, and which of them more than once."""
    taken = result.steps if result.judgement.step is None else result.steps[: result.judgement.step + 1]
    kinds = Counter(kind_of_step(step.text) for step in taken)
    return frozenset([*kinds, *(f"{kind}, again" for kind, count in kinds.items() if count > 1)])
