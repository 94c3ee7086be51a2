"""The examples of docs/scenarios.md, run as they are printed."""

import re

import pytest

from conformance.scenarios.model_table import ALL_COLUMNS
from tests.docs.examples import blocks, text_of

PAGE = text_of("scenarios.md")


def table(heading):
    """The rows under this first heading, as lists of cells."""
    rows = re.search(rf"(?m)^\| {heading} \|.*\n.*\n((?:\|.*\n)+)", PAGE)[1]
    return [row.strip("| ").split(" | ") for row in rows.splitlines()]


@pytest.mark.parametrize("feature", blocks("scenarios.md", "gherkin"), ids=lambda text: text.split("\n")[0])
def test_each_feature_holds_under_all_schedules(cli, tmp_path, feature):
    (tmp_path / "order.feature").write_text(feature, "utf-8")
    result = cli("check", "order.feature", cwd=tmp_path)
    assert result.returncode == 0, result.stdout + result.stderr


def test_every_column_is_listed():
    assert tuple(name.strip("`") for name, _ in table("Column")) == ALL_COLUMNS
