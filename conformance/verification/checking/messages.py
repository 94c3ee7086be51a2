"""The properties of thrown messages."""

from conformance.verification.checking.ledger import Transition
from conformance.verification.checking.properties import coverage, invariant
from refengine.elements.message import Message


@invariant("BPMN 13.3.3", about="sending")
def message_has_one_receiver(t: Transition) -> str | None:
    """A thrown message goes to one wait, or starts one instance, at most."""
    count = len(t.sending.served(t.engine)) + t.sending.started(t.engine) if t.sending else 0
    return f"one message had {count} receivers" if count > 1 else None


@invariant("BPMN 8.4.2", about="sending")
def message_keeps_to_its_key(t: Transition) -> str | None:
    """It goes only to an armed wait of another instance, with its name and key, that lacks a message."""
    wrong = [each for each in t.sending.served(t.engine) if each not in t.sending.takers] if t.sending else []
    return f"{wrong[0].wait.event} got a message that was not for it" if wrong else None


@invariant("BPMN 13.3.3", about="sending")
def message_finds_its_receiver(t: Transition) -> str | None:
    """If a wait can take it, one does. If none can, it starts the process that starts on it."""
    if not t.sending or t.sending.served(t.engine):
        return None
    if t.sending.takers:
        return f"{t.sending.takers[0].wait.event} waited for {t.sending.name}, and did not get it"
    return f"{t.sending.name} started nothing" if t.sending.can_start > t.sending.started(t.engine) else None


@coverage("BPMN 8.4.2", about="sending")
def a_key_passes_over_a_wait(t: Transition) -> object:
    """A message is delivered while a wait for its name has another key."""
    return t.sending and t.sending.other_keys and t.sending.served(t.engine)


@coverage("BPMN 13.3.3", about="sending")
def a_message_has_two_takers(t: Transition) -> object:
    """Two waits could take one message."""
    return t.sending and len(t.sending.takers) > 1


@coverage("BPMN 13.5.1", about="sending")
def a_message_overtakes_its_wait(t: Transition) -> object:
    """A message starts an instance, as a token that has reached a wait for it is not yet armed."""
    if not (t.sending and t.sending.started(t.engine)):
        return False
    waits = (wait for instance in t.engine.instances for token in instance.ready for wait in token.node.waits)
    names = {wait.trigger.name for wait in waits if isinstance(wait.trigger, Message)}
    return t.sending.name in names
