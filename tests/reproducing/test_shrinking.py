"""A shrunk scenario stays true, and stays the same failure."""

import re
from functools import partial

import pytest

from conformance.judging.trial import judge
from conformance.mutants import DISSENTERS, MUTANTS, mutant_named
from conformance.mutants.hunt import judge_all
from conformance.protocol.client import Client
from conformance.protocol.serving import InProcess
from conformance.reports.diagram.interchange import with_diagram
from conformance.scenarios.feature_files import read_scenarios
from conformance.verification.exploring.scenarios import check_scenario
from conformance.verification.reproducing import candidates
from conformance.verification.reproducing.clauses import clauses_at_stake
from conformance.verification.reproducing.search import Reproducer
from tests.reproducing import engines
from tests.reproducing.padded import PADDED


@pytest.fixture
def padded(tmp_path):
    (tmp_path / "padded.feature").write_text(PADDED)
    return read_scenarios([tmp_path / "padded.feature"])[0]


def reproduce(new_adapter, scenario, max_runs=300):
    reproducer = Reproducer(Client(lambda: InProcess(new_adapter())), 20, max_runs, lambda runs: None)
    return reproducer.reproduce(scenario, partial(with_diagram, captions=False)), reproducer.runs


def kinds(scenario):
    return sorted(part.kind for parts in scenario.plan.processes.values() for part in parts.values())


@pytest.mark.parametrize("as_xml", [False, True])
def test_all_that_does_not_matter_goes(padded, as_xml):
    scenario = candidates.with_models(padded, with_diagram, tables_too=as_xml)
    found, _ = reproduce(engines.Deaf, scenario)
    assert kinds(found.scenario) == ["endEvent", "intermediateCatchEvent", "startEvent"]
    assert (len(found.scenario.steps), found.is_smallest) == (4, True)
    assert "unused" not in found.scenario.gherkin()
    assert as_xml or "ship" not in found.scenario.gherkin()
    assert found.models[0].count("<bpmndi:BPMNShape") == 3
    assert [each.id for each in clauses_at_stake(scenario, found.scenario)] == ["BPMN:signal"]


def test_it_does_not_slide_to_another_fault(padded):
    assert "task" in kinds(reproduce(engines.TwoFaults, padded)[0].scenario)


def test_a_refusal_is_shrunk_though_its_line_number_changes(padded):
    found, _ = reproduce(engines.NoTimers, padded)
    assert [step.text for step in found.scenario.steps] == ['the process "order":', "the model is accepted"]
    assert len(kinds(found.scenario)) <= 5


def test_a_flaky_failure_is_shrunk_and_counted(padded):
    found, _ = reproduce(engines.Flaky, padded)
    assert len(kinds(found.scenario)) == 3
    assert 0 < found.failures < found.runs == 20


def test_the_bound_holds(padded):
    found, runs = reproduce(engines.Deaf, padded, max_runs=2)
    assert (runs, found.is_smallest) == (5 + 2 + 5, False)


def test_a_diagram_that_hides_the_failure_is_left_out(padded):
    assert "BPMNDiagram" not in reproduce(engines.BlindWithDiagrams, padded)[0].models[0]


def test_a_count_is_restated_for_fewer_stimuli(suite_by_id):
    class OnlyOnce(engines.Own):
        def observe(self):
            found = super().observe()["instances"]
            return {
                "instances": [each | {"completed": [*dict.fromkeys(each["completed"])]} for each in found]
            }

    found, _ = reproduce(OnlyOnce, suite_by_id["edge-rule-every-edge"])
    assert (found.failure.expected, found.failure.observed) == (
        '"alert" has fired 2 times',
        '"alert" has fired once',
    )


def test_a_property_stays_where_its_loss_would_lean_on_a_ruling(suite_by_id):
    class DeafOutside(engines.Own):
        def deploy(self, xml):
            writes_inside = re.search(r"(?s)<subProcess.*<(script|user)Task.*</subProcess>", xml)
            super().deploy(re.sub(r"(<condition [^>]*>)[^<]*", r"\1false", xml) if writes_inside else xml)

    found, _ = reproduce(DeafOutside, suite_by_id["scope-inner-write-outer-catch"])
    scoped = mutant_named("inner-writes-stay-inside").new_adapter
    assert "property" in found.scenario.gherkin()
    assert judge(found.scenario, Client(lambda: InProcess(scoped()))).verdict == "pass"


@pytest.mark.parametrize("mutant", MUTANTS[::9], ids=lambda each: each.name)
def test_what_is_reported_is_true_and_leans_on_no_ruling(suite_by_id, mutant):
    citing = [
        each for each in suite_by_id.values() if mutant.clause in each.clauses and each.profile != "ruling"
    ]
    original = next(
        each for each, judged in judge_all(mutant.new_adapter, citing) if judged.verdict == "fail"
    )
    shrunk = reproduce(mutant.new_adapter, original)[0].scenario
    assert check_scenario(shrunk, 100_000, 1 << 29).observed == ""
    assert judge_all(mutant.new_adapter, [shrunk])[0][1].verdict == "fail"
    assert {judge_all(each.new_adapter, [shrunk])[0][1].verdict for each in DISSENTERS} == {"pass"}


@pytest.mark.parametrize("as_xml", [False, True])
def test_candidates_can_be_made_of_any_scenario_even_an_invalid_one(suite_by_id, as_xml):
    scenarios = [each for each in suite_by_id.values() if "rejected" in each.gherkin()] + [
        *suite_by_id.values()
    ][::25]
    for scenario in scenarios:
        smaller = list(candidates.smaller(candidates.with_models(scenario, str, tables_too=as_xml)))
        assert smaller and all(each.steps[-1] == scenario.steps[-1] for each in smaller)


def test_a_failing_task_and_a_compensation_are_shrunk_too(tmp_path):
    class NoCompensation(engines.Own):
        def deploy(self, xml):
            super().deploy(re.sub(r"<compensateEventDefinition [^>]*activityRef[^>]*>", "", xml))

    (tmp_path / "undo.feature").write_text("""
Feature: Undo
  Scenario: A failure undoes a booking
    Given the process "trip":
      | id     | element               | on   | trigger         | next   |
      | start  | start event           |      |                 | book   |
      | book   | task                  |      |                 | note   |
      | undone | compensation boundary | book |                 | undo   |
      | undo   | user task             |      |                 |        |
      | note   | task                  |      |                 | pay    |
      | pay    | user task             |      |                 | done   |
      | failed | interrupting boundary | pay  | error declined  | cancel |
      | cancel | throw event           |      | compensate book | done   |
      | done   | end event             |      |                 |        |
    And an instance started
    When "pay" fails with the error "declined" and reason = "no funds"
    Then "undo" is waiting
""")
    found, _ = reproduce(NoCompensation, read_scenarios([tmp_path / "undo.feature"])[0])
    assert found.scenario.plan.processes["trip"].keys() >= {"book", "undone", "undo", "cancel"}
    assert not re.search("note|no funds", found.scenario.gherkin())
