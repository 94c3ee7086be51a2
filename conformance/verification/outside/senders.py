"""Which waits for a message are the model's own to serve, so that the outside world should not.

The outside may repeat a message that was sent and that nothing took. It then stands for an engine that keeps
a message until something waits for it.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import Literal

from attrs import Factory, frozen

from conformance.verification.outside.links import callees, dispatches_of
from conformance.verification.outside.models import ModelFile
from conformance.verification.outside.naming import ElementId
from refengine.core.model import Process
from refengine.elements.message import Message

# A message flow says who sends. A name alone does not: the outside may use it too.
Link = Literal["flow", "name"]
Posting = tuple[ElementId, ...]  # A message's sender and, if a flow leads there, its receiver.
Untaken = tuple[Posting, ...]  # Sorted.

_MAX_UNTAKEN = 3  # Of one posting. To forget the rest can only leave a verdict open.


@frozen(slots=False)
class Senders:
    of: dict[ElementId, dict[ElementId, Link]] = Factory(dict)  # By the event or task that receives.

    def owed(self, receiver: ElementId | None, untaken: Untaken) -> Link | None:
        """How it is linked to its senders, if it has some and no message of theirs is left for it."""
        if receiver not in self.of or any(each in untaken for each in self._postings_to(receiver)):
            return None
        links = self.of[receiver].values()
        return "flow" if "flow" in links else "name" if links else None

    def have_sent(self, receiver: ElementId, sent: Collection[ElementId]) -> bool:
        return any(sender in sent for sender in self.of.get(receiver, ()))

    def among(self, elements: Collection[ElementId]) -> frozenset[ElementId]:
        return frozenset(each for links in self.of.values() for each in links if each in elements)

    def untaken_after(self, completed: ElementId, untaken: Untaken) -> Untaken:
        taken = [each for each in self._postings_to(completed) if each in untaken][:1]
        sent = (each for each in self._postings_from.get(completed, ()) if untaken.count(each) < _MAX_UNTAKEN)
        return tuple(sorted((Counter([*untaken, *sent]) - Counter(taken)).elements()))

    def _postings_to(self, receiver: ElementId) -> list[Posting]:
        links = self.of.get(receiver, {})
        return [(sender, receiver) if link == "flow" else (sender,) for sender, link in links.items()]

    @cached_property
    def _postings_from(self) -> dict[ElementId, set[Posting]]:
        by_sender: dict[ElementId, set[Posting]] = {}
        for posting in (each for receiver in self.of for each in self._postings_to(receiver)):
            by_sender.setdefault(posting[0], set()).add(posting)
        return by_sender


def senders_in(
    files: Sequence[ModelFile], processes: Sequence[Process], chosen: Collection[str] = ()
) -> Senders:
    """A process that could never be started is no sender: the outside has to play its part."""
    from_pools = {name for file in files for name in file.served_by_pools}
    links = {
        receiver: senders
        for process in processes
        for receiver, senders in _links_to(process, processes)
        if receiver not in from_pools
    }

    def starters(process: Process) -> Iterator[set[str]]:
        """For each start event, the processes whose message flows lead there."""
        for _, event in process.starts:
            yield {name for (name, _), link in links.get((process.id, event), {}).items() if link == "flow"}

    def needs_no_other(process: Process) -> bool:
        return bool(process.entries) or not process.starts or not all(starters(process))

    running = [each for each in processes if (each.id in chosen if chosen else needs_no_other(each))]
    for process in running:
        started = (each for each in processes if any(process.id in names for names in starters(each)))
        running += {*started, *callees(process, processes)}.difference(running)
    names = {each.id for each in running}
    asked_for = {(each.id, event) for each in processes if each.id in chosen for _, event in each.starts}
    return Senders(
        {
            receiver: {sender: link for sender, link in senders.items() if sender[0] in names}
            for receiver, senders in links.items()
            if receiver not in asked_for
        }
    )


def _links_to(
    process: Process, processes: Sequence[Process]
) -> Iterator[tuple[ElementId, dict[ElementId, Link]]]:
    others = (each for each in processes if each is not process)
    sending = [((each.id, name), sent.address) for each in others for name, sent in dispatches_of(each)]
    waits = ((wait.trigger, wait.event) for node in (process, *process.nodes.values()) for wait in node.waits)
    for trigger, event in (*process.starts, *waits):
        if isinstance(trigger, Message):
            addresses = trigger.addresses(process, event)
            yield (
                (process.id, event),
                {sender: "flow" if to.event else "name" for sender, to in sending if to in addresses},
            )
