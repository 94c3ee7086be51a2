import re
from pathlib import Path

from conformance.reports.rows import _folded


def test_a_failure_names_a_file_that_can_be_opened_from_anywhere(cli, tmp_path):
    result = cli("run", "--engine", "mutant:level-triggered", "--id", "edge-rule-refire", cwd=tmp_path)
    file, line = re.search(r"at: +(.*):(\d+)", result.stdout).groups()
    step = re.search(r"step: +(.*)", result.stdout)[1]
    assert (tmp_path / Path(file)).read_text().splitlines()[int(line) - 1].strip() == step
    assert " 1 scenario: " in result.stdout


def test_missing_capabilities_are_one_reason():
    reasons = {"needs the capability set, timer", "needs the capability script, set", "It fires once."}
    assert _folded(reasons) == ("It fires once.", "needs the capability script, set, timer")
