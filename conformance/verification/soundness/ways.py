"""From acts in the graph to the stimuli of a scenario: with their times, and without idle writes."""

from collections import deque
from collections.abc import Collection, Hashable, Iterator, Sequence

from attrs import evolve

from conformance.verification.outside.naming import labels
from conformance.verification.outside.stimuli import Stimulus
from conformance.verification.soundness.graph import Graph
from conformance.verification.soundness.transitions import Transition
from conformance.verification.soundness.traps import Livelock
from conformance.verification.soundness.zones import earliest_times
from refengine import Engine
from refengine.bpmn.language.values import Value, same
from refengine.elements.calls.calling import CallActivity
from refengine.elements.data.mappings import Mappings


def stimuli_along(way: Sequence[Transition], given: Collection[str]) -> list[list[Stimulus]]:
    """For each act. A write is left out unless it is read before the next, or was `given` by the user."""
    times = earliest_times([(each.act.fired, each.alarms) for each in way])
    roaming = _roaming(way[0].world.engine, {name for each in way for _, name in each.act.reads})
    live: set[tuple[str, str]] = set()
    backwards = []
    for index, written in reversed(list(enumerate(_with_late_writes(way, roaming | set(given))))):
        act = way[index].act
        live.update(("" if name in roaming else who, name) for who, name in act.reads)
        stimuli = []
        for stimulus in written:
            who, always = stimulus.instance, given if stimulus.op in ("start", "correlate") else ()
            needed = {
                name: value
                for name, value in stimulus.variables.items()
                if name in always or not live.isdisjoint([(who, name), ("", name)])
            }
            if needed or stimulus.op not in ("set", "advance"):
                stimuli.append(evolve(stimulus, variables=needed))
        live -= {(each.instance, name) for each in stimuli for name in each.variables}
        if delay := times[index] - times[max(index - 1, 0)]:
            stimuli.insert(len(stimuli) if act.fired else 0, Stimulus("advance", seconds=delay))
        backwards.append(stimuli)
    return backwards[::-1]


def _roaming(engine: Engine, names: set[str]) -> set[str]:
    """Those for which one write need not undo another: a scope has its own, or a call passes them unread."""
    found = set()
    for node in (node for process in engine.processes.values() for node in process.nodes.values()):
        if isinstance(data := node.data, Mappings):
            found |= {*data.declared, *(each.variable for each in data.inputs), *filter(data.keeps, names)}
        if isinstance(node, CallActivity):
            found |= names if node.inward.everything or node.outward.everything else {*node.outward.if_set}
    return found


def _with_late_writes(way: Sequence[Transition], fixed: set[str]) -> Iterator[tuple[Stimulus, ...]]:
    """A value that lay unread until a task was completed is given again with that task, as a user would."""
    unread: dict[tuple[str, str], Value] = {}
    for before, transition in zip([way[0], *way], way, strict=False):
        stimuli, reads = transition.act.stimuli, transition.act.reads
        if stimuli and (main := stimuli[-1]).op in ("complete", "fail"):
            engine = before.world.engine
            held = engine.instances[labels(engine).index(main.instance)].variables
            due = (name for who, name in sorted(reads & unread.keys()) if who == main.instance)
            again = {name: held[name] for name in due if same(held[name], unread[main.instance, name])}
            stimuli = (*stimuli[:-1], evolve(main, variables=again | main.variables))
        for each in stimuli:
            unread |= {(each.instance, n): value for n, value in each.variables.items() if n not in fixed}
        unread = {variable: value for variable, value in unread.items() if variable not in reads}
        yield stimuli


def with_time_joined(stimuli: Sequence[Stimulus]) -> list[Stimulus]:
    joined: list[Stimulus] = []
    for stimulus in stimuli:
        is_more_time = joined and joined[-1].op == stimulus.op == "advance"
        joined.append(
            evolve(stimulus, seconds=joined.pop().seconds + stimulus.seconds) if is_more_time else stimulus
        )
    return joined


def without_completions(stimuli: Sequence[Stimulus], tasks: set[str]) -> list[Stimulus] | None:
    """For when those tasks complete at once. What they wrote is given in the step before, if it can be."""
    rest: list[Stimulus] = []
    for stimulus in stimuli:
        if stimulus.subject not in tasks or stimulus.op not in ("complete", "fail"):
            rest.append(stimulus)
        elif stimulus.op == "fail":
            return None
        elif writes := stimulus.variables:
            if not rest or rest[-1].instance != stimulus.instance or writes.keys() & rest[-1].variables:
                return None
            rest[-1] = evolve(rest[-1], variables=rest[-1].variables | writes)
    return with_time_joined(rest)


def lap(graph: Graph, livelock: Livelock) -> list[Transition]:
    """A shortest way round. The graph's own edges will not do: each leads to a stand-in for its world."""
    start = livelock.vertex.world
    home = graph.keys.of_world(start)
    seen: set[Hashable] = set()
    pending = deque([(start, list[Transition](), False)])
    while pending:
        world, way, has_moved = pending.popleft()
        for transition in graph.environment.expand(world, graph.budget.max_states).transitions:
            key = graph.keys.of_world(transition.world)
            moved = has_moved or not livelock.elements.isdisjoint(transition.act.reached)
            if moved and key == home:
                return [*way, transition]
            if (key, moved) not in seen and key in graph.vertices:
                seen.add((key, moved))
                pending.append((transition.world, [*way, transition], moved))
    return []
