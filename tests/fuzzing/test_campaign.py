import pytest
from hypothesis import given, settings

from conformance.adapters.reference import ReferenceAdapter
from conformance.cli.fuzz import DEFAULT_CASES
from conformance.errors import Refusal
from conformance.protocol.capabilities import CAPABILITIES
from conformance.protocol.client import Client
from conformance.protocol.serving import InProcess
from conformance.verification.fuzzing import cases as case_module
from conformance.verification.fuzzing.campaign import Campaign
from conformance.verification.fuzzing.cases import cases
from conformance.verification.fuzzing.supply import batch_of
from conformance.verification.generating.palette import Palette
from tests.fuzzing.power import detects, first_cases, outside_mutants, undetected


def campaign(adapter, count, **options):
    campaign = Campaign(Client(lambda: InProcess(adapter)), Palette())
    for case in first_cases(1, count, **options):
        campaign.judge(case)
    return campaign


def test_a_default_run_finds_nine_in_ten_mutants_of_the_two_specifications():
    mutants = [each for each in outside_mutants() if each.clause.startswith("SRD")]
    assert len(undetected(1, mutants)) <= len(mutants) / 10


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

    @settings(max_examples=60)
    @given(cases(Palette.of(capabilities, "srd", ())))
    def check(case):
        assert case.plan.needs <= capabilities

    check()


def test_an_unsupported_case_is_not_judged():
    class Refuses(ReferenceAdapter):
        def deploy(self, xml):
            raise Refusal("unsupported", "no")

    found = campaign(Refuses(), 20)
    assert (found.judged, found.unjudged.total(), found.findings) == (0, 20, {})
    assert found.unjudged.most_common()[0][0] == "`deploy` is unsupported: no"


def test_a_step_whose_exploration_is_cut_short_is_not_judged(monkeypatch):
    class StartsNothing(ReferenceAdapter):
        def start(self, process, instance, variables):
            pass

    assert campaign(StartsNothing(), 20).findings
    monkeypatch.setattr(case_module, "_MAX_STATES", 1)
    found = campaign(StartsNothing(), 20, batch_of=batch_of)  # Made afresh, under that bound.
    assert found.cut_short > 0
    assert found.unjudged == {"nothing to compare, as a step has too many outcomes": found.cut_short}
    assert not found.findings


def test_a_crash_is_a_finding_and_the_run_goes_on():
    class Crashes(ReferenceAdapter):
        def signal(self, name):
            raise RuntimeError

    found = campaign(Crashes(), 40)
    assert list(found.findings) == ["adapter-error"]
    assert found.judged > found.counts["adapter-error"] > 1
