"""Every property, and those that one search has still to put."""

from collections.abc import Iterator
from itertools import chain, compress
from operator import attrgetter

from conformance.verification.checking import (
    calls,
    compensation,
    conditions,
    dependencies,
    joins,
    loops,
    messages,
    propagation,
    scoped_data,
    signals,
    timers,
    watches,
)
from conformance.verification.checking.ledger import Transition
from conformance.verification.checking.properties import (
    OF_MOVES,
    OF_SEARCHES,
    OF_SETTLED_STATES,
    Property,
    name_of,
)

_KINDS = ("invariant", "claim", "coverage")
# Importing a module declares its properties. They are listed in this order.
_MODULES = [
    module.__name__
    for module in (
        *(watches, conditions, dependencies, signals, timers, messages),
        *(joins, propagation, compensation, loops, calls, scoped_data),
    )
]
PROPERTIES = sorted(
    [*OF_MOVES, *OF_SETTLED_STATES, *OF_SEARCHES],
    key=lambda each: (_KINDS.index(each.kind), _MODULES.index(each.test.__module__)),
)
INVARIANTS = frozenset(each.name for each in PROPERTIES if each.kind == "invariant")
# One example settles each of these. No invariant is ever settled: a larger system may break it sooner.
DECIDABLE = frozenset(each.name for each in PROPERTIES) - INVARIANTS


class Checklist:
    def __init__(self, decided: frozenset[str] = frozenset()) -> None:
        of_moves = [each for each in OF_MOVES if each.name not in decided]
        self.of_settled_states = [each for each in OF_SETTLED_STATES if each.name not in decided]
        self.names = [each.name for each in (*of_moves, *self.of_settled_states)]
        # Counting edges tells states apart that are otherwise the same.
        self.counts_edges = name_of(conditions.no_edge_is_lost) not in decided
        by_field: dict[str, list[Property]] = {}
        for each in of_moves:
            for field in each.about:
                by_field.setdefault(field, []).append(each)
        self.fields, self.groups = attrgetter(*by_field), list(by_field.values())

    def of_move(self, transition: Transition) -> Iterator[Property]:
        return chain.from_iterable(compress(self.groups, self.fields(transition)))
