import json
import re

import pytest
from click.testing import CliRunner

from conformance.adapters.reference import ReferenceAdapter
from conformance.cli import fuzz as fuzz_module
from conformance.engine_choice import EngineChoice, new_adapter
from conformance.errors import LimitReached
from conformance.protocol.client import Client
from conformance.protocol.serving import InProcess


@pytest.fixture
def fuzz(monkeypatch):
    """The command in this process, and its engine in the workers."""
    monkeypatch.setattr(
        EngineChoice, "clients", lambda choice: [Client(lambda: InProcess(new_adapter(choice.engine)))]
    )
    return lambda *options: CliRunner().invoke(fuzz_module.command, options, catch_exceptions=False)


def kinds(output):
    return re.findall(r"^  Scenario: (.*)", output, re.M)


def sizes(output):
    return [scenario.count("\n") for scenario in re.findall(r"  Scenario: .*?\n\n", output, re.S)]


def verdicts(cli, file, *options):
    results = file.with_suffix(".json")
    cli("run", file, "--json", results, *options)
    return {scenario["verdict"] for scenario in json.loads(results.read_text())["scenarios"]}


def test_a_correct_engine_under_random_schedules_is_never_reported(fuzz):
    result = fuzz("--engine", "shuffled", "--seed", "1", "--cases", "300")
    assert (result.exit_code, kinds(result.stdout)) == (0, [])
    assert int(re.search(r"(\d+) cases judged", result.stdout)[1]) > 255


@pytest.mark.parametrize("mutant", ["level-triggered", "call-does-not-wait", "conditional-start-accepted"])
def test_what_it_prints_fails_on_that_engine_and_holds_under_every_schedule(cli, fuzz, tmp_path, mutant):
    engine = ["--engine", f"mutant:{mutant}"]
    result = fuzz(*engine, "--seed", "1", "--cases", "50")
    assert result.exit_code == 1
    (file := tmp_path / "found.feature").write_text(result.stdout)
    assert verdicts(cli, file, *engine) == {"fail"}
    assert verdicts(cli, file) == {"pass"}
    assert cli("check", file).returncode == 0


LEVEL = ("--engine", "mutant:level-triggered", "--seed", "2", "--cases", "80")


def test_a_seed_reproduces_the_run_and_findings_are_small(cli, fuzz, tmp_path):
    first = cli("fuzz", *LEVEL, "--output", tmp_path / "found.feature")
    assert first.stdout == fuzz(*LEVEL).stdout == (tmp_path / "found.feature").read_text()
    assert "conditional:non-interrupting-boundary:too-often" in kinds(first.stdout)
    shrunk, whole = sizes(first.stdout), sizes(fuzz(*LEVEL, "--no-shrink").stdout)
    assert all(small < large for small, large in zip(shrunk, whole, strict=True))
    assert min(shrunk) <= 14


def test_known_deviations_can_be_avoided_or_only_counted(fuzz):
    assert fuzz(*LEVEL, "--avoid", "non-interrupting").exit_code == 0
    counted = fuzz(*LEVEL, "--known", "*")
    assert (counted.exit_code, kinds(counted.stdout)) == (0, [])
    assert "of the kind conditional:non-interrupting" in counted.stdout


def test_the_bpmn_profile_leaves_out_what_only_the_srds_demand(fuzz):
    options = ["--engine", "mutant:no-evaluation-at-arming", "--seed", "1", "--cases", "60", "--no-shrink"]
    assert fuzz(*options).exit_code == 1
    assert fuzz(*options, "--profile", "bpmn").exit_code == 0


def test_an_unknown_feature_is_bad_usage(cli):
    result = cli("fuzz", "--avoid", "timers")
    assert result.returncode == 2
    assert "did you mean 'timer'" in result.stderr


def test_the_command_at_the_end_repeats_every_option(cli):
    options = ["--seed", "1", "--cases", "2", "--profile", "bpmn", "--known", "waiting", "--no-shrink"]
    assert cli("fuzz", *options).stdout.endswith(f"fuzz {' '.join(options)}\n")


def test_the_output_does_not_replace_the_adapter(cli, tmp_path):
    (tmp_path / "adapter.js").write_text("mine")
    result = cli("fuzz", "--adapter", "node adapter.js", "--output", "adapter.js", cwd=tmp_path)
    assert (result.returncode, (tmp_path / "adapter.js").read_text()) == (2, "mine")
    assert "would overwrite" in result.stderr


def test_findings_outlive_an_adapter_that_no_longer_starts(cli, tmp_path):
    (tmp_path / "own.py").write_text(
        "import os\n"
        "from conformance.adapters.reference import ReferenceAdapter\n"
        "os.mkdir('started')\n"
        "class Own(ReferenceAdapter):\n"
        "    def deploy(self, xml): os._exit(3)\n"
    )
    result = cli("fuzz", "--engine", "own:Own", "--cases", 5, "--output", "found.feature", cwd=tmp_path)
    assert result.returncode == 2
    assert "did not start" in result.stderr
    assert "Scenario: adapter-error" in (tmp_path / "found.feature").read_text()


def test_it_leaves_nothing_in_the_current_folder(cli, tmp_path):
    assert cli("fuzz", "--cases", "5", "--seed", "1", cwd=tmp_path).returncode == 0
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(("refused", "status"), [("timer", 0), ("process", 2)])
def test_it_says_why_cases_were_not_judged(cli, tmp_path, refused, status):
    (tmp_path / "own.py").write_text(
        "from conformance.adapters.reference import ReferenceAdapter\n"
        "from conformance.errors import Refusal\n"
        "class Own(ReferenceAdapter):\n"
        "    def deploy(self, xml):\n"
        f"        if '<{refused}' in xml: raise Refusal('unsupported', 'not\\nyet')\n"
        "        super().deploy(xml)\n"
    )
    result = cli("fuzz", "--engine", "own:Own", "--cases", 20, "--seed", 1, cwd=tmp_path)
    assert result.returncode == status
    assert re.search(r"\d+ not judged: `deploy` is unsupported: not yet\n", result.stdout + result.stderr)


class Limited(ReferenceAdapter):
    def signal(self, name):
        raise LimitReached("too many catchers")


def test_an_adapters_own_limit_is_no_disagreement(fuzz):
    result = fuzz("--engine", f"{__name__}:Limited", "--seed", "1", "--cases", "40")
    assert (result.exit_code, kinds(result.stdout)) == (0, [])
    assert "too many catchers" in result.stdout


def test_the_command_to_run_again_holds_no_secret(fuzz):
    result = fuzz("--adapter", "adapter --token=hunter2hunter2", "--seed", "1", "--cases", "5")
    assert "again: bpmn-conformance fuzz --adapter" in result.stdout
    assert "hunter2" not in result.stdout
