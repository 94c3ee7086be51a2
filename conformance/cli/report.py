import sys
from pathlib import Path

import click

from conformance.cli import DID_NOT_HOLD, HELD, NOT_JUDGED
from conformance.cli.publishing import Publication, publication_options, show_gaps, show_without_baseline
from conformance.judging.results_file import read_runs
from conformance.reports.groups import Listing
from conformance.reports.rows import Run
from conformance.reports.terminal import show_matrix
from conformance.reports.text import one_line


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@publication_options
def command(files: tuple[Path, ...], publication: Publication) -> None:
    """Merge the results in FILES, of shards or of several engines, and render them.

    With --baseline, once for each engine that has deviations, the exit status is that of `run`. Without,
    it is 0 whatever the verdicts. Either way, a missing shard makes it 2.
    """
    publication.prepare(files)
    merged = [results.within(publication.profile or results.profile) for results in read_runs(files)]
    if len(merged) > 1 and "json" in publication.files:
        raise click.UsageError("--json holds the results of one engine in one mode, and these are of several")
    baselines = publication.baselines_for(list(dict.fromkeys(each.engine.name for each in merged)))
    for results in merged:
        if results.other_shards:
            note = f"Note: a shard of {results.title} is missing, with {results.other_shards[0]} in it"
            click.echo(one_line(note), err=True)
    if baselines:
        sys.exit(publication.conclude([Run(each, baselines.get(each.engine.name)) for each in merged]))
    runs = [Run(results) for results in merged]
    stale = publication.write(runs)
    if len(merged) == 1:
        show_without_baseline(runs[0], Listing(merged[0], every_failure=publication.every_failure))
    else:
        show_matrix(merged)
    show_gaps(merged)
    if stale:
        click.echo(stale)
    sys.exit(
        NOT_JUDGED if any(results.other_shards for results in merged) else DID_NOT_HOLD if stale else HELD
    )
