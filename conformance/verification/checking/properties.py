"""How a property is declared: as a function, whose name and docstring are what users read.

An *invariant* must always hold. A *claim* is something the specification says of itself: if the engine
follows the specification and the claim fails, the claim is refuted. Both return the breach that they saw,
if any. A *coverage* goal must be met sometimes, or the search never put the invariants to the test. It
returns whether it was met.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal, TypeVar

from attrs import frozen

Kind = Literal["invariant", "claim", "coverage"]
_Test = TypeVar("_Test", bound=Callable[..., object])


@frozen
class Property:
    name: str
    kind: Kind
    clause: str
    test: Callable[..., object]
    about: tuple[str, ...]  # It is put to a `Transition` only if one of these fields is set.

    @property
    def statement(self) -> str:
        return " ".join((self.test.__doc__ or "").split())


OF_MOVES: list[Property] = []
OF_SETTLED_STATES: list[Property] = []
OF_SEARCHES: list[Property] = []


def name_of(test: Callable[..., object]) -> str:
    return test.__name__.replace("_", "-")


def _declaration(
    kind: Kind, clause: str, among: list[Property] = OF_MOVES, about: str = "move"
) -> Callable[[_Test], _Test]:
    def declare(test: _Test) -> _Test:
        among.append(Property(name_of(test), kind, clause, test, tuple(about.split())))
        return test

    return declare


invariant = partial(_declaration, "invariant")
claim = partial(_declaration, "claim")
coverage = partial(_declaration, "coverage")


def first(breaches: Iterator[str]) -> str | None:
    return next(breaches, None)
