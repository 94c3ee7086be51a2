"""Watches an engine, keeps the ledger, and puts the properties to every move and every settled state."""

from collections.abc import Callable, Hashable, Iterable
from itertools import chain
from typing import Self

from conformance.scenarios.plan import Request
from conformance.verification.checking.checklist import Checklist
from conformance.verification.checking.joins import marking_around
from conformance.verification.checking.ledger import (
    Commit,
    Delivery,
    Fire,
    Ledger,
    Reading,
    Sweep,
    Transition,
    Truths,
    count_arrivals,
    throw_in,
)
from conformance.verification.checking.letters import sending_in
from conformance.verification.checking.timers import note_due_timers, note_start_timers
from conformance.verification.checking.triggers import count_triggers
from conformance.verification.checking.turns import turn_in
from conformance.verification.checking.views import Data, data_of, truth
from conformance.verification.exploring.moves import Move, SearchObserver
from refengine import Engine, Instance, State
from refengine.bpmn.language.paths import DataPath
from refengine.bpmn.language.values import Variables
from refengine.copying import copy_state
from refengine.core.data import diff
from refengine.core.hub import Catcher, Starter
from refengine.core.instance import Action, Finished, Triggered, Watch
from refengine.core.model import Signal
from refengine.core.steps import Apply, Deliver, Run, Tick
from refengine.elements.compensation.undoing import handlers_of
from refengine.elements.timer import Timer

_EVERY_PROPERTY = Checklist()


class Monitor(SearchObserver):
    now: Transition  # Only during a move, since it refers back to the engine.
    uncommitted: tuple[Data, Truths]  # As the commit in progress began.

    def __init__(self, checklist: Checklist = _EVERY_PROPERTY, ledger: Ledger | None = None) -> None:
        self.checklist = checklist
        self.ledger = ledger or Ledger()
        self.found: dict[str, str] = {}
        self.fresh: dict[int, list[frozenset[DataPath]]] = {}  # This move's commits, until they are swept.

    def copy(self) -> Self:
        return type(self)(self.checklist, copy_state(self.ledger))

    def entries(self) -> int:
        return 8 * self.ENTRIES_PER_TABLE + 2 * len(self.ledger.armed)

    def memory(self, name: Callable[[object], Hashable]) -> Iterable[Hashable]:
        return self.ledger.describe(name)

    def findings(self) -> dict[str, str]:
        found, self.found = self.found, {}
        return found

    def before(self, engine: Engine, move: Move) -> None:
        loop = move.instance if isinstance(move, Apply) else None
        bystanders = [
            (each, each.watches.copy(), each.last_seen.copy())
            for each in engine.instances
            if each.number != loop
        ]
        self.now = now = Transition(engine, self.ledger, move, bystanders)
        if isinstance(move, Run):
            self._before_a_step(now, engine.instances[move.instance])
            now.marking = marking_around(engine, move)
            now.sending = sending_in(engine, move, self.ledger.armed)
        elif isinstance(move, Apply):
            self._before_a_step(now, engine.instances[move.instance])
            self._before_an_event(now, engine.instances[move.instance])
        elif isinstance(move, Deliver):
            was_owed = self.ledger.strike_off(move.catcher)
            now.delivery = Delivery(move.catcher, was_owed, count_arrivals(engine, move.catcher))

    def _before_a_step(self, now: Transition, instance: Instance) -> None:
        if instance.process.followers:
            now.tokens_before = instance.tokens()
            now.has_handlers = bool(handlers_of(instance.process))

    def _before_an_event(self, now: Transition, instance: Instance) -> None:
        now.event = event = instance.queue[0]
        if isinstance(event, Finished):
            now.data_before = data_of(instance) if event.token.node.data else None
        elif isinstance(event, Triggered):
            now.was_armed = event.watch in self.ledger.armed
        elif isinstance(event, Action):
            now.throw, now.turn = throw_in(instance, event), turn_in(now.engine, instance, event)

    def after(self, engine: Engine, move: Move) -> None:
        now, ledger = self.now, self.ledger
        del self.now
        while self.fresh:
            number, commits = self.fresh.popitem()
            ledger.unswept[number] = (*ledger.unswept.get(number, ()), *commits)
        for number in (*ledger.unswept, *ledger.sweep_states):
            if engine.instances[number].state is not State.ACTIVE:
                ledger.unswept.pop(number, None)
                ledger.sweep_states.pop(number, None)
        if now.was_armed or now.edges or ledger.counted:
            count_triggers(now)
        if isinstance(move, Tick):
            note_due_timers(engine, ledger)
        elif isinstance(move, Request):
            note_start_timers(engine, ledger)
        for each in self.checklist.of_move(now):
            if seen := each.test(now):
                self._note(each.name, seen)

    def settled(self, engine: Engine) -> None:
        for each in self.checklist.of_settled_states:
            if seen := each.test(engine, self.ledger):
                self._note(each.name, seen)

    def _note(self, name: str, seen: object) -> None:
        """A goal that is met has nothing more to say."""
        self.found.setdefault(name, seen if isinstance(seen, str) else "")

    def _truths(self, instance: Instance) -> Truths:
        return {watch: truth(watch, instance) for watch in self.ledger.conditions(instance)}

    # What the engine says it does

    def armed(self, watch: Watch) -> None:
        ledger, engine = self.ledger, self.now.engine
        ledger.armed[watch] = False
        if isinstance(timer := watch.wait.trigger, Timer):
            ledger.timers[watch] = timer.timetable.armed_at(engine.clock.now)
        if (
            self.checklist.counts_edges
            and (holds := truth(watch, engine.instances[watch.instance])) is not None
        ):
            ledger.unfired[watch] = int(holds)

    def disarmed(self, watch: Watch) -> None:
        for book in self.ledger.armed, self.ledger.unfired, self.ledger.timers:
            book.pop(watch, None)
        self.now.disarmed += (watch,)

    def fired(self, watch: Watch) -> None:
        held = self.now.engine.instances[watch.instance].holds(watch.owner)
        self.now.fires += (Fire(watch, held and watch in self.ledger.armed),)
        if watch in self.ledger.unfired:
            self.ledger.unfired[watch] -= 1

    def committing(self, instance: Instance, writes: Variables) -> None:
        self.uncommitted = data_of(instance), self._truths(instance) if self.ledger.unfired else {}

    def committed(self, instance: Instance) -> None:
        ledger, number = self.ledger, instance.number
        (old, were), new = self.uncommitted, data_of(instance)
        del self.uncommitted
        changes = frozenset([(owner, path) for owner in new for path in diff(old[owner], new[owner], ())])
        self.now.commits += (Commit(instance, old, new, changes),)
        if instance.process.has_conditionals and changes:
            self.fresh.setdefault(number, []).append(frozenset([path for _, path in changes]))
        if number in ledger.sweep_states:
            ledger.sweep_states[number] += (self._truths(instance),)
        for watch, held in were.items():
            if not held and watch in ledger.unfired and truth(watch, instance):
                ledger.unfired[watch] += 1

    def sweeping(self, instance: Instance, changes: tuple[DataPath, ...]) -> None:
        """What the loop commits it sweeps at once, with the work of the task whose outputs that is."""
        due, event = self.fresh.pop(instance.number, []), self.now.event
        if not due or (isinstance(event, Finished) and event.changes):
            unswept = self.ledger.unswept.pop(instance.number, ())
            due += unswept[:1]
            if unswept[1:]:
                self.ledger.unswept[instance.number] = unswept[1:]
        self.ledger.sweep_states[instance.number] = (self._truths(instance),)
        self.now.sweeps += (Sweep(frozenset(changes), frozenset(chain(*due)) or None),)

    def evaluated(self, instance: Instance, readings: dict[Watch, bool]) -> None:
        armed = self.ledger.armed
        states = self.ledger.sweep_states.pop(instance.number, None) or (self._truths(instance),)
        edges = tuple([watch for watch, last in armed.items() if not last and readings.get(watch)])
        self.now.readings += (Reading(dict(readings), states, edges),)
        self.now.edges += edges
        for watch, value in readings.items():
            if watch in armed:
                armed[watch] = value

    def thrown(self, signal: str) -> None:
        catchers: list[Catcher] = [
            watch
            for watch in self.ledger.armed
            if isinstance(watch.wait.trigger, Signal) and watch.wait.trigger.name == signal
        ]
        for process in self.now.engine.processes.values():
            catchers += [Starter(process, event) for name, event in process.signal_starts if name == signal]
        self.ledger.owed += tuple(catchers)
        self.now.broadcasts += ((signal, catchers),)
