"""What can happen next to an engine: one of its enabled steps, or a request from outside."""

from collections.abc import Callable, Hashable, Iterable
from typing import Self

from conformance.adapters.reference import ReferenceAdapter
from conformance.errors import Refusal
from conformance.scenarios.plan import Request
from refengine import Engine, Observer
from refengine.core.steps import EngineStep

Move = EngineStep | Request


class SearchObserver(Observer):
    """An observer whose memory is part of the state that a search copies and compares."""

    ENTRIES_PER_TABLE = 5  # What an empty one weighs.

    def copy(self) -> Self:
        return self

    def entries(self) -> int:
        """How much a copy of it holds, in entries of a table."""
        return 0

    def memory(self, name: Callable[[object], Hashable]) -> Iterable[Hashable]:
        """What it remembers, with tokens and watches passed through `name`."""
        return ()

    def before(self, engine: Engine, move: Move) -> None: ...

    def after(self, engine: Engine, move: Move) -> None: ...

    def settled(self, engine: Engine) -> None: ...

    def findings(self) -> dict[str, str]:
        """What it has noticed since it was last asked, by name."""
        return {}


def manual_scheduler(engine: Engine) -> None:
    """The scheduler of an engine whose steps are taken by a search."""


def observer_of(engine: Engine) -> SearchObserver:
    observer = engine.hub.observer
    assert isinstance(observer, SearchObserver)
    return observer


def fork(engine: Engine) -> Engine:
    return engine.copy(observer_of(engine).copy())


def adapter_around(engine: Engine) -> ReferenceAdapter:
    return ReferenceAdapter(lambda observer: engine)


def make(engine: Engine, move: Move) -> Refusal | None:
    """Make the move in front of the engine's observer. Only a request can be refused."""
    observer, refusal = observer_of(engine), None
    observer.before(engine, move)
    if isinstance(move, Request):
        try:
            if move.op != "restart":  # That leads from each state to the same one.
                getattr(adapter_around(engine), move.op)(**move.fields)
        except Refusal as error:
            refusal = error
    else:
        engine.take(move)
    observer.after(engine, move)
    return refusal
