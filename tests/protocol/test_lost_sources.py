"""No engine is blamed for a mapping whose source only the work that was taken away would give."""

import pytest

from conformance.adapters.reference import ReferenceAdapter
from conformance.errors import Refusal
from conformance.judging.trial import judge
from conformance.protocol.client import Client
from conformance.protocol.serving import InProcess
from conformance.scenarios.feature_files import read_scenarios
from tests.refengine.models import model, node
from tests.refengine.vendor_mappings import camunda


@pytest.mark.parametrize(
    ("tag", "given", "missed", "verdict"),
    [
        ("serviceTask", "other", "result", "unsupported"),
        ("serviceTask", "result", "result", "fail"),
        ("serviceTask", "other", "another", "fail"),
        ("task", "other", "result", "fail"),
    ],
)
def test_an_engine_that_misses_a_variable(tmp_path, tag, given, missed, verdict):
    class Strict(ReferenceAdapter):
        def hello(self, protocol):
            return super().hello(protocol) | {"plain_tasks": True}

        def start(self, **fields):
            raise Refusal("engine", f"Cannot resolve identifier '{missed}'")

    (tmp_path / "m.bpmn").write_text(model(node(tag, camunda({}, {"ok": "${result}"}))))
    (tmp_path / "m.feature").write_text(
        f'Feature: F\nScenario: S\nGiven the model "m.bpmn"\nAnd an instance started with {given} = 1\n'
        "Then the instance has completed\n"
    )
    (scenario,) = read_scenarios([tmp_path / "m.feature"])
    with Client(lambda: InProcess(Strict())) as client:
        assert judge(scenario, client).verdict == verdict
