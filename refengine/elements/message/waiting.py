"""The trigger of every event and task that waits for a message."""

from attrs import frozen

from refengine.core.instance import Instance, Watch
from refengine.core.loop import Loop
from refengine.elements.message.index import IndexedTracks
from refengine.elements.message.keys import Key
from refengine.elements.message.letters import Addressed, data_of
from refengine.footprints import Footprint, touches

ANY_FLOW = "message flow"


@frozen(eq=False)
class Message(Addressed):
    def subscribe(self, loop: Loop, instance: Instance, watch: Watch) -> None:
        if self.key.is_pinned:
            instance.scopes[watch.data_scope].memory[Key, watch] = self.key.pin(data_of(loop.tracks, watch))
        if isinstance(loop.tracks, IndexedTracks):
            loop.tracks.note_armed(instance, watch)

    def unsubscribe(self, loop: Loop, instance: Instance, watch: Watch) -> None:
        if self.key.is_pinned and (scope := instance.scopes.get(watch.data_scope)):
            scope.memory.pop((Key, watch), None)
        if isinstance(loop.tracks, IndexedTracks):
            loop.tracks.note_disarmed(watch)


def channel(name: str) -> str:
    """For footprints, which keep messages and signals in one set. Any flow may lead to any wait."""
    return f"message {name}" if name else ANY_FLOW


touches(
    Message,
    lambda message: Footprint(
        hears=frozenset({channel(message.name), ANY_FLOW}),
        queue=channel(message.name),
        reads=message.key.reads if message.key.is_pinned else frozenset(),
        shows_data=True,
    ),
)
