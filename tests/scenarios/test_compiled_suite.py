"""What is kept between runs is read only if nothing that it was made from has changed."""

import pytest

import refengine
from conformance.cache import CACHE_VARIABLE
from conformance.scenarios import compiled
from conformance.scenarios.feature_files import parse_feature

FEATURE = """Feature: One
  Scenario: It ends
    Given the process "p":
      | id    | element     |
      | start | start event |
    And an instance started
    Then the instance has completed
"""


@pytest.fixture
def read(tmp_path, monkeypatch):
    """Gives the title of a suite's one scenario, and how often the suite has been parsed."""
    (suite := tmp_path / "features").mkdir()
    (file := suite / "one.feature").write_text(FEATURE)
    (code := tmp_path / "code").mkdir()
    (code / "module.py").write_text("a = 1")
    monkeypatch.setattr(compiled, "SUITE", suite)
    monkeypatch.setattr(refengine, "__path__", [str(code)])
    monkeypatch.setenv(CACHE_VARIABLE, str(tmp_path / "cache"))
    parses = []

    def parse():
        parses.append(file)
        return {file: parse_feature(file.read_text(), file)}

    return lambda: (compiled.compiled_suite(parse)[file][0].name, len(parses))


def test_a_second_run_parses_nothing(read):
    assert [read(), read()] == [("It ends", 1), ("It ends", 1)]


def test_an_edit_of_the_same_length_is_seen(read, tmp_path):
    read()
    (tmp_path / "features/one.feature").write_text(FEATURE.replace("It ends", "It runs"))
    assert read() == ("It runs", 2)


@pytest.mark.parametrize("changed", ["code/module.py", "features/clauses.toml", "features/new.bpmn"])
def test_a_change_of_the_code_or_of_any_file_of_the_suite_is_seen(read, tmp_path, changed):
    read()
    (tmp_path / changed).write_text("a = 2")
    assert read() == ("It ends", 2)
    assert len(list((tmp_path / "cache").iterdir())) == 1


@pytest.mark.parametrize(
    "damage", [lambda content: content[:-9], lambda content: content.replace(b"ends", b"runs")]
)
def test_a_damaged_entry_is_made_again(read, tmp_path, damage):
    read()
    (entry,) = (tmp_path / "cache").iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert [read(), read()] == [("It ends", 2), ("It ends", 2)]


def test_a_cache_that_cannot_be_written_is_done_without(read, tmp_path):
    (tmp_path / "cache").write_text("not a folder")
    assert [read(), read()] == [("It ends", 1), ("It ends", 2)]
