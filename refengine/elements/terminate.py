"""A terminate end event ends every token of its own scope (BPMN 13.5.6)."""

from attrs import frozen

from refengine.bpmn.catalogue import END_EVENT, TERMINATE
from refengine.core.instance import Action, Instance, State, Token
from refengine.core.loop import Loop
from refengine.core.model import Node
from refengine.core.tracks import Tracks
from refengine.footprints import Footprint, touches
from refengine.loading.place import Place
from refengine.loading.registry import reads


@frozen(eq=False, kw_only=True)
class Terminate(Node):
    def run(self, tracks: Tracks, instance: Instance, token: Token) -> None:
        instance.queue.append(Terminating(token))


@frozen
class Terminating(Action):
    def perform(self, loop: Loop, instance: Instance) -> None:
        """A sub-process then leaves by its normal exit."""
        instance.completed.append(self.token.node.id)
        scope = self.token.scope
        if scope and scope is not instance.root:
            loop.cancel_contents(instance, scope)
            loop.finish(instance, scope, ())
        else:
            loop.cancel(instance, instance.root)
            loop.tracks.end(instance, State.TERMINATED)

    def __str__(self) -> str:
        return f"terminates at {self.token.node.id}"


@reads(END_EVENT, defined_as=TERMINATE)
def read(place: Place) -> Terminate:
    return Terminate(**place.common())


touches(Terminate, lambda _: Footprint(cancels_its_scope=True))
