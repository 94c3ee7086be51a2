"""The suite covers the table of triggers and positions, and the faults that engines have shipped."""

from itertools import product

import pytest

from conformance.mutants import DISSENTERS, MUTANTS, SHAKEN_MUTANTS
from tests.suite.faults import FAULTS, TRIGGERS
from tests.suite.reading import position_of, processes_of, tagged

POSITIONS = (
    "catch",
    "interrupting-boundary",
    "non-interrupting-boundary",
    "gateway-arm",
    "interrupting-start",
    "non-interrupting-start",
)
ASPECTS = {"fires", "does-not-fire", "again", "withdrawn", "re-entry"}


def cells_in_models(scenario):
    return {
        f"{type(wait.trigger).__name__.lower()}:{position_of(wait, owner)}"
        for process in processes_of(scenario)
        for owner in (process, *process.nodes.values())
        for wait in owner.waits
    }


def triggers_of(scenario):
    """Those of its cells. A signal start is in no cell."""
    if cells := tagged(scenario, "cell"):
        return {cell.partition(":")[0] for cell in cells}
    if any(process.signal_starts for process in processes_of(scenario)):
        return {"signal"}
    if "timer-start" in scenario.plan.needs:
        return {"timer"}
    return {cell.partition(":")[0] for cell in cells_in_models(scenario)}


@pytest.mark.parametrize("cell", [":".join(cell) for cell in product(TRIGGERS, POSITIONS)])
def test_each_cell_has_every_aspect(suite, cell):
    covered = {aspect for each in suite if cell in tagged(each, "cell") for aspect in tagged(each, "aspect")}
    assert covered == ASPECTS


def test_a_tagged_cell_is_in_the_model(suite):
    absent = {
        scenario.id: missing
        for scenario in suite
        if (cells := tagged(scenario, "cell")) and (missing := cells - cells_in_models(scenario))
    }
    assert not absent


def test_an_aspect_belongs_to_one_cell(suite):
    assert not [each.id for each in suite if tagged(each, "aspect") and len(tagged(each, "cell")) != 1]


@pytest.mark.parametrize("fault", [fault for fault, triggers in FAULTS.items() if triggers])
def test_each_fault_has_a_scenario_for_every_trigger_it_applies_to(suite, fault):
    covered = {trigger for each in suite if fault in tagged(each, "fault") for trigger in triggers_of(each)}
    assert covered >= set(FAULTS[fault])


def test_no_fault_tag_is_mistyped(suite):
    shipped = {mutant.fault for mutant in (*MUTANTS, *SHAKEN_MUTANTS, *DISSENTERS)}
    assert {fault for scenario in suite for fault in tagged(scenario, "fault")} <= {*FAULTS, *shipped}
