"""A verdict on Spiff or bpmn-engine says so if the adapter did the engine's job for it, and only then."""

import json

import pytest
from click.testing import CliRunner

from conformance.cli import main
from tests.engines.shipped import PROGRAMS

ASSISTS = {
    "spiff": {
        "call-only-mapped-comes-back": ["keep-callee-variables"],
        "call-waits-for-callee": [],
    },
    "bpmn-engine": {
        "payload-becomes-variables": ["store-payload"],
        "payload-catch/task": [],
        "message-flow-between-events": [],
        "message-flow-picks-pool": ["carry-messages"],
    },
}


@pytest.mark.parametrize("name", ASSISTS)
def test_each_pass_names_the_assists_that_it_needed(require, tmp_path, name):
    require(*PROGRAMS[name])
    results = tmp_path / "results.json"
    chosen = [f"--id={each}" for each in ASSISTS[name]]
    CliRunner().invoke(main, ["run", "--engine", name, "--json", str(results), *chosen])
    scenarios = json.loads(results.read_text(encoding="utf-8"))["scenarios"]
    assert {each["id"]: each["assists"] for each in scenarios if each["verdict"] == "pass"} == ASSISTS[name]
