"""Every way on from a world: each stimulus, with each choice of values, under each schedule.

Values are chosen lazily. A stimulus is first tried with the variables as they are. Only those that it was
seen to read are then varied, each with those read before it held fixed.
"""

from collections import deque
from collections.abc import Hashable, Iterator, Sequence

from attrs import Factory, define, evolve, frozen

from conformance.verification.exploring.search import Exploration, Search
from conformance.verification.outside.offers import Offer, offers, starts, watched
from conformance.verification.outside.stimuli import Stimulus, labels
from conformance.verification.outside.values import Values
from conformance.verification.soundness import alarms
from conformance.verification.soundness.tracing import Trace, Tracer, first_caller
from conformance.verification.soundness.worlds import Start, World, active, lacks
from conformance.verification.soundness.zones import Origin, Running, Zone
from refengine import Engine
from refengine.bpmn.language.values import Value, Variables
from refengine.core.hub import Starter
from refengine.elements.loops.multi_instance import RESULTS
from refengine.elements.loops.repeating import Iteration

MAX_CHOICES = 1024  # Of values, for one stimulus in one world.
_MAX_STATES_OF_A_LOOP = 2000

_KEPT = object()  # The choice to leave a variable as it is.
_LOCAL = -1  # In place of an instance's number: the scope that the stimulus itself writes in.

_Slot = tuple[int, str]
_Choice = dict[_Slot, Value]


@frozen(eq=False)
class Move:
    """What the outside world does, from one world to the next."""

    stimuli: tuple[Stimulus, ...] = ()  # Commits that wake nothing, and then the one that counts.
    fired: tuple[Running, ...] = ()
    reads: frozenset[tuple[str, str]] = frozenset()  # Variables, by an instance that may have given them.
    reached: frozenset[tuple[str, str]] = frozenset()  # Elements, by process.
    unprovided: frozenset[int] = frozenset()  # Instances that the engine started, and that read at once.
    ended: frozenset[str] = frozenset()  # The processes of which an instance that nobody called may end.


@frozen(eq=False)
class Transition:
    move: Move
    alarms: tuple[Origin, ...]
    world: World


@define
class Expansion:
    max_states: int
    transitions: list[Transition] = Factory(list)
    spins: list[Move] = Factory(list)  # After these the engine may never settle.
    bounds: dict[str, None] = Factory(dict)  # Why there may be other ways on.
    reached: set[tuple[str, str]] = Factory(set)
    states: int = 0


@frozen
class Environment:
    values: Values
    given: Variables  # At each start.
    search: Search  # Its bounds and its reduction are those for each move.

    def expand(self, world: World, max_states: int) -> Expansion:
        found, quiet = Expansion(max_states), world.zone.before_any_is_due()
        for offer in self._offers(world):
            _Attempts(self, world, offer, (), quiet, found).make()
        for due, zone in world.zone.firings():
            _Attempts(self, world, Offer(Stimulus("advance")), due, zone, found).make()
        if len(world.engine.clock.alarms) > 1:
            for event in alarms.of_unknown_length(world.engine):
                found.bounds[f"{event} races another timer, and one length was tried for it"] = None
        return found

    def _offers(self, world: World) -> Iterator[Offer]:
        beginnings = (o for each in world.unstarted for o in starts(world.engine, each.process, each.name))
        distinct: dict[Hashable, Offer] = {}
        for offer in (*beginnings, *offers(world.engine)):
            it = offer.stimulus
            likeness = self._likeness(offer) if self.search.reduce else it.iteration
            distinct.setdefault((it.op, it.instance, it.subject, it.code, likeness), offer)
        return iter(distinct.values())

    def _likeness(self, offer: Offer) -> Hashable:
        """The iterations of a task can stand for each other, if they have the same data."""
        instance, scope = offer.instance, offer.scope
        iteration = scope and (scope if offer.stimulus.op == "fail" else scope.data_scope)
        if not (instance and scope and iteration and isinstance(iteration.node, Iteration)):
            return offer.stimulus.iteration
        if RESULTS in self.values.deciding:
            return offer.stimulus.iteration
        own = instance.locals.get(iteration, {}) | instance.locals.get(scope, {})
        return iteration.data_scope, repr([each for each in own.items() if each[0] in self.values.of])


def arrival(engine: Engine, zone: Zone, unstarted: Sequence[Start]) -> tuple[tuple[Origin, ...], World]:
    """The world of an engine that has settled. A start timer is withdrawn once it has made its instance."""
    waiting = list(unstarted)
    for instance in engine.instances:
        is_it = (
            each
            for each in waiting
            if each.process is instance.process and (instance.name is None or instance.name == each.name)
        )
        if not instance.caller and (start := next(is_it, None)):
            waiting.remove(start)
    for catcher in list(engine.clock.alarms):
        if isinstance(catcher, Starter) and all(each.process is not catcher.process for each in waiting):
            engine.clock.cancel(catcher)
    origins = tuple(alarms.park(engine.clock))
    return origins, World(engine, zone.after(origins), tuple(waiting))


class _Attempts:
    """One stimulus in one world, with every choice of values that makes a difference."""

    def __init__(
        self,
        environment: Environment,
        world: World,
        offer: Offer,
        due: tuple[Running, ...],
        zone: Zone,
        found: Expansion,
    ) -> None:
        self.environment, self.values = environment, environment.values
        self.world, self.offer, self.due, self.zone, self.found = world, offer, due, zone, found
        engine, stimulus = world.engine, offer.stimulus
        self.labels = labels(engine)
        self.variables = {each.number: each.variables for each in active(engine)}
        self.families = {each.number: first_caller(engine.instances, each).number for each in active(engine)}
        self.watched = {each.number: watched(each) for each in active(engine)}
        self.addressee = offer.instance.number if offer.instance else None
        self.given: Variables = {}
        if stimulus.op in ("start", "correlate"):
            self.addressee = new = len(engine.instances)
            process = engine.processes[
                stimulus.instance.partition("#")[0] if stimulus.op == "correlate" else stimulus.subject
            ]
            self.labels.append(stimulus.instance)
            self.given = environment.given
            self.variables[new], self.families[new], self.watched[new] = process.defaults, new, set()
        owners = offer.local_variables(self.values.of)
        if offer.instance:
            own = offer.instance.locals
            self.variables[_LOCAL] = {n: own[at][n] for n, at in owners.items() if n in own.get(at, ())}
        noticed = sorted(self.watched[self.addressee]) if self.addressee is not None else []
        # Nothing has to be read for these to count: they are part of the next world.
        self.eager = [(_LOCAL, name) for name in owners]
        self.eager += [(self.addressee, name) for name in noticed if not offer.is_local(name)]
        slots = ((number, name) for number in self.families for name in self.values.of)
        self.gaps = {
            slot: first for slot in (*slots, *self.eager) if (first := self._first(slot)) is not _KEPT
        }

    def make(self) -> None:
        pending: deque[_Choice] = deque([{}])
        for _ in range(MAX_CHOICES):
            fixed = pending.popleft()
            trace = self._attempt(self.gaps | fixed)
            read = ((each, name) for first, name in trace.reads for each in self._family(first))
            for slot in [each for each in dict.fromkeys([*self.eager, *read]) if each not in fixed]:
                others = self._others(slot)
                pending += (fixed | {slot: value} for value in others)
                fixed = fixed | {slot: self._first(slot)}
                self._note_sampling(slot, trace, bool(others))
            if not pending:
                return
        self.found.bounds[f"one step was tried with {MAX_CHOICES:,} choices of values, of more"] = None

    def _family(self, first: int) -> list[int]:
        return [number for number, family in self.families.items() if family == first]

    def _is_free(self, slot: _Slot) -> bool:
        """A write that would wake a condition is a stimulus of its own."""
        number, name = slot
        if number == self.addressee and name in self.given:
            return False
        return number == _LOCAL or name not in self.watched[number] or slot in self.eager

    def _first(self, slot: _Slot) -> Value:
        number, name = slot
        is_due = self._is_free(slot) and lacks(self.variables[number], name, self.values)
        return self.values.of[name][0] if is_due else _KEPT

    def _others(self, slot: _Slot) -> list[Value]:
        number, name = slot
        if not self._is_free(slot):
            return []
        return self.values.others(
            name, self.gaps[slot] if slot in self.gaps else self.variables[number][name]
        )

    def _note_sampling(self, slot: _Slot, trace: Trace, varies: bool) -> None:
        name = slot[1]
        is_counted = trace.has_recounted and name in self.values.predicates.derived
        if varies and (name in self.values.sampled or is_counted):
            self.found.bounds[f"{name} was given only {self.values.listed(name)}"] = None

    def _stimuli(self, choice: _Choice) -> tuple[Stimulus, ...]:
        main = self.offer.stimulus
        carried, apart = self.given.copy(), dict[int, Variables]()
        for (number, name), value in choice.items():
            # Not every engine takes a message with a payload, so a message carries only what it must.
            may_carry = number == self.addressee and main.op != "message" and not self.offer.is_local(name)
            if value is not _KEPT:
                is_carried = may_carry or (number, name) in self.eager
                (carried if is_carried else apart.setdefault(number, {}))[name] = value
        commits = (Stimulus("set", self.labels[number], variables=each) for number, each in apart.items())
        return (*commits, evolve(main, variables=carried))

    def _attempt(self, choice: _Choice) -> Trace:
        tracer, stimuli = Tracer(self.values), self._stimuli(choice)
        engine = self.world.engine.copy(tracer)
        for number, label in enumerate(self.labels):
            for commit in (each for each in stimuli[:-1] if each.instance == label):
                engine.instances[number].variables.update(commit.variables)
        alarms.ring(engine.clock, self.due)
        requests = [] if self.due else [stimuli[-1].request()]
        room = max(1, self.found.max_states - self.found.states)
        searches = explorations(
            evolve(self.environment.search, starts=[engine], requests=requests, max_states=room)
        )
        trace = tracer.trace
        reads = [(each, name) for first, name in trace.reads for each in self._family(first)]
        reads += [(self.addressee, name) for _, name in self.eager]
        named = frozenset((self.labels[number], name) for number, name in reads)
        unprovided = frozenset(first for first, _ in trace.reads if first not in self.families)
        move = Move(stimuli, self.due, named, frozenset(trace.reached), unprovided, frozenset(trace.ended))
        self.found.reached |= move.reached
        self.found.spins += [move] if searches[0].endless else []
        self.found.states += sum(each.states for each in searches)
        if cut_by := searches[-1].cut_by:
            self.found.bounds[f"what follows one step was cut short by {cut_by}"] = None
        for ending in (ending for each in searches for ending in each.endings):
            self.found.transitions.append(
                Transition(move, *arrival(ending.engine, self.zone, self.world.unstarted))
            )
        return trace


def explorations(search: Search) -> list[Exploration]:
    """The reduction may follow a loop for ever and leave its siblings standing. A full search then follows."""
    found = search.run()
    if not (found.endless and search.reduce):
        return [found]
    return [
        found,
        evolve(search, reduce=False, max_states=min(search.max_states, _MAX_STATES_OF_A_LOOP)).run(),
    ]
