"""The examples of the pages on CI, results, pytest and behave are run as they are printed."""

import os
import re
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

from conformance.judging.baseline.file import parse_baseline
from conformance.protocol.capabilities import CAPABILITIES
from conformance.scenarios.feature_files import read_scenarios
from tests.reports.sample import ROOT


def blocks(page, language):
    found = re.findall(rf"(?ms)^```{language}\n(.*?)^```", (ROOT / "docs" / page).read_text("utf-8"))
    assert found
    return found


@pytest.fixture
def shell(tmp_path):
    """Runs a script in a project whose engine is the reference."""
    (tmp_path / "adapter").write_text("#!/bin/sh\nexec bpmn-conformance serve\n")
    (tmp_path / "adapter").chmod(0o755)
    (tmp_path / "my_engine.py").write_text(
        "from conformance.adapters.reference import ReferenceAdapter as MyAdapter"
    )
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "GITHUB_STEP_SUMMARY": str(tmp_path / "summary.md")}

    def run(script):
        # The whole suite is shaken once, in tests/shaking.
        command = ["bash", "-ec", script.replace("--shake", "--id 'edge-rule-*' --shake")]
        ran = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=600
        )
        assert ran.returncode == 0, ran.stdout + ran.stderr
        return ran.stdout

    return run


def test_the_workflow_passes_actionlint(require):
    require("actionlint")
    (workflow,) = blocks("ci.md", "yaml")
    linted = subprocess.run(["actionlint", "-"], input=workflow, capture_output=True, text=True)
    assert linted.returncode == 0, linted.stdout + linted.stderr


def test_the_commands_for_ci(shell, tmp_path):
    shell("".join(blocks("ci.md", "sh")))
    for _, script in re.findall(r"(?m)^( +)run: \|\n((?:\1 .*\n)+)", blocks("ci.md", "yaml")[0]):
        shell(dedent(script))
    assert "| conformant |" in (tmp_path / "summary.md").read_text()
    assert (tmp_path / "summary.md").read_text() == (tmp_path / "CONFORMANCE.md").read_text()


def test_the_example_baseline_names_a_real_scenario():
    baseline = parse_baseline(blocks("ci.md", "toml")[0], Path())
    ((name, entry),) = baseline.deviations.items()
    (scenario,) = (each for each in read_scenarios() if each.id == name)
    assert set(entry.at) <= {step.text for step in scenario.steps}
    assert baseline.lacks.keys() <= CAPABILITIES.keys()


def test_the_commands_for_results(shell, tmp_path):
    shell("".join(blocks("results.md", "sh")))
    assert "No row changed." in (tmp_path / "comment.md").read_text()


def test_the_set_up_for_pytest_and_behave(shell, tmp_path):
    page = "pytest-and-behave.md"
    for text in blocks(page, "(?:python|gherkin)"):
        file = tmp_path / text.split()[1]
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
    with_pytest, with_behave = map(shell, blocks(page, "sh"))
    assert re.search(r"\d+ passed", with_pytest)
    assert "A fired boundary fires again" in with_behave
    assert "\n2 scenarios passed, 0 failed" in with_behave


def test_the_worked_example_of_a_specification(shell, tmp_path):
    page = "own-specification.md"
    for text in blocks(page, "(?:toml|gherkin|markdown|python)"):
        file = tmp_path / text.split()[1]
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
    (blank,), (gaps,) = blocks(page, "markdown"), blocks(page, "text")
    table = re.search(r"(?m)^\| Family .*\n(\|.*\n)+", (ROOT / "docs" / page).read_text("utf-8"))[0]
    review, with_run, with_behave = blocks(page, "sh")
    reviewed = shell(review)
    assert gaps in reviewed and "5 of 5 scenarios hold" in reviewed and "LEANS" not in reviewed
    assert "boundary-always-interrupts" in reviewed

    assert gaps in shell(with_run)
    filled = (tmp_path / "STATUS.md").read_text()
    assert table in filled and re.sub(r"(?s)(?<=status -->\n).*(?=<!-- /)", "", filled) == blank
    (tmp_path / "STATUS.md").write_text(blank)
    ran = shell(with_behave)
    assert "\n5 scenarios passed, 0 failed, 0 skipped" in ran and "\n2 scenarios passed" in ran
    assert (tmp_path / "STATUS.md").read_text() == filled
