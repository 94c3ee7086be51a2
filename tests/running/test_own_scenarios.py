"""A user's scenario may be at fault itself: it may lean on a ruling, or have a slip in its model."""

import json

import pytest

from conformance.judging.results import ScenarioResult
from conformance.judging.trial import judge
from conformance.mutants import mutant_named
from conformance.protocol.client import Client
from conformance.protocol.serving import InProcess
from conformance.verification.leaning import with_leanings
from tests.running.leaning import BY_HAND, DISSENTER, LEANING, RULING, SHOP
from tests.scenarios.running import scenario_of

SIGNALLED = """Given the process "echo":
  | id    | element     | trigger   |
  | heard | start event | signal go |
When the signal "go" is broadcast
Then the process "echo" has 1 instance
"""


def test_a_failure_that_leans_on_a_ruling_says_so_in_each_form(cli, tmp_path):
    (tmp_path / "f.feature").write_text(LEANING)
    forms = ["--json=r.json", "--status=s.md", "--junit=j.xml"]
    ran = cli("run", "f.feature", f"--engine={DISSENTER}", *forms, cwd=tmp_path)
    assert (ran.returncode, f"leans on: {RULING}" in ran.stdout) == (1, True)
    assert json.loads((tmp_path / "r.json").read_text())["scenarios"][0]["leans_on"] == [RULING]
    assert RULING in (tmp_path / "j.xml").read_text()
    for rows in "clause", "family":
        cli("report", "r.json", f"--status={rows}.md", f"--rows={rows}", cwd=tmp_path)
    for page in "s.md", "clause.md", "family.md":
        assert f"no deviation from BPMN: f/s ({RULING})" in (tmp_path / page).read_text()


def leans_on(steps, adapter):
    scenario = scenario_of(steps)
    judgement = judge(scenario, Client(lambda: InProcess(adapter)))
    assert judgement.verdict == "fail"
    return with_leanings([ScenarioResult.of(scenario, judgement, {"fail": 1})], [scenario])[0].leans_on


def test_a_ruling_is_no_excuse_for_a_scenario_that_the_reference_fails_too():
    adapter = mutant_named("start-needs-its-message").new_adapter()
    assert leans_on(SHOP + BY_HAND.replace('is waiting at "pack"', "has completed"), adapter) == ()


def test_nor_is_one_that_only_later_steps_lean_on():
    adapter = mutant_named("start-needs-its-message").new_adapter()
    adapter.signal = lambda name: None
    assert leans_on(SIGNALLED + SHOP + BY_HAND, adapter) == ()


FORGOTTEN_FLOW = """Scenario: forgotten
Given the process "p":
  | id     | element     |
  | start  | start event |
  | review | user task   |
And an instance started
Then the instance is waiting at "review"
"""


@pytest.fixture
def run(cli, tmp_path):
    (tmp_path / "f.feature").write_text(f"Feature: f\nScenario: fine\n{SIGNALLED}{FORGOTTEN_FLOW}")
    return lambda *options: cli("run", "f.feature", *options, cwd=tmp_path)


def test_a_scenario_that_the_reference_refuses_is_not_green_beside_a_pass(run):
    ran = run()
    assert (ran.returncode, "has not judged: f/forgotten" in ran.stderr) == (2, True)


def test_a_baseline_can_accept_that_refusal(run):
    run("--baseline=b.toml", "--update-baseline")
    assert run("--baseline=b.toml").returncode == 0


def test_workers_judge_the_reference_as_one_process_does(cli, tmp_path):
    def results(*options):
        cli("run", "--shard=1/20", "--json", tmp_path / "r.json", *options)
        return [each | {"seconds": 0} for each in json.loads((tmp_path / "r.json").read_text())["scenarios"]]

    alone = results()
    assert len(alone) > 50, "one batch is not given to a worker"
    assert results("--jobs=2") == alone
