"""What is wrong with a model, each with the shortest way there; and what the search leaves open."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import Literal

from attrs import Factory, define, evolve, frozen

from conformance.scenarios.scenario import Step
from conformance.verification.outside.models import described, outside_work_in, parts_in
from conformance.verification.outside.naming import ElementId, labels
from conformance.verification.outside.senders import Link
from conformance.verification.outside.stimuli import Stimulus
from conformance.verification.soundness.culprits import failing_element, in_the_model, spinning_elements
from conformance.verification.soundness.graph import Graph, Vertex
from conformance.verification.soundness.spins import held_laps
from conformance.verification.soundness.tracing import first_caller
from conformance.verification.soundness.transitions import Act, Transition
from conformance.verification.soundness.traps import Deadlock, Livelock, Traps
from conformance.verification.soundness.ways import lap, stimuli_along, with_time_joined
from conformance.verification.soundness.witnesses import (
    Rehearsal,
    Stage,
    Witness,
    family_of,
    sole_instance,
    steps_of,
    the_instance,
    where_it_waits,
    within,
)
from conformance.verification.soundness.worlds import Place, active, places_in
from refengine import Engine, Instance
from refengine.elements.message import Message

Kind = Literal["stuck", "endless", "failed", "unreached"]

_NEVER_SETTLES = "The engine never answers the last request, so `run` stops there, at a limit."
_FAILURE = "The standard does not say what an engine makes of a failure, so a correct one may differ."
_BY_RULING = "It leans on {}, so a correct engine may differ."
_ONE_LAP = "Holding {} shows one lap. Without that step, the engine never answers."
_BY_SCHEDULE = "It takes a particular schedule, so a correct engine may differ. One such is:"


@frozen
class Problem:
    kind: Kind
    elements: tuple[ElementId, ...]
    message: str
    witness: Witness | None = None  # There is no way to what is unreached.
    needs_schedule: bool = False

    @property
    def ids(self) -> list[str]:
        return [name for _, name in self.elements]


@define
class Diagnosis:
    """Of one graph."""

    graph: Graph
    stage: Stage
    problems: dict[tuple[Kind, tuple[ElementId, ...]], Problem] = Factory(dict)

    def make(self) -> list[Problem]:
        told: set[object] = set()
        for trap in Traps(self.graph).find():
            if trap.key not in told:
                told.add(trap.key)
                match trap:
                    case Deadlock():
                        self._add_deadlock(trap)
                    case Livelock():
                        self._add_livelock(trap)
        for vertex, act in self.graph.spins:
            if act.reached not in told:
                told.add(act.reached)
                self._add_spin(vertex, act)
        for vertex, transition, number in self.graph.failures.values():
            self._add_failure(vertex, transition, number)
        self._doubt_stand_ins(told)
        return list(self.problems.values())

    def _doubt_stand_ins(self, told: set[object]) -> None:
        """The model cannot be called sound if it would be stuck but for messages that may be its own."""
        if not any(act.stands_in for vertex in self.graph.vertices.values() for act, _ in vertex.edges):
            return
        for trap in Traps(self.graph, with_stand_ins=False).find():
            for place in trap.places if trap.key not in told else ():
                if "name" in self._links(place):
                    self.graph.leave_open(
                        f"{place.element} is stuck unless the outside sends it a message that the model "
                        "sends too: draw a message flow from its sender"
                    )

    def _links(self, place: Place) -> list[Link | None]:
        return [self.graph.environment.senders.link_to(receiver) for receiver in self._receivers(place)]

    def _receivers(self, place: Place) -> list[ElementId]:
        waits = self.graph.processes[place.process].nodes[place.element].waits
        return [(place.process, wait.event) for wait in waits if isinstance(wait.trigger, Message)]

    def _add_deadlock(self, deadlock: Deadlock) -> None:
        senders, world = self.graph.environment.senders, deadlock.vertex.world
        engine, way = world.engine, deadlock.vertex.way()
        for place in deadlock.places:
            # What a pool has sent once, a further instance of it could send again.
            if any(senders.have_sent(receiver, world.sent) for receiver in self._receivers(place)):
                self.graph.leave_open(
                    f"{place.element} is stuck unless a further instance of its sender comes, "
                    "and none was started"
                )
                deadlock.vertex.is_whole = False
                return
        first, elements = _first_at(engine, deadlock.places[0]), tuple(each.id for each in deadlock.places)
        causes = (self._cause(place) for place in deadlock.places)
        message = f"an instance of {first.process.id} can never end: {', and '.join(causes)}"
        shows = _stands_as(engine, first)
        rehearsal = self.stage.simplified(self._rehearse(way, shows), shows)
        unnamed = sole_instance(rehearsal.stimuli)
        checks = [*where_it_waits(engine, first, unnamed), *self._not_passed(deadlock, first, unnamed)]
        self._add_settled(
            Problem("stuck", elements, message), rehearsal, [*steps_of(rehearsal.stimuli), *checks]
        )

    def _cause(self, place: Place) -> str:
        subject = self._described([place.id])
        if not self.graph.processes[place.process].nodes[place.element].is_wait_state:
            return f"{subject} holds a token"
        return f"{subject} waits in vain{' for another pool' if 'flow' in self._links(place) else ''}"

    def _not_passed(self, deadlock: Deadlock, first: Instance, unnamed: str) -> Iterator[Step]:
        """What comes after each join has not fired, unless it had before the deadlock."""
        passed = {element for each in deadlock.vertex.way() for element in each.act.reached}
        parts = parts_in(self.stage.files)
        for label, instance in family_of(deadlock.vertex.world.engine, first):
            joins = dict.fromkeys(join for scope in instance.scopes.values() for join in scope.held)
            for name in dict.fromkeys(in_the_model(flow.target) for join in joins for flow in join.outgoing):
                if parts[element := (instance.process.id, name)].is_reported and element not in passed:
                    yield Step("Then", f'"{name}" has not fired{within(label, unnamed)}')

    def _add_livelock(self, livelock: Livelock) -> None:
        way, around = livelock.vertex.way(), lap(self.graph, livelock)
        engine, last = livelock.vertex.world.engine, [*way, *around][-1].world.engine
        place = next(each for each in livelock.vertex.world.marking if each.family == livelock.family)
        first = _first_at(engine, place)
        elements = self._in_order(livelock.elements)
        message = f"an instance of {livelock.family} can never end: it goes round {self._described(elements)}"
        rehearsal = self._rehearse([*way, *around], _stands_as(last, last.instances[first.number]))
        acts, unnamed = self._stimuli([*way, *around]), sole_instance(rehearsal.stimuli)
        steps = []
        for part, state in ((acts[: len(way)], engine), (acts[len(way) :], last)):
            steps += [each.step(unnamed) for each in with_time_joined([s for act in part for s in act])]
            steps += where_it_waits(state, state.instances[first.number], unnamed)
        self._add_settled(Problem("endless", elements, message), rehearsal, steps)

    def _add_spin(self, vertex: Vertex, act: Act) -> None:
        rehearsal = self._rehearse([*vertex.way(), Transition(act, (), vertex.world)], lambda engine: False)
        trail, stimuli = rehearsal.found.endless, rehearsal.stimuli
        spinning = spinning_elements(rehearsal.search, trail, self.stage.values) if trail else act.reached
        elements = self._in_order(spinning)
        message = f"the engine never settles: it goes round {self._described(elements)} without waiting"
        problem = Problem("endless", elements, message, needs_schedule=not rehearsal.is_certain)
        if (problem.kind, elements) in self.problems or not self._is_borne_out(
            problem, rehearsal, bool(trail)
        ):
            return
        for held_lap in held_laps(self.stage, rehearsal, spinning) if rehearsal.is_certain else ():
            witness = self._witness(problem, held_lap.held, held_lap.steps, _ONE_LAP.format(held_lap.task))
            if witness.always_holds():
                self._add(problem, witness, rehearsal)
                return
        who = next((each.instance for each in reversed(stimuli) if each.instance), f"{min(spinning)[0]}#1")
        steps = [*steps_of(stimuli), Step("Then", f"{the_instance(who, sole_instance(stimuli))} is active")]
        self._add(problem, self._witness(problem, rehearsal.held, steps, _NEVER_SETTLES), rehearsal)

    def _add_failure(self, vertex: Vertex, transition: Transition, number: int) -> None:
        engine = transition.world.engine
        failed, names = engine.instances[number], labels(engine)

        def shows(other: Engine) -> bool:
            return (names[number], failed.failure) in zip(
                labels(other), (each.failure for each in other.instances), strict=True
            )

        rehearsal = self.stage.simplified(self._rehearse([*vertex.way(), transition], shows), shows)
        process, element = failed.process.id, ""
        for ending in rehearsal.showing[:1]:
            twin = labels(ending.engine).index(names[number])
            element = failing_element(rehearsal.search, ending.trail, self.stage.values, twin, failed.failure)
        is_known = (process, element) in parts_in(self.stage.files)
        where = f" at {self._described([(process, element)])}" if is_known else ""
        message = f"an instance of {process} fails{where}: {failed.failure}"
        who = the_instance(
            names[first_caller(engine.instances, failed).number], sole_instance(rehearsal.stimuli)
        )
        rolled_back = ", or the engine refused that" if rehearsal.stimuli else ""
        steps = [*steps_of(rehearsal.stimuli), Step("Then", f"{who} has failed{rolled_back}")]
        self._add_settled(Problem("failed", ((process, element or process),), message), rehearsal, steps)

    def _add_settled(self, problem: Problem, rehearsal: Rehearsal, steps: list[Step]) -> None:
        if self._is_borne_out(problem, rehearsal, bool(rehearsal.showing)):
            witness = self._witness(problem, rehearsal.held, steps)
            is_certain = rehearsal.is_certain and witness.always_holds()
            self._add(evolve(problem, needs_schedule=not is_certain), witness, rehearsal)

    def _is_borne_out(self, problem: Problem, rehearsal: Rehearsal, has_shown: bool) -> bool:
        """Zones only approximate the calendar, so the real clock has the last word."""
        if rehearsal.found.complete and not has_shown:
            self.graph.leave_open(f"no way with real times was found to this: {problem.message}")
            return False
        return True

    def _witness(
        self, problem: Problem, held: Collection[ElementId], steps: list[Step], *remarks: str
    ) -> Witness:
        homes = Counter(name for _, name in parts_in(self.stage.files))
        tasks = (f'"{task}"' + f' of "{process}"' * (homes[task] > 1) for process, task in sorted(held))
        holds = (Step("Given", f"{task} is held") for task in tasks)
        name = f"{problem.kind} at {', '.join(problem.ids)}"
        return Witness(name, remarks, self.stage.files, (*holds, *steps))

    def _add(self, problem: Problem, witness: Witness, rehearsal: Rehearsal) -> None:
        if (key := (problem.kind, problem.elements)) not in self.problems:
            shown = self._fair_to_engines(problem, witness, rehearsal) if witness.can_be_written else None
            self.problems[key] = evolve(problem, witness=shown)

    def _fair_to_engines(self, problem: Problem, witness: Witness, rehearsal: Rehearsal) -> Witness:
        """The fault is the model's, so no correct engine is to fail the scenario."""
        if problem.needs_schedule:
            return witness.as_ruling(_BY_SCHEDULE, *rehearsal.schedule(self.stage.values))
        if problem.kind == "failed":
            return witness.as_ruling(_FAILURE)
        if _NEVER_SETTLES in witness.remarks or not (rulings := witness.rulings()):
            return witness
        if (late := witness.a_second_late()).always_holds() and not late.rulings():
            return late
        return witness.as_ruling(_BY_RULING.format(" and ".join(rulings)))

    def _described(self, elements: Iterable[ElementId]) -> str:
        return described(self.stage.files, elements)

    def _stimuli(self, way: Sequence[Transition]) -> list[list[Stimulus]]:
        return stimuli_along(way, self.graph.environment.given)

    def _rehearse(self, way: Sequence[Transition], shows: Callable[[Engine], bool]) -> Rehearsal:
        held = outside_work_in(self.stage.files) & {element for each in way for element in each.act.reached}
        return self.stage.rehearse(
            held, with_time_joined([s for act in self._stimuli(way) for s in act]), shows
        )

    def _in_order(self, elements: Iterable[ElementId]) -> tuple[ElementId, ...]:
        """That of the files."""
        named = {(process, in_the_model(name)) for process, name in elements}
        return tuple(each for each in parts_in(self.stage.files) if each in named)


def _first_at(engine: Engine, place: Place) -> Instance:
    return first_caller(
        engine.instances, next(each for each in active(engine) if place in places_in(engine, each))
    )


def _stands_as(engine: Engine, first: Instance) -> Callable[[Engine], bool]:
    def marking(state: Engine, head: Instance) -> Counter[Place]:
        return Counter(place for _, each in family_of(state, head) for place in places_in(state, each))

    label, wanted = labels(engine)[first.number], marking(engine, first)
    return lambda other: any(
        name == label and marking(other, each) == wanted
        for name, each in zip(labels(other), other.instances, strict=True)
    )
