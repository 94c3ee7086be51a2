import os
import random
import shlex
import sys
from fnmatch import fnmatchcase
from itertools import islice
from pathlib import Path

import click

from conformance.cli import DID_NOT_HOLD, HELD, INTERRUPTED, NOT_JUDGED, complain
from conformance.cli.options import engine_options
from conformance.cli.shake_options import shake_options
from conformance.cli.workers import workers
from conformance.engine_choice import EngineChoice
from conformance.errors import InputError
from conformance.judging.shaking import MODES, Shake, label_of
from conformance.judging.trial import judge
from conformance.outputs import ensure_outputs, write_atomically
from conformance.progress import progress_bar
from conformance.reports.ownership import require_own
from conformance.reports.text import printable
from conformance.scenarios.phrases import nearest
from conformance.scenarios.scenario import PROFILES, Scenario
from conformance.verification.fuzzing.campaign import Campaign
from conformance.verification.fuzzing.supply import batches_from, different
from conformance.verification.generating.palette import AVOIDABLE, Palette

DEFAULT_CASES = 600  # Enough to find about nine in ten of the mutants.
_CONFIRMATIONS = 3
_MOST_REASONS = 8
_MOST_WORKERS = 4  # More would only wait for the one process that judges.


def _avoidable(context: click.Context, option: click.Parameter, names: tuple[str, ...]) -> tuple[str, ...]:
    for name in set(names).difference(AVOIDABLE):
        raise click.BadParameter(f"{name!r} is not one of {', '.join(AVOIDABLE)}{nearest(name, AVOIDABLE)}")
    return names


@click.command()
@engine_options
@click.option(
    "--cases",
    type=click.IntRange(1),
    default=DEFAULT_CASES,
    show_default=True,
    help="Different cases to try.",
)
@click.option("--seed", type=int, help="Reproduces a run. Chosen at random if not given.")
@click.option(
    "--profile",
    type=click.Choice(PROFILES),
    default="srd",
    show_default=True,
    help="bpmn leaves out what only the SRDs decide. ruling adds our own choices, which fail nothing.",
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
def command(
    choice: EngineChoice,
    cases: int,
    seed: int | None,
    profile: str,
    avoid: tuple[str, ...],
    known: tuple[str, ...],
    shake: Shake | None,
    shrink: bool,
    output: Path | None,
) -> None:
    """Compare an engine with the reference on generated scenarios.

    What it prints is a feature file that `run` accepts: one scenario for each kind of disagreement.
    """
    ensure_outputs([output] if output else [], choice.files())
    if output:
        require_own("disagreements", output, "fuzz")
    seed = random.randrange(1_000_000) if seed is None else seed
    stopped = None

    def new_kinds() -> list[str]:
        return sorted(
            kind for kind in campaign.findings if not any(fnmatchcase(kind, each) for each in known)
        )

    with choice.clients()[0] as client:
        hello = client.hello
        if shake:
            shake.require_of(hello)
        campaign = Campaign(client, Palette.of(hello.capabilities, profile, avoid), shake)
        try:
            _try_cases(campaign, seed, cases)
            with progress_bar("Shrinking", len(new_kinds())) as advance:
                for kind in new_kinds() if shrink else ():
                    campaign.shrink(kind)
                    advance()
        except KeyboardInterrupt:
            stopped = INTERRUPTED
            client.close()  # A request may have been cut off half way.
        except InputError as error:  # The adapter no longer starts, or was given up on.
            complain(error)
            stopped = NOT_JUDGED
        scenarios = [_scenario(campaign, kind, profile, choice) for kind in new_kinds()]
    if not (campaign.judged or stopped):
        raise InputError("\n".join(["nothing was judged:", *_why_not_judged(campaign)]))

    deviates = any(not campaign.findings[kind].rulings for kind in new_kinds())
    options = ["--seed", str(seed), "--cases", str(cases), "--profile", profile]
    options += [word for name in avoid for word in ("--avoid", name)]
    options += [word for kind in known for word in ("--known", kind)] + ["--no-shrink"] * (not shrink)
    options += shake.options() if shake else []
    label = label_of(shake.mode) if shake else ""
    summary = [
        f"{hello.name} {hello.version}{label}: {campaign.judged} cases judged, "
        f"{campaign.unjudged.total()} not judged, "
        f"{campaign.counts.total()} disagreements, {len(scenarios)} new kinds"
        + ("; interrupted" if stopped else ""),
        *_why_not_judged(campaign),
        f"{campaign.cut_short} cases ended early, at a step whose outcomes were too many to explore",
        *(f"{count} of the kind {kind}" for kind, count in campaign.counts.most_common()),
        "again: " + shlex.join(["bpmn-conformance", "fuzz", *choice.public_arguments(), *options]),
    ]
    body = "\n\n".join([*map(_indented, scenarios), ""])
    text = (f"Feature: Disagreements with the reference engine\n\n{body}" if scenarios else "") + _comments(
        summary
    )
    try:
        click.echo(text)
    finally:  # A closed pipe must not cost the findings.
        if output:
            write_atomically(output, text + "\n")
    sys.exit(stopped or (DID_NOT_HOLD if deviates else HELD))


def _try_cases(campaign: Campaign, seed: int, count: int) -> None:
    processes = min(os.cpu_count() or 1, _MOST_WORKERS)
    with workers(processes) as pool:
        batches = batches_from(pool, processes, campaign.palette, seed)
        with progress_bar("Cases", count) as advance:
            for case in islice(different(batches), count):
                campaign.judge(case)
                advance()


def _why_not_judged(campaign: Campaign) -> list[str]:
    reasons = campaign.unjudged.most_common(_MOST_REASONS)
    if others := campaign.unjudged.total() - sum(count for _, count in reasons):
        reasons.append((f"{len(campaign.unjudged) - len(reasons)} rarer reasons", others))
    return [f"{count} not judged: {printable(reason[:200])}" for reason, count in reasons]


def _scenario(campaign: Campaign, kind: str, profile: str, choice: EngineChoice) -> str:
    """Run as `run` would run it, to say what the engine shows and whether it does so every time."""
    name = f"fuzz-{kind.replace(':', '-')}"
    finding = campaign.findings[kind]
    tags = ("ruling", *finding.rulings) if finding.rulings else ("bpmn" if profile == "bpmn" else "srd",)
    scenario = Scenario(name, kind, finding.steps, tuple(f"@{tag}" for tag in (f"id:{name}", *tags)))
    try:
        judgements = [judge(scenario, campaign.client, finding.seed) for _ in range(_CONFIRMATIONS)]
    except InputError:
        return f"# not run again, as the adapter no longer starts\n{scenario.gherkin()}"
    failures = [each for each in judgements if each.verdict != "pass"]
    notes = [f"observed: {each.observed or each.message}" for each in failures[:1]]
    if finding.seed:
        under = ["--shake", "schedule", "--seed", str(finding.seed), "--id", name]
        again = shlex.join(["bpmn-conformance", "run", "THIS-FILE", *choice.public_arguments(), *under])
        notes.append(f"fails {MODES['schedule']}: {again}")
    elif len(finding.restarts) > 1:
        notes.append(f"not narrowed to one restart: it is written with {len(finding.restarts)}")
    if len(failures) < _CONFIRMATIONS:
        notes.append(f"failed in only {len(failures)} of {_CONFIRMATIONS} more runs: try it with --repeat")
    return f"{_comments(notes)}\n{scenario.gherkin()}"


def _comments(lines: list[str]) -> str:
    return "\n".join(f"# {part}" for line in lines for part in printable(line).splitlines())


def _indented(text: str) -> str:
    return "\n".join(f"  {line}" for line in text.split("\n"))
