"""Which waits for a message are the model's own to serve, so that the outside world should not.

Once a sender has sent, the outside may send the same again. It then stands for a further instance of that
sender, or for an engine that keeps a message until something waits for it.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import Literal

from attrs import frozen

from conformance.verification.outside.links import callees, dispatches_of
from conformance.verification.outside.models import ModelFile
from conformance.verification.outside.naming import ElementId
from refengine.core.model import Process
from refengine.elements.message import Message

# A message flow says who sends. A name alone does not: the outside may use it too.
Link = Literal["flow", "name"]


@frozen
class Senders:
    of: dict[ElementId, dict[ElementId, Link]]  # By the event or task that receives.

    def owed(self, receiver: ElementId | None, sent: Collection[ElementId]) -> Link | None:
        """How it is linked to its senders, if it has some and none of them has sent."""
        links = self.of.get(receiver) if receiver else None
        if not links or any(sender in sent for sender in links):
            return None
        return "flow" if "flow" in links.values() else "name"

    def among(self, elements: Collection[ElementId]) -> frozenset[ElementId]:
        return frozenset(each for links in self.of.values() for each in links if each in elements)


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
