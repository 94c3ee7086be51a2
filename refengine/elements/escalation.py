"""An escalation climbs as an error does, but its thrower goes on unless the catcher interrupts (10.5.1)."""

from attrs import frozen

from refengine.bpmn.catalogue import END_EVENT, ESCALATION, THROW_EVENT
from refengine.bpmn.document import Document, Element
from refengine.core.instance import Instance, Token
from refengine.core.loop import Loop
from refengine.core.model import Node, Trigger
from refengine.core.tracks import Tracks
from refengine.elements.propagation import Propagated, Propagating, payload_of, read_code, read_thrown_code
from refengine.footprints import Footprint, touches, touches_nothing
from refengine.loading.place import Place
from refengine.loading.registry import reads, reads_trigger


@frozen(eq=False)
class Escalation(Propagated):
    pass


@frozen(eq=False, kw_only=True)
class EscalationThrow(Node):
    code: str

    def run(self, tracks: Tracks, instance: Instance, token: Token) -> None:
        instance.queue.append(Escalating(token, self.code, payload=payload_of(instance, token)))


@frozen
class Escalating(Propagating):
    def perform(self, loop: Loop, instance: Instance) -> None:
        """The catch comes first, so a scope that this throw ends can still catch it."""
        instance.completed.append(self.token.node.id)
        self.catch(loop, instance)
        if instance.holds(self.token):
            loop.tracks.leave(instance, self.token)

    def matches(self, trigger: Trigger) -> bool:
        return isinstance(trigger, Escalation) and super().matches(trigger)

    def __str__(self) -> str:
        return f"escalates {self.code} at {self.token.node.id}"


@reads(THROW_EVENT, END_EVENT, defined_as=ESCALATION)
def read_throw(place: Place) -> EscalationThrow:
    return EscalationThrow(**place.common(), code=read_thrown_code(place, "escalation"))


@reads_trigger(ESCALATION)
def read_trigger(document: Document, definition: Element) -> Escalation | None:
    code = read_code(document, definition, "escalation")
    return None if code is None else Escalation(code)


touches_nothing(Escalation)
touches(EscalationThrow, lambda _: Footprint(fires_watches=True))
