"""The examples of docs/scenarios.md, run as they are printed."""

import re
import shutil

import pytest

from conformance.scenarios.tables import COLUMNS, ELEMENTS, compile_table
from refengine import load
from tests.docs.test_tracking_examples import ROOT, blocks
from tests.refengine.models import refusal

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


def test_every_column_and_kind_of_element_is_listed():
    assert tuple(name.strip("`") for name, _ in table("Column")) == COLUMNS
    assert {kind.strip("`") for _, kinds in table("Group") for kind in kinds.split(", ")} == set(ELEMENTS)


@pytest.mark.parametrize(("trigger", "meaning"), table("Trigger"))
def test_each_trigger(trigger, meaning):
    xml = compile_table("p", [("id", "element", "trigger"), ("x", "catch event", trigger.strip("`"))])
    if "reject" in meaning:
        assert refusal(xml).kind == "rejected"
    else:
        assert len(load(xml).processes[0].nodes["x"].waits) == 1
