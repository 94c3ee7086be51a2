import json
from pathlib import Path

import pytest

from conformance.adapters.node import launch
from conformance.engine_choice import EngineChoice
from conformance.errors import InputError
from tests.engines.driving import Driver, line, model
from tests.engines.single_instance import SingleInstanceEngine


def connect(**choice):
    return EngineChoice("bpmn-engine", **choice).clients()[0]


@pytest.fixture
def client(connected):
    return connected("bpmn-engine")


@pytest.fixture
def engine(client):
    return Driver(client)


class TestBpmnEngine(SingleInstanceEngine):
    pass


def test_counting_a_queued_token_is_an_assist(engine):
    xml = model(
        "start | start event | fork",
        "fork | parallel gateway | first, review",
        "first | user task | review",
        "review | user task | done",
        "done | end event",
    )
    engine.run(xml)
    assert engine.assists == []
    engine.complete("first")
    assert (engine.assists, engine.seen("waiting")) == (["count-queued-tokens"], ["review", "review"])


@pytest.mark.parametrize(("written", "assists"), [({"other": 1}, []), ({"n": 1}, ["sub-process-variables"])])
def test_sharing_variables_is_an_assist_only_where_the_engines_copy_would_be_stale(engine, written, assists):
    xml = model(
        "start | start event | inner",
        "inner | sub-process | done",
        "begin | start event | work | | | inner",
        "work | user task | choose | | | inner",
        "choose | exclusive gateway | high if n > 0, low otherwise | | | inner",
        "high | end event | | | | inner",
        "low | end event | | | | inner",
        "done | end event",
    )
    engine.run(xml, n=0)
    engine.request("complete", instance="one", element="work", variables=written)
    assert (engine.seen("state"), engine.assists) == ("completed", assists)


def test_sending_a_signal_under_a_second_id_is_an_assist(engine):
    engine.run(
        line("catch event | signal go with id one", "user task", "catch event | signal go with id two")
    )
    engine.request("signal", name="go")
    assert engine.assists == []
    engine.complete("step1")
    engine.request("signal", name="go")
    assert (engine.seen("state"), engine.assists) == ("completed", ["match-by-name"])


def test_one_signal_passes_one_catch_though_it_has_two_ids(engine):
    engine.run(line("catch event | signal go with id one", "catch event | signal go with id two"))
    engine.request("signal", name="go")
    assert engine.seen("waiting") == ["step1"]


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


@pytest.mark.parametrize("version", ["../elsewhere", "--global", "file:engine", "latest", "25", "25.x"])
def test_a_version_must_be_a_version(version):
    with pytest.raises(InputError, match="is not a version"):
        launch.command("bpmn-engine", version, None)


def test_a_folder_that_is_no_working_copy_is_named(tmp_path):
    with pytest.raises(InputError, match="npm install"):
        launch.command("bpmn-engine", None, tmp_path)
