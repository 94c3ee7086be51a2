import json
import re
import shlex

import pytest
from click.testing import CliRunner

from conformance.cli import fuzz as fuzz_module
from conformance.engine_choice import EngineChoice, new_adapter
from conformance.protocol.client import Client
from conformance.protocol.serving import InProcess
from tests.model_fuzzing.fuzzing_files import ORDER, written

CALLER = """
id    | element       | calls | next
start | start event   |       | call
call  | call activity | p     | done
done  | end event     |       |
"""
WRONG = ["--engine", "mutant:timer-outlives-activity"]


@pytest.fixture
def fuzz(monkeypatch):
    def clients(choice, count=1):
        return [Client(lambda: InProcess(new_adapter(choice.engine))) for _ in range(count)]

    monkeypatch.setattr(EngineChoice, "clients", clients)
    return lambda *options: CliRunner().invoke(fuzz_module.command, list(map(str, options)))


def test_a_finding_is_shrunk_to_a_scenario_that_run_accepts(cli, tmp_path):
    model, found = written(tmp_path / "models", ORDER), tmp_path / "found.feature"
    result = cli("fuzz", "--model", model, *WRONG, "--seed", 1, "--cases", 20, "--output", found)
    assert result.returncode == 1
    steps = re.findall(r"^    \w+ (.*)", result.stdout, re.M)
    assert steps[:4] == [
        'the model "models/p.bpmn"',
        '"pay" is held',
        'an instance "one" of "p" started',
        '"pay" is completed in "one"',
    ]
    assert re.fullmatch(r"\d+ \w+ pass", steps[4])
    assert steps[5:] == ['"late" has not fired in "one"']
    assert [cli("run", found, *engine).returncode for engine in (WRONG, [])] == [1, 0]


def test_a_folder_says_why_it_left_each_model(fuzz, tmp_path):
    written(tmp_path / "deep", ORDER)
    written(tmp_path, CALLER, "caller")
    written(tmp_path, CALLER.replace("| p  ", "| gone"), "orphan")
    (tmp_path / "broken.bpmn").write_text("<definitions")
    (tmp_path / "notes.txt").write_text("no model")
    options = ["--model", tmp_path, "--engine", "shuffled", "--cases", 3]
    result = fuzz(*options, "--json", tmp_path / "found.json")
    assert (result.exit_code, "on 2 of 4 models, 0 disagreements" in result.stdout) == (0, True)
    assert "# 1 left: its callee is in no given file\n" in result.stdout
    assert "orphan.bpmn" not in result.stdout
    assert "orphan.bpmn: gone" in fuzz(*options, "--verbose").stdout
    models = json.loads((tmp_path / "found.json").read_text())["models"]
    assert [each["left"] and each["left"]["reason"] for each in models] == [
        "it cannot be read",
        None,
        None,
        "its callee is in no given file",
    ]


def test_the_last_line_repeats_the_run_with_any_number_of_jobs(fuzz, tmp_path):
    written(tmp_path / "a", ORDER)
    written(tmp_path / "b", ORDER)
    first = fuzz("--model", tmp_path, *WRONG, "--cases", 12, "--seed", 5)
    again = shlex.split(first.stdout.rpartition("bpmn-conformance fuzz")[2])
    assert fuzz(*again, "--jobs", 2).stdout == first.stdout
    assert len(set(re.findall(r"@id:(\S+)", first.stdout))) == first.stdout.count("Scenario:") > 1


def test_a_known_kind_is_counted_and_fails_nothing(fuzz, tmp_path):
    result = fuzz(
        "--model", written(tmp_path, ORDER), *WRONG, "--seed", 1, "--cases", 20, "--known", "timer:*"
    )
    assert (result.exit_code, "Scenario" in result.stdout, "of the kind timer:" in result.stdout) == (
        0,
        False,
        True,
    )


def test_a_shaken_finding_has_its_restart_after_the_tasks_are_held(cli, tmp_path):
    written(tmp_path, ORDER)
    engine, found = ["--engine", "mutant:restart-loses-deadline"], tmp_path / "found.feature"
    options = ["--shake", "restart", "--seed", 1, "--cases", 6, "--output", found]
    result = cli(
        "fuzz", "--model", written(tmp_path, CALLER, "caller"), "--model", tmp_path, *engine, *options
    )
    assert (result.returncode, "the engine is restarted" in result.stdout) == (1, True)
    assert "failed in only" not in result.stdout
    assert cli("run", found).returncode == 0


def test_one_model_that_cannot_be_judged_is_an_error_with_its_cause(cli, tmp_path):
    result = cli("fuzz", "--model", written(tmp_path, CALLER, "caller"))
    assert (result.returncode, "its callee is in no given file" in result.stderr) == (2, True)


def test_no_output_replaces_a_model(cli, tmp_path):
    model = written(tmp_path, ORDER)
    before = model.read_text()
    assert cli("fuzz", "--model", tmp_path, "--json", model).returncode == 2
    assert model.read_text() == before


def test_the_options_for_models_need_one(fuzz):
    assert "--jobs needs --model" in fuzz("--jobs", 2).output
