"""How processes reach each other: by calls, messages and signals."""

from collections.abc import Iterable, Iterator, Sequence

from refengine.bpmn.language.expressions import Constant
from refengine.core.model import Process
from refengine.elements.calls.calling import CallActivity
from refengine.elements.message.sending import Dispatch, MessageFlows, MessageThrow
from refengine.footprints import Footprint, Part, footprint_of


def callees(process: Process, among: Iterable[Process]) -> list[Process]:
    """A call whose callee is in the data may be of any."""
    named = [node.callee.expression for node in process.nodes.values() if isinstance(node, CallActivity)]
    return [
        each for each in among if Constant(each.id) in named or not all(type(n) is Constant for n in named)
    ]


def dispatches_of(process: Process) -> Iterator[tuple[str, Dispatch]]:
    """Each message that it sends, with the id of its sender."""
    by_sender = {
        name: node.dispatches for name, node in process.nodes.items() if isinstance(node, MessageThrow)
    }
    for flows in (each for each in process.followers if isinstance(each, MessageFlows)):
        by_sender |= flows.dispatches
    return ((sender, each) for sender, dispatches in by_sender.items() for each in dispatches)


def linked_groups(processes: Sequence[Process]) -> list[list[Process]]:
    """What happens in one group can make no difference to another."""
    # A signal from outside may start one process as it wakes another.
    shared = {signal for process in processes for signal, _ in process.signal_starts}
    shared.update(name for process in processes for each in _footprints(process) for name in each.throws)
    groups: list[tuple[set[object], list[Process]]] = []
    for process in processes:
        channels = (name for each in _footprints(process) for name in (each.throws | each.hears) & shared)
        links: set[object] = {process, *callees(process, processes), *channels}
        joined = [group for group in groups if not links.isdisjoint(group[0])]
        groups = [group for group in groups if links.isdisjoint(group[0])]
        members = [*(each for _, group in joined for each in group), process]
        groups.append((links.union(*(other for other, _ in joined)), members))
    return [members for _, members in groups]


def _footprints(process: Process) -> list[Footprint]:
    triggers = [*process.triggers(), *(trigger for trigger, _ in process.starts)]
    parts: list[Part] = [*process.nodes.values(), *triggers, *process.followers]
    return list(filter(None, map(footprint_of, parts)))
