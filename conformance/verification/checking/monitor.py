"""Watches an engine, keeps the ledger, and puts every property to every move and every settled state."""

import json
from collections.abc import Callable, Hashable, Iterable
from typing import Self

from conformance.verification.checking.joins import marking_around
from conformance.verification.checking.ledger import (
    Fire,
    Ledger,
    Reading,
    Sweep,
    Transition,
    count_arrivals,
    throw_in,
    truth,
    watch_state,
)
from conformance.verification.checking.letters import sending_in
from conformance.verification.checking.properties import OF_MOVES, OF_SETTLED_STATES
from conformance.verification.checking.timers import follow_timers
from conformance.verification.checking.triggers import count_triggers
from conformance.verification.checking.turns import turn_in
from conformance.verification.exploring.moves import Move, SearchObserver
from refengine import Engine, Instance, State
from refengine.bpmn.language.paths import DataPath
from refengine.bpmn.language.values import Variables
from refengine.core.data import diff
from refengine.core.hub import Catcher, Starter
from refengine.core.instance import Triggered, Watch
from refengine.core.model import Signal
from refengine.core.steps import Apply, Deliver, Run


class Monitor(SearchObserver):
    now: Transition

    def __init__(self, ledger: Ledger | None = None) -> None:
        self.ledger = ledger or Ledger()
        self.found: dict[str, str] = {}

    def copy(self) -> Self:
        return type(self)(self.ledger.copy())

    def entries(self) -> int:
        # The ledger, and the last move with its copy of each instance's watch state.
        return 12 * self.ENTRIES_PER_TABLE + 4 * len(self.ledger.armed)

    def memory(self, name: Callable[[object], Hashable]) -> Iterable[Hashable]:
        ledger = self.ledger
        conditions = sorted(ledger.unfired, key=lambda watch: watch.instance)
        yield tuple([(name(watch), ledger.armed[watch], ledger.unfired[watch]) for watch in conditions])
        yield frozenset([name(watch) for watch in ledger.armed if watch not in ledger.unfired])
        yield frozenset(ledger.unswept.items())
        yield frozenset((name(catcher), ledger.owed.count(catcher)) for catcher in ledger.owed)
        yield name(ledger.counted)
        yield frozenset((name(catcher), timetable) for catcher, timetable in ledger.timers.items())
        yield frozenset((name(catcher), ledger.expired.count(catcher)) for catcher in ledger.expired)
        yield json.dumps(ledger.sweep_states, sort_keys=True) if ledger.sweep_states else ""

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
        if isinstance(move, Deliver):
            self.now.arrivals_before = count_arrivals(engine, move.catcher)
        if isinstance(move, Deliver) and _is_for_a_signal(move.catcher):
            self.now.was_owed = move.catcher in ledger.owed
            if self.now.was_owed:
                ledger.owed.remove(move.catcher)

    def after(self, engine: Engine, move: Move) -> None:
        for instance in engine.instances:
            if instance.state is not State.ACTIVE:
                self.ledger.unswept.pop(instance.number, None)
                self.ledger.sweep_states.pop(instance.number, None)
        count_triggers(self.now)
        follow_timers(self.now)
        for each in OF_MOVES:
            if detail := each.monitor(self.now):
                self.found.setdefault(each.name, detail)

    def settled(self, engine: Engine) -> None:
        for each in OF_SETTLED_STATES:
            if detail := each.monitor(engine, self.ledger):
                self.found.setdefault(each.name, detail)

    # What the engine says it does

    def armed(self, watch: Watch) -> None:
        self.ledger.armed[watch] = False
        if (value := truth(watch, self.now.engine.instances[watch.instance].variables)) is not None:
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

    def committing(self, instance: Instance, writes: Variables) -> None:
        self.now.written.append(instance)
        ledger, number = self.ledger, instance.number
        old, new = instance.variables, instance.variables | writes
        if instance.process.has_conditionals and (changes := frozenset(diff(old, new, ()))):
            ledger.unswept[number] = (*ledger.unswept.get(number, ()), changes)
        if number in ledger.sweep_states:
            ledger.sweep_states[number] += (new,)
        for watch in ledger.unfired:
            if watch.instance == number and truth(watch, new) and not truth(watch, old):
                ledger.unfired[watch] += 1

    def sweeping(self, instance: Instance, changes: tuple[DataPath, ...]) -> None:
        unswept = self.ledger.unswept.pop(instance.number, ())
        if unswept[1:]:
            self.ledger.unswept[instance.number] = unswept[1:]
        self.ledger.sweep_states[instance.number] = (instance.variables.copy(),)
        self.now.sweeps.append(Sweep(frozenset(changes), unswept[0] if unswept else None))

    def evaluated(self, instance: Instance, readings: dict[Watch, bool]) -> None:
        armed = self.ledger.armed
        states = self.ledger.sweep_states.pop(instance.number, None) or (instance.variables.copy(),)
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


def _is_for_a_signal(catcher: Catcher) -> bool:
    return (
        isinstance(catcher.wait.trigger, Signal) if isinstance(catcher, Watch) else type(catcher) is Starter
    )
