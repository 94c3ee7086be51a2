"""The suite covers the table of triggers and positions, and the faults that engines have shipped."""

from itertools import product

import pytest

from conformance.mutants import DISSENTERS, MUTANTS, SHAKEN_MUTANTS
from conformance.scenarios.feature_files import read_scenarios
from tests.suite.reading import position_of, processes_of, tagged

TRIGGERS = ("conditional", "signal", "message", "timer")
POSITIONS = (
    "catch",
    "interrupting-boundary",
    "non-interrupting-boundary",
    "gateway-arm",
    "interrupting-start",
    "non-interrupting-start",
)
ASPECTS = {"fires", "does-not-fire", "again", "withdrawn", "re-entry"}

# A message goes to one wait and a request sends one, so none can tie, wake two or spread a failure.
ONE_TO_MANY = ("conditional", "signal", "timer")
FAULTS = {
    "no-evaluation-at-arming": ("conditional",),
    "no-evaluation-between-steps": ("conditional",),
    "one-fire-per-variable": ("conditional",),
    "handler-used-up": TRIGGERS,
    "caught-repeatedly": TRIGGERS,
    "only-one-starter": ("signal", "timer"),
    "two-winners": ONE_TO_MANY,
    "loser-not-withdrawn": TRIGGERS,
    "gateway-not-re-armed": TRIGGERS,
    "handler-kills-neighbour": TRIGGERS,
    "both-exits": TRIGGERS,
    "late-subscriber-served": TRIGGERS,
    "id-taken-for-name": ("signal", "message"),
    "only-one-catcher-woken": ONE_TO_MANY,
    "failure-spreads": ONE_TO_MANY,
    "failure-reported-as-success": ("conditional",),
    "error-does-not-climb": ("error", "escalation"),
    "catcher-takes-another-code": ("error", "escalation"),
    "work-left-behind": ("error", "escalation"),
    "error-variables-not-swept": ("conditional",),
    "handler-skipped": (),
    "unfinished-work-compensated": ("conditional", "signal", "timer"),
    "empty-cancel-fails": (),
    "inclusive-join-does-not-join": (),
    "one-trigger-of-all": ("signal", "message"),
    "link-crosses-scopes": (),
    "message-start-with-handler": ("message",),
    "redeploy-keeps-waits": TRIGGERS,
    "empty-multi-instance-hangs": (),
    "iteration-taken-for-activity": (*TRIGGERS, "error", "escalation"),
    "activity-taken-for-iteration": (*TRIGGERS, "error"),
    "cycle-loses-interval": ("timer",),
    "timer-survives-terminate": ("timer",),
}


@pytest.fixture(scope="module")
def suite():
    return read_scenarios()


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
