import os
import random
import sys
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path

import click

from conformance.cli import DID_NOT_HOLD, HELD, INTERRUPTED, NOT_JUDGED, complain
from conformance.cli.findings import Fuzzing, why_not_judged
from conformance.cli.fuzz_models import cases_for_each, fuzz_models
from conformance.cli.options import engine_options
from conformance.cli.shake_options import shake_options
from conformance.cli.workers import workers
from conformance.engine_choice import EngineChoice
from conformance.errors import InputError
from conformance.judging.shaking import Shake
from conformance.outputs import ensure_outputs
from conformance.progress import progress_bar
from conformance.reports.ownership import require_own
from conformance.scenarios.phrases import nearest
from conformance.scenarios.scenario import PROFILES
from conformance.verification.fuzzing.campaign import Campaign, Tried, try_case
from conformance.verification.fuzzing.cases import Case
from conformance.verification.fuzzing.supply import different, numbered_case, worked_ahead
from conformance.verification.generating.palette import AVOIDABLE
from conformance.verification.model_fuzzing.library import model_files

DEFAULT_CASES = 600
_MOST_WORKERS = 4  # More would only wait for the one adapter.


def _avoidable(context: click.Context, option: click.Parameter, names: tuple[str, ...]) -> tuple[str, ...]:
    for name in set(names).difference(AVOIDABLE):
        raise click.BadParameter(f"{name!r} is not one of {', '.join(AVOIDABLE)}{nearest(name, AVOIDABLE)}")
    return names


@click.command()
@engine_options
@click.option(
    "--model",
    "models",
    multiple=True,
    type=click.Path(exists=True, path_type=Path),
    metavar="PATH",
    help="Generate only stimuli, for this BPMN file or for each in this folder. May be repeated.",
)
@click.option(
    "--cases",
    type=click.IntRange(1),
    help=f"Different cases to try: {DEFAULT_CASES} by default. With --model, at most so many for each model.",
)
@click.option("--seed", type=int, help="Reproduces a run. Chosen at random if not given.")
@click.option(
    "--profile",
    type=click.Choice(PROFILES),
    default="srd",
    show_default=True,
    help="bpmn leaves out what only the SRDs decide. ruling doubles the default number of cases, and every "
    "second one also takes steps that rest on our own choices, which fail nothing.",
)
@click.option(
    "--avoid",
    multiple=True,
    callback=_avoidable,
    metavar="FEATURE",
    help="Generate no case with this, such as timer or conditional:gateway-arm. May be repeated.",
)
@click.option(
    "--known", multiple=True, metavar="KIND", help="Only count findings of this kind; * is a wildcard."
)
@shake_options(with_seed=False)
@click.option("--shrink/--no-shrink", default=True, help="Make each finding small (the default).")
@click.option(
    "--output", type=click.Path(path_type=Path), metavar="FILE", help="Write the feature file here too."
)
@click.option(
    "--jobs", type=click.IntRange(1, 256), metavar="N", help="With --model: adapters to run at once."
)
@click.option(
    "--json",
    "json_file",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="With --model: write what became of each model.",
)
@click.option("--verbose", "-v", is_flag=True, help="With --model: name each model that was left, and why.")
def command(
    choice: EngineChoice,
    models: tuple[Path, ...],
    cases: int | None,
    seed: int | None,
    profile: str,
    avoid: tuple[str, ...],
    known: tuple[str, ...],
    shake: Shake | None,
    shrink: bool,
    output: Path | None,
    jobs: int | None,
    json_file: Path | None,
    verbose: bool,
) -> None:
    """Compare an engine with the reference on generated scenarios, or on your own models.

    What it prints is a feature file that `run` accepts: one scenario for each kind of disagreement.
    """
    for name, value in {"--jobs": jobs, "--json": json_file, "--verbose": verbose}.items():
        if value and not models:
            raise click.UsageError(f"{name} needs --model")
    files = model_files(models)
    outputs = {form: file for form, file in (("disagreements", output), ("models", json_file)) if file}
    ensure_outputs(list(outputs.values()), [*choice.files(), *files])
    for form, file in outputs.items():
        require_own(form, file, "fuzz")
    seed = random.randrange(1_000_000) if seed is None else seed
    cases = cases or (cases_for_each(len(files)) if models else DEFAULT_CASES) * (1 + (profile == "ruling"))
    fuzzing = Fuzzing(choice, models, cases, seed, profile, avoid, known, shake, shrink, output)
    sys.exit(fuzz_models(fuzzing, files, jobs or 1, json_file, verbose) if models else _fuzz(fuzzing))


def _fuzz(fuzzing: Fuzzing) -> int:
    stopped = None
    with fuzzing.choice.clients()[0] as client:
        hello = client.hello
        campaign = Campaign(client, fuzzing.palette_for(hello), fuzzing.shake)
        try:
            _try_cases(campaign, fuzzing)
            if fuzzing.shrink:
                with progress_bar("Shrinking", len(campaign.new_findings(fuzzing.known))) as advance:
                    campaign.shrink(fuzzing.known, advance)
        except KeyboardInterrupt:
            stopped = INTERRUPTED
            client.close()  # A request may have been cut off half way.
        except InputError as error:  # The adapter no longer starts, or was given up on.
            complain(error)
            stopped = NOT_JUDGED
        findings = campaign.new_findings(fuzzing.known)
        scenarios = [
            fuzzing.scenario(each, f"fuzz-{each.kind.replace(':', '-')}", each.kind, client)
            for each in findings
        ]
    if not (campaign.judged or stopped):
        raise InputError("\n".join(["nothing was judged:", *why_not_judged(campaign.unjudged)]))
    summary = [
        f"{fuzzing.name_of(hello)}: {campaign.judged} cases judged, "
        f"{campaign.unjudged.total()} not judged, "
        f"{campaign.counts.total()} disagreements, {len(scenarios)} new kinds"
        + ("; interrupted" if stopped else ""),
        *why_not_judged(campaign.unjudged),
        f"{campaign.cut_short} cases ended early, at a step whose outcomes were too many to explore",
        *(f"{count} of the kind {kind}" for kind, count in campaign.counts.most_common()),
    ]
    fuzzing.publish(scenarios, summary)
    return stopped or (DID_NOT_HOLD if any(not each.rulings for each in findings) else HELD)


def _try_cases(campaign: Campaign, fuzzing: Fuzzing) -> None:
    """Workers make the cases. They try them too, if the engine is one that runs in the kit's own process."""
    processes = min(os.cpu_count() or 1, _MOST_WORKERS)
    make = partial(numbered_case, campaign.palette, fuzzing.seed)
    with workers(processes) as pool, progress_bar("Cases", fuzzing.cases) as advance:
        if fuzzing.choice.needs_no_process:
            tried = different(worked_ahead(pool, processes, partial(_made_and_tried, fuzzing, make)))
        else:
            tried = map(campaign.attempt, different(worked_ahead(pool, processes, make)))
        for each in islice(tried, fuzzing.cases):
            campaign.record(each)
            advance()


def _made_and_tried(fuzzing: Fuzzing, make: Callable[[int], Case], number: int) -> Tried:
    with fuzzing.choice.clients()[0] as client:
        return try_case(make(number), client, fuzzing.shake)
