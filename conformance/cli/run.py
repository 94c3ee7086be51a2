import os
import re
import sys
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

import click
from attrs import evolve

from conformance.cli import INTERRUPTED, NOT_JUDGED, complain
from conformance.cli.options import engine_options
from conformance.cli.publishing import Publication, publication_options
from conformance.cli.shake_options import shake_options
from conformance.engine_choice import EngineChoice
from conformance.errors import InputError
from conformance.judging.baseline import reruns
from conformance.judging.results import Results, ScenarioResult, unjudged
from conformance.judging.runner import judge_repeatedly, run
from conformance.judging.shaking import Shake
from conformance.progress import progress_bar
from conformance.protocol.client import Client
from conformance.reports.model_notes import model_file_of, model_notes
from conformance.reports.rows import Run
from conformance.reports.transcript import transcript
from conformance.scenarios.clauses import SUITE
from conformance.scenarios.discovery import feature_files
from conformance.scenarios.gathering import gather
from conformance.scenarios.scenario import Scenario
from conformance.scenarios.selection import select
from conformance.verification.leaning import with_leanings


def _shard(context: click.Context, option: click.Parameter, text: str) -> tuple[int, int]:
    shard = re.fullmatch(r"([0-9]+)/([0-9]+)", text)
    if not shard or not 1 <= int(shard[1]) <= int(shard[2]):
        raise click.BadParameter("write I/N, with I from 1 to N")
    return int(shard[1]), int(shard[2])


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(exists=True, path_type=Path))
@engine_options
@click.option("--suite", "with_shipped", is_flag=True, help="Run the shipped suite as well as PATHS.")
@click.option(
    "--tags",
    multiple=True,
    metavar="EXPRESSION",
    help="Such as '@bpmn and not @slow'. If repeated, all must hold.",
)
@click.option(
    "--id",
    "ids",
    multiple=True,
    metavar="ID",
    help="Only this scenario, or a pattern: 'signal-*'. May be repeated.",
)
@click.option("--shard", default="1/1", callback=_shard, metavar="I/N", help="Only the Ith of N parts.")
@click.option(
    "--jobs",
    type=click.IntRange(1, 256),
    default=1,
    metavar="N",
    help="Scenarios to run at once, each on an adapter of its own.",
)
@click.option("--repeat", type=click.IntRange(1), default=1, metavar="N", help="Runs of each scenario.")
@shake_options()
@click.option(
    "--verbose", "-v", is_flag=True, help="Show each model as sent, each request and reply, and the log."
)
@publication_options
def command(
    paths: tuple[Path, ...],
    choice: EngineChoice,
    with_shipped: bool,
    tags: tuple[str, ...],
    ids: tuple[str, ...],
    shard: tuple[int, int],
    jobs: int,
    repeat: int,
    shake: Shake | None,
    verbose: bool,
    publication: Publication,
) -> None:
    """Run the suite, or the feature files and folders in PATHS, on an engine."""
    publication.prepare(feature_files(paths or [SUITE]))
    recorded: dict[str, ScenarioResult] = {}
    cut_short = None
    with ExitStack() as stack:
        adapters = choice.clients(1 if choice.needs_no_process else jobs)
        clients = [stack.enter_context(client) for client in adapters]
        gathered = gather(paths, with_shipped)
        unrun = unjudged(gathered, publication.profile)
        found, scope = gathered.scenarios, unrun.scope
        chosen = select(found, tags, ids, shard, scope)
        in_any_shard = {each.id for each in select(found, tags, ids, scope=scope)}
        if publication.files:
            registers = (each.file for each in gathered.registers)
            publication.prepare([*_model_files(found), *registers, *choice.files()])
        for scenario in () if choice.needs_no_process else chosen:
            _ = scenario.plan  # It is made while the adapter starts, and not while that waits.
        hello = clients[0].hello
        if shake:
            shake.require_of(hello)
        for client in clients if verbose else ():
            client.transcript = []
        baseline = publication.baselines_for([hello.name]).get(hello.name)
        if baseline and shake:
            baseline = baseline.in_mode(shake.mode)
            shake = evolve(shake, known_seeds=baseline.seeds)
            if publication.update:
                baseline.require_updatable()
        unrun = evolve(
            unrun,
            engine=hello,
            shake=shake.mode if shake else None,
            seeds=len(shake.seeds) if shake else 0,
            paths=tuple(map(str, paths)),
            engine_options=choice.public_arguments(),
            other_shards=tuple(sorted(in_any_shard - {each.id for each in chosen})),
        )

        def so_far() -> Results:
            return unrun.holding(recorded[each.id] for each in chosen if each.id in recorded)

        try:
            if len(clients) < jobs and not verbose:
                _run_on_workers(recorded, chosen, choice, shake, repeat, jobs)
            else:
                _run_into(recorded, "Scenarios", chosen, clients, shake, repeat)
            rounds = reruns.for_recording if publication.update else reruns.for_gating
            for number, again in enumerate(rounds(so_far, baseline) if baseline else (), 2):
                label = f"Looking for flaky scenarios, round {number}"
                _run_into(recorded, label, [each for each in chosen if each.id in again], clients, shake)
            recorded |= {each.id: each for each in with_leanings([recorded[it.id] for it in chosen], chosen)}
        except KeyboardInterrupt:
            cut_short = INTERRUPTED
        except InputError as error:
            complain(error)
            cut_short = NOT_JUDGED

    results = evolve(so_far(), complete=cut_short is None)
    deployed = {each.id for each in results.scenarios if not (each.shipped or each.lacked)}
    notes = model_notes(each for each in chosen if each.id in deployed)
    same = [*map(str, paths), *["--suite"] * with_shipped, *choice.public_arguments()]
    rerun, bug_report = _rerun(same, repeat, shake), _bug_report(same, tags, shake, publication)
    status = publication.conclude([Run(results, baseline)], rerun, bug_report, notes)
    sys.exit(cut_short or status)


def _rerun(same: list[str], repeat: int, shake: Shake | None) -> list[str]:
    """The command that runs a scenario again, but for its `--id` and seed."""
    repeats = ["--repeat", str(repeat)] if repeat > 1 else []
    return ["bpmn-conformance", "run", *same, *repeats, *(["--shake", shake.mode] if shake else [])]


def _bug_report(
    same: list[str], tags: Sequence[str], shake: Shake | None, publication: Publication
) -> list[str]:
    """The command that reports this run's failures."""
    words = ["bpmn-conformance", "bug-report", *same, *(shake.options() if shake else ())]
    narrowed = {"--profile": [publication.profile], "--tags": tags, "--baseline": publication.baselines}
    for option, values in narrowed.items():
        words += [word for value in values if value for word in (option, str(value))]
    return words


def _run_into(
    recorded: dict[str, ScenarioResult],
    label: str,
    scenarios: Sequence[Scenario],
    clients: Sequence[Client],
    shake: Shake | None,
    repeat: int = 1,
) -> None:
    verbose, by_id = clients[0].transcript is not None, {each.id: each for each in scenarios}
    with progress_bar(label, len(scenarios), wanted=not verbose) as advance:

        def record(result: ScenarioResult) -> None:
            if verbose:
                with suppress(BrokenPipeError):  # A pager that has quit must not cost the results.
                    click.echo(transcript(by_id[result.id], result))
            recorded[result.id] = recorded[result.id].with_rerun(result) if result.id in recorded else result
            advance()

        run(scenarios, clients, record, repeat, shake)


def _run_on_workers(
    recorded: dict[str, ScenarioResult],
    scenarios: Sequence[Scenario],
    choice: EngineChoice,
    shake: Shake | None,
    repeat: int,
    jobs: int,
) -> None:
    """To talk to the reference through a pipe costs more than to run it, so each worker judges too."""
    from conformance.cli.workers import batch_by_batch

    for results in batch_by_batch("Scenarios", partial(_judge_all, choice, shake, repeat), scenarios, jobs):
        recorded |= {result.id: result for result in results}


def _judge_all(
    choice: EngineChoice, shake: Shake | None, repeat: int, scenarios: Sequence[Scenario]
) -> list[ScenarioResult]:
    with choice.clients()[0] as client:
        return [judge_repeatedly(scenario, client, repeat, shake) for scenario in scenarios]


def _model_files(scenarios: list[Scenario]) -> list[Path]:
    files = (model_file_of(scenario, step) for scenario in scenarios for step in scenario.steps)
    return list(filter(os.path.isfile, filter(None, files)))
