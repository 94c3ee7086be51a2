"""Watches an engine, keeps the ledger, and puts every property to every move and every settled state."""

from collections.abc import Callable, Hashable, Iterable
from functools import cache
from typing import Self

from conformance.verification.checking.joins import marking_around
from conformance.verification.checking.ledger import (
    Commit,
    Fire,
    Ledger,
    Reading,
    Sweep,
    Transition,
    Truths,
    count_arrivals,
    throw_in,
    watch_state,
)
from conformance.verification.checking.letters import sending_in
from conformance.verification.checking.properties import OF_MOVES, OF_SETTLED_STATES, Property
from conformance.verification.checking.timers import follow_timers
from conformance.verification.checking.triggers import count_triggers
from conformance.verification.checking.turns import turn_in
from conformance.verification.checking.views import Data, data_of, truth
from conformance.verification.exploring.moves import Move, SearchObserver
from refengine import Engine, Instance, State
from refengine.bpmn.language.paths import DataPath
from refengine.bpmn.language.values import Variables
from refengine.core.data import diff
from refengine.core.hub import Catcher, Starter
from refengine.core.instance import Finished, Triggered, Watch
from refengine.core.model import Conditional, Signal
from refengine.core.steps import Apply, Deliver, Run


class Monitor(SearchObserver):
    now: Transition
    uncommitted: tuple[Data, Truths]  # As the commit in progress began.

    def __init__(self, ledger: Ledger | None = None, decided: frozenset[str] = frozenset()) -> None:
        self.decided = decided  # Goals that were met, and claims that were refuted, in another search.
        self.ledger = ledger or Ledger()
        self.found: dict[str, str] = {}
        self.fresh: dict[int, list[frozenset[DataPath]]] = {}  # This move's commits, until they are swept.

    def copy(self) -> Self:
        return type(self)(self.ledger.copy(), self.decided)

    def entries(self) -> int:
        # The ledger, and the last move with its copy of each instance's watch state.
        return 12 * self.ENTRIES_PER_TABLE + 4 * len(self.ledger.armed)

    def memory(self, name: Callable[[object], Hashable]) -> Iterable[Hashable]:
        ledger = self.ledger
        conditions = sorted(ledger.unfired, key=lambda watch: watch.instance)
        yield tuple([(name(watch), ledger.armed[watch], ledger.unfired[watch]) for watch in conditions])
        yield frozenset([name(watch) for watch in ledger.armed if watch not in ledger.unfired])
        yield frozenset(ledger.unswept.items())
        yield frozenset([(name(catcher), ledger.owed.count(catcher)) for catcher in ledger.owed])
        if not (ledger.counted or ledger.timers or ledger.expired or ledger.sweep_states):
            return
        yield name(ledger.counted)
        yield frozenset((name(catcher), timetable) for catcher, timetable in ledger.timers.items())
        yield frozenset((name(catcher), ledger.expired.count(catcher)) for catcher in ledger.expired)
        yield frozenset(
            (moment, name(watch), value)
            for states in ledger.sweep_states.values()
            for moment, truths in enumerate(states)
            for watch, value in truths.items()
            if watch in ledger.armed
        )

    def findings(self) -> dict[str, str]:
        found, self.found = self.found, {}
        return found

    def before(self, engine: Engine, move: Move) -> None:
        ledger = self.ledger
        event = engine.instances[move.instance].queue[0] if isinstance(move, Apply) else None
        self.now = Transition(engine, ledger, move, event, list(map(watch_state, engine.instances)))
        self.now.marking = marking_around(engine, move)
        self.now.sending = sending_in(engine, move, ledger.armed)
        if isinstance(move, Run | Apply) and (instance := engine.instances[move.instance]).process.followers:
            self.now.tokens_before = instance.tokens()
        self.now.was_armed = isinstance(event, Triggered) and event.watch in ledger.armed
        if isinstance(move, Apply):
            self.now.throw = throw_in(engine.instances[move.instance], event)
            self.now.turn = turn_in(engine, engine.instances[move.instance], event)
            if isinstance(event, Finished) and event.token.node.data:
                self.now.data_before = data_of(engine.instances[move.instance])
        if isinstance(move, Deliver):
            self.now.arrivals_before = count_arrivals(engine, move.catcher)
        if isinstance(move, Deliver) and _is_for_a_signal(move.catcher):
            self.now.was_owed = move.catcher in ledger.owed
            if self.now.was_owed:
                ledger.owed.remove(move.catcher)

    def after(self, engine: Engine, move: Move) -> None:
        while self.fresh:
            number, commits = self.fresh.popitem()
            self.ledger.unswept[number] = (*self.ledger.unswept.get(number, ()), *commits)
        for instance in engine.instances:
            if instance.state is not State.ACTIVE:
                self.ledger.unswept.pop(instance.number, None)
                self.ledger.sweep_states.pop(instance.number, None)
        count_triggers(self.now)
        follow_timers(self.now)
        for about, properties in _by_subject(self.decided).items():
            for each in properties if getattr(self.now, about) else ():
                if detail := each.monitor(self.now):
                    self.found.setdefault(each.name, detail)

    def settled(self, engine: Engine) -> None:
        for each in OF_SETTLED_STATES:
            if each.name not in self.decided and (detail := each.monitor(engine, self.ledger)):
                self.found.setdefault(each.name, detail)

    # What the engine says it does

    def armed(self, watch: Watch) -> None:
        self.ledger.armed[watch] = False
        if (value := truth(watch, self.now.engine.instances[watch.instance])) is not None:
            self.ledger.unfired[watch] = int(value)

    def disarmed(self, watch: Watch) -> None:
        self.ledger.armed.pop(watch, None)
        self.ledger.unfired.pop(watch, None)
        self.now.disarmed.append(watch)

    def fired(self, watch: Watch) -> None:
        held = self.now.engine.instances[watch.instance].holds(watch.owner)
        self.now.fires.append(Fire(watch, held and watch in self.ledger.armed))
        if watch in self.ledger.unfired:
            self.ledger.unfired[watch] -= 1

    def truths(self, instance: Instance) -> Truths:
        own = (watch for watch in self.ledger.armed if watch.instance == instance.number)
        return {watch: truth(watch, instance) for watch in own if isinstance(watch.wait.trigger, Conditional)}

    def committing(self, instance: Instance, writes: Variables) -> None:
        self.uncommitted = data_of(instance), self.truths(instance)

    def committed(self, instance: Instance) -> None:
        ledger, number = self.ledger, instance.number
        (old, were), new, truths = self.uncommitted, data_of(instance), self.truths(instance)
        changes = frozenset((owner, path) for owner in new for path in diff(old[owner], new[owner], ()))
        self.now.commits.append(Commit(instance, old, new, changes))
        if instance.process.has_conditionals and changes:
            self.fresh.setdefault(number, []).append(frozenset(path for _, path in changes))
        if number in ledger.sweep_states:
            ledger.sweep_states[number] += (truths,)
        for watch, holds in truths.items():
            if holds and not were[watch] and watch in ledger.unfired:
                ledger.unfired[watch] += 1

    def sweeping(self, instance: Instance, changes: tuple[DataPath, ...]) -> None:
        """What the loop commits it sweeps at once, with the work of the task whose outputs that is."""
        due, event = self.fresh.pop(instance.number, []), self.now.event
        if not due or (isinstance(event, Finished) and event.changes):
            unswept = self.ledger.unswept.pop(instance.number, ())
            due += unswept[:1]
            if unswept[1:]:
                self.ledger.unswept[instance.number] = unswept[1:]
        self.ledger.sweep_states[instance.number] = (self.truths(instance),)
        self.now.sweeps.append(Sweep(frozenset(changes), frozenset[DataPath]().union(*due) or None))

    def evaluated(self, instance: Instance, readings: dict[Watch, bool]) -> None:
        armed = self.ledger.armed
        states = self.ledger.sweep_states.pop(instance.number, None) or (self.truths(instance),)
        edges = tuple([watch for watch, last in armed.items() if readings.get(watch) and not last])
        self.now.readings.append(Reading(dict(readings), states, edges))
        armed.update({watch: value for watch, value in readings.items() if watch in armed})

    def thrown(self, signal: str) -> None:
        catchers: list[Catcher] = [
            watch
            for watch in self.ledger.armed
            if isinstance(watch.wait.trigger, Signal) and watch.wait.trigger.name == signal
        ]
        for process in self.now.engine.processes.values():
            catchers += [Starter(process, event) for name, event in process.signal_starts if name == signal]
        self.ledger.owed += catchers
        self.now.throws.append((signal, catchers))


@cache
def _by_subject(decided: frozenset[str]) -> dict[str, list[Property]]:
    groups: dict[str, list[Property]] = {}
    for each in OF_MOVES:
        if each.name not in decided:
            groups.setdefault(each.about, []).append(each)
    return groups


def _is_for_a_signal(catcher: Catcher) -> bool:
    return (
        isinstance(catcher.wait.trigger, Signal) if isinstance(catcher, Watch) else type(catcher) is Starter
    )
