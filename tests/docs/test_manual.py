import pkgutil
import re
from pathlib import Path

import pytest

from conformance.judging.baseline.file import parse_baseline
from conformance.protocol.capabilities import CAPABILITIES
from conformance.scenarios.clauses import register
from conformance.scenarios.feature_files import read_scenarios
from tests.docs import catalogue_tables, interface_tables, limit_tables
from tests.docs.examples import ROOT, blocks, follow, text_of

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def test_each_srd_clause_leads_to_code_that_exists():
    tables = re.findall(r"(?m)^\| (SRD-\d+) \| Where \|\n((?:\|.*\n)+)", text_of("reference-engine.md"))
    rows = [(name, *row) for name, table in tables for row in re.findall(r"\| (.*?) \| `(.*?)` \|", table)]
    assert all(pkgutil.resolve_name(f"refengine.{place}") for _, _, place in rows)
    toured = {f"{document}:{clause}" for document, clauses, _ in rows for clause in clauses.split(", ")}
    applicable = [name for name, clause in register().items() if not clause.not_applicable]
    assert toured == {name for name in applicable if name.startswith("SRD")}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.S)
    for file, _, anchor in (link.partition("#") for link in re.findall(r"\]\((?!https?:)(.*?)\)", prose)):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text()
    assert [page.name for page in (ROOT / "docs").glob("*.md") if f"(docs/{page.name})" not in readme] == []


def test_the_readmes_scenario_passes(cli, tmp_path):
    (scenario,) = re.findall(r"```gherkin\n(.*?)```", PAGES[0].read_text(), re.S)
    (file := tmp_path / "example.feature").write_text(f"Feature: Example\n{scenario}")
    assert cli("run", file).returncode == 0


def test_every_generated_table_has_its_place_and_every_place_its_table():
    tables = {key for source in (catalogue_tables, interface_tables, limit_tables) for key in source.tables()}
    pages = [page.name for page in (ROOT / "docs").glob("*.md")]
    places = {(page, marker) for page in pages for marker in re.findall(r"<!-- /(\w+) -->", text_of(page))}
    assert tables == places


def test_the_code_describes_every_field_that_the_manual_lists():
    tables = interface_tables.tables()
    fields = tables["results.md", "results"] + tables["protocol.md", "replies"]
    fields += tables["export.md", "expectations"]
    assert [row for row in fields.splitlines() if row.endswith("|  |")] == []


def test_the_example_baseline_names_a_real_scenario():
    baseline = parse_baseline(blocks("results.md", "toml")[0], Path())
    ((name, entry),) = baseline.deviations.items()
    (scenario,) = (each for each in read_scenarios() if each.id == name)
    assert set(entry.at) <= {step.text for step in scenario.steps}
    assert baseline.lacks.keys() <= CAPABILITIES.keys()


def test_the_set_up_for_pytest_and_behave(tmp_path):
    (tmp_path / "adapter").write_text("#!/bin/sh\ntouch started\nexec bpmn-conformance serve\n")
    (tmp_path / "adapter").chmod(0o755)
    (tmp_path / "my_engine.py").write_text(
        "from conformance.adapters.reference import ReferenceAdapter as MyAdapter"
    )
    (tmp_path / "features").mkdir()
    (tmp_path / "features/own.feature").write_text(blocks("scenarios.md", "gherkin")[0])
    follow("pytest-and-behave.md", tmp_path)
    assert (tmp_path / "started").exists()
