"""The reference passes both modes, and its restart is a real one."""

import gc
import subprocess
import sys

import pytest

from conformance.adapters.reference import ReferenceAdapter
from conformance.judging.shaking import Shake, restart_points
from conformance.judging.trial import judge
from conformance.mutants import SHAKEN_MUTANTS
from conformance.mutants.hunt import judge_all
from conformance.protocol.client import Client
from conformance.protocol.serving import InProcess
from refengine import Engine, Instance
from refengine.core.instance import Token, Watch
from refengine.core.model import Node, Wait
from refengine.saving import save


@pytest.fixture
def client():
    return Client(lambda: InProcess(ReferenceAdapter()))


def test_no_restart_changes_anything_that_can_be_observed(suite_by_id, client):
    """That is more than the scenarios ask: even the order of completions is the same."""

    def is_changed(scenario):
        restarted = judge(scenario, client, restarts=restart_points(scenario.plan.actions))
        return (restarted.verdict, restarted.instances) != ("pass", judge(scenario, client).instances)

    assert [name for name, scenario in suite_by_id.items() if is_changed(scenario)] == []


@pytest.mark.parametrize("seed", [1, 2])
def test_it_passes_under_seeded_schedules(suite_by_id, client, seed):
    assert [name for name, each in suite_by_id.items() if judge(each, client, seed).verdict != "pass"] == []


def test_a_seed_decides_the_schedule_and_outlasts_restarts(suite_by_id, client):
    def order(seed, restarts=()):
        return str(judge(suite_by_id["race-two-commits-one-edge"], client, seed, restarts).instances)

    orders = [order(seed) for seed in range(1, 9)]
    assert len(set(orders)) > 1
    assert orders == [order(seed, (0, 1)) for seed in range(1, 9)]


def waiting(suite_by_id):
    adapter = ReferenceAdapter()
    adapter.deploy(*suite_by_id["restart-keeps-last-value"].plan.models)
    adapter.start("order", "first", {"total": 150})
    return adapter


def parts_of(engine):
    found, frontier = {}, [engine]
    while frontier:
        part = frontier.pop()
        if id(part) not in found and not callable(part) and part is not engine.hub.observer:
            found[id(part)] = part
            frontier += gc.get_referents(part)
    return {
        key
        for key, part in found.items()
        if isinstance(part, Engine | Instance | Token | Watch | Node | Wait)
    }


def test_nothing_of_the_old_engine_or_its_models_is_left(suite_by_id):
    adapter = waiting(suite_by_id)
    old = adapter.engine
    adapter.restart()
    assert len(parts_of(old)) > 10
    assert parts_of(old).isdisjoint(parts_of(adapter.engine))


def test_the_bytes_alone_are_enough_for_another_process(suite_by_id):
    program = """
import sys
from refengine import Engine
from refengine.saving import restore
engine, _ = restore(sys.stdin.buffer.read(), Engine)
for total in 200, 0, 150:
    engine.set(engine.instances[0], {"total": total})
    print(engine.instances[0].completed.count("alert"))
"""
    adapter = waiting(suite_by_id)
    saved = save(adapter.engine, adapter.deployments)
    done = subprocess.run([sys.executable, "-c", program], input=saved, capture_output=True, check=True)
    assert done.stdout.split() == [b"1", b"1", b"2"]


def test_state_that_nobody_listed_is_saved_too(suite_by_id):
    adapter = waiting(suite_by_id)
    adapter.engine.index = {"key": adapter.engine.instances[0].armed()[0]}
    adapter.restart()
    assert adapter.engine.index["key"] is adapter.engine.instances[0].armed()[0]


@pytest.mark.parametrize("mutant", SHAKEN_MUTANTS, ids=lambda each: each.name)
def test_only_shaking_catches_a_mutant_of_restarts(suite_by_id, mutant):
    citing = [each for each in suite_by_id.values() if mutant.clause in each.clauses]
    assert {judgement.verdict for _, judgement in judge_all(mutant.new_adapter, citing)} == {"pass"}
    judged = judge_all(mutant.new_adapter, citing, shake=Shake("restart"))
    assert {judgement.verdict for _, judgement in judged} == {"pass", "fail"}
