"""Liberties that several mutants take. The reference has no place for them, and would crash."""

from collections.abc import Sequence
from functools import cached_property
from typing import ClassVar

from attrs import evolve

from refengine import Instance
from refengine.core.instance import Token, Watch
from refengine.core.loop import Loop
from refengine.core.model import Role, Wait
from refengine.elements.sub_process import SubProcess
from refengine.elements.transaction import Transaction


def is_arm(watch: Watch) -> bool:
    return watch.wait.role is Role.CATCH and watch.wait.event != watch.owner.node.id


def is_sub_process(token: Token) -> bool:
    """One that flows lead to. A loop or a handler is a scope too, and has mutants of its own."""
    return isinstance(token.node, SubProcess | Transaction)


def as_if(watch: Watch, *, interrupting: bool) -> Watch:
    """The very watch if that is no change: an event that counts its triggers knows each by identity."""
    if watch.wait.interrupting == interrupting:
        return watch
    return evolve(watch, wait=evolve(watch.wait, interrupting=interrupting))


class FiresDisarmed(Loop):
    """Lets the chosen watches fire after they were disarmed."""

    def escapes(self, watch: Watch) -> bool:
        raise NotImplementedError

    def voided(self, instance: Instance, watch: Watch) -> bool:
        return super().voided(instance, watch) and not self.escapes(watch)

    def fire(self, instance: Instance, watch: Watch) -> None:
        if not super().voided(instance, watch):
            super().fire(instance, watch)
        elif watch.wait.role is not Role.HANDLER and watch.owner.scope in instance.scopes:
            super().fire(instance, as_if(watch, interrupting=False))
        else:
            instance.completed.append(watch.wait.event)  # There is no scope left for its token.


class Lingers(FiresDisarmed):
    """The chosen watches also stay subscribed, so that a later trigger finds them."""

    def unsubscribe(self, instance: Instance, watch: Watch) -> None:
        if not self.escapes(watch):
            super().unsubscribe(instance, watch)


class Withdraws(Loop):
    """Can disarm some of a token's watches, and leave the rest."""

    def withdraw(self, instance: Instance, owner: Token, waits: list[Wait]) -> None:
        watches = instance.watches[owner]
        instance.watches[owner] = tuple(watch for watch in watches if watch.wait not in waits)
        for watch in watches:
            if watch.wait in waits:
                self.unsubscribe(instance, watch)


class Remembers(Loop):
    """Knows whether a token is the first of its instance at a node."""

    @cached_property
    def first_tokens(self) -> dict[tuple[int, str], Token]:
        return {}

    def is_revisit(self, instance: Instance, token: Token) -> bool:
        return self.first_tokens.setdefault((instance.number, token.node.id), token) is not token


class ArmsOnce(Remembers):
    """Arms the waits in one position on a node's first visit only."""

    role: ClassVar[Role]

    def arm(self, instance: Instance, owner: Token, waits: Sequence[Wait]) -> None:
        if self.is_revisit(instance, owner):
            waits = [wait for wait in waits if wait.role is not self.role]
        super().arm(instance, owner, waits)
