"""What the kit says of a run does not mislead: its next commands, its titles, and whom it blames."""

import re
import shlex

from attrs import evolve

from conformance.judging.baseline.causes import groups_under
from conformance.judging.baseline.file import parse_baseline
from conformance.reports.changes import changes, render
from conformance.scenarios.scenario import Step
from tests.registers.specs import citing
from tests.reports.sample import adapter, feature, result, results


def test_the_bug_report_command_covers_only_what_was_run(cli, tmp_path):
    tags = dict.fromkeys("abcdef", "@bpmn @quick") | {"g": "@srd @quick", "h": "@bpmn"}
    (tmp_path / "a.feature").write_text(citing(**tags))
    options = ("--adapter", adapter(**dict.fromkeys(tags, "fail")), "--profile", "bpmn", "--tags", "@quick")
    shown = cli("run", "a.feature", *options, "--repeat", "2", cwd=tmp_path).stdout
    command = shown.partition("For a bug report on each group: ")[2].partition("\n")[0]
    assert shlex.split(command) == ["bpmn-conformance", "bug-report", "a.feature", *options]


def test_a_run_that_cannot_be_recorded_does_not_advise_recording_it(cli, tmp_path):
    (tmp_path / "a.feature").write_text(feature("a"))
    options = ("--adapter", adapter(a="unsupported"), "--baseline", "b.toml", "--update-baseline")
    ran = cli("run", "a.feature", *options, cwd=tmp_path)
    assert (ran.returncode, "add --update-baseline" in ran.stdout) == (2, False)


def test_a_cause_that_is_named_for_its_reason_has_that_for_a_title(tmp_path):
    entry = '[deviations.a]\nverdict = "fail"\nreason = "A boundary fires only once. It is then dropped."\n'
    baseline = parse_baseline(f'format = 1\nengine = "toy"\n{entry}', tmp_path / "b.toml")
    (group,) = groups_under(results(result("a", "fail", step=0)), baseline)
    assert group.title == "A boundary fires only once"


def test_diff_does_not_blame_the_engine_for_a_reworded_step():
    before = result("a", "fail", step=1)
    after = evolve(before, steps=(before.steps[0], Step("And", '"done" has fired 1 times', 3)))
    assert [each.worse for each in changes(results(before), results(after))] == [False]
    assert "| a (edited) |" in render(results(before), results(after))


def test_a_failure_names_a_file_that_can_be_opened_from_anywhere(cli, tmp_path):
    result = cli("run", "--engine", "mutant:level-triggered", "--id", "edge-rule-refire", cwd=tmp_path)
    file, line = re.search(r"at: +(.*):(\d+)", result.stdout).groups()
    step = re.search(r"step: +(.*)", result.stdout)[1]
    assert (tmp_path / file).read_text().splitlines()[int(line) - 1].strip() == step
    assert " 1 scenario: " in result.stdout
