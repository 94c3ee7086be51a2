"""A loaded model. Nodes compare by identity and name each other by id, since the graph has cycles.

Catch events, gateway arms, boundaries and event sub-process starts are all one thing here: a `Wait`,
listed on the node whose token keeps it armed.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from enum import Enum
from typing import TYPE_CHECKING, ClassVar

from attrs import frozen

from refengine.bpmn.language.evaluation import Test
from refengine.bpmn.language.expressions import Expression
from refengine.bpmn.language.paths import DataPath
from refengine.bpmn.language.values import Variables
from refengine.errors import EvaluationError, Remark

if TYPE_CHECKING:
    from refengine.core.hub import Starter
    from refengine.core.instance import Instance, Scope, Token, Watch
    from refengine.core.loop import Loop
    from refengine.core.tracks import Tracks


@frozen(eq=False)
class Trigger:
    """What an event waits for. One with a source, such as the hub, tells it of each watch."""

    def subscribe(self, loop: Loop, instance: Instance, watch: Watch) -> None: ...

    def unsubscribe(self, loop: Loop, instance: Instance, watch: Watch) -> None: ...

    def deploy(self, loop: Loop, starter: Starter) -> None:
        """From now on it starts that process."""

    def retire(self, loop: Loop, starter: Starter) -> None: ...


@frozen(eq=False)
class Conditional(Trigger):
    """SRD-048 FR-7, NFR-3: a condition stays with its instance, and never reaches the hub."""

    expression: Expression
    holds: Test
    dependencies: tuple[DataPath, ...]  # Empty: it may read anything (FR-1).

    def subscribe(self, loop: Loop, instance: Instance, watch: Watch) -> None:
        instance.conditions[watch] = self
        instance.last_seen[watch] = False

    def unsubscribe(self, loop: Loop, instance: Instance, watch: Watch) -> None:
        del instance.conditions[watch], instance.last_seen[watch]


@frozen(eq=False)
class Signal(Trigger):
    """SRD-020 FR-1, §10.4: a catcher waits in the hub, under the signal's name."""

    name: str

    def subscribe(self, loop: Loop, instance: Instance, watch: Watch) -> None:
        loop.hub.subscribe(self.name, watch)

    def unsubscribe(self, loop: Loop, instance: Instance, watch: Watch) -> None:
        loop.hub.unsubscribe(self.name, watch)

    def deploy(self, loop: Loop, starter: Starter) -> None:
        loop.hub.subscribe(self.name, starter)

    def retire(self, loop: Loop, starter: Starter) -> None:
        loop.hub.unsubscribe(self.name, starter)


class Role(Enum):
    CATCH = "catch"  # A catch event, a receive task, or an arm of an event-based gateway.
    BOUNDARY = "boundary"
    HANDLER = "event sub-process"


@frozen(eq=False)
class Wait:
    """One trigger of one event. An event with several definitions has several (SRD-048 §4.4)."""

    event: str
    trigger: Trigger
    role: Role
    interrupting: bool = True
    handler: str = ""  # The event sub-process that it starts.


@frozen(eq=False)
class Flow:
    target: str
    expression: Expression | None = None
    holds: Test | None = None


class LocalData(ABC):
    """The variables that belong to one visit of a node, and hide those of the scopes around (BPMN 10.4.1)."""

    @abstractmethod
    def initial(self, outer: Variables) -> Variables:
        """What they hold as the visit begins."""

    @abstractmethod
    def keeps(self, name: str) -> bool:
        """Whether a write of this variable stays with the visit, though it has none such yet."""

    @abstractmethod
    def results(self, own: Variables, outer: Variables) -> Variables:
        """What is written outside as the visit completes."""


@frozen(eq=False, kw_only=True)
class Node(ABC):
    id: str
    outgoing: tuple[Flow, ...] = ()
    default: Flow | None = None
    chooses: bool = False  # Whether the way out depends on data.
    waits: tuple[Wait, ...] = ()
    data: LocalData | None = None

    is_wait_state: ClassVar[bool] = False  # It holds its token until someone or something releases it.
    is_handler: ClassVar[bool] = False  # It runs beside its scope's own flow, as an event sub-process does.
    is_reported: ClassVar[bool] = True  # It is listed in `completed` when it finishes.

    @abstractmethod
    def run(self, tracks: Tracks, instance: Instance, token: Token) -> None:
        """What a track does here, once the node's waits are armed."""

    def withdraw(self, loop: Loop, instance: Instance, token: Token) -> None:
        """The token is cancelled while it is parked, so the work outside is no longer wanted."""
        return

    def admits(self, scope: Scope, flow: Flow) -> bool:
        """Whether a token that comes by this flow enters now. If not, the node keeps it in `scope.held`."""
        return True

    def choose(self, variables: Variables) -> Sequence[Flow]:
        """Every open flow and, if no condition holds, the default."""
        flows = [flow for flow in self.outgoing if flow.holds is None or flow.holds(variables)]
        if not flows or (self.default and not any(flow.holds for flow in flows)):
            flows.append(self.fallback())
        return flows

    def fallback(self) -> Flow:
        if self.default is None:
            raise EvaluationError(f"no flow out of {self.id!r} can be taken")
        return self.default


@frozen(eq=False, kw_only=True)
class Container(Node):
    """A node with tokens of its own inside. It finishes when none is left."""

    entries: tuple[str, ...]  # Where tokens appear when it opens.
    children: tuple[str, ...]

    def run(self, tracks: Tracks, instance: Instance, token: Token) -> None:
        tracks.open(instance, token, self.entries)


@frozen(eq=False)
class Follower:
    """The part of an element that must follow a whole instance, since other tokens decide what it does."""

    def completed(self, instance: Instance, token: Token) -> None:
        """The token's work is done. The sweep of its own commit may yet keep it from leaving."""

    def moved(self, tracks: Tracks, instance: Instance, scope: Token) -> None:
        """A token of this scope has moved on, or ended."""

    def holds_back(self, instance: Instance, watch: Watch) -> bool:
        """Whether the event of a watch that fires must wait for more."""
        return False


@frozen(eq=False, kw_only=True)
class Process(Container):
    """The outermost scope. `nodes` holds those of every depth."""

    nodes: Mapping[str, Node]
    starts: tuple[tuple[Trigger, str], ...]  # Each trigger that starts it, with its start event.
    defaults: Variables  # What its variables hold, unless it is started with others.
    has_conditionals: bool  # SRD-048 FR-10
    followers: tuple[Follower, ...]

    is_reported = False

    def run(self, tracks: Tracks, instance: Instance, token: Token) -> None:
        tracks.open(instance, token, instance.entries)

    @property
    def signal_starts(self) -> list[tuple[str, str]]:
        return [(trigger.name, event) for trigger, event in self.starts if isinstance(trigger, Signal)]

    def triggers(self) -> list[Trigger]:
        """Those of every wait, at every depth."""
        return [wait.trigger for node in (self, *self.nodes.values()) for wait in node.waits]


@frozen
class Definitions:
    processes: tuple[Process, ...]
    notes: tuple[Remark, ...]
