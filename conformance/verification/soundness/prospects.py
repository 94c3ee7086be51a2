"""What tokens could still come to, by the drawing alone: every condition may hold, every event come.

It speaks for the worlds that a bound kept the search from following.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from conformance.verification.outside.links import callees
from conformance.verification.outside.naming import ElementId
from conformance.verification.soundness.tracing import first_caller
from conformance.verification.soundness.worlds import Place, World, active
from refengine import Instance
from refengine.core.model import Container, Node, Process
from refengine.elements.compensation.undoing import handlers_of
from refengine.elements.loops.multi_instance import MultiInstance
from refengine.elements.loops.repeating import Repetition
from refengine.elements.parallel_gateway import ParallelGateway
from refengine.elements.propagation import outwards_through_calls
from refengine.elements.terminate import FarTerminate
from refengine.footprints import footprint_of


def elements_ahead(world: World) -> set[ElementId]:
    """An instance may be started by any other, so every start counts."""
    processes = list(world.engine.processes.values())
    ahead = set()
    for process in processes:
        instances = [each for each in active(world.engine) if each.process is process]
        places = [node for each in instances for node in _occupied(each)]
        first = [event for _, event in process.starts if len(processes) > 1 or process.signal_starts]
        if any(each.process is process for each in world.unstarted) or _is_called(process, processes):
            first += [*process.entries, *(event for _, event in process.starts)]
        places += [process] if first else []
        ahead |= {(process.id, name) for name in _ahead(process, places, first)}
    return ahead


def elements_after(process: Process, task: str) -> set[ElementId]:
    """Had the task completed. The scopes around it might then have completed too."""
    places = [process.nodes[task]]
    for inner in places:
        places += [
            each
            for each in process.nodes.values()
            if isinstance(each, Container) and inner.id in each.children
        ]
    return {(process.id, name) for name in _ahead(process, places)}


def _occupied(instance: Instance) -> list[Node]:
    """A parallel join goes on only if another token comes. An inclusive one may also if another goes."""
    joins = (join for scope in instance.scopes.values() for join in scope.held)
    nodes = [token.node for token in (instance.root, *instance.tokens())]
    return nodes + [join for join in joins if not isinstance(join, ParallelGateway)]


def _is_called(process: Process, processes: list[Process]) -> bool:
    return any(callees(other, [process]) for other in processes)


def _ahead(process: Process, places: Iterable[Node], first: Iterable[str] = ()) -> set[str]:
    found = {*first, *handlers_of(process).values(), *(name for node in places for name in _after(node))}
    pending = list(found)
    while pending:
        node = process.nodes[pending.pop()]
        new = {*_after(node), *(node.entries if isinstance(node, Container) else ())} - found
        found |= new
        pending += new
    return found


def _after(node: Node) -> Iterator[str]:
    yield from (flow.target for flow in (*node.outgoing, node.default) if flow)
    yield from (name for wait in node.waits for name in (wait.event, wait.handler) if name)
    yield from node.entries if isinstance(node, Repetition) else ()


def dead_joins(world: World) -> set[Place]:
    """The parallel joins that hold a token for good: a flow can bring none, and nothing can cancel it."""
    engine, dead = world.engine, set()
    for instance in () if any(map(_terminates_from_afar, engine.processes.values())) else active(engine):
        process, family = instance.process, first_caller(engine.instances, instance).process.id
        places = _occupied(instance)
        sources = [*places, *(process.nodes[name] for name in _ahead(process, places))]
        flows = {flow for node in sources for flow in (*node.outgoing, node.default) if flow}
        for token, scope in instance.scopes.items():
            if scope.held and not any(
                _may_be_cut_short(each.node, holder.process)
                for holder, each in outwards_through_calls(engine.roster, instance, token)
            ):
                for join, arrived in scope.held.items():
                    possible = {*arrived, *(flow for flow in flows if flow.target == join.id)}
                    if isinstance(join, ParallelGateway) and len(possible) < join.incoming:
                        dead.add(Place(family, process.id, join.id, True))
    return dead


@lru_cache(maxsize=64)
def _terminates_from_afar(process: Process) -> bool:
    return any(isinstance(node, FarTerminate) for node in process.nodes.values())


def _may_be_cut_short(node: Node, process: Process) -> bool:
    inside = (process.nodes[name] for name in node.children) if isinstance(node, Container) else ()
    return (
        any(wait.interrupting for wait in node.waits)
        or (isinstance(node, MultiInstance) and node.completion is not None)
        or any((footprint := footprint_of(each)) and footprint.cancels_its_scope for each in inside)
    )
