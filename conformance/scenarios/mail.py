"""Which ways of carrying a message a scenario relies on.

A model's having a send task, a message flow or a message start is not enough. Something must receive what
is sent, and the scenario must not do the carrying itself, by sending that message or starting that process.
"""

from attrs import Factory, define, frozen

from conformance.protocol import Json
from refengine import ModelError
from refengine.bpmn import messages
from refengine.bpmn.document import BPMN, Document, Element, process_of

CARRYING = frozenset({"message-start", "message-throw", "message-flow"})


@frozen
class _Receiver:
    name: str  # Of its message.
    starts: str  # The process that it starts, if it does.
    node: tuple[str, str]


def _ids_of(node: Element) -> tuple[str, str]:
    """That of its process, and its own."""
    process = process_of(node)
    return "" if process is None else process.get("id", ""), node.get("id", "")


def _receivers(document: Document, node: Element) -> set[_Receiver]:
    process = process_of(node)
    if process is None or not messages.receives(document, node):
        return set()
    names = messages.message_names(document, messages.message_parts(document, node)) or [""]
    starts = process.get("id", "") if messages.starts_process(node) else ""
    return {_Receiver(name, starts, _ids_of(node)) for name in names}


@define
class Mail:
    receivers: set[_Receiver] = Factory(set)
    at_flows: set[_Receiver] = Factory(set)
    senders: set[tuple[str, str]] = Factory(set)
    thrown: set[str] = Factory(set)  # Names, as are the next two.
    published: set[str] = Factory(set)
    sent_by_hand: set[str] = Factory(set)
    started_by_hand: set[str] = Factory(set)

    def note(self, op: str, fields: Json) -> bool:
        """Whether the request may have changed what is needed."""
        if op == "deploy":
            self._read(fields["xml"])
            return True
        kept = {"correlate": self.published, "message": self.sent_by_hand, "start": self.started_by_hand}
        if op not in kept or (name := fields["process" if op == "start" else "name"]) in kept[op]:
            return False
        kept[op].add(name)
        return bool(self.thrown or self.at_flows or self.published)

    def needs(self) -> set[str]:
        return {capability for capability, nodes in self.served().items() if nodes}

    def served(self) -> dict[str, set[tuple[str, str]]]:
        """By capability: the receivers that are left to it."""

        def is_left_to_engine(receiver: _Receiver) -> bool:
            if receiver.starts:
                return receiver.starts not in self.started_by_hand
            return receiver.name not in self.sent_by_hand

        by_name = [each for each in self.receivers if each.name in self.thrown and is_left_to_engine(each)]
        by_flow = list(filter(is_left_to_engine, self.at_flows))
        by_step = [each for each in self.receivers if each.name in self.published]
        starters = [each for each in (*by_name, *by_flow, *by_step) if each.starts]
        relied_on = {"message-throw": by_name, "message-flow": by_flow, "message-start": starters}
        return {capability: {each.node for each in receivers} for capability, receivers in relied_on.items()}

    def _read(self, xml: str) -> None:
        if "message" not in xml:
            return
        try:
            document = Document(xml)
        except ModelError:
            return
        for node in document.root.iter(*(BPMN + tag for tag in messages.RECEIVERS)):
            self.receivers |= _receivers(document, node)
        flows = messages.message_flows(document)
        for flow in flows:
            self.senders.add(_ids_of(flow.source))
            self.at_flows |= _receivers(document, flow.target)
            if process_of(flow.target) is None:  # To a pool, where it goes by name.
                parts = [*messages.message_parts(document, flow.source), flow.element]
                self.thrown.update(messages.message_names(document, parts)[:1])
        for node in {*document.root.iter(*(BPMN + tag for tag in messages.SENDERS))}.difference(
            flow.source for flow in flows
        ):
            if names := messages.message_names(document, messages.message_parts(document, node)):
                self.thrown.update(names)
                self.senders.add(_ids_of(node))
