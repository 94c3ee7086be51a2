"""The suite catches every mutant, and the mutants cover every clause and every shipped fault."""

import pytest

from conformance.mutants import DISSENTERS, MUTANTS, SHAKEN_MUTANTS
from conformance.mutants.hunt import hunt, judge_all
from conformance.scenarios.clauses import register
from tests.suite.faults import FAULTS
from tests.suite.reading import tagged

ENGINES = (*MUTANTS, *SHAKEN_MUTANTS, *DISSENTERS)


@pytest.mark.parametrize("mutant", ENGINES, ids=lambda each: each.name)
def test_each_is_caught_by_a_scenario_that_cites_its_clause(suite, mutant):
    """As `mutants` judges, but only up to the first catch."""
    citing = [scenario for scenario in suite if mutant.clause in scenario.clauses]
    assert any(hunt(mutant, [scenario]).outcome == "caught" for scenario in citing)


@pytest.mark.parametrize(
    ("options", "engines"), [([], MUTANTS + SHAKEN_MUTANTS), (["--dissenters"], DISSENTERS)]
)
def test_the_command_takes_them_all(cli, options, engines):
    listed = cli("mutants", "--list", *options).stdout.splitlines()[::2]
    assert listed == [f"{each.name} ({each.clause})" for each in engines]


def test_each_behavioural_clause_has_a_mutant():
    behavioural = {each.id for each in register().values() if not (each.not_applicable or each.is_ruling)}
    assert {mutant.clause for mutant in MUTANTS} == behavioural


def test_each_shipped_fault_has_a_mutant(suite):
    in_scenarios = {fault for scenario in suite for fault in tagged(scenario, "fault")}
    assert {mutant.fault for mutant in ENGINES if mutant.fault} == in_scenarios >= set(FAULTS)


@pytest.mark.parametrize("mutant", [each for each in ENGINES if each.fault], ids=lambda each: each.name)
def test_a_shipped_fault_is_caught_by_a_scenario_written_for_it(suite, mutant):
    written_for_it = [scenario for scenario in suite if f"@fault:{mutant.fault}" in scenario.tags]
    if mutant.shake:  # Those have a restart of their own, and rest on a ruling.
        assert "fail" in {judgement.verdict for _, judgement in judge_all(mutant.new_adapter, written_for_it)}
    else:
        assert hunt(mutant, written_for_it).outcome != "survived"


def test_each_has_its_own_name_and_a_line_of_description():
    assert len({mutant.name for mutant in ENGINES}) == len(ENGINES)
    assert [each.name for each in ENGINES if len(each.description.splitlines()) != 1] == []


def test_none_passes_for_the_reference():
    assert [each.new_adapter().hello(1)["name"] for each in ENGINES] == [
        f"mutant:{each.name}" for each in ENGINES
    ]
