"""What is wrong with a model, each with the shortest way there; and what the search leaves open."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import Literal

from attrs import Factory, define, evolve, frozen

from conformance.scenarios.scenario import Step
from conformance.verification.outside.links import dispatches_of
from conformance.verification.outside.models import described
from conformance.verification.outside.naming import labels
from conformance.verification.outside.stimuli import Stimulus
from conformance.verification.soundness.culprits import failing_element, in_the_model, spinning_elements
from conformance.verification.soundness.graph import Graph, Vertex
from conformance.verification.soundness.spins import held_laps
from conformance.verification.soundness.tracing import first_caller
from conformance.verification.soundness.transitions import Move, Transition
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
from refengine.elements.message.letters import Address

Kind = Literal["stuck", "endless", "failed", "unreached"]

_NEVER_SETTLES = "The engine never answers the last request, so `run` stops there, at a limit."
_ROLLBACK = "An engine that rolls a failure back refuses the last request, and `run` shows its reason."
_ONE_LAP = "Holding {} shows one lap. Without that step, the engine never answers."
_BY_SCHEDULE = "It takes a particular schedule, so a correct engine may fail this scenario. One such is:"


@frozen
class Problem:
    kind: Kind
    elements: tuple[str, ...]
    message: str
    witness: Witness | None = None  # There is no way to what is unreached.
    needs_schedule: bool = False


@define
class Diagnosis:
    """Of one graph."""

    graph: Graph
    stage: Stage
    problems: dict[tuple[Kind, tuple[str, ...]], Problem] = Factory(dict)

    def make(self) -> list[Problem]:
        told: set[object] = set()
        for trap in Traps(self.graph).find():
            if (key := trap.places if isinstance(trap, Deadlock) else trap.elements) not in told:
                told.add(key)
                match trap:
                    case Deadlock():
                        self._add_deadlock(trap)
                    case Livelock():
                        self._add_livelock(trap)
        for vertex, move in self.graph.spins:
            if move.reached not in told:
                told.add(move.reached)
                self._add_spin(vertex, move)
        for vertex, transition, number in self.graph.failures.values():
            self._add_failure(vertex, transition, number)
        return list(self.problems.values())

    def _add_deadlock(self, deadlock: Deadlock) -> None:
        engine, way = deadlock.vertex.world.engine, deadlock.vertex.way()
        if served := [place.element for place in deadlock.places if self._another_could_serve(place)]:
            bound = f"{served[0]} waits for a message flow, and no further sender of it was started"
            self.graph.bounds[bound], deadlock.vertex.is_whole = None, False
            return
        first = _first_at(engine, deadlock.places[0])
        elements = tuple(dict.fromkeys(place.element for place in deadlock.places))
        nodes = [engine.processes[place.process].nodes[place.element] for place in deadlock.places]
        verbs = {node.id: "waits in vain" if node.is_wait_state else "holds a token" for node in nodes}
        causes = (f"{self._described([name])} {verb}" for name, verb in verbs.items())
        message = f"an instance of {first.process.id} can never end: {', and '.join(causes)}"
        shows = _stands_as(engine, first)
        rehearsal = self.stage.simplified(self._rehearse(way, shows), shows)
        unnamed = sole_instance(rehearsal.stimuli)
        checks = [*where_it_waits(engine, first, unnamed), *self._not_passed(deadlock, first, unnamed)]
        self._add_settled(
            Problem("stuck", elements, message), rehearsal, [*steps_of(rehearsal.stimuli), *checks]
        )

    def _another_could_serve(self, place: Place) -> bool:
        """Its message has no name to be sent by, and some instance of another process does send it."""
        processes = next(iter(self.graph.vertices.values())).world.engine.processes
        waits = processes[place.process].nodes[place.element].waits
        addresses = {Address("", place.process, wait.event) for wait in waits}
        return any(
            (process.id, sender) in self.graph.reached and dispatch.address in addresses
            for process in processes.values()
            for sender, dispatch in dispatches_of(process)
        )

    def _not_passed(self, deadlock: Deadlock, first: Instance, unnamed: str) -> Iterator[Step]:
        """What comes after each join has not fired, unless it had before the deadlock."""
        passed = {element for each in deadlock.vertex.way() for element in each.move.reached}
        for label, instance in family_of(deadlock.vertex.world.engine, first):
            process = instance.process
            parts = next(file.parts[process.id] for file in self.stage.files if process.id in file.parts)
            joins = dict.fromkeys(join for scope in instance.scopes.values() for join in scope.held)
            for name in dict.fromkeys(in_the_model(flow.target) for join in joins for flow in join.outgoing):
                if parts[name].is_reported and (process.id, name) not in passed:
                    yield Step("Then", f'"{name}" has not fired{within(label, unnamed)}')

    def _add_livelock(self, livelock: Livelock) -> None:
        way, around = livelock.vertex.way(), lap(self.graph, livelock)
        engine, last = livelock.vertex.world.engine, [*way, *around][-1].world.engine
        place = next(each for each in livelock.vertex.world.marking if each.family == livelock.family)
        first = _first_at(engine, place)
        elements = self._in_order(livelock.elements)
        message = f"an instance of {livelock.family} can never end: it goes round {self._described(elements)}"
        rehearsal = self._rehearse([*way, *around], _stands_as(last, last.instances[first.number]))
        moves, unnamed = self._stimuli([*way, *around]), sole_instance(rehearsal.stimuli)
        steps = []
        for part, state in ((moves[: len(way)], engine), (moves[len(way) :], last)):
            steps += [each.step(unnamed) for each in with_time_joined([s for move in part for s in move])]
            steps += where_it_waits(state, state.instances[first.number], unnamed)
        self._add_settled(Problem("endless", elements, message), rehearsal, steps)

    def _add_spin(self, vertex: Vertex, move: Move) -> None:
        rehearsal = self._rehearse([*vertex.way(), Transition(move, (), vertex.world)], lambda engine: False)
        trail, stimuli = rehearsal.found.endless, rehearsal.stimuli
        spinning = spinning_elements(rehearsal.search, trail, self.stage.values) if trail else move.reached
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
        element = ""
        for ending in rehearsal.showing[:1]:
            twin = labels(ending.engine).index(names[number])
            element = failing_element(rehearsal.search, ending.trail, self.stage.values, twin, failed.failure)
        where = element and f" at {self._described([element])}"
        message = f"an instance of {failed.process.id} fails{where}: {failed.failure}"
        who = the_instance(
            names[first_caller(engine.instances, failed).number], sole_instance(rehearsal.stimuli)
        )
        steps = [*steps_of(rehearsal.stimuli), Step("Then", f"{who} has failed")]
        self._add_settled(Problem("failed", (element or failed.process.id,), message), rehearsal, steps)

    def _add_settled(self, problem: Problem, rehearsal: Rehearsal, steps: list[Step]) -> None:
        if self._is_borne_out(problem, rehearsal, bool(rehearsal.showing)):
            remarks = [_ROLLBACK] if problem.kind == "failed" else []
            witness = self._witness(problem, rehearsal.held, steps, *remarks)
            is_certain = rehearsal.is_certain and witness.always_holds()
            self._add(evolve(problem, needs_schedule=not is_certain), witness, rehearsal)

    def _is_borne_out(self, problem: Problem, rehearsal: Rehearsal, has_shown: bool) -> bool:
        """Zones only approximate the calendar, so the real clock has the last word."""
        if rehearsal.found.complete and not has_shown:
            self.graph.bounds[f"no way with real times was found to this: {problem.message}"] = None
            return False
        return True

    def _witness(self, problem: Problem, held: Collection[str], steps: list[Step], *remarks: str) -> Witness:
        holds = (Step("Given", f'"{task}" is held') for task in sorted(held))
        name = f"{problem.kind} at {', '.join(problem.elements)}"
        return Witness(name, remarks, self.stage.files, (*holds, *steps))

    def _add(self, problem: Problem, witness: Witness, rehearsal: Rehearsal) -> None:
        if problem.needs_schedule:
            schedule = rehearsal.schedule(self.stage.values)
            witness = evolve(witness, remarks=(*witness.remarks, _BY_SCHEDULE, *schedule))
        shown = evolve(problem, witness=witness if witness.can_be_written else None)
        self.problems.setdefault((problem.kind, problem.elements), shown)

    def _described(self, elements: Iterable[str]) -> str:
        return described(self.stage.files, elements)

    def _stimuli(self, way: Sequence[Transition]) -> list[list[Stimulus]]:
        return stimuli_along(way, self.graph.environment.given)

    def _rehearse(self, way: Sequence[Transition], shows: Callable[[Engine], bool]) -> Rehearsal:
        reached = {name for each in way for _, name in each.move.reached}
        held = [task for file in self.stage.files for task in file.outside_work if task in reached]
        return self.stage.rehearse(
            held, with_time_joined([s for move in self._stimuli(way) for s in move]), shows
        )

    def _in_order(self, elements: Iterable[tuple[str, str]]) -> tuple[str, ...]:
        """That of the files."""
        named = {(process, in_the_model(name)) for process, name in elements}
        parts = (
            (process, name)
            for file in self.stage.files
            for process in file.parts
            for name in file.parts[process]
        )
        return tuple(name for process, name in parts if (process, name) in named)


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
