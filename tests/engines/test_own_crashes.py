"""A slip in an adapter is an `error` and not a failure, even if it comes up through the engine."""

import shlex
import shutil
from pathlib import Path

import pytest

from conformance.adapters.node import launch
from conformance.engine_choice import EngineChoice
from conformance.errors import AdapterError, LimitReached
from conformance.protocol.client import Client
from conformance.protocol.serving import InProcess
from tests.engines.driving import Driver, line


@pytest.mark.parametrize("name", ["operaton", "flowable"])
def test_in_java(driver, name):
    with pytest.raises(LimitReached, match="the adapter crashed"):
        driver(name).request("advance", duration="P99999999999999D")  # Past what its clock can hold.


def test_in_a_listener_on_spiff(monkeypatch):
    from conformance.adapters.spiff import SpiffAdapter, listening

    monkeypatch.setattr(listening, "loop_of", None)
    with Client(lambda: InProcess(SpiffAdapter())) as client, pytest.raises(AdapterError, match="listening"):
        Driver(client).run(line("task"))


@pytest.mark.parametrize(
    "slip", ["instance.completed.push(", "variables.assign(values"], ids=["listener", "script"]
)
def test_on_bpmn_engine(require, tmp_path, slip):
    require("node", "npm")
    *_, main, engine = launch.command("bpmn-engine", None, None)
    copy = shutil.copytree(
        Path(main).parent, tmp_path / "copy", ignore=shutil.ignore_patterns("node_modules")
    )
    (copy / "node_modules").symlink_to(Path(engine).parent)
    (copy / "run.js").write_text((copy / "run.js").read_text().replace(slip, f"this.absent.{slip}"))
    choice = EngineChoice(adapter=shlex.join(["node", str(copy / "main.js"), engine]))
    with choice.clients()[0] as client, pytest.raises(AdapterError, match="exited") as raised:
        Driver(client).run(line("script task | | n = 1"))
    assert "TypeError" in raised.value.log


def test_a_type_error_in_a_models_script_fails_the_instance_on_bpmn_engine(driver):
    engine = driver("bpmn-engine")
    engine.run(line("script task | | n = order.total"), order=None)
    assert engine.seen("state") == "failed"
