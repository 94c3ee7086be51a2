"""The suite and the clause register agree, and the reference engine passes the suite."""

import json
import re
from collections import defaultdict

import pytest

from conformance.scenarios.clauses import register
from conformance.scenarios.scenario import PROFILES, Defect
from tests.suite.reading import tagged

NAMED_TESTS = {
    "SRD-048": """
        TestDependencyLister TestPathsOverlap TestWithDependencies TestConditionalDefinitionBoolGate
        TestStartConditionalRejected TestBoundaryConditionalAccepted TestEBGConditionalArmAccepted
        TestConditionalArmTimeFire TestConditionalEdgeRule TestConditionalDependencyFiltering
        TestConditionalMultiFireOrder TestConditionalBoundaryInterrupting
        TestConditionalBoundaryNonInterrupting TestConditionalLosingArm
        TestConditionalEvalFailureFailsInstance TestNoConditionalsNoCommitSignal TestConditionalEventsE2E
        TestCondDue TestConditionalMultiFireVoiding TestConditionalBoundaryArmTimeInterrupting
        TestConditionalBoundaryInterruptingSweep TestConditionalBoundaryArmEvalFailure
        TestEBGConditionalArmWins TestEBGConditionalArmLoses TestSnapshotHasConditionals
    """,
    "SRD-020": """
        TestSignalCatchThrow TestSignalBroadcast TestSignalThrownIntoVoid TestSignalSingleShotConsume
        TestPropagateNoWaiterIsNoop TestSignalWaiter TestBroadcastSignalFanOut
    """,
}
TEXTS = {"bpmn": "BPMN", "srd": "SRD", "ruling": "RULING"}
REQUIREMENTS = {"SRD-048": {"FR": 17, "NFR": 5}, "SRD-020": {"FR": 7, "NFR": 4}}


def applicable():
    return {clause.id for clause in register().values() if not clause.not_applicable}


def test_the_register_holds_every_requirement_of_both_documents():
    assert {name for name in register() if name.startswith("SRD")} == {
        f"{document}:{kind}-{number}"
        for document, counts in REQUIREMENTS.items()
        for kind, count in counts.items()
        for number in range(1, count + 1)
    }


def test_every_other_clause_has_its_source_in_the_standard():
    assert not [name for name, clause in register().items() if name.startswith("BPMN") and not clause.source]


def test_the_edge_rule_is_credited_to_the_standard_too():
    assert "Table 10.84" in register()["SRD-048:FR-11"].source


def test_every_ruling_and_nothing_else_has_a_reason():
    assert not [name for name, clause in register().items() if clause.is_ruling != bool(clause.reason)]


def test_the_scenarios_that_cite_a_ruling_are_those_of_its_profile(suite):
    citing = {each.id for each in suite if any(register()[name].is_ruling for name in each.clauses)}
    assert citing == {each.id for each in suite if each.profile == "ruling"}


def test_every_scenario_cites_the_text_of_its_profile(suite):
    assert not [
        each.id for each in suite if not any(name.startswith(TEXTS[each.profile]) for name in each.clauses)
    ]


def test_every_applicable_clause_has_a_scenario_that_judges_it(suite):
    # What the standard demands, an SRD may demand too.
    judged = TEXTS | {"bpmn": ("BPMN", "SRD")}
    assert applicable() == {
        name for each in suite for name in each.clauses if name.startswith(judged[each.profile])
    }


def test_no_srd_is_charged_with_a_position_that_it_leaves_to_later_work(suite):
    """SRD-020 FR-7 and SRD-048 FR-4. The latter only lets such a model be deployed."""
    later = {
        "SRD-020": re.compile(r"signal:.*(boundary|start)"),
        "SRD-048": re.compile(r"conditional:.*start"),
    }
    charged = [
        each.id
        for each in suite
        for document, cells in later.items()
        if any(name.startswith(document) for name in each.clauses)
        and any(map(cells.fullmatch, tagged(each, "cell")))
    ]
    assert not charged


def test_every_scenario_cites_applicable_clauses_and_no_others(suite):
    known = applicable()
    assert not [each.id for each in suite if not each.clauses or not known.issuperset(each.clauses)]


def test_no_tag_is_mistyped(suite):
    expected = re.compile(r"@(bpmn|srd|ruling|fuzzed|(id|cell|aspect|fault|SRD-020|SRD-048|BPMN|RULING):.+)")
    assert not {tag for scenario in suite for tag in scenario.tags if not expected.fullmatch(tag)}


def test_every_scenario_has_one_id_that_does_not_depend_on_its_place(suite):
    assert not [each.id for each in suite if sum(tag.startswith("@id:") for tag in each.tags) != 1]
    # An outline without a `case` column numbers its rows.
    assert not [each.id for each in suite if not re.fullmatch(r"[a-z0-9-]+(/[a-z][a-z0-9-]*)?", each.id)]


def test_every_scenario_has_one_profile(suite):
    assert not [each.id for each in suite if sum(f"@{profile}" in each.tags for profile in PROFILES) != 1]


def test_every_scenario_is_well_written(suite):
    assert not {each.id: each.plan.message for each in suite if isinstance(each.plan, Defect)}


def test_every_rejected_model_has_a_twin_that_is_accepted(suite):
    """Or an engine that rejects everything would pass."""
    texts = {each.id: {step.text for step in each.steps} for each in suite}
    rejecting = [name for name in texts if "the model is rejected" in texts[name]]
    assert rejecting
    assert not [name for name in rejecting if "the model is accepted" not in texts[name]]


def test_no_two_scenarios_have_the_same_models_and_steps(suite):
    # Actions, not text, so that a reworded copy is found too.
    copies = defaultdict(list)
    for scenario in suite:
        copies[repr(scenario.plan.actions)].append(scenario.id)
    assert not [ids for ids in copies.values() if len(ids) > 1]


@pytest.mark.parametrize("document", NAMED_TESTS)
def test_every_test_that_a_document_names_has_a_counterpart(suite, document):
    found = {
        name
        for scenario in suite
        if any(clause.startswith(document) for clause in scenario.clauses)
        for name in re.findall(r"\bTest[A-Z]\w+", scenario.description)
    }
    assert not set(NAMED_TESTS[document].split()) - found


def test_the_reference_engine_passes_the_whole_suite(suite, cli, tmp_path):
    result = cli("run", "--json", tmp_path / "results.json")
    verdicts = {
        each["id"]: each["verdict"]
        for each in json.loads((tmp_path / "results.json").read_text())["scenarios"]
    }
    assert verdicts == {scenario.id: "pass" for scenario in suite}
    assert result.returncode == 0
