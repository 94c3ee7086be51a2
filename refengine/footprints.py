"""What each kind of node, trigger and follower touches. A search uses it to skip needless orders.

A kind that declares no footprint is taken to conflict with every step. A subclass inherits none.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar

from attrs import evolve, frozen

from refengine.core.model import Follower, LocalData, Node, Trigger

Part = Node | Trigger | Follower | LocalData
ANY_VARIABLE = "*"


@frozen(kw_only=True)
class Footprint:
    """All that it does beyond passing its own token along its flows, or holding it."""

    # Of a node:
    reads: frozenset[str] = frozenset()  # Variables, beside those of its flows. A trigger's, at arming.
    writes: frozenset[str] = frozenset()
    throws: frozenset[str] = frozenset()  # Signals and messages.
    carries: frozenset[str] = frozenset()  # The variables that its messages write where they are caught.
    cancels_its_scope: bool = False
    cancels_far: bool = False  # Any scope around it, those of its callers included.
    fires_watches: bool = False  # Those of the scopes around it.
    calls: bool = False  # It starts an instance, and may throw whatever that does.
    recalls: bool = False  # What it does depends on what a follower remembers.
    # Of a follower, by node id:
    remembers: frozenset[str] = frozenset()  # It notes when these complete, and the scopes around them.
    summons: frozenset[str] = frozenset()  # It may start these at any time, inside any scope.
    # Of any part:
    awaits_tokens: bool = False  # It is that of inclusive joins, which depend on the tokens upstream.
    shows_data: bool = False  # Whoever throws or hears through it may read any variable of the instance.
    # Of a trigger:
    hears: frozenset[str] = frozenset()  # Signals and messages.
    fires_unprompted: bool = False  # It may fire though nothing was thrown and nothing came from outside.
    queue: str = ""  # Watches of one queue are served in arming order, so that order matters.


_Kind = TypeVar("_Kind", bound=Part)
_DECLARED: dict[type, Callable[[Any], Footprint]] = {}


def touches(kind: type[_Kind], footprint: Callable[[_Kind], Footprint]) -> None:
    _DECLARED[kind] = footprint


def touches_nothing(*kinds: type[Part]) -> None:
    for kind in kinds:
        touches(kind, lambda _: Footprint())


def footprint_of(part: Part) -> Footprint | None:
    declared = _DECLARED.get(type(part))
    footprint = declared(part) if declared else None
    if not (footprint and isinstance(part, Node) and part.data):
        return footprint
    data = footprint_of(part.data)
    return data and evolve(
        footprint, reads=footprint.reads | data.reads, writes=footprint.writes | data.writes
    )


@lru_cache(maxsize=4096)
def queue_of(trigger: Trigger) -> str:
    """With no footprint, its place in the arming order is taken to matter."""
    footprint = footprint_of(trigger)
    return footprint.queue if footprint else "conditions"
