"""The state of one instance. Copies and fingerprints are derived from the fields declared here."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from attrs import Factory, define, frozen

from refengine.bpmn.language.paths import DataPath
from refengine.bpmn.language.values import Snapshot, Variables
from refengine.core.model import Conditional, Flow, Node, Process, Wait

if TYPE_CHECKING:
    from refengine.core.loop import Loop


class State(StrEnum):
    ACTIVE = "active"
    COMPLETED = "completed"
    TERMINATED = "terminated"
    FAILED = "failed"


@frozen(eq=False)
class Token:
    """One visit of a track to a node. It compares by identity: the next visit is another token."""

    node: Node
    scope: Token | None  # The token of the enclosing sub-process or process.

    @property
    def data_scope(self) -> Token:
        return self.scope or self


def outwards(token: Token | None) -> Iterator[Token]:
    """The token, then each scope around it."""
    while token:
        yield token
        token = token.scope


@frozen(eq=False)
class Watch:
    """One arming of a wait. It compares by identity, so a late delivery cannot wake a later arming."""

    instance: int
    owner: Token
    wait: Wait

    @property
    def data_scope(self) -> Token:
        """A handler's start is inside the scope that owns it, and a boundary outside."""
        return self.owner if self.wait.handler else self.owner.data_scope


@frozen
class Change:
    """One thing that a commit changed."""

    scope: Token  # Whose variable it is.
    path: DataPath


# What tracks and the hub tell the loop.


@frozen
class Arrived:
    token: Token


@frozen
class Finished:
    token: Token
    changes: tuple[Change, ...]


@frozen
class Committed:
    """A commit from outside."""

    changes: tuple[Change, ...]


@frozen
class Triggered:
    watch: Watch
    payload: Snapshot | None = None  # The variables that come with it.


@frozen
class Failed:
    reason: str


@frozen
class Action(ABC):
    """Firing or cancelling that an element has the loop do for a token. Void if the token has gone."""

    token: Token

    @abstractmethod
    def perform(self, loop: Loop, instance: Instance) -> None: ...

    @abstractmethod
    def __str__(self) -> str:
        """What the loop does, for the trace of a schedule."""


LoopEvent = Arrived | Finished | Committed | Triggered | Failed | Action


@frozen
class Caller:
    """The instance that waits for a called one."""

    instance: int
    returning: Action  # Queued there when the called one ends. Its token is the one that waits.
    depth: int


@define(eq=False)
class Scope:
    """What is inside an open process or sub-process."""

    tokens: dict[Token, None]  # An ordered set.
    held: dict[Node, dict[Flow, int]]  # How many tokens stand before each join, by the flow they came by.
    memory: dict[Hashable, Any]  # What elements remember of it. A value is replaced, never changed.
    interrupted: bool = False  # Its own flow was cancelled.

    def own_flow_has_ended(self) -> bool:
        """Nothing is left in it, but perhaps event sub-processes."""
        return not (self.held or (self.tokens and any(not token.node.is_handler for token in self.tokens)))


@define(eq=False)
class Instance:
    number: int
    name: str | None
    process: Process
    entries: tuple[str, ...]
    variables: Variables  # Those that no scope inside it declares.
    root: Token
    ready: list[Token]  # Tracks that can run their node.
    state: State = State.ACTIVE
    failure: str = ""
    completed: list[str] = Factory(list)
    caller: Caller | None = None
    scopes: dict[Token, Scope] = Factory(dict)
    locals: dict[Token, Variables] = Factory(dict)
    parked: dict[Token, None] = Factory(dict)  # At work that is done outside, longest waiting first.
    queue: list[LoopEvent] = Factory(list)
    # Only the loop writes these (SRD-048 NFR-2).
    watches: dict[Token, tuple[Watch, ...]] = Factory(dict)
    conditions: dict[Watch, Conditional] = Factory(dict)  # In arming order (FR-8).
    last_seen: dict[Watch, bool] = Factory(dict)

    @property
    def waiting(self) -> list[str]:
        """The user tasks, receive tasks, catch events and event-based gateways that hold a token."""
        return [token.node.id for token in self.tokens() if token.node.is_wait_state]

    def tokens(self) -> list[Token]:
        """Those inside the process, at every depth."""
        return [token for scope in self.scopes.values() for token in scope.tokens]

    def armed(self) -> list[Watch]:
        """In arming order."""
        return [watch for owned in self.watches.values() for watch in owned]

    def holds(self, token: Token) -> bool:
        if token.scope is None:
            return self.state is State.ACTIVE
        return token.scope in self.scopes and token in self.scopes[token.scope].tokens

    def owner(self, scope: Token, name: str | int) -> Token:
        """Whose variable that name means, seen from here: the innermost scope's that has it."""
        for token in outwards(scope) if self.locals else ():
            if name in self.locals.get(token, ()) or (token.node.data and token.node.data.keeps(str(name))):
                return token
        return self.root

    def is_empty(self, token: Token) -> bool:
        scope = self.scopes.get(token)
        return scope is None or not (scope.tokens or scope.held)

    def end(self, state: State) -> None:
        self.state = state
        self.scopes.clear()
        self.locals.clear()
        self.queue.clear()
