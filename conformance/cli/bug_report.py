import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import click
from attrs import evolve

from conformance.cli import HELD, NOT_JUDGED, complain
from conformance.cli.options import engine_options
from conformance.cli.shake_options import shake_options
from conformance.engine_choice import EngineChoice
from conformance.errors import InputError
from conformance.judging.baseline.causes import groups_under
from conformance.judging.baseline.entries import Baseline
from conformance.judging.baseline.file import read_baseline
from conformance.judging.profiles import WHOLE_RUNS
from conformance.judging.reproduction import Reproduction
from conformance.judging.results import Results, ScenarioResult, unjudged
from conformance.judging.results_file import read_runs
from conformance.judging.runner import run
from conformance.judging.shaking import Shake
from conformance.judging.watchdog import Watchdog
from conformance.progress import counter, progress_bar
from conformance.protocol.client import Client
from conformance.reports.bug.folder import PAGE, report_files
from conformance.reports.diagram.interchange import with_diagram
from conformance.reports.export.folder import free_name, write_folder
from conformance.reports.text import counted, one_line, printable
from conformance.scenarios.gathering import gather
from conformance.scenarios.scenario import Scenario
from conformance.scenarios.selection import plan_of, select
from conformance.verification.reproducing.clauses import clauses_at_stake
from conformance.verification.reproducing.search import NoFailure, Reproducer

_MOST_EXAMPLES = 3  # Of a group, until one fails again.
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(exists=True, path_type=Path))
@engine_options
@click.option("--suite", "with_shipped", is_flag=True, help="As for `run`.")
@click.option("--profile", type=click.Choice(list(WHOLE_RUNS)), help="As for `run`.")
@click.option("--id", "ids", multiple=True, metavar="ID", help="Report this scenario. As for `run`.")
@click.option("--tags", multiple=True, metavar="EXPRESSION", help="As for `run`.")
@click.option("--results", type=_FILE, help="Take the groups from this run, and do not run the suite.")
@click.option("--baseline", type=_FILE, help="Group by its causes, where it has them.")
@click.option(
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    default="bug-reports",
    show_default=True,
    help="Gets a folder for each report.",
)
@click.option(
    "--max-runs",
    type=click.IntRange(0),
    default=300,
    show_default=True,
    metavar="N",
    help="Runs on the engine to spend on shrinking each failure.",
)
@click.option(
    "--repeat",
    type=click.IntRange(1),
    default=20,
    show_default=True,
    metavar="N",
    help="Runs in which a flaky failure must show.",
)
@shake_options()
def command(
    paths: tuple[Path, ...],
    choice: EngineChoice,
    with_shipped: bool,
    profile: str | None,
    ids: tuple[str, ...],
    tags: tuple[str, ...],
    results: Path | None,
    baseline: Path | None,
    output: Path,
    max_runs: int,
    repeat: int,
    shake: Shake | None,
) -> None:
    """Write a bug report that stands without this kit: a shrunk .bpmn file and a page of Markdown.

    Without --id, it runs the suite, or the feature files and folders in PATHS, and writes one for each
    group of failures. No file is overwritten that it did not write, or that has been edited since.

    Exit status 2 means that a report could not be written, or that no failure showed again.
    """
    if ids and (results or baseline):
        raise click.UsageError("--results and --baseline choose groups, so they do not go with --id")
    gathered = gather(paths, with_shipped)
    unrun = unjudged(gathered, profile)
    chosen = {each.id: each for each in select(gathered.scenarios, tags, ids, scope=unrun.scope)}
    written: dict[str, None] = {}
    with choice.clients()[0] as client:
        groups = [[name] for name in chosen]
        if shake:
            shake.require_of(client.hello)
        if not ids:
            judged, known = _judged(chosen, unrun, client, results, baseline, shake)
            groups = _groups(chosen, judged, known, results)
            seeds = {each.id: seed for each in judged.scenarios if (seed := each.judgement.seed)}
            shake = shake and evolve(shake, known_seeds=seeds)
        watchdog, missed, refused = Watchdog(client), 0, 0
        for number, group in enumerate(groups, 1):
            label = f"Report {number} of {len(groups)}, runs on the engine"
            examples = [chosen[name] for name in group]
            if not (found := _reproduce(examples, watchdog, repeat, max_runs, label, shake)):
                missed += 1
                continue
            name = free_name(
                "-".join(filter(None, [client.hello.name, found.original.id, found.shake])), "", written
            )
            clauses = clauses_at_stake(found.original, found.scenario)
            alike = [other for other in group if other != found.original.id]
            try:
                write_folder(output / name, report_files(found, client.hello, clauses, alike), "bug-report")
            except InputError as error:
                complain(error)
                refused += 1
                continue
            written[name] = None
            click.echo(printable(f"{output / name / PAGE}\n  {_summary(found, len(group))}"))
    click.echo(f"{counted(len(written), 'report')} written" if groups else "nothing failed")
    sys.exit(NOT_JUDGED if refused or (missed and not written) else HELD)


def _judged(
    chosen: dict[str, Scenario],
    unrun: Results,
    client: Client,
    results_file: Path | None,
    baseline_file: Path | None,
    shake: Shake | None,
) -> tuple[Results, Baseline | None]:
    baseline = read_baseline(baseline_file) if baseline_file else None
    results = read_runs([results_file])[0] if results_file else None
    engine = client.hello.name
    for file, other in (
        (baseline_file, baseline and baseline.engine),
        (results_file, results and results.engine.name),
    ):
        if file and other != engine:
            raise InputError(
                f"{file} is of {other}, not of {engine}; give that engine's --engine or --adapter"
            )
    mode = shake.mode if shake else None
    if results and results.shake != mode:
        how = f"with --shake {results.shake}" if results.shake else "without --shake"
        raise InputError(f"{results_file} was run {how}, so run this command {how} too")
    if shake and baseline:
        shake = evolve(shake, known_seeds=baseline.in_mode(mode).seeds)
    unrun = evolve(unrun, engine=client.hello, shake=mode)
    return results or unrun.holding(_run(list(chosen.values()), client, shake)), baseline


def _groups(
    chosen: dict[str, Scenario], results: Results, baseline: Baseline | None, results_file: Path | None
) -> list[list[str]]:
    """The ids of each, with the smallest first."""
    if not results.judged_any:
        raise InputError("nothing was judged: every scenario is unsupported or an error; `run` says why")
    if errors := sum(result.verdict == "error" for result in results.scenarios):
        click.echo(f"{errors} ended in an error, which says nothing about the engine; `run` says why")
    groups = groups_under(results, baseline)
    selected = [names for group in groups if (names := [each for each in group.scenarios if each in chosen])]
    if groups and not selected:
        raise InputError(f"no failure in {results_file} is among these scenarios; give the run's own PATHS")
    return selected


def _run(scenarios: list[Scenario], client: Client, shake: Shake | None) -> tuple[ScenarioResult, ...]:
    recorded: list[ScenarioResult] = []
    with progress_bar("Scenarios", len(scenarios)) as advance:

        def record(result: ScenarioResult) -> None:
            recorded.append(result)
            advance()

        run(scenarios, [client], record, shake=shake)
    return tuple(recorded)


def _reproduce(
    examples: Sequence[Scenario],
    watchdog: Watchdog,
    repeat: int,
    max_runs: int,
    label: str,
    shake: Shake | None,
) -> Reproduction | None:
    for scenario in examples[:_MOST_EXAMPLES]:
        watchdog.require_a_working_adapter()
        try:
            with counter(label) as progress:
                reproducer = Reproducer(watchdog.client, repeat, max_runs, progress, shake)
                found = reproducer.reproduce(scenario, partial(with_diagram, captions=False))
            watchdog.note(found.failure)
            return found
        except NoFailure as reason:
            watchdog.note(reason.last)
            click.echo(one_line(f"no report on {scenario.id}: {reason}"))
    return None


def _summary(found: Reproduction, failures: int) -> str:
    def size(scenario: Scenario) -> str:
        elements = sum(map(len, plan_of(scenario).processes.values()))
        return f"{elements} elements and {len(scenario.steps)} steps"

    before, after = size(found.original), size(found.scenario)
    parts = [f"one of {failures} failures"] if failures > 1 else []
    parts.append(after if before == after else f"shrunk from {before} to {after}")
    if found.doubt:
        parts.append(f"not shrunk, as {one_line(found.doubt)}")
    elif not found.is_smallest:
        parts.append("the search for a smaller one stopped early")
    if found.failures < found.runs:
        parts.append(f"flaky: failed in {found.failures} of {found.runs} runs")
    return "; ".join(parts)
