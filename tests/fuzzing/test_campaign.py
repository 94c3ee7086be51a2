from pathlib import Path

import pytest

from conformance.adapters.reference import ReferenceAdapter
from conformance.cli.fuzz import DEFAULT_CASES
from conformance.errors import Refusal
from conformance.mutants import mutant_named
from conformance.protocol.capabilities import CAPABILITIES
from conformance.protocol.client import Client
from conformance.protocol.serving import InProcess
from conformance.scenarios.plan import Plan
from conformance.scenarios.vocabulary import interpret
from conformance.verification.fuzzing.campaign import Campaign
from conformance.verification.fuzzing.supply import numbered_case
from conformance.verification.generating.palette import Palette
from tests.fuzzing.generated import first_cases
from tests.fuzzing.power import detects, outside_mutants, undetected


def campaign(adapter, count):
    campaign = Campaign(Client(lambda: InProcess(adapter)), Palette())
    for case in first_cases(1, count):
        campaign.judge(case)
    return campaign


def test_a_default_run_finds_nine_in_ten_mutants_of_the_two_specifications():
    mutants = [each for each in outside_mutants() if each.clause.startswith("SRD")]
    assert len(undetected(1, mutants)) <= len(mutants) / 10


@pytest.mark.parametrize(
    "name",
    [
        "boundary-payload-lost",
        "every-start-gets-a-token",
        "first-property-only",
        "item-leaks",
        "output-starts-no-sweep",
    ],
)
def test_a_default_run_finds_a_mutant_that_takes_a_shape_of_its_own(name):
    assert detects(first_cases(1, DEFAULT_CASES), mutant_named(name))


def test_a_default_run_finds_a_mutant_of_each_subject():
    cases, found = first_cases(1, DEFAULT_CASES), {}
    for mutant in outside_mutants():
        subject = mutant.part.__module__
        found[subject] = found.get(subject) or detects(cases, mutant)
    assert [subject for subject, is_found in found.items() if not is_found] == []


@pytest.mark.parametrize(
    "lacking",
    [
        ["conditional", "timer"],
        ["signal", "set", "script"],
        ["boundary", "sub-process"],
        [
            "non-interrupting",
            "event-gateway",
            "dependencies",
            "message",
            "terminate",
            "signal-end",
            "signal-start",
        ],
    ],
)
def test_cases_stay_within_the_capabilities(lacking):
    capabilities = frozenset(CAPABILITIES.keys() - lacking)
    palette = Palette.of(capabilities, "srd", ())
    for number in range(60):
        plan = Plan(Path())
        for step in numbered_case(palette, 1, number).steps:
            interpret(plan, step.text, step.table)
        assert plan.needs <= capabilities


def test_an_unsupported_case_is_not_judged():
    class Refuses(ReferenceAdapter):
        def deploy(self, xml):
            raise Refusal("unsupported", "no")

    found = campaign(Refuses(), 20)
    assert (found.judged, found.unjudged.total(), found.findings) == (0, 20, {})
    assert found.unjudged.most_common()[0][0] == "`deploy` is unsupported: no"


def test_a_crash_is_a_finding_and_the_run_goes_on():
    class Crashes(ReferenceAdapter):
        def signal(self, name):
            raise RuntimeError

    found = campaign(Crashes(), 40)
    assert list(found.findings) == ["adapter-error"]
    assert found.judged > found.counts["adapter-error"] > 1


def test_shrinking_gives_up_on_an_engine_that_hangs(monkeypatch):
    class Hangs(ReferenceAdapter):
        seconds = 0

        def start(self, process, instance, variables):
            self.seconds += 30
            raise TimeoutError

    found = campaign(adapter := Hangs(), 1)
    monkeypatch.setattr("conformance.verification.fuzzing.campaign.monotonic", lambda: adapter.seconds)
    found.shrink(known=())
    assert (list(found.findings), adapter.seconds) == (["adapter-error"], 30 + 150)
