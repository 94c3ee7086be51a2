"""The index of conditions gives what FR-11 gives."""

from hypothesis import given
from hypothesis import strategies as st

from refengine.core.instance import Change, Watch
from refengine.core.loop import Loop
from refengine.core.model import Conditional, Role, Wait
from refengine.indexing import FEWEST_INDEXED
from tests.refengine.models import model, started

PATHS = st.tuples(st.sampled_from("abc"), st.lists(st.sampled_from(["k", "m", 0]), max_size=2)).map(
    lambda parts: (parts[0], *parts[1])
)
LISTS = st.lists(PATHS, max_size=3).map(tuple)


@given(
    st.lists(LISTS, min_size=FEWEST_INDEXED + 4, max_size=FEWEST_INDEXED + 8),
    st.lists(st.tuples(st.lists(st.integers(0, 99) | LISTS, max_size=2), LISTS), min_size=1, max_size=8),
)
def test_the_index_agrees_with_the_plain_rule_as_watches_come_and_go(first, rounds):
    engine, instance = started(model('<userTask id="x"/><sequenceFlow sourceRef="s" targetRef="x"/>'))

    def arm(dependencies):
        condition = Conditional(None, None, dependencies)
        engine.loop.subscribe(instance, Watch(0, instance.root, Wait("x", condition, Role.BOUNDARY)))

    for dependencies in first:
        arm(dependencies)
    engine.loop.due(instance, ())
    assert engine.loop.indexes
    for moves, paths in rounds:
        changes = tuple(Change(instance.root, path) for path in paths)
        for move in moves:
            if isinstance(move, tuple):
                arm(move)
            elif watches := list(instance.conditions):
                engine.loop.unsubscribe(instance, watches[move % len(watches)])
        assert engine.loop.due(instance, changes) == Loop.due(engine.loop, instance, changes)
