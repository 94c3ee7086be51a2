import json
import re
import sys
from contextlib import ExitStack
from pathlib import Path

import click

from conformance.adapters.catalogue import EngineChoice
from conformance.baseline.file import read_baseline
from conformance.baseline.gate import compare
from conformance.cli import DID_NOT_HOLD, HELD, INTERRUPTED, NOT_JUDGED, complain
from conformance.cli.options import engine_options
from conformance.errors import InputError
from conformance.outputs import ensure_outputs, ensure_writable, write_atomically
from conformance.reports.news import show_gate, show_update
from conformance.reports.progress import progress_bar
from conformance.reports.terminal import show_problem, show_summary
from conformance.results import Results, ScenarioResult, index_of
from conformance.running.runner import run
from conformance.running.selection import select
from conformance.scenarios.clauses import SUITE
from conformance.scenarios.feature_files import read_scenarios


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
@click.option(
    "--json", "json_file", type=click.Path(path_type=Path), metavar="FILE", help="Write the results."
)
@click.option("--baseline", type=click.Path(path_type=Path), metavar="FILE", help="The known deviations.")
@click.option("--update-baseline", is_flag=True, help="Record this run in the baseline.")
def command(
    paths: tuple[Path, ...],
    choice: EngineChoice,
    tags: str | None,
    ids: tuple[str, ...],
    shard: tuple[int, int],
    jobs: int,
    repeat: int,
    json_file: Path | None,
    baseline: Path | None,
    update_baseline: bool,
) -> None:
    """Run the suite, or the feature files and folders in PATHS, on an engine."""
    if update_baseline and not baseline:
        raise click.UsageError("--update-baseline needs --baseline FILE")
    known = read_baseline(baseline) if baseline and (baseline.exists() or not update_baseline) else None
    ensure_outputs(filter(None, [json_file]), filter(None, [baseline]))
    if baseline and update_baseline:
        ensure_writable(baseline)
    recorded: dict[str, ScenarioResult] = {}
    cut_short = None
    with ExitStack() as stack:
        clients = [stack.enter_context(client) for client in choice.clients(jobs)]
        found = read_scenarios(paths or [SUITE])
        chosen = select(found, tags, ids, shard)
        hello = clients[0].hello
        if known:
            known.require_engine(hello.name)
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

    # A clause is conformant only if all its shipped scenarios passed, whichever files were given.
    cites = paths and any(scenario.clauses for scenario in found)
    suite = (index_of(read_scenarios()) if cites else {}) | index_of(found)
    scenarios = tuple(recorded[scenario.id] for scenario in chosen if scenario.id in recorded)
    results = Results(hello, scenarios, suite, complete=cut_short is None, paths=tuple(map(str, paths)))
    if json_file:
        write_atomically(json_file, json.dumps(results.to_json()) + "\n")
    rerun = ["bpmn-conformance", "run", *map(str, paths), *choice.arguments()]
    if baseline and update_baseline and not cut_short:
        from conformance.baseline.update import update

        comparison = update(baseline, results)
        show_update(comparison, read_baseline(baseline), results, rerun)
        sys.exit(DID_NOT_HOLD if any(news.kind == "error" for news in comparison.news) else HELD)
    if known:
        comparison = compare(results, known)
        show_gate(comparison, known, results, rerun)
        sys.exit(cut_short or (HELD if comparison.holds else DID_NOT_HOLD))
    for result in scenarios:
        if result.verdict in ("fail", "error"):
            show_problem(result, [*rerun, "--repeat", str(repeat)] if repeat > 1 else rerun)
    show_summary(results)
    sys.exit(cut_short or exit_status(results))


def exit_status(results: Results) -> int:
    if all(result.verdict == "unsupported" or result.judgement.malformed for result in results.scenarios):
        complain(InputError("nothing was judged: every scenario is unsupported or wrongly written"))
        return NOT_JUDGED
    return DID_NOT_HOLD if any(result.verdict in ("fail", "error") for result in results.scenarios) else HELD
