"""Rewrites the generated docs: python -m tests.docs.generate [--check] [RESULTS.json ...]"""

import sys
from collections import defaultdict
from pathlib import Path

import click

from conformance.adapters.notes import ASSISTS
from conformance.errors import InputError
from conformance.judging.baseline.file import read_baseline
from conformance.judging.baseline.gate import compare
from conformance.judging.results_file import read_runs
from conformance.outputs import write_atomically
from conformance.reports.rows import Run
from conformance.reports.status import coverage, matrix
from conformance.reports.text import markdown_table
from conformance.scenarios.clauses import register
from tests.docs import catalogue_tables, interface_tables, limit_tables
from tests.docs.engine_tables import causes, common_ground, lacks, summary

ROOT = Path(__file__).parents[2]
NOTICE = "<!-- Written by `python -m tests.docs.generate`. -->"
SOURCES = {
    "SRD-048": ("SRD-048, conditional events", "Note"),
    "SRD-020": ("SRD-020, signal events", "Note"),
    "BPMN": (
        "The BPMN standard",
        "Source",
        "We have read no full copy of BPMN 2.0.2. Each clause names its sections, and where we read them:\n\n"
        "- The *digest* is `docs/bpmn-spec/` in [gobpm](https://github.com/dr-dobermann/gobpm), one\n"
        "  author's summary with section numbers and some quotations.\n"
        "- An *excerpt* is the standard's own text, on studfile.net: `preview/16431197`, pages 120\n"
        "  and 124, `preview/16431374`, pages 5 and 82, and `preview/16431033`, page 117.\n\n"
        "Which text demands each scenario is model-labelled.\n",
    ),
    "RULING": (
        "Our rulings",
        "Reason",
        "What we chose where the standard and the SRDs are silent, or can be read two ways. The\n"
        "reference engine follows them. An engine that chooses otherwise differs, and does not deviate.\n"
        "Only `@ruling` scenarios rest on them, which [dissenters](evidence.md#dissenters) check.\n",
    ),
}


def clauses_page():
    parts = [
        f"# Clauses\n\n{NOTICE}\n\n"
        "The register in `features/clauses.toml`: each requirement, in our own words. A scenario cites a\n"
        "clause with a tag, so `bpmn-conformance run --tags @SRD-048:FR-11` runs those of one clause.\n"
    ]
    groups = defaultdict(list)
    for clause in register().values():
        note = clause.not_applicable and f"Not applicable. {clause.not_applicable}"
        row = [clause.id, clause.title, clause.requires, note or clause.source or clause.reason]
        groups[clause.id.partition(":")[0]].append(row)
    for source, rows in groups.items():
        title, last_column, *introduction = SOURCES[source]
        table = markdown_table(["Clause", "Title", "Requires", last_column], rows)
        parts += [f"## {title}\n", *introduction, table]
    return "\n".join(parts)


def whole_runs(files, baselines):
    """The docs state figures for the whole suite, so a run of a part of it is refused."""
    runs = [Run(results, baselines.get(results.engine.name)) for results in read_runs(files)]
    for run in runs:
        title = run.results.title
        if run.results.shake:
            raise InputError(f"the tables are of plain runs, and these are the results of {title}")
        if gap := coverage(run.results):
            raise InputError(f"the results of {title} are not of a whole run.{gap}")
        if errors := [each.id for each in run.results.scenarios if each.verdict == "error"]:
            raise InputError(f"the results of {title} hold errors, as in {errors[0]}")
        if run.baseline and not compare(run.results, run.baseline).holds:
            click.echo(f"Note: the results of {title} differ from {run.baseline.path}", err=True)
    for name in baselines.keys() - {run.results.engine.name for run in runs} if runs else ():
        click.echo(f"Note: no results of {name} were given, so the tables leave it out", err=True)
    return sorted(
        runs, key=lambda run: (run.results.engine.name != "reference", run.results.engine.name.lower())
    )


def generated(root, files=()):
    """What each generated page should hold. Without results, the tables that need them stay as they are."""
    pages = {root / "docs/clauses.md": clauses_page()}

    def fill(page, marker, text):
        old = pages.get(page) or (page.read_text(encoding="utf-8") if page.exists() else "")
        start, end = f"<!-- {marker} -->", f"<!-- /{marker} -->"
        before, opened, rest = old.partition(start)
        if opened and end not in rest:
            raise InputError(f"{page} has {start} but no {end}")
        if opened:
            pages[page] = f"{before}{start}\n\n{text}\n{end}{rest.partition(end)[2]}"

    for source in catalogue_tables, interface_tables, limit_tables:
        for (page, marker), text in source.tables().items():
            fill(root / "docs" / page, marker, text)
    folder = root / "docs/engines"
    baselines = {
        each.engine: each for each in map(read_baseline, sorted(root.glob("tests/baselines/*.toml")))
    }
    names = {engine: f"{baseline.path.stem}.md" for engine, baseline in baselines.items()}
    links = {engine: name for engine, name in names.items() if (folder / name).exists()}
    fill(folder / "README.md", "assists", catalogue_tables.named(["Assist", "What was done"], ASSISTS))
    for engine, name in links.items():
        fill(folder / name, "lacks", lacks(baselines[engine]))
        fill(folder / name, "causes", causes(baselines[engine]))
    if runs := whole_runs(files, baselines):
        fill(folder / "README.md", "engines", summary(runs, links))
        fill(folder / "README.md", "common", common_ground(runs))
        fill(folder / "README.md", "matrix", matrix(runs))
        from_root = {engine: f"docs/engines/{name}" for engine, name in links.items()}
        fill(root / "README.md", "engines", summary(runs, from_root))
    return pages


@click.command()
@click.argument("files", nargs=-1, type=click.Path(path_type=Path))
@click.option("--check", is_flag=True, help="Write nothing, and exit with 1 if a page is out of date.")
@click.option("--root", type=click.Path(exists=True, path_type=Path), default=ROOT, help="The checkout.")
def main(files, check, root):
    """Rewrite the generated docs. FILES are results of whole runs, for the tables that compare engines."""
    try:
        pages = generated(root, files)
    except InputError as error:
        raise click.UsageError(str(error)) from None
    stale = [page for page, text in pages.items() if not page.exists() or page.read_text("utf-8") != text]
    for page in stale:
        if not check:
            write_atomically(page, pages[page])
        click.echo(f"{page.relative_to(root)} {'is out of date' if check else 'was rewritten'}")
    sys.exit(1 if check and stale else 0)


if __name__ == "__main__":
    main()
