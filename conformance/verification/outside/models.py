"""A user's files, as the outside world meets them: with every task that stands for outside work held."""

from collections.abc import Collection, Iterable
from functools import cached_property
from pathlib import Path

from attrs import frozen

from conformance.loaded import load_cached
from conformance.protocol.outside_work import held as with_held
from conformance.scenarios.survey import Part, survey
from conformance.verification.outside.naming import ElementId
from refengine import Definitions
from refengine.bpmn.catalogue import OUTSIDE_WORK, RECEIVE_TASK, SEND_TASK, TASK
from refengine.bpmn.document import BPMN, Document, Element, kind_of, process_of
from refengine.bpmn.events import definitions_of
from refengine.bpmn.messages import flows_by_end, message_names, message_parts, receives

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
    def document(self) -> Document:
        return Document(self.xml)

    def elements(self, names: Collection[str]) -> set[ElementId]:
        return {(process, name) for process, parts in self.parts.items() for name in names if name in parts}

    @cached_property
    def outside_work(self) -> list[str]:
        """A real service takes time, may fail and may write, so all that would be missed were it not held."""
        return [
            node.get("id", "")
            for node in self._nodes
            if (kind_of(node) in _TAGS and node not in self._senders)
            or (kind_of(node) == TASK.tag and node in self._hosts)
        ]

    @cached_property
    def interruptible_senders(self) -> set[ElementId]:
        """They are drawn as taking time, but cannot be held."""
        return self.elements([node.get("id", "") for node in self._senders if node in self._hosts])

    @cached_property
    def _nodes(self) -> list[Element]:
        return list(self.document.root.iterfind(f"{BPMN}process//*"))

    @cached_property
    def _senders(self) -> set[Element]:
        document = self.document
        receiving = (message_parts(document, node) for node in self._nodes if receives(document, node))
        awaited = set(message_names(document, [part for parts in receiving for part in parts]))
        return {node for node in self._nodes if _sends(document, node, awaited)}

    @cached_property
    def _hosts(self) -> set[Element | None]:
        boundaries = (node for node in self._nodes if _can_interrupt_work(self.document, node))
        return {self.document.find(node.get("attachedToRef")) for node in boundaries}

    @cached_property
    def served_by_pools(self) -> dict[ElementId, set[str]]:
        """The ends of message flows that leave a pool as a whole, with the processes drawn in those pools."""
        find, served = self.document.find, dict[ElementId, set[str]]()
        for flow in self.document.root.iter(f"{BPMN}messageFlow"):
            source, target = find(flow.get("sourceRef")), find(flow.get("targetRef"))
            if target is not None and (source is None or process_of(source) is None):
                inside = None if source is None else find(source.get("processRef"))
                drawn = [] if inside is None else [inside.get("id", "")]
                for receiver in self.elements([target.get("id", "")]):
                    served.setdefault(receiver, set()).update(drawn)
        return served

    @cached_property
    def receive_tasks(self) -> set[str]:
        parts = (each for process in self.parts.values() for each in process.items())
        return {name for name, part in parts if part.kind == RECEIVE_TASK.tag}

    @cached_property
    def holdable(self) -> list[str]:
        return [name for process in self.parts.values() for name, part in process.items() if part.can_be_held]

    def definitions(self, held: Collection[str]) -> Definitions:
        own = [task for task in self.holdable if task in held]
        return load_cached(with_held(self.xml, own) if own else self.xml)


def described(files: Iterable[ModelFile], elements: Iterable[ElementId]) -> str:
    """With their labels, since a modeller makes up the ids."""
    parts = parts_in(files)
    named = ((name, parts[process, name].label) for process, name in elements)
    return ", ".join(name if label in ("", name) else f'"{label}" ({name})' for name, label in named)


def parts_in(files: Iterable[ModelFile]) -> dict[ElementId, Part]:
    """In the order of the files."""
    processes = (each for file in files for each in file.parts.items())
    return {(process, name): part for process, parts in processes for name, part in parts.items()}


def outside_work_in(files: Iterable[ModelFile]) -> set[ElementId]:
    return {task for file in files for task in file.elements(file.outside_work)}


def _can_interrupt_work(document: Document, node: Element) -> bool:
    """Whoever draws such a boundary on an abstract task means the task to take time."""
    is_boundary = kind_of(node) == "boundaryEvent"
    return is_boundary and any(kind != "compensate" for kind, _ in definitions_of(document, node))


def _sends(document: Document, task: Element, awaited: set[str]) -> bool:
    """To a wait in the file. That is the engine's own work, and a task that is held does none."""
    if kind_of(task) != SEND_TASK.tag:
        return False
    flows = (flow for flow in flows_by_end(document).get(task, ()) if flow.source is task)
    is_addressed = any(receives(document, flow.target) for flow in flows)
    is_awaited = not awaited.isdisjoint(message_names(document, [task]))
    return is_addressed or is_awaited
