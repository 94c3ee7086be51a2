import re

import click
import pytest

from conformance.verification.checking.checklist import PROPERTIES
from conformance.verification.checking.exhaustive import ExhaustiveSearch
from conformance.verification.checking.summary import summarise
from conformance.verification.checking.systems import systems
from conformance.verification.checking.variants import VARIANTS


def results(output):
    names = [each.name for each in PROPERTIES]
    rows = (re.split(r"  +", line) for line in output.splitlines())
    return {row[0]: row[3] for row in rows if row[0] in names}


@pytest.fixture(scope="module")
def default_run(cli):
    return cli("check", "--diagrams")


def test_the_invariants_hold_and_the_two_claims_are_refuted(default_run):
    assert default_run.returncode == 0, default_run.stdout
    expected = {"invariant": "holds", "claim": "refuted", "coverage": "seen"}
    assert results(default_run.stdout) == {each.name: expected[each.kind] for each in PROPERTIES}


@pytest.mark.parametrize(
    ("claim", "length", "ending"),
    [
        (
            "no-edge-is-lost",
            10,
            ["commits a = true", "commits a = false", "reads wait as false", "reads wait as false"],
        ),
        (
            "dependencies-affect-only-cost",
            12,
            ["commits a = true", "commits b = true", "reads on_a as true, fires on_b", "the change of b"],
        ),
    ],
)
def test_the_counterexamples_are_those_that_the_manual_tells(default_run, claim, length, ending):
    shown = re.search(rf"^{claim} .* is refuted\n((?:  .*\n|\n)+)", default_run.stdout, re.M)[1]
    trace = re.findall(r"^ +\d+\. (.*)", shown, re.M)
    assert len(trace) == length
    assert [line[-len(end) :] for line, end in zip(trace[-4:], ending, strict=True)] == ending
    assert "sequenceDiagram" in shown


def assert_broken(invariant, output):
    assert results(output)[invariant] == "BROKEN"
    assert re.search(rf"^{invariant} .* is broken$", output, re.M)


def test_a_variant_fails_the_command(cli):
    result = cli("check", "--variant", "unbuffered-queue", "--actors", "1", "--examples", "0")
    assert result.returncode == 1
    assert_broken("no-deadlock", result.stdout)


@pytest.mark.parametrize(
    ("variant", "invariant", "system_name"),
    [
        ("lock-per-read", "one-sweep-one-state", "boundaries with raise, lower"),
        ("stale-delivery", "delivery-wakes-its-own-wait", "gateway with raise, throw"),
    ],
)
def test_the_other_variants_break_their_invariants_with_two_actors(variant, invariant, system_name):
    [system] = (each for each in systems(2) if each.name == system_name)
    text, _ = summarise(ExhaustiveSearch(VARIANTS[variant]).of(system), diagrams=False)
    assert_broken(invariant, click.unstyle(text))


def test_a_search_too_small_to_void_a_fire_fails_as_vacuous(cli):
    result = cli("check", "--actors", "1", "--examples", "0")
    assert result.returncode == 1
    assert results(result.stdout)["a-fire-is-voided"] == "VACUOUS"


def test_a_search_that_is_cut_short_claims_nothing(cli):
    result = cli("check", "--actors", "2", "--examples", "0", "--max-states", "150")
    assert result.returncode == 2
    assert "holds" not in results(result.stdout).values()
    assert "cut short" in result.stdout
