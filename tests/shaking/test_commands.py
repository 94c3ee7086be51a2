"""`--shake` as a user meets it: a shaken result never passes for a plain one."""

import json
import os
import re
import shlex
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.shaking.engines import feature

ENGINE = ("--engine", "tests.shaking.engines:Faulty")
FOUND = {"restart": "saved", "schedule": "raced"}
WORDS = {"restart": "only after a restart", "schedule": "only under some schedules"}
FORMS = {"json": "json", "status": "md", "junit": "xml", "badge": "svg", "html": "html"}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shaken")
    (folder / "own.feature").write_text(feature("sound", "saved", "raced", "plain"))
    return folder


@pytest.fixture(scope="module")
def command(cli, folder):
    return partial(cli, cwd=folder, env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])})


@pytest.fixture(scope="module")
def runs(command):
    def run(name, *options):
        files = [word for form, suffix in FORMS.items() for word in (f"--{form}", f"{name}.{suffix}")]
        return command("run", "own.feature", *ENGINE, *options, *files)

    return {"plain": run("plain")} | {mode: run(mode, "--shake", mode, "--jobs", 2) for mode in FOUND}


@pytest.mark.parametrize("mode", FOUND)
def test_a_finding_is_its_own_and_a_plain_failure_is_not_counted_again(runs, folder, mode):
    assert runs[mode].returncode == 1
    assert f"3 scenarios: 2 pass, 1 fail {WORDS[mode]}" in runs[mode].stdout
    results = json.loads((folder / f"{mode}.json").read_text())
    assert [each["id"] for each in results["scenarios"] if each["verdict"] == "fail"] == [FOUND[mode]]
    assert (results["shake"], [each["id"] for each in results["plain_failures"]]) == (mode, ["plain"])
    junit = ElementTree.parse(folder / f"{mode}.xml")
    failed, unshaken = junit.iterfind(".//testcase[failure]")
    assert (failed.get("name"), failed.get("classname")) == (FOUND[mode], f"faulty.shake-{mode}.own")
    assert unshaken.get("name") == "plain"
    assert unshaken.find("failure").get("message").startswith("not shaken")
    for suffix in "md", "svg", "html", "xml":
        assert f"(shaken: {mode})" in (folder / f"{mode}.{suffix}").read_text()


@pytest.mark.parametrize("mode", FOUND)
def test_the_printed_command_repeats_the_failure(runs, command, mode):
    words = shlex.split(re.search(r"rerun: +bpmn-conformance (.*)", runs[mode].stdout)[1])
    assert ("--seed" in words) == (mode == "schedule")
    assert f"1 scenario: 0 pass, 1 fail {WORDS[mode]}" in command(*words).stdout


def test_modes_are_neither_merged_nor_compared(runs, command, folder):
    assert command("report", "plain.json", "restart.json", "--status", "both.md", "--rows", "clause").stdout
    head = "| Clause | faulty 0.2.0 | faulty 0.2.0 (shaken: restart) |"
    assert re.search(re.escape(head).replace(r"0\.2\.0", r"\S+"), (folder / "both.md").read_text())
    refused = command("diff", "plain.json", "restart.json")
    assert (refused.returncode, "two modes" in refused.stderr) == (2, True)
    assert command("diff", "restart.json", "restart.json").returncode == 0


def test_one_baseline_records_all_three_and_remembers_the_seed(runs, command):
    files = ("plain.json", "restart.json", "schedule.json")
    assert command("report", *files, "--baseline", "b.toml", "--update-baseline").returncode == 0
    gate = command("run", "own.feature", *ENGINE, "--shake", "schedule", "--seeds", 1, "--baseline", "b.toml")
    assert (gate.returncode, "known deviations: 1" in gate.stdout) == (0, True)


@pytest.mark.parametrize(
    ("name", "mode"), [("run", "restart"), ("fuzz", "schedule"), ("bug-report", "restart")]
)
def test_an_adapter_without_the_capability_is_told_so(command, name, mode):
    refused = command(name, "--engine", "tests.shaking.engines:Unshakeable", "--shake", mode)
    assert (refused.returncode, refused.stdout) == (2, "")
    assert f"does not declare the capability `{mode}`" in refused.stderr


def test_an_adapter_that_declines_every_restart_gets_no_pass(command):
    chosen = ("--id", "edge-rule-refire", "--id", "validation-second-start", "--shake", "restart")
    declined = command("run", "--engine", "tests.shaking.engines:DeclinesRestarts", *chosen)
    assert (declined.returncode, "nothing was judged" in declined.stderr) == (2, True)


def test_seeds_are_only_for_schedules(command):
    assert "--seeds needs --shake schedule" in command("run", "--shake", "restart", "--seeds", 2).stderr


@pytest.mark.parametrize("mode", FOUND)
def test_a_bug_report_keeps_the_disturbance(runs, command, folder, mode):
    command(
        "bug-report", "own.feature", *ENGINE, "--shake", mode, "--results", f"{mode}.json", "--output", mode
    )
    (report,) = (folder / mode).iterdir()
    page = (report / "report.md").read_text()
    assert page.partition("\n")[0].endswith(f"({WORDS[mode]})")
    options = ("--shake", "schedule", "--seed", "3") if mode == "schedule" else ()
    assert (" ".join(options) or "Save the engine's state") in page
    assert command("run", report / "scenario.feature", *ENGINE, *options).returncode == 1


def test_a_fuzzed_finding_has_its_one_restart_as_a_step(command, folder):
    engine = ("--engine", "mutant:restart-loses-wait")
    found = command(
        "fuzz", *engine, "--shake", "restart", "--cases", 12, "--seed", 1, "--output", "f.feature"
    )
    scenarios = found.stdout.split("Scenario: restart:")[1:]
    assert (found.returncode, {each.count("the engine is restarted") for each in scenarios}) == (1, {1})
    assert f"0 pass, {len(scenarios)} fail" in command("run", "f.feature", *engine).stdout
    assert command("run", "f.feature").returncode == 0


def test_a_fuzzed_finding_under_a_seed_says_how_to_repeat_it(command):
    engine = ("--engine", "tests.shaking.engines:DeafUnderASeed")
    options = ("--shake", "schedule", "--cases", 12, "--seed", 1, "--no-shrink", "--output", "s.feature")
    found = command("fuzz", *engine, *options)
    words = shlex.split(re.search(r"some schedules: bpmn-conformance (.*)", found.stdout)[1])
    again = command(*["s.feature" if word == "THIS-FILE" else word for word in words])
    assert "1 scenario: 0 pass, 1 fail only under some schedules" in again.stdout
