import json
import re
import subprocess
import sys
from pathlib import Path

import attrs
import pytest

from conformance.errors import InputError
from conformance.reports.export import folder as folders
from conformance.reports.export.folder import MANIFEST, write_folder
from conformance.reports.export.suite import type_name
from conformance.scenarios import expectations
from conformance.scenarios.feature_files import read_scenarios

DOCS = Path(__file__).parents[2] / "docs"
FEATURE = """Feature: Own
  @id:{id} @{tag}
  Scenario: Own
    Given the process "order":
      | id   | element     | trigger         |
      | wait | catch event | when {name} > 1 |
    Then the process "order" has 0 instances
"""
# Wrong in many ways, so that the runner has each kind of expectation to fail.
WRONG = """
from conformance.adapters.reference import ReferenceAdapter

class Own(ReferenceAdapter):
    def set(self, variables, **addressee):
        super().set(variables=dict(list(variables.items())[1:]), **addressee)
    def signal(self, name):
        super().signal(name)
        super().signal(name)
"""


@pytest.fixture(scope="module")
def exported(cli, tmp_path_factory):
    folder = tmp_path_factory.mktemp("export") / "new" / "suite"
    assert cli("export", folder).returncode == 0
    return folder


def own_runner(folder, *options, **keywords):
    serve = [sys.executable, "-m", "conformance", "serve", *options]
    command = [sys.executable, "-I", "-S", Path(__file__).with_name("runner.py"), folder, *serve]
    lines = subprocess.run(command, capture_output=True, text=True, check=True, **keywords).stdout
    return dict(line.split() for line in lines.splitlines())


def test_an_independent_runner_passes_the_whole_suite_on_the_reference(exported):
    assert own_runner(exported) == {scenario.id: "pass" for scenario in read_scenarios()}


def test_a_request_may_tolerate_several_kinds_of_error(cli, tmp_path):
    (tmp_path / "own.feature").write_text("""Feature: Own
  @id:either
  Scenario: Own
    Given the process "order":
      | id     | element   |
      | review | user task |
    And an instance started
    When "review" is completed
    And "review" is completed
    Then one of these holds:
      | nothing was waiting for it                          |
      | the instance has failed, or the engine refused that |
""")
    assert cli("export", "out", "own.feature", cwd=tmp_path).returncode == 0
    request = json.loads((tmp_path / "out/suite.json").read_text())["scenarios"][0]["steps"][3]
    assert (request["tolerates"], request["also_tolerates"]) == ("engine", ["not-waiting"])
    assert own_runner(tmp_path / "out") == {"either": "pass"}


def test_it_gives_our_verdicts_on_a_wrong_engine(cli, exported, tmp_path):
    (tmp_path / "own.py").write_text(WRONG)
    cli("run", "--engine", "own:Own", "--json", "out.json", cwd=tmp_path)
    ours = {
        each["id"]: each["verdict"] for each in json.loads((tmp_path / "out.json").read_text())["scenarios"]
    }
    assert set(ours.values()) == {"pass", "fail"}
    assert own_runner(exported, "--engine", "own:Own", cwd=tmp_path) == ours


def test_every_model_has_diagram_data(exported):
    models = {file.name: file.read_text() for file in exported.glob("*.bpmn")}
    # A file of global tasks has no process to draw.
    bare = [name for name, xml in models.items() if "<process " in xml and "BPMNShape" not in xml]
    assert bare == []


def test_the_docs_give_every_expectation_with_its_fields():
    rows = re.findall(r"^\| `([a-z-]+)` \| (`.*?) \|.*\|$", (DOCS / "export.md").read_text(), re.MULTILINE)
    kinds = [each for each in vars(expectations).values() if isinstance(each, type)]
    leaves = [
        each for each in kinds if issubclass(each, expectations.Expectation) and not each.__subclasses__()
    ]
    assert {name: re.findall(r"\w+", fields) for name, fields in rows} == {
        type_name(kind): list(attrs.fields_dict(kind)) for kind in leaves
    }


def export_own(cli, tmp_path, scenarios, *options):
    for number, (id, tag, name) in enumerate(scenarios):
        (tmp_path / f"{number}.feature").write_text(FEATURE.format(id=id, tag=tag, name=name))
    assert cli("export", tmp_path / "out", tmp_path, *options).returncode == 0
    return json.loads((tmp_path / "out" / "suite.json").read_text())["scenarios"]


def test_tags_and_dialect(cli, tmp_path):
    scenarios = [("kept", "bpmn", "n"), ("reserved", "bpmn", "empty"), ("left", "srd", "n")]
    kept, reserved = export_own(cli, tmp_path, scenarios, "--tags", "@bpmn", "--dialect", "juel")
    assert kept["needs"] == ["conditional"]
    assert ">${n &gt; 1}<" in (tmp_path / "out" / kept["steps"][0]["model"]).read_text()
    assert "reserved word" in reserved["unsupported"]


def test_no_id_leads_out_of_the_folder_or_onto_another_model(cli, tmp_path):
    ids = ["../../up", "up", "UP", "x" * 400, "заказ"]
    found = export_own(cli, tmp_path, [(id, "bpmn", f"n{number}") for number, id in enumerate(ids)])
    models = {file.name: file.read_text() for file in (tmp_path / "out").iterdir()}
    assert [f"n{number} " in models[each["steps"][0]["model"]] for number, each in enumerate(found)] == [
        True
    ] * 5


def test_a_wrongly_written_scenario_is_named_and_nothing_is_written(cli, tmp_path):
    (tmp_path / "own.feature").write_text("Feature: Own\n  Scenario: Own\n    Given nonsense\n")
    result = cli("export", tmp_path / "out", tmp_path / "own.feature")
    assert (result.returncode, (tmp_path / "out").exists()) == (2, False)
    assert "own.feature:3: unknown step" in result.stderr


def contents(folder):
    return {
        file.name: file.read_text() for file in folder.iterdir() if file.is_file() and file.name != MANIFEST
    }


def test_exporting_again_replaces_only_what_is_still_ours(tmp_path):
    write_folder(tmp_path, {"kept": "1", "stale": "1", "edited": "1"})
    (tmp_path / "edited").write_text("mine")
    (tmp_path / "notes").write_text("mine")
    write_folder(tmp_path, {"kept": "2", "new": "2"})
    assert contents(tmp_path) == {"kept": "2", "new": "2", "edited": "mine", "notes": "mine"}


@pytest.mark.parametrize(
    ("name", "obstruct"),
    [
        ("old", lambda file: file.write_text("edited")),
        ("new", lambda file: file.write_text("mine")),
        ("new", Path.mkdir),
        ("new", lambda file: file.symlink_to("elsewhere")),
        (MANIFEST, lambda file: file.write_text("{")),
        (MANIFEST, lambda file: file.write_text('{"format": 2, "files": {}}')),
    ],
)
def test_if_something_is_in_the_way_nothing_changes(tmp_path, name, obstruct):
    write_folder(tmp_path, {"first": "1", "old": "1"})
    obstruct(tmp_path / name)
    before = contents(tmp_path), (tmp_path / MANIFEST).read_text()
    with pytest.raises(InputError, match=name):
        write_folder(tmp_path, {"first": "2", "old": "2", "new": "2"})
    assert (contents(tmp_path), (tmp_path / MANIFEST).read_text()) == before


def test_a_manifest_cannot_claim_a_file_outside_its_folder(tmp_path):
    write_folder(tmp_path / "out", {"victim": "1"})
    (tmp_path / "out" / "victim").rename(tmp_path / "victim")
    manifest = tmp_path / "out" / MANIFEST
    manifest.write_text(manifest.read_text().replace("victim", "../victim"))
    write_folder(tmp_path / "out", {})
    assert (tmp_path / "victim").exists()


def test_an_interrupted_export_can_be_run_again(tmp_path, monkeypatch):
    def interrupted(file, text, write=folders.write_atomically, **options):
        if file.name == "b":
            raise KeyboardInterrupt
        write(file, text, **options)

    write_folder(tmp_path, {"a": "1", "b": "1", "c": "1"})
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(folders, "write_atomically", interrupted)
        write_folder(tmp_path, {"a": "2", "b": "2", "c": "2"})
    (tmp_path / "b").write_text("")  # As after a power cut.
    write_folder(tmp_path, {"a": "3", "b": "3"})
    assert contents(tmp_path) == {"a": "3", "b": "3"}
