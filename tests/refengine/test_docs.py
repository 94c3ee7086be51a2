"""The examples of docs/supported.md and docs/reference-engine.md, run as they are printed."""

import re

import pytest

from refengine import ModelError
from tests.docs.examples import blocks, text_of
from tests.refengine.models import catch, conditional, flow, model, started

SUPPORTED = text_of("supported.md")
CONDITIONS = re.findall(r"(?m)^\| `(.+)` \| (true|false|error|rejected|unsupported) \|$", SUPPORTED)


def test_the_python_examples():
    names = {}
    for example in blocks("reference-engine.md", "python"):
        exec(example, names)
    assert names["order"].state == "completed"


def test_the_output_of_validate(cli, tmp_path):
    body = f"""<userTask id="review">
      <multiInstanceLoopCharacteristics/>
    </userTask>{flow("s", "review")}
    <sequenceFlow id="onward" sourceRef="review" targetRef="ship"/>"""
    (tmp_path / "order.bpmn").write_text(model(body))
    command, _, output = blocks("supported.md", "console")[0].partition("\n")
    assert cli(*command.split()[2:], cwd=tmp_path).stdout == output


def test_the_table_of_conditions_was_found():
    assert {result for _, result in CONDITIONS} == {"true", "false", "error", "rejected", "unsupported"}


@pytest.mark.parametrize(("condition", "result"), CONDITIONS)
def test_the_table_of_conditions(condition, result):
    try:
        _, instance = started(model(catch(conditional(condition))), n=2, order={"items": ["tea"]})
    except ModelError as error:
        assert error.kind == result
    else:
        assert {"completed": "true", "active": "false", "failed": "error"}[instance.state] == result


def test_the_dependency_list_and_the_script():
    body = "".join(blocks("supported.md", "xml")) + flow("s", "wait") + flow("wait", "price")
    engine, instance = started(model(body), order={"total": 5}, limit=10, total=100)
    engine.set(instance, {"limit": 0})
    assert instance.waiting == ["wait"]
    engine.set(instance, {"order": {"total": 6}})
    assert (instance.variables["total"], instance.variables["large"]) == (101, True)
