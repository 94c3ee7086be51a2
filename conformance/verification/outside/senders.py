"""Which waits for a message are the model's own to serve, so that the outside world should not."""

from collections.abc import Collection, Iterator, Sequence
from typing import Literal

from attrs import Factory, frozen

from conformance.verification.outside.links import callees, dispatches_of
from conformance.verification.outside.models import ModelFile
from conformance.verification.outside.naming import ElementId
from refengine.core.model import Process
from refengine.elements.message import Message

# A message flow says who sends. A name alone does not: the outside may use it too.
Link = Literal["flow", "name"]


@frozen
class Senders:
    of: dict[ElementId, dict[ElementId, Link]] = Factory(dict)  # By the event or task that receives.

    def link_to(self, receiver: ElementId | None) -> Link | None:
        links = self.of.get(receiver, {}).values() if receiver else ()
        return "flow" if "flow" in links else "name" if links else None

    def have_sent(self, receiver: ElementId, sent: Collection[ElementId]) -> bool:
        return any(sender in sent for sender in self.of.get(receiver, ()))

    def among(self, elements: Collection[ElementId]) -> frozenset[ElementId]:
        return frozenset(each for links in self.of.values() for each in links if each in elements)


def senders_in(
    files: Sequence[ModelFile], processes: Sequence[Process], chosen: Collection[str] = ()
) -> Senders:
    """A process that could never be started is no sender: the outside has to play its part."""
    links = dict(each for process in processes for each in _links_to(process, processes))
    for receiver, pools in (each for file in files for each in file.served_by_pools.items()):
        # Such a flow does not say which element sends, if any does.
        links[receiver] = {sender: "name" for sender in links.get(receiver, ()) if sender[0] in pools}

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
