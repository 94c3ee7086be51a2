"""Every way on from a world: each stimulus, with each choice of values, under each schedule.

A stimulus is first tried with the variables as they are. Only those that it was seen to read are then
varied, each with those read before it held fixed.
"""

from collections import deque
from collections.abc import Collection, Hashable, Iterable, Sequence

from attrs import Factory, define, evolve, frozen

from conformance.verification.exploring.search import Exploration, Search
from conformance.verification.outside.naming import ElementId
from conformance.verification.outside.offers import Offer, contested_messages, offers, starts
from conformance.verification.outside.senders import Senders
from conformance.verification.outside.stimuli import Stimulus
from conformance.verification.outside.values import Values
from conformance.verification.soundness import alarms
from conformance.verification.soundness.choices import Choice, Choices
from conformance.verification.soundness.tracing import MAX_CROWD, Trace, Tracer, tracer_of
from conformance.verification.soundness.worlds import Start, World
from conformance.verification.soundness.zones import Origin, Running, Zone
from refengine import Engine
from refengine.bpmn.language.values import Variables
from refengine.core.hub import Starter
from refengine.elements.inclusive_gateway import InclusiveJoins
from refengine.elements.loops.multi_instance import RESULTS
from refengine.elements.loops.repeating import Iteration

MAX_CHOICES = 1024  # Of values, for one stimulus in one world.
_MAX_STATES_OF_A_LOOP = 2000


@frozen(eq=False)
class Act:
    """What the outside world does, from one world to the next; and all that any schedule makes of it."""

    stimuli: tuple[Stimulus, ...] = ()  # Commits that wake nothing, and then the one that counts.
    fired: tuple[Running, ...] = ()
    reads: frozenset[tuple[str, str]] = frozenset()  # Variables, by an instance that may have given them.
    reached: frozenset[ElementId] = frozenset()
    unprovided: frozenset[int] = frozenset()  # Instances that the engine started, and that lacked a variable.
    ended: frozenset[str] = frozenset()  # The processes of instances that ended, called ones apart.
    stands_in: bool = False  # It sends a message of a name that the model sends too.


@frozen(eq=False)
class Transition:
    act: Act
    alarms: tuple[Origin, ...]
    world: World


@define
class Expansion:
    world: World
    max_states: int
    transitions: list[Transition] = Factory(list)
    spins: list[Act] = Factory(list)  # After these the engine may never settle.
    bounds: dict[str, None] = Factory(dict)  # Why there may be other ways on.
    reached: set[ElementId] = Factory(set)
    states: int = 0

    def leave_open(self, why: str) -> None:
        self.bounds[why] = None


@frozen
class Environment:
    values: Values
    given: Variables  # At each start.
    receive_tasks: Collection[str]
    senders: Senders
    interruptible_senders: frozenset[ElementId]
    search: Search  # Its bounds and its reduction are those for each act.

    def expand(self, world: World, max_states: int) -> Expansion:
        found = Expansion(world, max_states)
        for event in world.awaiting_what_they_missed():
            found.leave_open(
                f"{event} waits after its message came too early or with another key, "
                "and engines differ in whether they keep one"
            )
        if found.bounds:
            return found
        if quiet := world.zone.before_any_is_due():
            for offer in self._offers(world):
                self._try_every_choice(found, offer, (), quiet)
        # Timers that fire together race, so a way that needs no tie is to be found first.
        for due, zone in sorted(world.zone.firings(), key=lambda firing: len(firing[0])):
            self._try_every_choice(found, Offer(Stimulus("advance")), due, zone)
        if len(world.engine.clock.alarms) > 1:
            for event in alarms.of_unknown_length(world.engine):
                found.leave_open(f"{event} races another timer, and one length was tried for it")
        for event, may_lapse in alarms.dated(world.engine).items():
            if may_lapse or event in world.overdue:
                found.leave_open(f"{event} was not tried as it would be after its date")
        for message in contested_messages(world.engine):
            found.leave_open(f"several events wait for the message {message}, and only the first was sent it")
        return found

    def _offers(self, world: World) -> Iterable[Offer]:
        unstarted = (each for each in world.unstarted if not each.timer)
        beginnings = (o for each in unstarted for o in starts(world.engine, each.process, each.name))
        distinct: dict[Hashable, Offer] = {}
        for offer in (*beginnings, *offers(world.engine, self.receive_tasks)):
            it = offer.stimulus
            if self.senders.link_to(offer.receiver) != "flow":
                distinct.setdefault((it.op, it.instance, it.subject, it.code, self._likeness(offer)), offer)
        return distinct.values()

    def _likeness(self, offer: Offer) -> Hashable:
        """The iterations of a task can stand for each other, if they have the same data."""
        instance, scope = offer.instance, offer.scope
        if instance and scope and self.search.reduce and RESULTS not in self.values.deciding:
            iteration = scope if offer.stimulus.op == "fail" else scope.data_scope
            if isinstance(iteration.node, Iteration):
                own = instance.locals.get(iteration, {}) | instance.locals.get(scope, {})
                return iteration.data_scope, repr([each for each in own.items() if each[0] in self.values.of])
        return offer.stimulus.iteration

    def _try_every_choice(self, found: Expansion, offer: Offer, due: tuple[Running, ...], zone: Zone) -> None:
        choices = Choices(found.world.engine, offer, self.values, self.given)
        pending: deque[Choice] = deque([{}])
        for _ in range(MAX_CHOICES):
            fixed = pending.popleft()
            trace = self._try(found, choices, fixed, due, zone)
            for slot in filter(choices.is_free, choices.that_count(trace)):
                if slot not in fixed:
                    pending += (fixed | {slot: value} for value in choices.others(slot))
                    fixed = fixed | {slot: choices.first(slot)}
                name = slot[1]
                if name in self.values.sampled or (
                    trace.has_recounted and name in self.values.predicates.derived
                ):
                    found.leave_open(f"{name} was given only {self.values.listed(name)}")
            if not pending:
                return
        found.leave_open(f"one step was tried with {MAX_CHOICES:,} choices of values, and it has more")

    def _try(
        self, found: Expansion, choices: Choices, choice: Choice, due: tuple[Running, ...], zone: Zone
    ) -> Trace:
        world, trace, stimuli = found.world, Trace(), choices.stimuli(choice)
        engine = world.engine.copy(Tracer(self.values, trace, world.unserved))
        for commit in stimuli[:-1]:
            engine.instances[choices.labels.index(commit.instance)].variables.update(commit.variables)
        alarms.ring(engine.clock, due)
        requests, room = [] if due else [stimuli[-1].request()], max(1, found.max_states - found.states)
        searches = explorations(evolve(self.search, starts=[engine], requests=requests, max_states=room))
        act = Act(
            stimuli,
            due,
            choices.named(choices.that_count(trace)),
            trace.reached,
            frozenset(trace.unprovided - choices.families.keys()),
            frozenset(trace.ended),
            stands_in=self.senders.link_to(choices.offer.receiver) == "name",
        )
        found.reached |= act.reached | trace.come_to
        for _, element in trace.crowded:
            found.leave_open(f"visits to {element} pile up in one step, and were followed up to {MAX_CROWD}")
        for _, task in sorted(self.interruptible_senders & trace.entered):
            found.leave_open(f"{task} sends at once, and was not tried as work that takes time or fails")
        # An inclusive join would have waited for a token that was left behind.
        followers = (each for name, _ in trace.crowded for each in engine.processes[name].followers)
        if searches[0].endless and not any(isinstance(each, InclusiveJoins) for each in followers):
            found.spins.append(act)
        found.states += sum(each.states for each in searches)
        if cut_by := searches[-1].cut_by:
            found.leave_open(f"what follows a step was cut short by {self._as_the_user_set_it(cut_by, room)}")
        sent = world.sent | self.senders.among(trace.completed)
        overdue = world.overdue | (alarms.dated(world.engine).keys() & {name for _, name in trace.completed})
        for ending in (ending for each in searches for ending in each.endings):
            origins, new = arrival(ending.engine, zone, world.unstarted, len(world.engine.instances))
            found.transitions.append(Transition(act, origins, evolve(new, sent=sent, overdue=overdue)))
        return trace

    def _as_the_user_set_it(self, bound: str, room: int) -> str:
        return bound.replace(f" {room:,} states", f" {self.search.max_states:,} states")


def arrival(
    engine: Engine, zone: Zone, unstarted: Sequence[Start], older: int = 0
) -> tuple[tuple[Origin, ...], World]:
    """The world of an engine that has settled. A start timer is withdrawn once it has made its instance."""
    waiting = list(unstarted)
    for new in (each for each in engine.instances[older:] if not each.caller):
        own = [each for each in waiting if each.process is new.process and new.name in (None, each.name)]
        made = [each for each in own if each.timer in new.entries] or [each for each in own if not each.timer]
        waiting = [each for each in waiting if each not in made[:1]]
    for catcher in list(engine.clock.alarms):
        if isinstance(catcher, Starter) and Start(catcher.process, None, catcher.event) not in waiting:
            engine.clock.cancel(catcher)
    origins = tuple(alarms.park(engine.clock))
    return origins, World(engine, zone.after(origins), tuple(waiting), unserved=tracer_of(engine).unserved)


def explorations(search: Search) -> list[Exploration]:
    """The reduction may follow a loop for ever and leave its siblings standing. A full search follows it."""
    found = [search.run()]
    if found[0].endless and search.reduce:
        found.append(
            evolve(search, reduce=False, max_states=min(search.max_states, _MAX_STATES_OF_A_LOOP)).run()
        )
    for each in found:
        each.endings = [ending for ending in each.endings if not tracer_of(ending.engine).has_left_behind]
    return found
