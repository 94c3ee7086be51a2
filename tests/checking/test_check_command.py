import re
from pathlib import Path
from textwrap import dedent

import pytest

from conformance.verification.checking.checklist import PROPERTIES

DOCS = Path(__file__).parents[2] / "docs"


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


def test_the_published_traces_are_those_that_the_search_finds(default_run):
    published = re.findall(r"```mermaid\n(.*?)```", (DOCS / "findings.md").read_text(), re.S)
    found = re.findall(r"  sequenceDiagram\n(?:   .*\n)+", default_run.stdout)
    assert len(published) == 2
    assert published == list(map(dedent, found))


@pytest.mark.parametrize(
    ("variant", "invariant"),
    [
        ("lock-per-read", "one-sweep-one-state"),
        ("stale-delivery", "delivery-wakes-its-own-wait"),
        ("unbuffered-queue", "no-deadlock"),
    ],
)
def test_each_variant_breaks_its_invariant(cli, variant, invariant):
    result = cli("check", "--variant", variant, "--actors", "2", "--examples", "0")
    assert result.returncode == 1
    assert results(result.stdout)[invariant] == "BROKEN"
    assert re.search(rf"^{invariant} .* is broken$", result.stdout, re.M)


def test_a_search_too_small_to_void_a_fire_fails_as_vacuous(cli):
    result = cli("check", "--actors", "1", "--examples", "0")
    assert result.returncode == 1
    assert results(result.stdout)["a-fire-is-voided"] == "VACUOUS"


def test_a_search_that_is_cut_short_claims_nothing(cli):
    result = cli("check", "--actors", "2", "--examples", "0", "--max-states", "150")
    assert result.returncode == 2
    assert "holds" not in results(result.stdout).values()
    assert "cut short" in result.stdout
