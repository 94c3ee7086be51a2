"""A whole state, as a short string. Two states have the same one only if they behave alike from here on.

It is an encoding, not a hash. Tokens and watches are known by where they are, not by when they were made,
so that interleavings which commute meet again. That takes care over some fields of the state. Any other
field, such as a new one, is written out as it is.
"""

import json
from collections import Counter, deque
from collections.abc import Callable, Hashable
from operator import attrgetter, itemgetter
from typing import Any

from attrs import fields_dict, has

from conformance.verification.exploring.addressing import Addressing
from conformance.verification.exploring.moves import observer_of
from conformance.verification.exploring.symmetry import Standings, is_symmetric
from refengine import Engine, Instance
from refengine.bpmn.language.values import Value
from refengine.core.hub import Hub
from refengine.core.instance import Scope, Token, Watch
from refengine.core.model import Flow, Node, Trigger, Wait
from refengine.elements.loops.repeating import Number
from refengine.elements.timer import Clock
from refengine.footprints import queue_of

_END = object()  # Closes a part whose length varies.
_node_id = attrgetter("node.id")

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


class _OtherFields(dict[type, tuple[str, ...]]):
    def __missing__(self, kind: type) -> tuple[str, ...]:
        known = [table.get(each, ()) for table in (_WRITTEN_WITH_CARE, LEFT_OUT) for each in kind.__mro__]
        self[kind] = tuple(name for name in fields_dict(kind) if not any(name in names for names in known))
        return self[kind]


_OTHER_FIELDS = _OtherFields()


class _Codes(dict[Hashable, str]):
    """A prefix code. The commonest atoms come early, and get one byte each."""

    def __missing__(self, atom: Hashable) -> str:
        code = self[atom] = chr(len(self)) if len(self) < 255 else f"\xff{len(self)},"
        return code


_Name = Callable[[object], Hashable]


class _Namers(dict[type, Callable[[_Name, Any], Hashable] | None]):
    """How to name a value of each type from the names of its parts. None if it is its own name."""

    def __missing__(self, kind: type) -> Callable[[_Name, Any], Hashable] | None:
        self[kind] = None
        if issubclass(kind, tuple | list | deque):
            self[kind] = lambda name, items: tuple(map(name, items))
        elif issubclass(kind, dict):
            self[kind] = lambda name, items: tuple(map(name, items.items()))
        elif issubclass(kind, set | frozenset):
            self[kind] = lambda name, items: frozenset(map(name, items))
        elif has(kind) and not issubclass(kind, Node | Wait | Flow | Trigger):
            parts = attrgetter(*fields_dict(kind))  # It compares by its fields, as a loop event does.
            self[kind] = lambda name, value: (kind.__name__, name(parts(value)))
        return self[kind]


_NAMERS = _Namers()


class Fingerprints:
    def __init__(self, ordered: frozenset[str] = frozenset(), addressing: Addressing | None = None) -> None:
        self.addressing = addressing or Addressing()
        self.ordered = ordered  # The elements whose order in `completed` is to count.
        self.codes = _Codes()
        self.texts: dict[int, tuple[Value, str]] = {}
        self.places: dict[Token, int] = {}

    def of(self, engine: Engine) -> str:
        self.places = {}
        atoms: list[Hashable] = []
        for instance in engine.instances:
            self._add_tokens(instance, instance.root, set(instance.ready), atoms)
            self._add_instance(instance, atoms)
        hub, clock = engine.hub, engine.clock
        name = self.name
        if hub.waiters or hub.in_flight or clock.alarms:
            atoms += [
                frozenset([name(catcher) for waiter in hub.waiters.values() for catcher in waiter]),
                frozenset(Counter(map(name, hub.in_flight)).items()) if hub.in_flight else None,
                frozenset([(name(catcher), alarm) for catcher, alarm in clock.alarms.items()]),
            ]
        for part in hub, clock:
            for field in _OTHER_FIELDS[type(part)]:
                atoms.append(name(getattr(part, field)))
        atoms += (_END, clock.now, clock.horizon, *observer_of(engine).memory(name))
        return "".join(itemgetter(*atoms)(self.codes))

    def name(self, thing: object) -> Hashable:
        """A token or watch that is gone is known only by its node or wait."""
        if type(thing) is Watch:
            return thing.instance, self.places.get(thing.owner), thing.wait
        if type(thing) is Token:
            return self.places.get(thing), thing.node
        namer = _NAMERS[type(thing)]
        return namer(self.name, thing) if namer else thing

    def _add_tokens(self, instance: Instance, token: Token, ready: set[Token], atoms: list[Hashable]) -> None:
        places = self.places
        places[token] = len(places)
        atoms += token.node, token in ready
        if scope := instance.scopes.get(token):
            atoms.append("(interrupted" if scope.interrupted else "(")
            order: Callable[[Token], str] = _node_id
            if len(scope.tokens) > 1 and is_symmetric(token.node, self.addressing):
                order = Standings(instance, ready, self.addressing.by_age).of
            for inner in sorted(scope.tokens, key=order):
                if inner in instance.scopes:
                    self._add_tokens(instance, inner, ready, atoms)
                else:
                    places[inner] = len(places)
                    atoms += inner.node, inner in ready
            atoms.append(")")
            if scope.held:
                arrived: list[Flow] = []
                for flows in scope.held.values():
                    for flow, count in flows.items():
                        arrived += (flow,) * count
                atoms += sorted(arrived, key=id)

    def _add_instance(self, instance: Instance, atoms: list[Hashable]) -> None:
        name, places = self.name, self.places
        atoms += (
            _END,
            instance.process,
            instance.name,
            instance.entries,
            instance.state,
            *sorted(instance.completed),
            _END,
        )
        if self.ordered:
            atoms += filter(self.ordered.__contains__, instance.completed)
        if instance.variables:
            atoms += [(key, self._text(value)) for key, value in sorted(instance.variables.items())]
        if instance.locals:
            for token in sorted(instance.locals, key=lambda token: places.get(token, -1)):
                atoms += (
                    name(token),
                    *((key, self._text(value)) for key, value in sorted(instance.locals[token].items())),
                )
        atoms.append(_END)
        if instance.parked:
            atoms += map(
                places.get,
                sorted(instance.parked, key=_node_id if self.addressing.by_age else places.__getitem__),
            )
        if instance.queue:
            atoms += map(name, instance.queue)
        if instance.watches:
            self._add_watches(instance, atoms)
        memories = []
        for token, scope in instance.scopes.items():
            for entry in scope.memory.items():
                if entry[0] is not Number or not is_symmetric(token.data_scope.node, self.addressing):
                    memories.append(name((token, entry)))
            for field in _OTHER_FIELDS[type(scope)]:
                memories.append(name((token, field, getattr(scope, field))))
        if memories:
            atoms.append(frozenset(memories))
        for field in _OTHER_FIELDS[type(instance)]:
            atoms.append(name(getattr(instance, field)))
        atoms.append(_END)

    def _add_watches(self, instance: Instance, atoms: list[Hashable]) -> None:
        """Their order counts only within a queue."""
        in_turn, others = [], []
        for owned in instance.watches.values():
            for watch in owned:
                if queue := queue_of(watch.wait.trigger):
                    in_turn.append((queue, self.name(watch)))
                else:
                    others.append(self.name(watch))
        atoms += (
            frozenset(map(self.places.get, instance.watches)),
            frozenset(others),
            tuple(sorted(in_turn, key=itemgetter(0))),
            tuple(map(instance.last_seen.get, instance.conditions)),
        )

    def _text(self, value: Value) -> str:
        """Stored values never change, so each is written out once. Holding it keeps its id its own."""
        if id(value) not in self.texts:
            self.texts[id(value)] = value, json.dumps(value, sort_keys=True)
        return self.texts[id(value)][1]
