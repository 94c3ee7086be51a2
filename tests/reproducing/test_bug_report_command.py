import os
import re
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from conformance.adapters.notes import ASSISTS
from tests.reproducing.padded import PADDED

ROOT = Path(__file__).parents[2]
UNSHRUNK = ("--max-runs", "0")  # Where shrinking is not the subject.
OWN_MODEL = """
Feature: Own
  @id:own
  Scenario: An order is cancelled
    Given the model "models/order.bpmn"
    And an instance started
    When "check" is completed
    And the signal "go" is broadcast
    Then "wait" has fired {times}
"""


@pytest.fixture
def kit(cli, tmp_path):
    (tmp_path / "padded.feature").write_text(PADDED.replace("@bpmn", "@id:padded @bpmn"))
    path = os.pathsep.join([str(ROOT), os.environ.get("PYTHONPATH", "")])

    def run(command, engine, *arguments):
        engine = engine if ":" in engine or engine.islower() else f"tests.reproducing.engines:{engine}"
        return cli(
            command, "--engine", engine, *arguments, cwd=tmp_path, env=os.environ | {"PYTHONPATH": path}
        )

    return run


def page(tmp_path, name="own-padded"):
    return (tmp_path / "bug-reports" / name / "report.md").read_text()


def test_a_report_has_all_that_a_maintainer_needs(kit, tmp_path):
    done = kit("bug-report", "Deaf", "padded.feature", "--id", "padded")
    assert (done.returncode, "shrunk from 10 elements and 7 steps to 3 elements and 4" in done.stdout) == (
        0,
        True,
    )
    for words in (
        "# own 1.0 fails: A signal wakes a catch",
        "1. Deploy [order.bpmn](order.bpmn).\n2. Start an instance of the process `order`.\n"
        "3. Broadcast the signal named `go`.",
        '- **Expected:** "wait" has fired once\n- **Observed:** "wait" has not fired',
        "| state | completed | active |",
        "(BPMN 2.0.2, 10.5.1, 13.5.2 and 13.5.6)",
        "````text\ndropped ``` go\n````",
        "failed in 5 of 5 runs",
    ):
        assert words in page(tmp_path)
    feature = "bug-reports/own-padded/scenario.feature"
    assert (kit("run", "Deaf", feature).returncode, kit("run", "reference", feature).returncode) == (1, 0)


def test_the_model_is_in_the_engines_dialect_and_has_a_diagram(kit, tmp_path):
    pytest.importorskip("SpiffWorkflow")
    kit("bug-report", "spiff", "--id", "validation-constant-start")
    (model,) = tmp_path.glob("bug-reports/spiff-validation-constant-start/*.bpmn")
    assert ">True</condition>" in model.read_text() and "BPMNShape" in model.read_text()


def test_an_engines_words_stay_text(kit, tmp_path):
    kit("bug-report", "Stuck", "padded.feature", *UNSHRUNK)
    html = MarkdownIt().render(page(tmp_path))
    assert "<h1>own 1.0 deadlocks: &lt;b&gt;the loop" in html
    assert "<b>" not in html and "@itself" not in html


def test_one_report_for_each_group_with_or_without_results(kit, tmp_path):
    chosen = ["--tags", "@SRD-048:FR-9"]
    engine = "mutant:no-evaluation-at-arming"
    kit("run", engine, *chosen, "--json", "results.json")
    first, second = (
        kit("bug-report", engine, *options, *UNSHRUNK) for options in (chosen, ["--results", "results.json"])
    )
    assert (first.returncode, first.stdout) == (0, second.stdout)
    assert re.search(r"one of \d+ failures", first.stdout)
    assert "not of own" in kit("bug-report", "Deaf", "--results", "results.json").stderr


@pytest.mark.parametrize(("times", "doubted"), [("once", False), ("twice", True)])
def test_a_users_own_model(kit, cli, tmp_path, times, doubted):
    cli("export", tmp_path / "models", tmp_path / "padded.feature")
    (tmp_path / "models/padded.bpmn").rename(tmp_path / "models/order.bpmn")
    (tmp_path / "own.feature").write_text(OWN_MODEL.format(times=times))
    assert kit("bug-report", "Deaf", "own.feature").returncode == 0
    assert ("the reference engine fails it too" in page(tmp_path, "own-own")) == doubted
    assert ("<userTask" in (tmp_path / "bug-reports/own-own/order.bpmn").read_text()) == doubted
    assert "1 fail" in kit("run", "Deaf", "bug-reports/own-own/scenario.feature").stdout


def test_nothing_is_overwritten_that_it_did_not_write(kit, tmp_path):
    again = [kit("bug-report", "Deaf", "padded.feature", *UNSHRUNK).returncode for _ in range(2)]
    (tmp_path / "bug-reports/own-padded/report.md").write_text("my notes")
    refused = kit("bug-report", "Deaf", "padded.feature", *UNSHRUNK)
    assert (again, refused.returncode, page(tmp_path)) == ([0, 0], 2, "my notes")
    assert "has been edited" in refused.stderr


@pytest.mark.parametrize(
    ("engine", "why"), [("Own", "passed in each of 20"), ("Crashing", "verdict is error")]
)
def test_only_a_failure_is_reported(kit, tmp_path, engine, why):
    done = kit("bug-report", engine, "padded.feature", "--id", "padded")
    assert (done.returncode, why in done.stdout, (tmp_path / "bug-reports").exists()) == (2, True, False)


def test_an_adapter_that_is_dead_is_given_up_on(kit):
    done = kit(
        "bug-report", "Dead", "--id", "signal-*", "--id", "edge-rule-*", "--suite", "--profile", "bpmn"
    )
    assert (done.returncode, done.stdout.count("no report"), "gave up" in done.stderr) == (2, 3, True)


def test_every_assist_of_a_shipped_adapter_is_explained():
    pages = "".join(file.read_text() for file in (ROOT / "docs/engines").glob("*.md"))
    lists = re.findall(r"\(README.md#assists\) are ([^.]*)", pages)
    assert set(re.findall(r"`(.*?)`", "".join(lists))) == ASSISTS.keys()
