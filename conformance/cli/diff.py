import sys
from pathlib import Path

import click

from conformance.cli import DID_NOT_HOLD
from conformance.errors import InputError
from conformance.judging.results_file import read_results
from conformance.reports.changes import changes, render


@click.command()
@click.argument("old", type=click.Path(path_type=Path))
@click.argument("new", type=click.Path(path_type=Path))
def command(old: Path, new: Path) -> None:
    """Say which status rows changed from the results OLD to NEW, in Markdown.

    Exit status 1 means that a scenario which both runs judged got worse, or now fails at an earlier step.
    From better to worse, the order is pass, unsupported, flaky, fail, error. Exit status 2 means that
    nothing got worse, but NEW was cut short.
    """
    before, after = read_results(old), read_results(new)
    if before.shake != after.shake:
        one, other = (f"with --shake {each.shake}" if each.shake else "plain" for each in (before, after))
        raise InputError(f"cannot compare runs of two modes: {old} was run {one}, and {new} {other}")
    click.echo(render(before, after).encode(), nl=False)
    if any(change.worse for change in changes(before, after)):
        sys.exit(DID_NOT_HOLD)
    if not (after.complete or after.shard_missing):
        raise InputError(f"the run of {new} was cut short, so what it left out may have got worse")
