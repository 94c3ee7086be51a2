"""A legal engine is charged with no text: one that chose the other way fails only that ruling's scenarios."""

import pytest
from attrs import evolve

from conformance.adapters.reference import ReferenceAdapter
from conformance.mutants import DISSENTERS, MUTANTS, mutant_named
from conformance.mutants.hunt import judge_all
from conformance.mutants.recordings import record, suspects
from conformance.scenarios.clauses import register
from refengine.bpmn.document import BPMN, parse_xml

WRITE_FROM_INSIDE = [
    "scope-inner-write-outer-catch",
    "scope-handler-write-releases-main-flow",
    "interrupted-by-own-data",
    "interrupted-data-kept",
    "interrupting-start-message-re-entry",
    "non-interrupting-boundary-conditional",
    "scope-boundary-between-scripts",
    "scope-handler-resets-itself",
]
# These break SRD-048 where the standard says nothing.
STANDARD_ONLY = [
    "no-evaluation-at-arming",
    "true-at-arming-is-no-edge",
    "reversed-sweep",
    "interruptions-first",
    "sweep-per-variable",
    "dependencies-ignored",
    "error-is-false",
    "conditional-start-accepted",
    "non-boolean-accepted",
]
SRD_ONLY_CAPABILITIES = {"dependencies", "facts", "evaluations", "commit-signals", "hub-waiters"}
# What the standard leaves open, where none of those engines shows it.
BEYOND_THE_STANDARD = {
    "whether a task's results are written together": {
        "commit-atomic-script",
        "commit-atomic-user-task",
    },
    "whether a boundary fires again while its condition stays true": {"commit-one-fire", "race-lost-refire"},
    "whether every condition is read before one fires": {"sweep-collects-before-firing"},
    "whether a process may start on a condition": {"validation-second-start"},
    "whether signals of one name are one signal": {
        "name-across-files",
        "name-declared-twice",
        "name-shared-id",
    },
    "how long a signal is on its way": {
        "race-delivery-to-cancelled-wait",
        "single-shot-rethrow",
        "void-own-throw",
        "void-reached-by-same-throw",
    },
}


@pytest.fixture(scope="module")
def recordings(suite_by_id):
    return list(map(record, suite_by_id.values()))


@pytest.fixture(scope="module")
def standard(recordings):
    return [each for each in recordings if each.scenario.profile == "bpmn"]


def not_passed_among(recordings, mutant):
    return not_passed(mutant.new_adapter, suspects(mutant, recordings))


def not_passed(new_adapter, scenarios):
    judged = judge_all(new_adapter, scenarios)
    return {scenario.id: judgement.verdict for scenario, judgement in judged if judgement.verdict != "pass"}


def test_each_ruling_has_a_dissenter_and_no_mutant():
    rulings = {clause.id for clause in register().values() if clause.is_ruling}
    assert {each.clause for each in DISSENTERS} == rulings
    assert not rulings & {each.clause for each in MUTANTS}


@pytest.mark.parametrize("dissenter", DISSENTERS, ids=lambda each: each.name)
def test_a_dissenter_fails_scenarios_of_its_ruling_and_no_others(suite_by_id, recordings, dissenter):
    verdicts = not_passed_among(recordings, dissenter)
    assert set(verdicts.values()) == {"fail"}
    assert [name for name in verdicts if dissenter.clause not in suite_by_id[name].clauses] == []


@pytest.mark.parametrize("name", WRITE_FROM_INSIDE)
def test_a_write_from_inside_reaches_the_process_only_because_the_model_declares_it(suite_by_id, name):
    given, *rest = suite_by_id[name].steps
    table = tuple(row for row in given.table if row[1] != "property")
    undeclared = evolve(suite_by_id[name], steps=(evolve(given, table=table), *rest))
    scoped = mutant_named("inner-writes-stay-inside").new_adapter
    assert not_passed(scoped, [suite_by_id[name]]) == not_passed(ReferenceAdapter, [undeclared]) == {}
    assert not_passed(scoped, [undeclared]) == {name: "fail"}


@pytest.mark.parametrize(
    ("name", "dissenter"),
    [
        ("arming-before-host-works", "host-works-first"),
        ("facts-voided-boundary", "every-watch-is-dropped"),
        ("neighbour-boundary-outlasts-interrupting-handler", "handler-disarms-boundaries"),
        ("completing-process-starts-no-run", "process-keeps-its-handlers"),
    ],
)
def test_what_gobpm_does_otherwise_is_a_ruling(suite_by_id, name, dissenter):
    assert suite_by_id[name].profile == "ruling"
    assert not_passed(mutant_named(dissenter).new_adapter, [suite_by_id[name]]) == {name: "fail"}


@pytest.mark.parametrize("name", STANDARD_ONLY)
def test_an_engine_that_breaks_only_an_srd_passes_the_standard(standard, name):
    assert not_passed_among(standard, mutant_named(name)) == {}


def test_every_srd_scenario_demands_more_than_the_standard(suite_by_id):
    """So one that demands no more, and its twin, are both `@bpmn`."""
    left = [
        each
        for each in suite_by_id.values()
        if each.profile == "srd" and not each.plan.needs & SRD_ONLY_CAPABILITIES
    ]
    for name in (*STANDARD_ONLY, "level-triggered"):
        verdicts = not_passed(mutant_named(name).new_adapter, left)
        left = [each for each in left if verdicts.get(each.id) != "fail"]
    assert {each.id for each in left} == set().union(*BEYOND_THE_STANDARD.values())


def test_the_standard_forbids_a_second_fire_without_an_edge_only_to_a_start_event(standard):
    failed = not_passed_among(standard, mutant_named("level-triggered"))
    assert failed == {"non-interrupting-start-conditional": "fail"}


def test_the_standard_is_not_charged_with_matching_signals_by_name(suite_by_id):
    """Across the files of a scenario, a signal has one name and one id."""
    for scenario in [each for each in suite_by_id.values() if each.profile == "bpmn"]:
        signals = {
            (each.get("id"), each.get("name"))
            for xml in scenario.plan.models
            for each in parse_xml(xml).iterchildren(f"{BPMN}signal")
        }
        assert len(signals) == len(dict(signals)) == len({name for _, name in signals}), scenario.id
