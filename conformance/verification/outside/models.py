"""A user's files, as the outside world meets them: with every task that stands for outside work held."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path

from attrs import frozen

from conformance.loaded import load_cached
from conformance.protocol.outside_work import held as with_held
from conformance.scenarios.survey import Part, survey
from refengine import Definitions
from refengine.bpmn.catalogue import OUTSIDE_WORK, SEND_TASK
from refengine.bpmn.document import BPMN, Document, Element, kind_of
from refengine.bpmn.language.expressions import Constant
from refengine.bpmn.messages import flows_by_end, message_of
from refengine.core.model import Process, Signal
from refengine.elements.calls.calling import CallActivity
from refengine.footprints import footprint_of

_TAGS = {kind.tag for kind in OUTSIDE_WORK}


@frozen(slots=False)
class ModelFile:
    path: Path
    xml: str

    @cached_property
    def parts(self) -> dict[str, dict[str, Part]]:
        """By id, by process."""
        return survey(self.xml).processes

    @cached_property
    def outside_work(self) -> list[str]:
        """A real service takes time, may fail and may write, so all that would be missed were it not held."""
        document = Document(self.xml)
        tasks = document.root.iterfind(f"{BPMN}process//*")
        return [task.get("id", "") for task in tasks if kind_of(task) in _TAGS and not _sends(document, task)]

    def definitions(self, held: Collection[str]) -> Definitions:
        own = [task for task in self.outside_work if task in held]
        return load_cached(with_held(self.xml, own) if own else self.xml)


def _sends(document: Document, task: Element) -> bool:
    """That is the engine's own work, and a task that is held does none."""
    is_addressed = any(flow.source is task for flow in flows_by_end(document).get(task, ()))
    return kind_of(task) == SEND_TASK.tag and (is_addressed or message_of(document, task) is not None)


def callees(process: Process, among: Iterable[Process]) -> list[Process]:
    """A call whose callee is in the data may be of any."""
    named = [node.callee.expression for node in process.nodes.values() if isinstance(node, CallActivity)]
    return [
        each for each in among if Constant(each.id) in named or not all(type(n) is Constant for n in named)
    ]


def linked_groups(processes: Sequence[Process]) -> list[list[Process]]:
    """What happens in one group can make no difference to another."""
    groups: list[tuple[set[object], list[Process]]] = []
    for process in processes:
        links: set[object] = {process, *callees(process, processes), *_channels(process)}
        joined = [group for group in groups if not links.isdisjoint(group[0])]
        groups = [group for group in groups if links.isdisjoint(group[0])]
        members = [*(each for _, group in joined for each in group), process]
        groups.append((links.union(*(other for other, _ in joined)), members))
    return [members for _, members in groups]


def _channels(process: Process) -> Iterator[str]:
    triggers = [*process.triggers(), *(trigger for trigger, _ in process.starts)]
    yield from (each.name for each in triggers if isinstance(each, Signal))
    for footprint in filter(None, map(footprint_of, process.nodes.values())):
        yield from footprint.throws
