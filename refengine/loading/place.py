"""A flow node of the file, with all that the reader of its kind may ask about it."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypedDict

from refengine.bpmn.document import Element, flag, kind_of
from refengine.bpmn.events import definitions_of
from refengine.bpmn.kinds import DefinitionKind, Position
from refengine.bpmn.recognising import definition_kind, element_kind, position_of
from refengine.core.model import Flow, LocalData, Role, Trigger, Wait
from refengine.loading.extensions import has_vendor_trigger
from refengine.loading.registry import DATA_READERS, EVENT_READERS, TRIGGER_READERS
from refengine.loading.wiring import end_of_iteration

if TYPE_CHECKING:
    from refengine.loading.scopes import ScopeReader


class Common(TypedDict):
    """The fields that every node has."""

    id: str
    outgoing: tuple[Flow, ...]
    default: Flow | None
    chooses: bool
    waits: tuple[Wait, ...]
    data: LocalData | None


class Place:
    def __init__(self, scope: ScopeReader, name: str, element: Element) -> None:
        self.scope, self.id, self.element = scope, name, element
        self.document = scope.document
        self.tag = scope.wiring.tags[name]
        self.is_event = self.tag.endswith("Event")
        self.written = definitions_of(self.document, element) if self.is_event else []
        # Those of its definitions that may stand here. The others have been refused.
        self.definitions = self._allowed() if self.written else []

    def common(self, *own_waits: Wait) -> Common:
        """Its own waits come first, then those of its boundaries."""
        if self.id in self.scope.wiring.loops:
            onward = (Flow(end_of_iteration(self.id)),)
            fields = Common(id=self.id, outgoing=onward, default=None, chooses=False, waits=(), data=None)
        else:
            fields = self.outer()
        fields["waits"] = own_waits + fields["waits"]
        for reader in DATA_READERS:
            fields["data"] = reader(self)
        return fields

    def outer(self) -> Common:
        """Its flows and boundaries. If it is repeated, they belong to the loop as a whole."""
        wiring, name = self.scope.wiring, self.id
        waits: list[Wait] = []
        for boundary in self.boundaries() if name in wiring.boundaries else ():
            waits += boundary.waits(Role.BOUNDARY, flag(boundary.element, "cancelActivity", default=True))
        return {
            "id": wiring.loops.get(name, name),
            "outgoing": tuple(wiring.outgoing.get(name, ())),
            "default": wiring.defaults.get(name),
            "chooses": name in wiring.choosing,
            "waits": tuple(waits),
            "data": None,
        }

    def boundaries(self) -> list[Place]:
        return [self.scope.places[name] for name in self.scope.wiring.boundaries.get(self.id, ())]

    def waits(self, role: Role, interrupting: bool = True, handler: str = "") -> tuple[Wait, ...]:
        return tuple([Wait(self.id, trigger, role, interrupting, handler) for trigger in self.triggers()])

    def triggers(self) -> list[Trigger]:
        """What it waits for. A task that waits, as a receive task does, is its own definition."""
        definitions = self.definitions
        if not self.is_event and (kind := element_kind(self.tag, {})) and kind.definition:
            definitions = [(kind.definition, self.element)]
        elif not (self.written or has_vendor_trigger(self.element)):
            self.reject("it has no trigger")
        triggers = []
        for each, definition in definitions:
            if each not in TRIGGER_READERS:
                if len(definitions) > 1 or not any(each is kind for _, kind in EVENT_READERS):
                    self.refuse(f"{each.name} events are not supported here")
            elif trigger := self.scope.process.trigger(each, definition):
                triggers.append(trigger)
        return triggers

    @property
    def position(self) -> Position:
        """Of an event."""
        kind = element_kind(self.tag, self.element)
        assert kind
        return position_of(kind, self.scope.kind)

    def _allowed(self) -> list[tuple[DefinitionKind, Element]]:
        found = []
        for name, definition in self.written:
            kind = definition_kind(kind_of(definition))
            if kind is None:
                self.refuse(f"{name} events are not supported")
            elif self.position not in kind.positions:
                self.reject(_MISPLACED[self.position].format(kind.name))
            else:
                found.append((kind, definition))
        return found

    def reject(self, message: str) -> None:
        self.document.reject(self.element, message)

    def refuse(self, message: str) -> None:
        self.document.refuse(self.element, message)

    def note(self, message: str) -> None:
        self.document.remark("note", self.element, message)


_MISPLACED = {
    Position.PROCESS_START: "{} events cannot start a process",
    Position.SUB_PROCESS_START: "the start event of an embedded sub-process may not have a trigger",
    Position.CATCH: "{} events cannot be caught on a flow",
    Position.INTERRUPTING_BOUNDARY: "{} events cannot be boundaries",
    Position.NON_INTERRUPTING_BOUNDARY: "{} events cannot be non-interrupting boundaries",
    Position.INTERRUPTING_START: "{} events cannot start an event sub-process",
    Position.NON_INTERRUPTING_START: "{} events cannot start a non-interrupting event sub-process",
    Position.THROW: "{} events cannot be thrown by an intermediate event",
    Position.END: "{} events cannot be thrown by an end event",
}
