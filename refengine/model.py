"""A loaded model. Nodes compare by identity and name each other by id, since the graph has cycles.

Catch events, gateway arms, boundaries and event sub-process starts are all one thing here: a `Wait`,
listed on the node whose token keeps it armed.
"""

from collections.abc import Mapping
from datetime import timedelta
from enum import Enum

from attrs import frozen

from refengine.errors import Remark
from refengine.language.evaluation import Evaluator, Test
from refengine.language.expressions import Expression
from refengine.language.paths import Path


@frozen(eq=False)
class Conditional:
    expression: Expression
    holds: Test
    dependencies: tuple[Path, ...]  # Empty: it may read anything (SRD-048 FR-1).


@frozen(eq=False)
class Signal:
    name: str


@frozen(eq=False)
class Message:
    name: str


@frozen(eq=False)
class Timer:
    interval: timedelta
    repeats: int | None  # None: without end.


Trigger = Conditional | Signal | Message | Timer


class Position(Enum):
    CATCH = "catch"  # A catch event, a receive task, or an arm of an event-based gateway.
    BOUNDARY = "boundary"
    HANDLER = "event sub-process"


@frozen(eq=False)
class Wait:
    """One trigger of one event. An event with several definitions has several (SRD-048 §4.4)."""

    event: str
    trigger: Trigger
    position: Position
    interrupting: bool = True
    handler: str = ""  # The event sub-process that it starts.


@frozen(eq=False)
class Flow:
    target: str
    expression: Expression | None = None
    holds: Test | None = None


@frozen(eq=False)
class Assignment:
    variable: str
    expression: Expression
    evaluate: Evaluator


@frozen(eq=False, kw_only=True)
class Node:
    id: str
    outgoing: tuple[Flow, ...] = ()
    default: Flow | None = None
    chooses: bool = False  # Whether the way out depends on data.
    waits: tuple[Wait, ...] = ()


@frozen(eq=False, kw_only=True)
class Task(Node):
    """Completes at once: a task with nothing to run, or an event with no trigger and no result."""


@frozen(eq=False, kw_only=True)
class ScriptTask(Node):
    assignments: tuple[Assignment, ...]


@frozen(eq=False, kw_only=True)
class UserTask(Node):
    pass


@frozen(eq=False, kw_only=True)
class Catch(Node):
    """Holds its token until a wait fires: a catch event, a receive task or an event-based gateway."""


@frozen(eq=False, kw_only=True)
class Throw(Node):
    signals: tuple[str, ...]


@frozen(eq=False, kw_only=True)
class Terminate(Node):
    pass


@frozen(eq=False, kw_only=True)
class HandlerEvent(Node):
    """A boundary, or the start of an event sub-process. It has completed by firing."""


@frozen(eq=False, kw_only=True)
class ExclusiveGateway(Node):
    pass


@frozen(eq=False, kw_only=True)
class ParallelGateway(Node):
    incoming: int


@frozen(eq=False, kw_only=True)
class SubProcess(Node):
    entries: tuple[str, ...]  # Where tokens appear when it opens.
    children: tuple[str, ...]


@frozen(eq=False, kw_only=True)
class EventSubProcess(SubProcess):
    pass


@frozen(eq=False, kw_only=True)
class Process(SubProcess):
    """The outermost scope. `nodes` holds those of every depth."""

    nodes: Mapping[str, Node]
    signal_starts: tuple[tuple[str, str], ...]  # Signal name and start event.
    has_conditionals: bool  # SRD-048 FR-10
    dependents: Mapping[
        str | int, list[tuple[Path, Conditional]]
    ]  # By the variable a dependency begins with.

    def triggers(self) -> list[Trigger]:
        """Those of every wait, at every depth."""
        return [wait.trigger for node in (self, *self.nodes.values()) for wait in node.waits]


@frozen
class Definitions:
    processes: tuple[Process, ...]
    notes: tuple[Remark, ...]
