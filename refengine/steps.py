"""The atomic steps. All concurrency in the engine is the choice of which enabled step comes next."""

from attrs import frozen

from refengine.hub import Catcher
from refengine.instance import Token
from refengine.model import Wait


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


Step = Run | Apply | Deliver | Tick
