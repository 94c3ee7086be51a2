"""An error ends the work that throws it, and interrupts every scope up to its catcher (BPMN 10.5.1)."""

from attrs import frozen

from refengine.bpmn.catalogue import END_EVENT, ERROR
from refengine.bpmn.document import Document, Element
from refengine.bpmn.language.values import Snapshot, Variables
from refengine.core.instance import Action, Change, Instance, Token
from refengine.core.loop import Loop
from refengine.core.model import Node, Trigger
from refengine.core.tracks import Tracks
from refengine.elements.propagation import Propagated, Propagating, payload_of, read_code, read_thrown_code
from refengine.footprints import Footprint, touches, touches_nothing
from refengine.loading.place import Place
from refengine.loading.registry import reads, reads_trigger


@frozen(eq=False)
class Error(Propagated):
    pass


@frozen(eq=False, kw_only=True)
class ErrorEnd(Node):
    code: str

    def run(self, tracks: Tracks, instance: Instance, token: Token) -> None:
        instance.queue.append(Raising(token, self.code, payload=payload_of(instance, token)))


@frozen
class Raising(Propagating):
    def perform(self, loop: Loop, instance: Instance) -> None:
        if isinstance(self.token.node, ErrorEnd):
            instance.completed.append(self.token.node.id)
        if not self.catch(loop, instance):
            loop.fail(instance, f"nothing catches the error {self.code!r} of {self.token.node.id!r}")

    def matches(self, trigger: Trigger) -> bool:
        return isinstance(trigger, Error) and super().matches(trigger)

    def __str__(self) -> str:
        return f"raises the error {self.code} at {self.token.node.id}"


def fail(tracks: Tracks, instance: Instance, task: Token, code: str, writes: Variables) -> None:
    """The work that a parked token waited for has ended in an error."""
    del instance.parked[task]
    raising = Raising(task, code, payload=Snapshot.of(writes) if writes else None)
    for catcher in raising.catchers(instance):
        if taken := raising.taken_by(instance, catcher):
            writes = {name: value for name, value in writes.items() if name not in taken.value}
    changes = tracks.commit(instance, task.data_scope, writes)
    instance.queue.append(Failing(instance.root, raising, changes))


@frozen
class Failing(Action):
    """Done for the process, since the commit must be swept even if the task has been cancelled since."""

    raising: Raising
    changes: tuple[Change, ...]

    def perform(self, loop: Loop, instance: Instance) -> None:
        """Catch, sweep, move on: the commit misses what the error interrupts, and precedes the next node."""
        loop.handle(instance, self.raising, ())
        if self.changes and instance.holds(self.token):
            loop.sweep_commit(instance, self.changes)

    def __str__(self) -> str:
        return str(self.raising)


@reads(END_EVENT, defined_as=ERROR)
def read_end(place: Place) -> ErrorEnd:
    return ErrorEnd(**place.common(), code=read_thrown_code(place, "error"))


@reads_trigger(ERROR)
def read_trigger(document: Document, definition: Element) -> Error | None:
    code = read_code(document, definition, "error")
    return None if code is None else Error(code)


touches_nothing(Error)
touches(ErrorEnd, lambda _: Footprint(fires_watches=True))
