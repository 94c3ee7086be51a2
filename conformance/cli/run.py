import os
import re
import sys
from contextlib import ExitStack
from pathlib import Path

import click

from conformance.adapters.catalogue import EngineChoice
from conformance.cli import INTERRUPTED, NOT_JUDGED, complain
from conformance.cli.options import engine_options
from conformance.cli.publishing import Publication, publication_options
from conformance.errors import InputError
from conformance.reports.progress import progress_bar
from conformance.reports.rows import Run
from conformance.results import Results, ScenarioResult, index_of
from conformance.running.runner import run
from conformance.running.selection import select
from conformance.scenarios.clauses import SUITE
from conformance.scenarios.feature_files import feature_files, read_scenarios
from conformance.scenarios.scenario import Scenario
from conformance.scenarios.vocabulary import find_step


def _shard(context: click.Context, option: click.Parameter, text: str) -> tuple[int, int]:
    shard = re.fullmatch(r"([0-9]+)/([0-9]+)", text)
    if not shard or not 1 <= int(shard[1]) <= int(shard[2]):
        raise click.BadParameter("write I/N, with I from 1 to N")
    return int(shard[1]), int(shard[2])


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(exists=True, path_type=Path))
@engine_options
@click.option("--tags", metavar="EXPRESSION", help="Such as '@bpmn and not @SRD-020:FR-3'.")
@click.option("--id", "ids", multiple=True, metavar="ID", help="Only this scenario. May be repeated.")
@click.option("--shard", default="1/1", callback=_shard, metavar="I/N", help="Only the Ith of N parts.")
@click.option("--jobs", type=click.IntRange(1, 256), default=1, metavar="N", help="Adapters to run at once.")
@click.option("--repeat", type=click.IntRange(1), default=1, metavar="N", help="Runs of each scenario.")
@publication_options
def command(
    paths: tuple[Path, ...],
    choice: EngineChoice,
    tags: str | None,
    ids: tuple[str, ...],
    shard: tuple[int, int],
    jobs: int,
    repeat: int,
    publication: Publication,
) -> None:
    """Run the suite, or the feature files and folders in PATHS, on an engine."""
    publication.prepare(feature_files(paths or [SUITE]))
    recorded: dict[str, ScenarioResult] = {}
    cut_short = None
    with ExitStack() as stack:
        clients = [stack.enter_context(client) for client in choice.clients(jobs)]
        found = read_scenarios(paths or [SUITE])
        chosen = select(found, tags, ids, shard)
        if publication.files:
            publication.prepare([*_model_files(found), *choice.files()])
        hello = clients[0].hello
        baseline = publication.baselines_for([hello.name]).get(hello.name)
        advance = stack.enter_context(progress_bar("Scenarios", len(chosen)))

        def record(result: ScenarioResult) -> None:
            recorded[result.id] = result
            advance()

        try:
            run(chosen, clients, record, repeat)
        except KeyboardInterrupt:
            cut_short = INTERRUPTED
        except InputError as error:
            complain(error)
            cut_short = NOT_JUDGED

    results = Results(
        hello,
        tuple(recorded[scenario.id] for scenario in chosen if scenario.id in recorded),
        _with_the_shipped(found) if paths else index_of(found),
        complete=cut_short is None,
        paths=tuple(map(str, paths)),
        other_shards=tuple(sorted(index_of(select(found, tags, ids)).keys() - index_of(chosen))),
    )
    rerun = ["bpmn-conformance", "run", *map(str, paths), *choice.arguments()]
    rerun += ["--repeat", str(repeat)] if repeat > 1 else []
    status = publication.conclude([Run(results, baseline)], rerun)
    sys.exit(cut_short or status)


def _with_the_shipped(found: list[Scenario]) -> dict[str, tuple[str, ...]]:
    """A clause is conformant only if all its shipped scenarios passed, whichever files were given."""
    given = {scenario.id: scenario for scenario in found}
    index = {}
    for shipped in read_scenarios() if any(scenario.clauses for scenario in found) else ():
        # An edited copy keeps the id, and must not stand in for the original.
        edited = shipped.id in given and given[shipped.id].gherkin() != shipped.gherkin()
        index[f"{shipped.id} (as shipped)" if edited else shipped.id] = shipped.clauses
    return index | index_of(found)


def _model_files(scenarios: list[Scenario]) -> list[Path]:
    files = []
    for scenario in scenarios:
        for _, match in filter(None, (find_step(step.text) for step in scenario.steps)):
            if name := match.groupdict().get("file"):
                files.append(scenario.file.parent / name.strip('"'))
    return list(filter(os.path.isfile, files))
