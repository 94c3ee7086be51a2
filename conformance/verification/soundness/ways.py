"""From moves in the graph to the stimuli of a scenario: with their times, and without idle writes."""

from collections import deque
from collections.abc import Hashable, Sequence

from attrs import evolve

from conformance.verification.outside.stimuli import Stimulus
from conformance.verification.soundness.graph import Graph
from conformance.verification.soundness.transitions import Transition
from conformance.verification.soundness.traps import Livelock
from conformance.verification.soundness.zones import earliest_times


def stimuli_along(way: Sequence[Transition], kept: set[str], lasting: set[str]) -> list[list[Stimulus]]:
    """For each move. A write is left out unless it is read before the next, or its variable is `kept`.

    A write of a `lasting` variable may be read after the next too: in another scope, or through a call.
    """
    times = earliest_times([(each.move.fired, each.alarms) for each in way])
    live: set[tuple[str, str]] = set()
    backwards = []
    for index, move in reversed(list(enumerate(each.move for each in way))):
        live |= move.reads
        stimuli = []
        for stimulus in move.stimuli:
            who, always = stimulus.instance, kept if stimulus.op in ("start", "correlate") else ()
            needed = {n: value for n, value in stimulus.variables.items() if (who, n) in live or n in always}
            if needed or stimulus.op not in ("set", "advance"):
                stimuli.append(evolve(stimulus, variables=needed))
        live -= {(each.instance, name) for each in stimuli for name in each.variables.keys() - lasting}
        if delay := times[index] - times[max(index - 1, 0)]:
            stimuli.insert(len(stimuli) if move.fired else 0, Stimulus("advance", seconds=delay))
        backwards.append(stimuli)
    return backwards[::-1]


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
            moved = has_moved or not livelock.elements.isdisjoint(transition.move.reached)
            if moved and key == home:
                return [*way, transition]
            if (key, moved) not in seen and key in graph.vertices:
                seen.add((key, moved))
                pending.append((transition.world, [*way, transition], moved))
    return []
