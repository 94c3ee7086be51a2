"""A message that names no instance, and the questions that decide which wait takes it."""

from collections.abc import Hashable, Iterable

from attrs import Factory, frozen

from refengine.bpmn.language.values import Variables
from refengine.core.instance import Instance, Triggered, Watch
from refengine.core.model import Process, Trigger
from refengine.core.tracks import Tracks
from refengine.elements.message.keys import NO_KEY, Key
from refengine.elements.parallel_multiple import counted_beside


@frozen
class Address:
    """A message's name, that name in one pool, or the end of a message flow."""

    name: str = ""
    process: str = ""
    event: str = ""


@frozen
class Letter:
    address: Address
    key: Variables = Factory(dict)
    payload: Variables = Factory(dict)
    sender: int | None = None  # The instance, which does not get it.


@frozen(eq=False)
class Addressed(Trigger):
    name: str  # If it is empty, only a message flow leads here, or a request that names the element.
    key: Key = NO_KEY

    def addresses(self, process: Process, event: str) -> list[Address]:
        by_name = [Address(self.name), Address(self.name, process.id)] if self.name else []
        return [*by_name, Address("", process.id, event)]


def data_of(tracks: Tracks, watch: Watch) -> Variables:
    """What its key is read from. A catch event or a receive task sees its own variables too."""
    scope = watch.owner if watch.wait.event == watch.owner.node.id else watch.data_scope
    return tracks.visible(tracks.roster.instances[watch.instance], scope)


def held_by(tracks: Tracks, watch: Watch, key: Key, names: Iterable[str]) -> tuple[Hashable, ...]:
    """The wait's side of a key with these names."""
    pinned = tracks.roster.instances[watch.instance].scopes[watch.data_scope].memory.get((Key, watch))
    return tuple([key.held(name, data_of(tracks, watch), pinned) for name in names])


def is_taken(instance: Instance, watch: Watch) -> bool:
    """It fires only once, and an earlier message is on its way to it."""
    deliveries = (event.watch for event in instance.queue if isinstance(event, Triggered))
    return watch.wait.interrupting and watch in deliveries


def declines(instance: Instance, watch: Watch, letter: Letter) -> bool:
    """It is the sender's own, or has had its message and waits for other triggers."""
    return instance.number == letter.sender or watch in counted_beside(instance, watch)
