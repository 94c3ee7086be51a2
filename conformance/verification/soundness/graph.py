"""The worlds that the outside world can bring about, breadth first, so the way to each is a shortest one."""

from collections import Counter, deque
from collections.abc import Hashable, Iterator

from attrs import Factory, define

from conformance.verification.exploring import memory
from conformance.verification.soundness.culprits import in_the_model
from conformance.verification.soundness.tracing import first_caller
from conformance.verification.soundness.transitions import Act, Environment, Transition
from conformance.verification.soundness.worlds import Keys, Place, World, active
from refengine import Engine, Instance, State
from refengine.elements.compensation.log import Visit
from refengine.elements.loops.multi_instance import MultiInstance
from refengine.errors import OUR_LIMIT

MAX_TOKENS = 3
MAX_LAPS = 200

_BYTES_OF_A_MOVE = 1500
_NO_SUCH_PROCESS = "no such process is deployed"


@define(eq=False)
class Vertex:
    transition: Transition  # The first that led here.
    parent: "Vertex | None"
    fingerprint: str  # Of all but its zone. Zones are finite, so other times alone make no lap.
    laps: int = 0  # How often its way has had the same marking with other data.
    edges: list[tuple[Act, "Vertex"]] = Factory(list)
    is_whole: bool = False  # Its edges are all that can happen.
    spins: bool = False

    @property
    def world(self) -> World:
        return self.transition.world

    def ancestors(self) -> Iterator["Vertex"]:
        vertex = self.parent
        while vertex:
            yield vertex
            vertex = vertex.parent

    def way(self) -> list[Transition]:
        """From the deployment."""
        return [each.transition for each in (self, *self.ancestors())][::-1]


@define
class Budget:
    """Shared by the searches of one command."""

    max_states: int
    max_memory: int
    states: int = 0


class Graph:
    def __init__(self, environment: Environment, deployment: Transition, budget: Budget) -> None:
        self.environment, self.budget = environment, budget
        self.keys = Keys(environment.values, environment.search.addressing)
        self.tables = memory.TableGrowth(self.keys)
        self.vertices: dict[Hashable, Vertex] = {}  # In order of discovery.
        self.markings: set[Hashable] = set()
        self.frontier: deque[Vertex] = deque()
        self.bounds: dict[str, None] = {}
        self.failures: dict[tuple[str, str], tuple[Vertex, Transition, int]] = {}  # By process and reason.
        self.spins: list[tuple[Vertex, Act]] = []
        self.reached = set(deployment.act.reached)
        self.bytes_held = 0
        self.processes = deployment.world.engine.processes
        self._vertex_of(deployment, None)

    def leave_open(self, why: str) -> None:
        self.bounds[why] = None

    def explore(self) -> None:
        budget = self.budget
        while self.frontier:
            if budget.states >= budget.max_states:
                self.leave_open(f"the search was cut short by the bound of {budget.max_states:,} states")
                return
            if self.bytes_held > budget.max_memory * memory.MIB:
                self.leave_open(
                    f"the search was cut short by the bound of {budget.max_memory:,} MiB of memory"
                )
                return
            self._expand(self.frontier.popleft())

    def _expand(self, vertex: Vertex) -> None:
        if growth := _growth(vertex):
            self.leave_open(growth)
            return
        found = self.environment.expand(vertex.world, self.budget.max_states - self.budget.states)
        self.budget.states += found.states
        self.environment.search.on_progress(self.budget.states)
        self.spins += [(vertex, act) for act in found.spins]
        self.reached |= found.reached
        for transition in found.transitions:
            failed = list(_newly_failed(vertex.world.engine, transition.world.engine))
            excuses = [excuse for each in failed if (excuse := self._excuse(transition, each))]
            found.bounds |= dict.fromkeys(excuses)
            if any(each.failure.endswith(_NO_SUCH_PROCESS) for each in failed):
                found.leave_open("nothing past a call of a missing process was searched: add its file")
            if not excuses:
                for each in failed:
                    self.failures.setdefault(
                        (each.process.id, each.failure), (vertex, transition, each.number)
                    )
                vertex.edges.append((transition.act, self._vertex_of(transition, vertex)))
        vertex.is_whole, vertex.spins = not found.bounds, bool(found.spins)
        self.bounds |= found.bounds
        self.bytes_held += _BYTES_OF_A_MOVE * len(vertex.edges) + self.tables.since_last_asked()

    def _vertex_of(self, transition: Transition, parent: Vertex | None) -> Vertex:
        world = transition.world
        if (key := self.keys.of_world(world)) not in self.vertices:
            vertex = self.vertices[key] = Vertex(transition, parent, key[0])
            if (marking := frozenset(world.marking.items())) in self.markings:
                same = (each for each in vertex.ancestors() if each.world.marking == world.marking)
                vertex.laps = next((each.laps + (each.fingerprint != vertex.fingerprint) for each in same), 0)
            self.markings.add(marking)
            self.frontier.append(vertex)
            self.bytes_held += 2 * memory.of_engine(world.engine, self.keys)
        return self.vertices[key]

    def _excuse(self, transition: Transition, failed: Instance) -> str:
        """Why the failure may be our doing, if it may."""
        values, reason = self.environment.values, failed.failure
        if reason.endswith(OUR_LIMIT):
            return f"an instance of {failed.process.id} was not followed further: {reason}"
        for name in sorted({name for _, name in transition.act.reads} - self.environment.given.keys()):
            if name in failed.variables and values.provokes(name, failed.variables[name], reason):
                return f"{name} was given a value that does not fit everywhere, and not followed: {reason}"
        first = first_caller(transition.world.engine.instances, failed)
        if first.number in transition.act.unprovided:
            return f"no step can give variables to an instance of {first.process.id} as it starts: {reason}"
        return ""


def _newly_failed(before: Engine, after: Engine) -> Iterator[Instance]:
    """Not a caller that only fails with its callee."""
    ended = {each.number for each in before.instances if each.state is not State.ACTIVE}
    failed = [each for each in after.instances if each.state is State.FAILED and each.number not in ended]
    callers = {each.caller.instance for each in failed if each.caller}
    return (each for each in failed if each.number not in callers)


def _growth(vertex: Vertex) -> str:
    """What has grown so far that it may do so for ever, if anything."""
    marking = vertex.world.marking
    if vertex.laps > MAX_LAPS:
        places = ", ".join(sorted({place.element for place in marking if place.rests}))
        return f"the wait at {places} was come back to {MAX_LAPS} times, and no more"
    for place in sorted(each for each, count in marking.items() if count > MAX_TOKENS):
        if any(_has_piled_up(place, each.world.marking, marking) for each in vertex.ancestors()):
            things = "instances of" if place.element == place.process else "tokens at"
            return f"{things} {place.element} pile up, and were followed up to {MAX_TOKENS}"
    for activity in _piled_up_for_compensation(vertex.world):
        return f"completions of {activity} to be compensated pile up, and were followed up to {MAX_TOKENS}"
    return ""


def _piled_up_for_compensation(world: World) -> Iterator[str]:
    """Only a visit in a loop has a turn, and the iterations of a multi-instance activity have an end."""
    for token, scope in (each for instance in active(world.engine) for each in instance.scopes.items()):
        if not isinstance(token.node, MultiInstance):
            visits = (each for each in scope.memory.values() if isinstance(each, Visit) and each.turn)
            logged = Counter(in_the_model(visit.activity) for visit in visits)
            yield from (activity for activity, count in logged.items() if count > MAX_TOKENS)


def _has_piled_up(place: Place, earlier: Counter[Place], marking: Counter[Place]) -> bool:
    """Nothing was used up on the way, so it can be gone again."""
    return 0 < earlier[place] < marking[place] and earlier <= marking
