"""What sends messages. It never waits for a receiver (BPMN 13.3.3, 13.5.2)."""

from attrs import Factory, frozen

from refengine.bpmn.language.assignments import Assignment, assign_apart, variables_read
from refengine.bpmn.language.values import Variables
from refengine.core.instance import Instance, Token
from refengine.core.model import Follower, Node
from refengine.core.tracks import Tracks
from refengine.elements.message.delivery import deliver, is_awaited
from refengine.elements.message.index import IndexedTracks
from refengine.elements.message.keys import Key
from refengine.elements.message.letters import Address, Letter
from refengine.elements.message.waiting import channel
from refengine.errors import EvaluationError
from refengine.footprints import Footprint, touches


@frozen(eq=False)
class Dispatch:
    """One message that a node sends, with the key that the sender's process has for it."""

    address: Address
    key: Key

    def letter(self, sender: Instance, variables: Variables, payload: Variables) -> Letter:
        key = self.key.bound(variables) | self.key.retrieved(payload)
        return Letter(self.address, key, payload, sender.number)


@frozen(eq=False, kw_only=True)
class MessageThrow(Node):
    """A send task, or a throw or end event."""

    dispatches: tuple[Dispatch, ...]
    inputs: tuple[Assignment, ...]  # They fill its data inputs, which are the payload.

    def run(self, tracks: Tracks, instance: Instance, token: Token) -> None:
        for letter in self.letters(tracks, instance, token):
            _send(tracks, letter)
        tracks.finish(instance, token)

    def letters(self, tracks: Tracks, instance: Instance, token: Token) -> list[Letter]:
        try:
            payload = (
                assign_apart(self.inputs, tracks.visible(instance, token.data_scope)) if self.inputs else {}
            )
        except EvaluationError:
            if any(
                is_awaited(tracks, Letter(each.address, sender=instance.number)) for each in self.dispatches
            ):
                raise
            return []  # It stands for outside work, whose inputs nothing here reads.
        return [each.letter(instance, tracks.visible(instance, token), payload) for each in self.dispatches]


@frozen(eq=False)
class MessageFlows(Follower):
    """Those that leave any other activity or event, which sends as it completes."""

    dispatches: dict[str, tuple[Dispatch, ...]] = Factory(dict)  # By source.

    def completed(self, instance: Instance, token: Token) -> None:
        if token.node.id in self.dispatches:
            memory = instance.scopes[instance.root].memory
            memory[MessageFlows] = (*memory.get(MessageFlows, ()), token.node.id)

    def moved(self, tracks: Tracks, instance: Instance, scope: Token) -> None:
        for source in instance.scopes[instance.root].memory.pop(MessageFlows, ()):
            for each in self.dispatches[source]:
                _send(tracks, each.letter(instance, tracks.visible(instance, scope), {}))


def _send(tracks: Tracks, letter: Letter) -> None:
    if not deliver(tracks, letter) and isinstance(tracks, IndexedTracks):
        tracks.note_lost(letter)


def _channels(dispatches: tuple[Dispatch, ...]) -> frozenset[str]:
    return frozenset(channel(each.address.name) for each in dispatches)


touches(
    MessageThrow,
    lambda throw: Footprint(
        throws=_channels(throw.dispatches),
        carries=frozenset(each.variable for each in throw.inputs),
        reads=variables_read(each.expression for each in throw.inputs).union(
            *(each.key.reads for each in throw.dispatches)
        ),
    ),
)
touches(
    MessageFlows,
    lambda flows: Footprint(
        throws=_channels(sum(flows.dispatches.values(), ())),
        remembers=frozenset(flows.dispatches),
        shows_data=True,
    ),
)
