"""Repeating does not find the races of an engine with threads. Pausing does."""

from functools import partial

import pytest

from conformance.judging.shaking import Shake
from conformance.judging.trial import judge
from conformance.mutants.hunt import judge_all
from conformance.protocol.client import Client
from conformance.protocol.serving import InProcess
from tests.shaking.threaded import Adapter, Threaded

TORN_SWEEP, STALE_DELIVERY = "race-one-snapshot", "race-stale-signal-arm"
SHAKE = Shake("schedule", range(1, 41))


@pytest.mark.parametrize("name", [TORN_SWEEP, STALE_DELIVERY])
def test_plain_repeats_miss_what_a_seed_finds_and_finds_again(suite_by_id, name):
    client = Client(lambda: InProcess(Adapter()))
    assert {judge(suite_by_id[name], client).verdict for _ in SHAKE.seeds} == {"pass"}
    ((_, found),) = judge_all(Adapter, [suite_by_id[name]], shake=SHAKE)
    assert found.verdict == "fail"
    assert [judge(suite_by_id[name], client, found.seed) for _ in range(3)] == [found] * 3


def test_the_same_pauses_find_nothing_in_a_sound_engine(suite_by_id):
    judged = judge_all(
        partial(Adapter, Threaded), [suite_by_id[TORN_SWEEP], suite_by_id[STALE_DELIVERY]], shake=SHAKE
    )
    assert [judgement.verdict for _, judgement in judged] == ["pass", "pass"]
