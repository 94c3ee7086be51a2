"""An engine differs from the reference in what it names, and in nothing beside."""

from pathlib import Path

import pytest

from conformance.mutants import DISSENTERS, mutant_named
from conformance.mutants.hunt import judge_all, leanings
from conformance.scenarios.feature_files import parse_feature

LOCAL_DATA = """Feature: Local data
  @id:local @BPMN:loop-data
  Scenario: Conditions read an iteration's item
    Given the process "market":
      | id     | element           | in  | trigger             | loop                                 | next |
      | start  | start event       |     |                     |                                      | bid  |
      | bid    | sub-process       |     |                     | for each limit in limits in parallel | done |
      | begin  | start event       | bid |                     |                                      | sort |
      | sort   | exclusive gateway | bid | | | cheap if limit > 0, ended if limit <= 0                     |
      | cheap  | catch event       | bid | when price == limit |                                      | buy  |
      | buy    | user task         | bid |                     |                                     | ended |
      | ended  | end event         | bid |                     |                                      |      |
      | done   | end event         |     |                     |                                      |      |
    And an instance started with limits = [10], price = 50
    When price is set to 10
    Then the instance is waiting at "buy"
"""


@pytest.mark.parametrize(
    ("mutant", "beside_the_point"),
    [
        ("task-takes-one-flow", "inclusive-join-waits-for-taken"),
        ("compensates-by-completion-alone", "data-snapshot-for-compensation"),
        ("compensates-in-reverse-document-order", "loop-compensated-in-reverse"),
        ("boundary-never-interrupts", "all-of-boundaries-count-apart"),
        ("boundary-always-interrupts", "all-of-interrupting-boundary"),
        ("both-exits", "loop-boundary-ends-sequence/sequential"),
        ("first-end-leaves-sub-process", "call-in-parallel"),
        ("every-start-gets-a-token", "call-ignores-triggered-start/message"),
    ],
)
def test_a_mutant_passes_a_scenario_of_a_neighbouring_subject(suite_by_id, mutant, beside_the_point):
    [(_, judgement)] = judge_all(mutant_named(mutant).new_adapter, [suite_by_id[beside_the_point]])
    assert judgement.verdict == "pass"


def test_a_misread_model_is_still_a_valid_one(suite_by_id):
    mutant = mutant_named("compensation-start-is-plain")
    judged = judge_all(
        mutant.new_adapter, (each for each in suite_by_id.values() if mutant.clause in each.clauses)
    )
    assert [scenario.id for scenario, judgement in judged if "rejected" in judgement.observed] == []


def test_reading_a_local_variable_rests_on_no_ruling():
    assert leanings(DISSENTERS, parse_feature(LOCAL_DATA, Path("local.feature"))) == {}
