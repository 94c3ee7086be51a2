"""The examples of docs/scenarios.md, run as they are printed."""

import re
import shutil

import pytest

from conformance.scenarios.model_table import ALL_COLUMNS
from tests.docs.test_tracking_examples import ROOT, blocks

PAGE = (ROOT / "docs" / "scenarios.md").read_text("utf-8")


def table(heading):
    """The rows under this first heading, as lists of cells."""
    rows = re.search(rf"(?m)^\| {heading} \|.*\n.*\n((?:\|.*\n)+)", PAGE)[1]
    return [row.strip("| ").split(" | ") for row in rows.splitlines()]


@pytest.mark.parametrize("feature", blocks("scenarios.md", "gherkin"), ids=lambda text: text.split("\n")[0])
def test_each_feature_passes_both_commands(cli, tmp_path, feature):
    (tmp_path / "order.feature").write_text(feature, "utf-8")
    shutil.copy(ROOT / "tests" / "refengine" / "order.bpmn", tmp_path)
    for command in blocks("scenarios.md", "sh")[0].splitlines():
        result = cli(*command.split()[1:], cwd=tmp_path)
        assert result.returncode == 0, result.stdout + result.stderr


def test_every_column_is_listed():
    assert tuple(name.strip("`") for name, _ in table("Column")) == ALL_COLUMNS
