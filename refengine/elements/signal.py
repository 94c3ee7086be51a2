"""Signal events in a file, and the events that throw them. What a signal does is in the core."""

from attrs import frozen

from refengine.bpmn.catalogue import END_EVENT, SIGNAL, THROW_EVENT
from refengine.bpmn.document import Document, Element
from refengine.bpmn.events import declaration_of, fixed_text
from refengine.core.instance import Instance, Token
from refengine.core.model import Node, Signal
from refengine.core.tracks import Tracks
from refengine.footprints import Footprint, touches
from refengine.loading.place import Place
from refengine.loading.registry import reads, reads_trigger

_SCOPE_ATTRIBUTES = ("{http://flowable.org/bpmn}scope", "{http://activiti.org/bpmn}scope")


@frozen(eq=False, kw_only=True)
class SignalThrow(Node):
    """SRD-020 FR-6: intermediate throws and end events broadcast alike."""

    signals: tuple[str, ...]

    def run(self, tracks: Tracks, instance: Instance, token: Token) -> None:
        tracks.throw(instance, token, self.signals)


@reads(THROW_EVENT, END_EVENT, defined_as=SIGNAL)
def read_throw(place: Place) -> SignalThrow:
    signals = tuple(signal_name(place.document, definition) for _, definition in place.definitions)
    return SignalThrow(**place.common(), signals=signals)


@reads_trigger(SIGNAL)
def read_trigger(document: Document, definition: Element) -> Signal:
    return Signal(signal_name(document, definition))


def signal_name(document: Document, definition: Element) -> str:
    """SRD-020 §10.4: a signal is its name. The id only links an event to that name."""
    signal = declaration_of(document, definition, "signal")
    if signal is None:
        return ""
    if not signal.get("name", "").strip():
        document.reject(signal, "it has no name, and signals are matched by name")
    if "processInstance" in map(signal.get, _SCOPE_ATTRIBUTES):
        document.refuse(signal, "signals scoped to one instance are not supported")
    return fixed_text(document, signal)


touches(Signal, lambda signal: Footprint(hears=frozenset({signal.name})))
touches(SignalThrow, lambda throw: Footprint(throws=frozenset(throw.signals)))
