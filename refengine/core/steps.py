"""The atomic steps. All concurrency in the engine is the choice of which enabled step comes next."""

from abc import ABC, abstractmethod

from attrs import frozen

from refengine.core.hub import Catcher
from refengine.core.instance import Token
from refengine.core.model import Wait


@frozen
class Run:
    """A track runs its node, and commits."""

    instance: int
    token: Token


@frozen
class Apply:
    """The loop applies its oldest queued event. If that arms watches: in this order, or document order."""

    instance: int
    arming_order: tuple[Wait, ...] = ()


@frozen
class Deliver:
    """The hub hands a signal, or a timer's expiry, to one catcher."""

    catcher: Catcher


@frozen
class Tick:
    """The clock moves to the next timer."""


EngineStep = Run | Apply | Deliver | Tick


class Time(ABC):
    """All that a scheduler knows of the clock."""

    @abstractmethod
    def is_behind(self) -> bool:
        """There is time to pass, or something is due."""

    @abstractmethod
    def is_due(self) -> bool:
        """Something is due without any time passing."""

    @abstractmethod
    def tick(self) -> list[Catcher]:
        """Move to the next moment that matters. Those due then."""
