"""The monitors' own books.

They are kept from what the engine says it did, from its data and from where its tokens are. They never
read its record of watches or edges, since that is what they are there to check.
"""

from attrs import Factory, define, frozen

from conformance.verification.checking.letters import Sending
from conformance.verification.checking.markings import Marking
from conformance.verification.checking.turns import Turn
from conformance.verification.checking.views import Data
from conformance.verification.exploring.moves import Move
from refengine import Engine, Instance
from refengine.bpmn.language.expressions import paths_read
from refengine.bpmn.language.paths import DataPath
from refengine.bpmn.timetables import Timetable
from refengine.core.hub import Catcher, Starter
from refengine.core.instance import LoopEvent, Token, Triggered, Watch
from refengine.core.model import Conditional
from refengine.elements.error import Failing
from refengine.elements.propagation import Propagating


def is_honest(condition: Conditional) -> bool:
    """It declares nothing, or everything that it reads lies under a declared path."""
    return not condition.dependencies or all(
        any(read[: len(declared)] == declared for declared in condition.dependencies)
        for read in paths_read(condition.expression)
    )


Truths = dict[Watch, bool | None]  # Of the armed conditions of one instance, at one moment.


@define
class Ledger:
    """What is carried from step to step, and so is part of the state."""

    armed: dict[Watch, bool] = Factory(dict)  # In arming order, with the value last read.
    unfired: dict[Watch, int] = Factory(dict)  # Rises of its condition in the data, less its fires.
    unswept: dict[int, tuple[frozenset[DataPath], ...]] = Factory(dict)  # Commits, by instance, oldest first.
    sweep_states: dict[int, tuple[Truths, ...]] = Factory(dict)  # Since the sweep in progress began.
    owed: list[Catcher] = Factory(list)  # Signals thrown and not yet delivered.
    counted: frozenset[Watch] = frozenset()  # Triggers that have occurred, of events that need more.
    timers: dict[Catcher, Timetable] = Factory(dict)  # What is left of each that is armed or deployed.
    expired: tuple[Catcher, ...] = ()  # Timers that fell due, and are not yet delivered.

    def copy(self) -> "Ledger":
        return Ledger(
            self.armed.copy(),
            self.unfired.copy(),
            self.unswept.copy(),
            self.sweep_states.copy(),
            self.owed.copy(),
            self.counted,
            self.timers.copy(),
            self.expired,
        )


@frozen
class Commit:
    instance: Instance
    before: Data
    after: Data
    changes: frozenset[tuple[Token, DataPath]]  # Each with the visit whose variable it is.


@frozen
class Sweep:
    changes: frozenset[DataPath]
    oldest_unswept: frozenset[DataPath] | None


@frozen
class Reading:
    values: dict[Watch, bool]
    states: tuple[Truths, ...]  # In every state of the data that it could have read.
    edges: tuple[Watch, ...]  # Read true, and last read false; in arming order.


@frozen
class Fire:
    watch: Watch
    live: bool  # It was armed, and its token was still there.


@define
class Transition:
    """What happened in one move."""

    engine: Engine  # After the move.
    ledger: Ledger  # After the move.
    move: Move
    event: LoopEvent | None  # The one that the loop applied.
    watch_state: list[object]  # Before the move, by instance. Only compared, never believed.
    throw: Propagating | None = None  # The error or escalation in that event, if its token was still there.
    marking: Marking | None = None  # If the move runs a join or a link: of its scope, before the move.
    sending: Sending | None = None  # If the move throws a message.
    turn: Turn | None = None  # If the move ends an iteration.
    tokens_before: list[Token] = Factory(list)  # Of the instance that steps, if it has a follower.
    was_armed: bool = False  # If the event is a delivery: whether its watch was.
    was_owed: bool = True  # If the move is the delivery of a signal.
    was_due: bool = True  # If the move is the delivery of a timer.
    arrivals_before: int = 0  # If the move is a delivery: what `count_arrivals` was.
    commits: list[Commit] = Factory(list)
    data_before: Data = Factory(dict)  # If the event is the end of a visit that has variables.
    sweeps: list[Sweep] = Factory(list)
    readings: list[Reading] = Factory(list)
    fires: list[Fire] = Factory(list)
    earlier_triggers: list[Watch] = Factory(list)  # Of parallel multiple events, as is the next.
    last_triggers: list[Watch] = Factory(list)
    disarmed: list[Watch] = Factory(list)
    throws: list[tuple[str, list[Catcher]]] = Factory(list)


def watch_state(instance: Instance) -> object:
    return instance.watches.copy(), instance.last_seen.copy()


def callers_of(engine: Engine, instance: Instance) -> list[Instance]:
    """Its own caller first."""
    callers = []
    while caller := instance.caller:
        callers.append(instance := engine.instances[caller.instance])
    return callers


def throw_in(instance: Instance, event: LoopEvent | None) -> Propagating | None:
    """The error or escalation that the loop is about to pass on, unless its token has gone."""
    throw = event.raising if isinstance(event, Failing) else event
    return throw if isinstance(throw, Propagating) and instance.holds(throw.token) else None


def count_arrivals(engine: Engine, catcher: Catcher) -> int:
    """What a delivery must raise by one: the instances that it starts, or the events queued for it."""
    if isinstance(catcher, Starter):
        return sum(
            each.process is catcher.process and each.entries == (catcher.event,) for each in engine.instances
        )
    return engine.instances[catcher.instance].queue.count(Triggered(catcher))
