"""A whole state, as a short string. Two states have the same one only if they behave alike from here on.

It is an encoding, not a hash. Tokens and watches are known by where they are, not by when they were made,
so that interleavings which commute meet again. That takes care over some fields of the state. Any other
field, such as a new one, is written out as it is.
"""

import json
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from functools import cache
from itertools import chain, count
from operator import attrgetter, itemgetter
from typing import Any, TypeVar

from attrs import fields_dict, has

from conformance.verification.exploring.addressing import Addressing
from conformance.verification.exploring.moves import observer_of
from conformance.verification.exploring.symmetry import Standings, is_symmetric
from refengine import Engine, Instance
from refengine.bpmn.language.values import Value, Variables
from refengine.core.hub import Hub
from refengine.core.instance import Scope, Token, Watch
from refengine.core.model import Flow, Node, Trigger, Wait
from refengine.elements.loops.repeating import Number
from refengine.elements.timer import Clock
from refengine.footprints import queue_of

_Result = TypeVar("_Result")

_END = object()  # Closes a part whose length varies.
_node_id = attrgetter("node.id")
_queue = itemgetter(0)

_WRITTEN_WITH_CARE: dict[type, set[str]] = {
    Instance: {
        *("process", "root", "ready", "scopes", "name", "entries", "state", "completed", "variables"),
        *("parked", "queue", "watches", "conditions", "last_seen", "locals"),
    },
    Scope: {"tokens", "held", "memory", "interrupted"},
    Hub: {"waiters", "in_flight"},
    Clock: {"now", "horizon", "alarms"},
}
# These cannot change what happens next. The clock's order only the deliveries, which a search reorders.
LEFT_OUT: dict[type, set[str]] = {
    Instance: {"number", "failure"},
    Hub: {"observer"},
    Clock: {"agenda", "scheduled"},
}


def _once_for_each_type(function: Callable[[type], _Result]) -> Callable[[type], _Result]:
    return cache(function)


@_once_for_each_type
def _other_fields(kind: type) -> tuple[str, ...]:
    known = [table.get(each, ()) for table in (_WRITTEN_WITH_CARE, LEFT_OUT) for each in kind.__mro__]
    return tuple(name for name in fields_dict(kind) if not any(name in names for names in known))


def _prefix_code() -> Iterator[str]:
    """The commonest atoms come early, and get one byte each."""
    return chain(map(chr, range(255)), map("\xff{},".format, count()))


@_once_for_each_type
def _namer(kind: type) -> Callable[[Callable[[object], Hashable], Any], Hashable] | None:
    """How to name a value of this type from the names of its parts. None if it is its own name."""
    if issubclass(kind, tuple | list | deque):
        return lambda name, items: (*map(name, items),) if items else ()
    if issubclass(kind, dict):
        return lambda name, items: (*map(name, items.items()),)
    if issubclass(kind, set | frozenset):
        return lambda name, items: frozenset(map(name, items))
    if has(kind) and not issubclass(kind, Node | Wait | Flow | Trigger):
        # It compares by its fields, as a loop event does.
        parts = "".join(f"name(value.{field}), " for field in fields_dict(kind))
        return eval(f"lambda name, value: (kind, {parts})", {"kind": kind})  # type: ignore[no-any-return]
    return None


class Fingerprints:
    def __init__(self, ordered: frozenset[str] = frozenset(), addressing: Addressing | None = None) -> None:
        self.addressing = addressing or Addressing()
        self.ordered = ordered  # The elements whose order in `completed` is to count.
        self.codes: defaultdict[Hashable, str] = defaultdict(_prefix_code().__next__)
        self.texts: dict[int, tuple[Value, str]] = {}
        self.places: dict[Token, int] = {}

    def of(self, engine: Engine) -> str:
        self.places = {}
        atoms: list[Hashable] = []
        for instance in engine.instances:
            self._add_tokens(instance, (instance.root,), {*instance.ready}, atoms)
        for instance in engine.instances:
            self._add_instance(instance, atoms)
        hub, clock, name = engine.hub, engine.clock, self.name
        if hub.waiters or hub.in_flight or clock.alarms:
            atoms += (
                self._in_any_order(map(name, chain(*hub.waiters.values()))) if hub.waiters else "",
                self._in_any_order(map(name, hub.in_flight)) if hub.in_flight else "",
                self._in_any_order(zip(map(name, clock.alarms), clock.alarms.values(), strict=True))
                if clock.alarms
                else "",
            )
        for part in hub, clock:
            for field in _other_fields(type(part)):
                atoms.append(name(getattr(part, field)))
        atoms += (_END, clock.now, clock.horizon)
        atoms += observer_of(engine).memory(name)
        return "".join(itemgetter(*atoms)(self.codes))

    def name(self, thing: object) -> Hashable:
        """A token or watch that is gone is known only by its node or wait."""
        if type(thing) is Token:
            return self.places.get(thing), thing.node
        if type(thing) is Watch:
            return thing.instance, self.places.get(thing.owner), thing.wait
        if thing is None or type(thing) is str:
            return thing
        namer = _namer(type(thing))
        return namer(self.name, thing) if namer else thing

    def _in_any_order(self, atoms: Iterable[Hashable]) -> str:
        return "".join(sorted(map(self.codes.__getitem__, atoms)))

    def _add_tokens(
        self, instance: Instance, tokens: Iterable[Token], ready: set[Token], atoms: list[Hashable]
    ) -> None:
        """With all that is inside them. This gives each token its place."""
        places, scopes = self.places, instance.scopes
        for token in tokens:
            places[token] = len(places)
            atoms.append(token.node)
            if token not in ready:
                atoms.append("still")
            if token not in scopes:
                continue
            scope = scopes[token]
            atoms.append("(interrupted" if scope.interrupted else "(")
            inside: Collection[Token] = scope.tokens
            if len(inside) > 1:
                order: Callable[[Token], str] = _node_id
                if is_symmetric(token.node, self.addressing):
                    order = Standings(instance, ready, self.addressing.by_age).of
                inside = sorted(inside, key=order)
            self._add_tokens(instance, inside, ready, atoms)
            if scope.held:
                arrived: list[Flow] = []
                for flows in scope.held.values():
                    arrived += flows if sum(flows.values()) == len(flows) else Counter(flows).elements()
                arrived.sort(key=id)
                atoms += arrived
            atoms.append(")")

    def _add_instance(self, instance: Instance, atoms: list[Hashable]) -> None:
        name, places = self.name, self.places
        atoms += (_END, instance.process, instance.name, instance.entries, instance.state)
        atoms += sorted(instance.completed)
        if self.ordered:
            atoms.append(tuple(filter(self.ordered.__contains__, instance.completed)))
        atoms.append(_END)
        if instance.variables:
            self._add_variables(instance.variables, atoms)
        if instance.locals:
            for token in sorted(instance.locals, key=lambda token: places.get(token, -1)):
                atoms.append(name(token))
                self._add_variables(instance.locals[token], atoms)
        atoms.append(_END)
        if instance.parked:
            order = _node_id if self.addressing.by_age else places.__getitem__
            atoms += map(places.get, sorted(instance.parked, key=order))
        for event in instance.queue:
            atoms.append(name(event))
        if instance.watches:
            self._add_watches(instance, atoms)
        memories = []
        for token, scope in instance.scopes.items():
            for key, value in scope.memory.items() if scope.memory else ():
                if key is not Number or not is_symmetric(token.data_scope.node, self.addressing):
                    memories.append((name(token), name(key), name(value)))
            for field in _other_fields(type(scope)):
                memories.append((name(token), field, name(getattr(scope, field))))
        atoms += (_END, self._in_any_order(memories) if memories else "")
        for field in _other_fields(type(instance)):
            atoms.append(name(getattr(instance, field)))
        atoms.append(_END)

    def _add_variables(self, variables: Variables, atoms: list[Hashable]) -> None:
        """Stored values never change, so each is written out once. Holding it keeps its id its own."""
        texts = self.texts
        for key in sorted(variables):
            value = variables[key]
            if id(value) not in texts:
                texts[id(value)] = value, json.dumps(value, sort_keys=True)
            atoms += key, texts[id(value)][1]

    def _add_watches(self, instance: Instance, atoms: list[Hashable]) -> None:
        """Their order counts only within a queue."""
        in_turn: list[tuple[str, Hashable]] = []
        others: list[Hashable] = []
        for owner, owned in instance.watches.items():
            others.append(self.places.get(owner))
            for watch in owned:
                if queue := queue_of(watch.wait.trigger):
                    in_turn.append((queue, self.name(watch)))
                else:
                    others.append(self.name(watch))
        in_turn.sort(key=_queue)
        atoms += (self._in_any_order(others), *in_turn)
        for watch in instance.conditions:
            atoms.append(instance.last_seen.get(watch))
