"""The three guides are followed as they are printed, each in an empty folder."""

import re
import subprocess

import pytest
from markdown_it import MarkdownIt

from tests.docs.examples import FILE_NAME, blocks, follow, shell, text_of


def lines_to_run(page):
    """All code that is no file, output or workflow. Another parser reads it, so that no block is missed."""
    code = [each for each in MarkdownIt().parse(text_of(page)) if each.type in ("fence", "code_block")]
    return [
        line
        for block in code
        if block.info not in ("text", "yaml") and not FILE_NAME.match(block.content)
        for line in block.content.splitlines()
    ]


def follow_whole(page, folder):
    assert follow(page, folder) == lines_to_run(page), "the guide has a block that was not run"


@pytest.mark.parametrize("block", ["```bash\ntrue\n```", "- a\n  ```sh\n  true\n  ```", "    true"])
def test_a_block_that_is_not_run_is_noticed(tmp_path, block):
    (tmp_path / "guide.md").write_text(f"```sh\ntrue\n```\n\n{block}\n")
    with pytest.raises(AssertionError, match="was not run"):
        follow_whole(tmp_path / "guide.md", tmp_path)


def test_the_engine_authors_guide(tmp_path):
    follow_whole("engine-author.md", tmp_path)
    (report,) = (tmp_path / "bug-reports").iterdir()
    assert {file.suffix for file in report.glob("[!.]*")} == {".md", ".bpmn", ".feature"}


def test_the_reviewers_guide(tmp_path):
    follow_whole("reviewer.md", tmp_path)
    assert (tmp_path / "STATUS.md").read_text().startswith("<!-- STATUS.md -->\n# Lending\n")
    feature = tmp_path / "lending/loan.feature"
    feature.write_text(feature.read_text().replace("2 days pass\n    And 30 days pass", "1 day passes"))
    assert "RULING:due-instant" in shell("bpmn-conformance check lending/loan.feature", tmp_path)


def test_the_maintainers_guide_and_its_workflow(tmp_path):
    follow_whole("maintainer.md", tmp_path)
    (workflow,) = blocks("maintainer.md", "yaml")
    for _, script in re.findall(r"(?m)^( +)run: \|\n((?:\1 .*\n)+)", workflow):
        # The guide has just gated on the whole suite, and tests/shaking shakes all of it.
        narrowed = script.replace(" run ", " run --id edge-rule-refire ")
        shell(narrowed, tmp_path, GITHUB_STEP_SUMMARY="summary.md")
    assert "| SRD-048:FR-11 |" in (tmp_path / "summary.md").read_text()


def test_the_workflow_passes_actionlint(require):
    require("actionlint")
    (workflow,) = blocks("maintainer.md", "yaml")
    linted = subprocess.run(["actionlint", "-"], input=workflow, capture_output=True, text=True)
    assert linted.returncode == 0, linted.stdout + linted.stderr
