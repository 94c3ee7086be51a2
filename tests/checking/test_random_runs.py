"""The random search finds a fault, whatever the seed, and tells it by a small example."""

import pytest

from conformance.mutants import mutant_named
from conformance.mutants.substitution import engine_with
from conformance.verification.checking.checklist import DECIDABLE
from conformance.verification.checking.random_runs import search_at_random
from conformance.verification.generating.steps import table_in
from refengine import Engine
from refengine.bpmn.kinds import Family
from tests.checking.faults import DeliversToNone


@pytest.mark.parametrize("seed", range(8))
def test_the_random_search_finds_a_fault_and_shrinks_it(seed):
    found = search_at_random(engine_with(DeliversToNone), seed, range(200), DECIDABLE)
    example = found.examples["broadcast-reaches-all-its-catchers"]
    [table] = filter(None, map(table_in, example.system.steps))
    assert [trigger.kind.name for trigger in table.triggers] == ["signal"]
    assert len(table.rows) <= 3
    assert len(example.system.steps) <= 3  # The process, a start, and the broadcast.
    assert any("go" in line.action or "stop" in line.action for line in example.trace)


def test_a_smaller_run_that_a_monitor_cannot_judge_is_passed_over():
    """The engine never reads the loop's condition, so it does not miss a variable that the monitor needs."""
    found = search_at_random(mutant_named("maximum-is-the-count").engine_type, 0, [154], DECIDABLE)
    [table] = filter(None, map(table_in, found.examples["next-iteration-begins-when-due"].system.steps))
    assert [bool(row.loop) for row in table.rows if row.kind.family is not Family.EVENT] == [True]


def test_a_random_run_is_the_same_in_any_batch():
    def moves(runs, seed=0):
        return search_at_random(Engine, seed, runs).random_moves

    assert moves(range(6)) == moves(range(2)) + moves(range(2, 6)) != moves(range(6), seed=1)
