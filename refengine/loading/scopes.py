"""Processes and sub-processes to nodes, scope by scope."""

from typing import Any, TypeVar, cast

from attrs import frozen

from refengine.bpmn.document import Document, Element, flag, kind_of
from refengine.bpmn.events import is_handler
from refengine.bpmn.kinds import DefinitionKind
from refengine.bpmn.recognising import element_kind
from refengine.core.instance import Instance, Token
from refengine.core.model import Conditional, Follower, Node, Process, Trigger, Wait
from refengine.core.tracks import Tracks
from refengine.loading.declarations import start_values
from refengine.loading.place import Place
from refengine.loading.registry import (
    EVENT_READERS,
    FLAG_READERS,
    LOOP_READERS,
    NODE_READERS,
    PROCESS_CHECKS,
    SCOPE_CHECKS,
    TRIGGER_READERS,
)
from refengine.loading.wiring import ACTIVITIES, SCOPES, Wiring, loop_marker

MAX_NESTING = 100

_Follower = TypeVar("_Follower", bound=Follower)


class ProcessReader:
    def __init__(self, document: Document, triggers: dict[Element, Trigger | None]) -> None:
        self.document = document
        self.triggers = triggers  # By definition, since many events of a file may share one.
        self.nodes: dict[str, Node] = {}
        self.followers: dict[type[Follower], Follower] = {}
        self.starts: dict[object, tuple[Trigger, str]] = {}

    def read(self, element: Element) -> Process:
        if not element.get("id"):
            self.document.reject(element, "it has no id")
        contents = ScopeReader(self, element, None).read()
        waits = [*contents.handler_waits, *(wait for node in self.nodes.values() for wait in node.waits)]
        process = Process(
            id=element.get("id", ""),
            entries=contents.entries,
            children=contents.children,
            waits=contents.handler_waits,
            nodes=self.nodes,
            starts=tuple(self.starts.values()),
            defaults=start_values(self.document, element),
            has_conditionals=any(isinstance(wait.trigger, Conditional) for wait in waits),
            followers=tuple(self.followers.values()),
        )
        for check in PROCESS_CHECKS:
            check(self.document, process)
        return process

    def follower(self, kind: type[_Follower]) -> _Follower:
        """The process's one follower of this kind, made for the first element that needs it."""
        return cast(_Follower, self.followers.setdefault(kind, kind()))

    def trigger(self, kind: DefinitionKind, definition: Element) -> Trigger | None:
        if definition not in self.triggers:
            self.triggers[definition] = TRIGGER_READERS[kind](self.document, definition)
        return self.triggers[definition]


@frozen
class Contents:
    entries: tuple[str, ...] = ()
    children: tuple[str, ...] = ()
    handler_waits: tuple[Wait, ...] = ()


class ScopeReader:
    def __init__(self, process: ProcessReader, element: Element, parent: "ScopeReader | None") -> None:
        self.process, self.element, self.parent = process, element, parent
        self.document = process.document
        self.depth: int = parent.depth + 1 if parent else 0
        self.kind = element_kind(kind_of(element), element) if parent else None
        self.handler_waits: list[Wait] = []  # The start events of its event sub-processes add theirs.
        self.jumped_to: set[str] = set()  # Nodes that a token reaches by no flow.
        self.derived: dict[object, Any] = {}
        self.wiring = Wiring(self.document, element)
        self.places = {name: Place(self, name, node) for name, node in self.wiring.nodes.items()}

    def inside(self, place: Place) -> Contents:
        if self.depth == MAX_NESTING:
            place.refuse(f"it is nested more than {MAX_NESTING} deep")
            return Contents()
        return ScopeReader(self.process, place.element, self).read()

    def read(self) -> Contents:
        for check in SCOPE_CHECKS:
            check(self)
        for name, place in self.places.items():
            self.process.nodes[name] = _read_node(place)
        loops = self.wiring.loops
        for name, whole in loops.items():
            marker = loop_marker(self.places[name].element)
            assert marker is not None
            self.process.nodes[whole] = LOOP_READERS[kind_of(marker)](self.places[name], marker)
        entries, children = (
            tuple([loops.get(name, name) for name in names]) for names in (self._entries(), self.places)
        )
        contents = Contents(entries, children, tuple(self.handler_waits))
        self.places.clear()  # Each refers back to this, which would keep the XML alive until a collection.
        return contents

    def _entries(self) -> tuple[str, ...]:
        """The start event or, in a scope without one, every node that nothing flows into."""
        unfed = [
            place
            for name, place in self.places.items()
            if not (self.wiring.incoming[name] or name in self.wiring.handlers or name in self.jumped_to)
            and not (place.tag == "boundaryEvent" or flag(place.element, "isForCompensation"))
        ]
        starts = [place for place in unfed if place.tag == "startEvent"]
        if is_handler(self.element) and len(starts) != 1:
            self.document.reject(self.element, "an event sub-process has exactly one start event")
        if not starts:
            return tuple(place.id for place in unfed)
        for place in unfed:
            if place.tag in ACTIVITIES:
                # BPMN both forbids this and says that it starts with its scope; engines never run it.
                place.refuse("nothing flows into it, in a scope with a start event")
            elif place.tag != "startEvent":
                place.note("nothing flows into it, so it never runs")
        if not is_handler(self.element):
            starts = [place for place in starts if not place.written]
            for place in starts[1:]:
                place.refuse("a second start event without a trigger is ambiguous")
        return tuple(place.id for place in starts)


def _read_node(place: Place) -> Node:
    for attribute, value in place.element.items():
        if attribute not in ("id", "name"):
            _read_modifier(place, attribute, value)
    reader = NODE_READERS.get(place.tag)
    if place.definitions and len(kinds := {kind for kind, _ in place.definitions}) == 1:
        reader = EVENT_READERS.get((place.tag, kinds.pop())) or reader
    if reader:
        return reader(place)
    place.refuse(f"{place.tag} is not supported")
    if place.tag in SCOPES:
        place.scope.inside(place)  # For the reasons against what it holds.
    return _Refused(**place.common())


def _read_modifier(place: Place, attribute: str, value: str) -> None:
    """An attribute that may make a supported element behave otherwise."""
    match attribute:
        case _ if attribute in FLAG_READERS and flag(place.element, attribute):
            FLAG_READERS[attribute](place)
        case "instantiate" if flag(place.element, attribute) and place.tag != "receiveTask":
            place.refuse(f"{attribute}={value!r} is not supported")
        case "startQuantity" | "completionQuantity" if value.strip() != "1":
            place.refuse(f"{attribute}={value!r} is not supported")
        case "eventGatewayType" if value.strip() == "Parallel":
            place.refuse("parallel event-based gateways are not supported")


@frozen(eq=False, kw_only=True)
class _Refused(Node):
    """Keeps the reading going, so that every reason against a file is found."""

    def run(self, tracks: Tracks, instance: Instance, token: Token) -> None:
        raise AssertionError("a model with a refused node is never loaded")
