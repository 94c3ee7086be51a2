"""What counts as a catch, and what the command says when there is none."""

from pathlib import Path

import pytest

from conformance.mutants import Mutant, mutant_named
from conformance.mutants.hunt import hunt, hunt_all
from conformance.scenarios.feature_files import parse_feature
from tests.mutants.breakdowns import AnswersWithAnError, Crashes, NeverSettles
from tests.mutants.edge_feature import ONCE, feature


def hunt_in(mutant, text):
    return hunt(mutant, parse_feature(text, Path("edge.feature")))


@pytest.fixture
def mutants(cli, tmp_path):
    def run(text, *arguments):
        (tmp_path / "edge.feature").write_text(text)
        return cli("mutants", tmp_path, *arguments)

    return run


@pytest.mark.parametrize("part", [Crashes, AnswersWithAnError, NeverSettles])
def test_breaking_down_is_not_being_caught(part):
    found = hunt_in(Mutant("broken", "SRD-048:FR-11", "", part, None), feature())
    assert (found.outcome, found.crashes) == ("survived", ("edge",))


@pytest.mark.parametrize(
    "step",
    [
        'the facts about "alert" are armed, fired',
        'the condition of "alert" has been evaluated 3 times',
        "the loop has received 2 commit signals",
        "the hub holds no waiter",
        "watches armed together are armed in document order",
    ],
)
def test_a_scenario_that_needs_more_than_any_adapter_offers_catches_nothing(step):
    mutant = mutant_named("level-triggered")
    assert hunt_in(mutant, feature()).outcome == "caught"
    assert hunt_in(mutant, feature(f"{ONCE}\n    And {step}")).outcome == "survived"


def test_a_catch_names_its_scenario(mutants):
    result = mutants(feature(), "--only", "level-triggered")
    assert result.returncode == 0
    assert "caught level-triggered (SRD-048:FR-11)" in result.stdout
    assert "citing its clause: edge" in result.stdout


def test_a_survivor_fails_the_command(mutants):
    result = mutants(feature(), "--only", "level-triggered", "--only", "signal-buffered")
    assert result.returncode == 1
    assert "SURVIVED signal-buffered" in result.stdout


def test_a_catch_under_another_clause_fails_the_command(mutants):
    result = mutants(feature(clause="SRD-048:FR-9"), "--only", "level-triggered")
    assert result.returncode == 1
    assert "UNCITED level-triggered" in result.stdout


def test_a_scenario_of_a_ruling_catches_no_mutant():
    text = feature(clause="ruling @RULING:equal-write @SRD-048:FR-11")
    assert hunt_in(mutant_named("level-triggered"), text).outcome == "survived"


def test_the_output_says_when_an_inside_capability_was_used(cli):
    result = cli("mutants", "--only", "empty-waiter-kept")
    assert result.returncode == 0
    assert "judged with the capability hub-waiters" in result.stdout


@pytest.mark.parametrize(
    ("text", "arguments", "message"),
    [
        (feature('"alert" has fired 7 times'), (), "edge does not pass on the reference"),
        (feature("nonsense"), (), "unknown step"),
        ("Feature: Nothing", (), "no scenario was found"),
        (feature(), ("--only", "level-trigered"), "level-triggered"),
    ],
)
def test_nothing_is_judged_on_bad_input(mutants, text, arguments, message):
    result = mutants(text, *arguments)
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr


def test_listing_runs_nothing(mutants):
    result = mutants("not Gherkin", "--list")
    assert result.returncode == 0
    assert "level-triggered (SRD-048:FR-11)\n  A condition fires whenever" in result.stdout


def test_a_mutant_can_be_run_as_an_engine(cli, tmp_path):
    (tmp_path / "edge.feature").write_text(feature())
    result = cli("run", tmp_path, "--engine", "mutant:level-triggered")
    assert result.returncode == 1
    assert '"alert" has fired 2 times' in result.stdout


def test_a_scenario_that_the_reference_cannot_run_catches_nothing():
    """The mutant overlooks the loop, and so runs the model."""
    text = """Feature: Beyond the reference
  @id:beyond @BPMN:standard-loop
  Scenario: Beyond
    Given the model:
      \"\"\"
      <definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" targetNamespace="urn:test">
        <process id="order" isExecutable="true">
          <startEvent id="start"/>
          <sequenceFlow id="in" sourceRef="start" targetRef="work"/>
          <task id="work">
            <standardLoopCharacteristics>
              <loopCondition language="urn:unknown">twice</loopCondition>
            </standardLoopCharacteristics>
          </task>
        </process>
      </definitions>
      \"\"\"
    And an instance started
    Then "work" has completed twice
"""
    mutant, scenarios = mutant_named("standard-loop-ignored"), parse_feature(text, Path("beyond.feature"))
    assert hunt(mutant, scenarios).outcome == "caught"
    assert [each.outcome for each in hunt_all([mutant], scenarios)] == ["survived"]
