"""The monitors' own books.

They are kept from what the engine says it did, from its data and from where its tokens are. They never
read its record of watches or edges, since that is what they are there to check.
"""

from collections.abc import Callable, Hashable, Sequence
from operator import itemgetter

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
from refengine.core.steps import Apply, Run
from refengine.elements.error import Failing
from refengine.elements.propagation import Propagating


def is_honest(condition: Conditional) -> bool:
    """It declares nothing, or everything that it reads lies under a declared path."""
    return not condition.dependencies or all(
        any(read[: len(declared)] == declared for declared in condition.dependencies)
        for read in paths_read(condition.expression)
    )


Truths = dict[Watch, bool | None]  # Of the armed conditions of one instance, at one moment.
_instance_number = itemgetter(0)


@define
class Ledger:
    """What is carried from step to step, and so is part of the state."""

    armed: dict[Watch, bool] = Factory(dict)  # In arming order, with the value last read.
    unswept: dict[int, tuple[frozenset[DataPath], ...]] = Factory(dict)  # Commits, by instance, oldest first.
    owed: tuple[Catcher, ...] = ()  # Signals thrown and timers fallen due, and not yet delivered.
    unfired: dict[Watch, int] = Factory(dict)  # Rises of its condition in the data, less its fires.
    sweep_states: dict[int, tuple[Truths, ...]] = Factory(dict)  # Since the sweep in progress began.
    counted: frozenset[Watch] = frozenset()  # Triggers that have occurred, of events that need more.
    timers: dict[Catcher, Timetable] = Factory(dict)  # What is left of each that is armed or deployed.

    def conditions(self, instance: Instance) -> list[Watch]:
        return [
            watch
            for watch in self.armed
            if watch.instance == instance.number and isinstance(watch.wait.trigger, Conditional)
        ]

    def strike_off(self, catcher: Catcher) -> bool:
        """Whether a delivery was owed to it."""
        if catcher not in self.owed:
            return False
        place = self.owed.index(catcher)
        self.owed = self.owed[:place] + self.owed[place + 1 :]
        return True

    def describe(self, name: Callable[[object], Hashable]) -> list[Hashable]:
        """For a fingerprint. Order counts only among the conditions of one instance."""
        conditions: list[tuple[int, Hashable, bool, int | None]] = []
        others: list[Hashable] = []
        for watch, value in self.armed.items():
            if isinstance(watch.wait.trigger, Conditional):
                conditions.append((watch.instance, name(watch), value, self.unfired.get(watch)))
            else:
                others.append(name(watch))
        conditions.sort(key=_instance_number)
        others += self.unswept.items()
        for catcher in self.owed:
            others.append(("owed", name(catcher), self.owed.count(catcher)))
        if self.counted or self.timers or self.sweep_states:
            others += [("counted", name(watch)) for watch in self.counted]
            others += [("timer", name(catcher), timetable) for catcher, timetable in self.timers.items()]
            others += [("sweeping", number) for number in self.sweep_states]
            others += [
                ("swept", moment, name(watch), value)
                for states in self.sweep_states.values()
                for moment, truths in enumerate(states)
                for watch, value in truths.items()
                if watch in self.armed
            ]
        return [*conditions, frozenset(others)]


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


@frozen
class Delivery:
    catcher: Catcher
    was_owed: bool
    arrivals_before: int  # By `count_arrivals`.


# An instance whose loop does not make the move, with copies of its watches and of what they last saw.
Bystander = tuple[Instance, dict[Token, tuple[Watch, ...]], dict[Watch, bool]]


@define
class Transition:
    """What happened in one move. A property names the fields without which it has nothing to say."""

    engine: Engine  # After the move.
    ledger: Ledger  # After the move.
    move: Move
    bystanders: list[Bystander]  # Before the move. Only compared, never believed.

    # What kind of move it is, and how things stood before it.
    event: LoopEvent | None = None  # The one that the loop applied.
    was_armed: bool = False  # That event is a delivery, to a watch that was armed.
    throw: Propagating | None = None  # The error or escalation in that event, if its token was still there.
    turn: Turn | None = None  # If it ends an iteration.
    data_before: Data | None = None  # If it ends a visit that has variables.
    marking: Marking | None = None  # If it runs a join or a link: of its scope.
    sending: Sending | None = None  # If it throws a message.
    delivery: Delivery | None = None  # If it is the hub's.
    tokens_before: Sequence[Token] = ()  # Of the instance that steps, if it has a follower.
    has_handlers: bool = False  # The instance that steps can compensate.

    # What the engine said it did.
    commits: tuple[Commit, ...] = ()
    sweeps: tuple[Sweep, ...] = ()
    readings: tuple[Reading, ...] = ()
    edges: tuple[Watch, ...] = ()  # Those of all its readings.
    fires: tuple[Fire, ...] = ()
    disarmed: tuple[Watch, ...] = ()
    broadcasts: tuple[tuple[str, list[Catcher]], ...] = ()

    # The triggers of parallel multiple events that occurred.
    earlier_triggers: tuple[Watch, ...] = ()
    last_triggers: tuple[Watch, ...] = ()

    @property
    def instance(self) -> Instance:
        """The one that steps."""
        assert isinstance(self.move, Run | Apply)
        return self.engine.instances[self.move.instance]


def event_of(catcher: Catcher) -> str:
    return catcher.event if isinstance(catcher, Starter) else catcher.wait.event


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
