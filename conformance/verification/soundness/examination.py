"""The whole search of some models against the outside world."""

from collections.abc import Iterator, Sequence

from attrs import Factory, define, evolve

from conformance.errors import InputError
from conformance.verification.exploring.addressing import NOTHING_FOLLOWS
from conformance.verification.exploring.search import Search
from conformance.verification.outside.links import callees, linked_groups
from conformance.verification.outside.models import ModelFile, described, outside_work_in, parts_in
from conformance.verification.outside.naming import instance_names
from conformance.verification.outside.senders import Senders, senders_in
from conformance.verification.outside.values import Values
from conformance.verification.soundness.graph import Budget, Graph
from conformance.verification.soundness.problems import Diagnosis, Problem
from conformance.verification.soundness.prospects import elements_after, elements_ahead
from conformance.verification.soundness.tracing import Tracer, deployed
from conformance.verification.soundness.transitions import Act, Environment, Transition, arrival
from conformance.verification.soundness.witnesses import Stage
from conformance.verification.soundness.worlds import Start
from conformance.verification.soundness.zones import Zone
from refengine import Engine
from refengine.bpmn.language.values import Variables
from refengine.core.hub import Starter
from refengine.core.model import Process


@define
class Examination:
    problems: list[Problem] = Factory(list)
    bounds: dict[str, None] = Factory(dict)  # What was left unsearched.
    undecided: list[str] = Factory(list)  # Not reached, but perhaps only because of a bound.
    started: list[str] = Factory(list)  # The process of each instance that the outside world may start.
    worlds: int = 0
    states: int = 0

    @property
    def faults(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.kind != "unreached"]


def examine(
    files: Sequence[ModelFile], chosen: Sequence[str], given: Variables, search: Search
) -> Examination:
    """`search` has the bounds and the reduction. With no process chosen, each may be started once."""
    _require_distinct_processes(files)
    engine = deployed(files, outside_work_in(files), Tracer(Values(())))
    processes = list(engine.processes.values())
    starts = _with_timers(engine, _chosen_starts(engine, chosen) if chosen else list(_every_start(processes)))
    if not starts:
        raise InputError("no process has anything to start, so nothing was searched")
    # Each iteration is offered its own stimuli, so it cannot matter which of two like ones has come further.
    search = evolve(search, addressing=NOTHING_FOLLOWS) if search.reduce else search
    receive_tasks = {task for file in files for task in file.receive_tasks}
    interruptible = frozenset(task for file in files for task in file.interruptible_senders)
    found, budget = Examination(), Budget(search.max_states, search.max_memory)

    def searched(values: Values, senders: Senders, own: list[Start]) -> Diagnosis:
        alarms, world = arrival(engine.copy(Tracer(values)), Zone(), own)
        environment = Environment(values, given, receive_tasks, senders, interruptible, search)
        graph = Graph(environment, Transition(Act(), alarms, world), budget)
        graph.explore()
        return Diagnosis(graph, Stage(files, values, search.reduce))

    for group in linked_groups(processes):
        if own := [start for start in starts if start.process in group]:
            values, senders = Values(group, given), senders_in(files, group, chosen)
            counters = values.script_counters()
            undisturbed = searched(Values(group, given, counters), senders, own) if counters else None
            diagnosis = searched(values, senders, own)
            graph = diagnosis.graph
            found.problems += (
                _either_way(diagnosis, undisturbed, counters) if undisturbed else diagnosis.make()
            )
            entered = {process for process, _ in graph.reached} | {start.process.id for start in own}
            _add_unreached(
                found, graph, files, [each.id for each in group if not chosen or each.id in entered]
            )
            found.bounds |= graph.bounds
            found.worlds += len(graph.vertices)
    found.started = [start.process.id for start in starts]
    found.problems.sort(key=lambda problem: problem.kind == "unreached")
    found.states = budget.states
    return found


def _either_way(disturbed: Diagnosis, undisturbed: Diagnosis, counters: list[str]) -> list[Problem]:
    """A model does not say whether the outside writes its counters, so no problem may depend on that."""
    graph, if_written, if_kept = disturbed.graph, disturbed.make(), undisturbed.make()
    graph.bounds |= undisturbed.graph.bounds
    written, kept = ({(each.kind, each.elements) for each in found} for found in (if_written, if_kept))
    for problem in (*if_written, *if_kept):
        if (key := (problem.kind, problem.elements)) in written ^ kept:
            who = "the outside" if key in written else "only the model"
            graph.leave_open(f"if {who} writes {', '.join(counters)}, {problem.message}")
    return [each for each in if_kept if (each.kind, each.elements) in written]


def _require_distinct_processes(files: Sequence[ModelFile]) -> None:
    homes: dict[str, ModelFile] = {}
    for file in files:
        for process in (name for name, parts in file.parts.items() if parts):
            if (first := homes.setdefault(process, file)) is not file:
                raise InputError(
                    f"{first.path} and {file.path} both have the process {process!r}, "
                    "so only one would be searched; give them in turn"
                )


def _chosen_starts(engine: Engine, chosen: Sequence[str]) -> list[Start]:
    for process in chosen:
        if process not in engine.processes:
            raise InputError(f"no process {process!r} is deployed")
    return [
        Start(engine.processes[each], name) for each, name in zip(chosen, instance_names(chosen), strict=True)
    ]


def _every_start(processes: Sequence[Process]) -> Iterator[Start]:
    """A process that another calls gets its variables from that one, and is not started without them.

    Of those that call each other, and that no other calls, the first is started.
    """
    below = {each: _called_from(each, processes) for each in processes}
    for process in (each for each in processes if each.nodes):
        above = [each for each in processes if process in below[each]]
        is_first = above[0] is process and all(each in below[process] for each in above)
        yield Start(process, process.id if is_first else None)


def _called_from(process: Process, processes: Sequence[Process]) -> list[Process]:
    """At any depth, itself included."""
    found = [process]
    for caller in found:
        found += [each for each in callees(caller, processes) if each not in found]
    return found


def _with_timers(engine: Engine, starts: list[Start]) -> list[Start]:
    """A process that only time can start needs no other start."""
    processes = {start.process for start in starts}
    timers = [each for each in engine.clock.alarms if isinstance(each, Starter) and each.process in processes]

    def has_another_way(start: Start) -> bool:
        timed = {each.event for each in timers if each.process is start.process}
        is_direct = start.name and (start.process.entries or not start.process.starts)
        return bool(is_direct or {event for _, event in start.process.starts} - timed)

    return [*filter(has_another_way, starts), *(Start(each.process, None, each.event) for each in timers)]


def _add_unreached(
    found: Examination, graph: Graph, files: Sequence[ModelFile], processes: list[str]
) -> None:
    vertices = graph.vertices.values()
    # A compensation boundary never fires: its handler speaks for it.
    left = [
        element
        for element, part in parts_in(files).items()
        if element[0] in processes
        and element not in graph.reached
        and (part.is_reported or part.kind != "boundaryEvent")
    ]
    certain = set(left)
    unfinished = (vertex.world for vertex in vertices if not vertex.is_whole)
    for world in {(frozenset(each.marking), each.unstarted): each for each in unfinished}.values():
        certain -= elements_ahead(world) if certain else set()
    # A task that is held takes time. One that took none might complete before another branch cancels it.
    waited = {place.id for vertex in vertices for place in vertex.world.marking}
    for process, task in sorted((outside_work_in(files) & graph.reached) - waited):
        if after := certain & elements_after(graph.processes[process], task):
            certain -= after
            graph.leave_open(
                f"{task} is cancelled as it begins, and was not tried as work that takes no time"
            )
    found.undecided += [name for process, name in left if (process, name) not in certain]
    for process in processes:
        if elements := [each for each in left if each[0] == process and each in certain]:
            message = f"no token of {process} ever comes to {described(files, elements)}"
            found.problems.append(Problem("unreached", tuple(elements), message))
