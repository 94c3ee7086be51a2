"""The state of one instance: flat containers of frozen values, so a copy is a few shallow copies."""

from enum import StrEnum

from attrs import Factory, define, frozen

from refengine.language.data import Variables
from refengine.language.paths import Path
from refengine.model import Catch, Conditional, EventSubProcess, Flow, Node, Process, UserTask, Wait


class State(StrEnum):
    ACTIVE = "active"
    COMPLETED = "completed"
    TERMINATED = "terminated"
    FAILED = "failed"


@frozen(eq=False)
class Token:
    """One visit of a track to a node. It compares by identity: the next visit is another token."""

    node: Node
    scope: "Token | None"  # The token of the enclosing sub-process or process.


@frozen(eq=False)
class Watch:
    """One arming of a wait. It compares by identity, so a late delivery cannot wake a later arming."""

    instance: int
    owner: Token
    wait: Wait


# What tracks and the hub tell the loop.


@frozen
class Arrived:
    token: Token


@frozen
class Finished:
    token: Token
    changes: tuple[Path, ...]


@frozen
class Committed:
    """A commit from outside."""

    changes: tuple[Path, ...]


@frozen
class Triggered:
    watch: Watch


@frozen
class Terminating:
    token: Token


@frozen
class Failed:
    reason: str


LoopEvent = Arrived | Finished | Committed | Triggered | Terminating | Failed


@define(eq=False)
class Scope:
    """What is inside an open process or sub-process."""

    tokens: dict[Token, None]  # An ordered set.
    joins: dict[Node, dict[Flow, int]]  # How many tokens each flow has brought to each parallel gateway.

    def own_flow_has_ended(self) -> bool:
        """Nothing is left in it, but perhaps event sub-processes."""
        return not (
            self.joins or (self.tokens and any(type(t.node) is not EventSubProcess for t in self.tokens))
        )

    def copy(self) -> "Scope":
        return Scope(self.tokens.copy(), {gateway: arrived.copy() for gateway, arrived in self.joins.items()})


@define(eq=False)
class Instance:
    number: int
    name: str | None
    process: Process
    entries: tuple[str, ...]
    variables: Variables
    root: Token
    ready: list[Token]  # Tracks that can run their node.
    state: State = State.ACTIVE
    failure: str = ""
    completed: list[str] = Factory(list)
    scopes: dict[Token, Scope] = Factory(dict)
    user_tasks: list[Token] = Factory(list)  # Longest waiting first.
    queue: list[LoopEvent] = Factory(list)
    # Only the loop writes these (SRD-048 NFR-2).
    watches: dict[Token, tuple[Watch, ...]] = Factory(dict)
    conditions: dict[Watch, Conditional] = Factory(dict)  # In arming order (FR-8).
    last_seen: dict[Watch, bool] = Factory(dict)
    # The same watches with their rank in arming order: by condition if it declares paths, else under None.
    readers: dict[Conditional | None, dict[Watch, int]] = Factory(dict)
    armings: int = 0

    @property
    def waiting(self) -> list[str]:
        """The user tasks, receive tasks, catch events and event-based gateways that hold a token."""
        return [token.node.id for token in self.tokens() if isinstance(token.node, UserTask | Catch)]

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

    def is_empty(self, token: Token) -> bool:
        scope = self.scopes.get(token)
        return scope is None or not (scope.tokens or scope.joins)

    def end(self, state: State) -> None:
        self.state = state
        self.scopes.clear()
        self.queue.clear()

    def copy(self) -> "Instance":
        return Instance(
            self.number,
            self.name,
            self.process,
            self.entries,
            self.variables.copy(),
            self.root,
            self.ready.copy(),
            self.state,
            self.failure,
            self.completed.copy(),
            {token: scope.copy() for token, scope in self.scopes.items()},
            self.user_tasks.copy(),
            self.queue.copy(),
            self.watches.copy(),
            self.conditions.copy(),
            self.last_seen.copy(),
            {condition: ranks.copy() for condition, ranks in self.readers.items()},
            self.armings,
        )
