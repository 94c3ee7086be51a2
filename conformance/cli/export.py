from pathlib import Path

import click

from conformance.protocol.dialects import DIALECTS
from conformance.reports.export.folder import write_folder
from conformance.reports.export.suite import INDEX, suite_files
from conformance.reports.text import counted, printable
from conformance.scenarios.gathering import gather
from conformance.scenarios.selection import select


@click.command()
@click.argument("directory", type=click.Path(path_type=Path))
@click.argument("paths", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--suite", "with_shipped", is_flag=True, help="As for `run`.")
@click.option("--tags", multiple=True, metavar="EXPRESSION", help="As for `run`.")
@click.option("--id", "ids", multiple=True, metavar="ID", help="As for `run`.")
@click.option(
    "--dialect",
    type=click.Choice(list(DIALECTS)),
    default="portable",
    show_default=True,
    help="The language of conditions and scripts.",
)
def command(
    directory: Path,
    paths: tuple[Path, ...],
    tags: tuple[str, ...],
    ids: tuple[str, ...],
    with_shipped: bool,
    dialect: str,
) -> None:
    """Write the suite, or the feature files and folders in PATHS, to DIRECTORY as .bpmn files and JSON.

    An earlier export there is replaced. No other file is overwritten or deleted.
    """
    gathered = gather(paths, with_shipped)
    scenarios = select(gathered.scenarios, tags, ids)
    files = suite_files(scenarios, DIALECTS[dialect], gathered.clauses.values())
    write_folder(directory, files)
    written = f"{counted(len(scenarios), 'scenario')}, {counted(len(files) - 1, 'model')}"
    click.echo(printable(f"{directory / INDEX}: {written}"))
