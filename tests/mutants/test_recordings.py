"""The trials that a recording spares would all have passed."""

from pathlib import Path

import pytest

from conformance.mutants import DISSENTERS, MUTANTS, SHAKEN_MUTANTS, Mutant, mutant_named
from conformance.mutants.hunt import hunt, hunt_all
from conformance.mutants.mutant import MutantAdapter
from conformance.mutants.recordings import record, suspects
from conformance.scenarios.feature_files import parse_feature
from refengine import Engine
from refengine.core.loop import Loop
from tests.mutants.breakdowns import Crashes, NeverSettles
from tests.mutants.edge_feature import feature
from tests.suite.ignoring import NeverBroadcasts


def test_each_is_caught_by_the_same_scenarios_as_in_trials_of_them_all(suite):
    for number, mutant in enumerate((*MUTANTS, *SHAKEN_MUTANTS, *DISSENTERS)):
        sample = [each for each in suite if mutant.clause in each.clauses][:3] + suite[number % 400 :: 400]
        assert hunt_all([mutant], sample) == [hunt(mutant, sample)], mutant.name


class Same(Loop):
    def fire(self, instance, watch):
        super().fire(instance, watch)


class HasCrashingLoop(Engine):
    loop_type = Crashes


class FalseForZero(MutantAdapter):
    def observe(self):
        observation = super().observe()
        for instance in observation["instances"]:
            instance["variables"]["total"] = instance["variables"]["total"] or False
        return observation


@pytest.mark.parametrize(
    ("part", "is_suspect"),
    [
        (NeverBroadcasts, False),
        (Same, False),
        (HasCrashingLoop, True),
        (NeverSettles, True),
        (FalseForZero, True),
    ],
)
def test_only_another_answer_calls_for_a_trial(part, is_suspect):
    text = feature("total equals 0").replace("200", "0")
    recordings = [record(each) for each in parse_feature(text, Path("edge.feature"))]
    assert bool(suspects(Mutant("m", "SRD-048:FR-11", "", part, None), recordings)) == is_suspect


def test_the_number_of_processes_makes_no_difference(cli, suite):
    names = ("level-triggered", "any-signal-wakes")
    only = [word for name in names for word in ("--only", name)]
    printed = cli("mutants", *only, "-v", "--jobs", "2").stdout
    assert printed.startswith(f"2 mutants, {len(suite)} scenarios: 2 caught (100%)")
    assert "1 crashed or did not settle in some scenario, and 0 of those" in printed
    assert ", ".join(hunt(mutant_named(names[0]), suite).citing) in printed
