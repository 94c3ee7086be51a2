"""Iterations that differ only in their number. Unless a step names one, it cannot matter which did what."""

from collections import defaultdict
from functools import cached_property

from conformance.verification.exploring.addressing import Addressing
from refengine import Instance
from refengine.bpmn.language.values import same
from refengine.core.instance import Token
from refengine.core.model import Node
from refengine.elements.loops.multi_instance import MultiInstance


def is_symmetric(loop: Node, addressing: Addressing) -> bool:
    """Results are collected by number."""
    return not addressing.by_number and isinstance(loop, MultiInstance) and not loop.result


def are_interchangeable(instance: Instance, one: Token, other: Token, addressing: Addressing) -> bool:
    """Of two tokens that arrive at one node: they share a scope, or each is all of an iteration."""
    if one.node.data or not one.node.is_wait_state:
        return False
    if one.scope is other.scope:
        return True
    loop = one.data_scope.data_scope
    return (
        loop is other.data_scope.data_scope
        and is_symmetric(loop.node, addressing)
        and same(instance.locals.get(one.data_scope), instance.locals.get(other.data_scope))
    )


class Standings:
    """Orders iterations by how far each has come. Any order is sound; this one makes like states meet."""

    def __init__(self, instance: Instance, ready: set[Token], by_age: bool) -> None:
        self.instance, self.ready, self.by_age = instance, ready, by_age

    def of(self, token: Token) -> str:
        instance = self.instance
        scope = instance.scopes.get(token)
        inside = sorted(map(self.of, scope.tokens)) if scope else ""
        flags = token in self.ready, token in instance.watches
        return f"{token.node.id}{flags}{instance.locals.get(token)}{inside}{self.turns.get(token)}"

    @cached_property
    def turns(self) -> dict[Token, list[int]]:
        """Its places in the queue, and among those that are served oldest first."""
        instance, turns = self.instance, defaultdict(list)
        queued = [getattr(event, "token", instance.root) for event in instance.queue]
        for line in (queued, *((instance.parked, instance.watches) if self.by_age else ())):
            for place, token in enumerate(line):
                turns[token].append(place)
        return turns
