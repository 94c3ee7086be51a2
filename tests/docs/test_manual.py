import pkgutil
import re
from pathlib import Path

import pytest

from conformance.scenarios.clauses import register

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def test_the_tour_leads_from_each_srd_clause_to_code_that_exists():
    toured = {}
    for section in (ROOT / "docs/tour.md").read_text().split("\n## "):
        for clause, place in re.findall(r"^\| (N?FR-\d+) \| `(.*?)` \|", section, re.M):
            toured[f"{section.split()[0]}:{clause}"] = pkgutil.resolve_name(f"refengine.{place}")
    applicable = [name for name, clause in register().items() if not clause.not_applicable]
    assert list(toured) == [name for name in applicable if name.startswith("SRD")]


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
