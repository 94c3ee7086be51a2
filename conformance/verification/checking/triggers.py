"""The monitors' own count of the triggers of parallel multiple events, from deliveries and readings."""

from conformance.verification.checking.ledger import Transition
from refengine.core.instance import Triggered
from refengine.core.model import Process, Wait
from refengine.elements.parallel_multiple import ParallelMultiple


def needs_all(process: Process, wait: Wait) -> bool:
    return any(isinstance(each, ParallelMultiple) and wait.event in each.events for each in process.followers)


def count_triggers(t: Transition) -> None:
    """Sort what occurred in this move into the triggers that were an event's last, and the others."""
    ledger = t.ledger
    delivered = [t.event.watch] if isinstance(t.event, Triggered) and t.was_armed else []
    for watch in (*delivered, *t.edges):
        if not needs_all(t.engine.instances[watch.instance].process, watch.wait):
            continue
        event, counted = watch.wait.event, ledger.counted | {watch}
        own = {each for each in counted if each.owner is watch.owner and each.wait.event == event}
        if len(own) == sum(wait.event == event for wait in watch.owner.node.waits):
            t.last_triggers += (watch,)
            ledger.counted = counted - own
        else:
            t.earlier_triggers += (watch,)
            ledger.counted = counted
            if watch in ledger.unfired:
                ledger.unfired[watch] -= 1
    ledger.counted = ledger.counted.intersection(ledger.armed)
