"""The hub: who listens for each signal, across all instances, and what is on its way to them (SRD-020)."""

from collections import deque

from attrs import Factory, define, frozen

from refengine.core.instance import Watch
from refengine.core.model import Process
from refengine.core.observer import Observer


@frozen
class Starter:
    """A start event of a deployed process, which has a trigger."""

    process: Process
    event: str


Catcher = Watch | Starter


@define(eq=False)
class Hub:
    observer: Observer
    waiters: dict[str, dict[Catcher, None]] = Factory(dict)  # By signal name (§10.4), each an ordered set.
    in_flight: deque[Catcher] = Factory(deque)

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
