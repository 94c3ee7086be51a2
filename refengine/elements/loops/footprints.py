"""What loops touch: as they begin, and between iterations."""

from refengine.bpmn.language.assignments import variables_read
from refengine.elements.loops.multi_instance import MultiInstance
from refengine.elements.loops.repeating import EndOfIteration, Iteration, Repetition
from refengine.elements.loops.standard import StandardLoop
from refengine.footprints import Footprint, touches, touches_nothing


def between_iterations(loop: Repetition) -> Footprint:
    """That of the end of an iteration. The scope that it may cancel is the loop's."""
    if isinstance(loop, StandardLoop):
        return Footprint(reads=variables_read([loop.condition]))
    assert isinstance(loop, MultiInstance)
    return Footprint(
        reads=variables_read(
            filter(None, (loop.completion, loop.result.expression if loop.result else None))
        ),
        writes=frozenset(loop.counts_read),
        cancels_its_scope=loop.completion is not None and not loop.in_turn,
    )


def _as_it_begins(loop: MultiInstance) -> Footprint:
    return Footprint(
        reads=variables_read(each.expression for each in (loop.cardinality, loop.collection) if each)
    )


touches(StandardLoop, between_iterations)
touches(MultiInstance, _as_it_begins)
touches_nothing(Iteration, EndOfIteration)
