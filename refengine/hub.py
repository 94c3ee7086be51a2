"""The hub: who listens for each signal, across all instances, and what is on its way to them (SRD-020)."""

from collections import deque

from attrs import frozen

from refengine.instance import Watch
from refengine.model import Process
from refengine.observer import Observer


@frozen
class Starter:
    """A signal start event of a deployed process."""

    process: Process
    event: str


Catcher = Watch | Starter


class Hub:
    def __init__(self, observer: Observer) -> None:
        self.observer = observer
        self.waiters: dict[str, dict[Catcher, None]] = {}  # By signal name (§10.4), each an ordered set.
        self.in_flight: deque[Catcher] = deque()

    def subscribe(self, signal: str, catcher: Catcher) -> None:
        """FR-1, FR-2: all catchers of a name share one waiter, made for the first of them."""
        self.waiters.setdefault(signal, {})[catcher] = None

    def unsubscribe(self, signal: str, catcher: Catcher) -> None:
        """FR-5, NFR-2: a waiter goes with its last catcher."""
        waiter = self.waiters[signal]
        del waiter[catcher]
        if not waiter:
            del self.waiters[signal]

    def broadcast(self, signal: str) -> None:
        """FR-3, FR-4, NFR-1: one delivery for each catcher of this moment. Nothing is kept for later ones."""
        self.observer.thrown(signal)
        self.in_flight.extend(self.waiters.get(signal, ()))

    def copy(self, observer: Observer) -> "Hub":
        hub = type(self)(observer)
        hub.waiters = {signal: waiter.copy() for signal, waiter in self.waiters.items()}
        hub.in_flight = self.in_flight.copy()
        return hub
