import json
from pathlib import Path

import pytest

from conformance.adapters.catalogue import EngineChoice
from conformance.adapters.node import launch
from conformance.errors import InputError
from tests.engines.single_instance import Driver, SingleInstanceEngine, line


def connect(**choice):
    return EngineChoice("bpmn-engine", **choice).clients()[0]


@pytest.fixture(scope="module")
def client(require):
    require("node", "npm")
    with connect() as client:
        yield client


@pytest.fixture
def engine(client):
    return Driver(client)


class TestBpmnEngine(SingleInstanceEngine):
    pass


def test_the_pinned_release_is_the_default(client):
    assert client.hello.version == "25.0.1"


def test_the_lock_file_pins_every_package_and_names_no_registry():
    text = Path(launch.__file__).with_name("package-lock.json").read_text()
    packages = json.loads(text)["packages"]
    assert "node_modules/bpmn-elements" in packages
    assert all("integrity" in package for name, package in packages.items() if name)
    assert '"resolved"' not in text


def test_another_release_can_be_chosen(client):
    with connect(version="22.0.3") as other:
        engine = Driver(other)
        engine.run(line("user task"))
        assert (other.hello.version, engine.seen("waiting")) == ("22.0.3", ["step0"])


def test_a_working_copy_is_read_afresh_on_each_run(client, tmp_path):
    installed = Path(launch.command("bpmn-engine", None, None)[-1])
    (tmp_path / "node_modules").symlink_to(installed.parent)
    (tmp_path / "package.json").write_text('{"version": "0.0.1", "type": "module", "module": "index.js"}')
    (tmp_path / "index.js").write_text("console.log('noise'); export { Engine } from 'bpmn-engine';")
    with connect(path=tmp_path) as local:
        engine = Driver(local)
        engine.run(line("task"))
        assert (local.hello.version, engine.seen("state")) == ("0.0.1", "completed")
    (tmp_path / "index.js").write_text("export function Engine() { throw new Error('edited'); }")
    with connect(path=tmp_path) as local:
        assert Driver(local).refusal("deploy", xml=line("task")) == "engine"


@pytest.mark.parametrize("version", ["../elsewhere", "--global", "file:engine"])
def test_a_version_must_be_a_version(version):
    with pytest.raises(InputError, match="is not a version"):
        launch.command("bpmn-engine", version, None)


def test_a_folder_that_is_no_working_copy_is_named(tmp_path):
    with pytest.raises(InputError, match="npm install"):
        launch.command("bpmn-engine", None, tmp_path)
