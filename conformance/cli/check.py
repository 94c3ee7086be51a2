import os
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import click

from conformance.cli import DID_NOT_HOLD, HELD, NOT_JUDGED
from conformance.cli.search_options import max_memory_option, max_states_option
from conformance.cli.workers import in_batches, workers
from conformance.judging.results import unjudged
from conformance.mutants import DISSENTERS
from conformance.mutants.hunt import leanings
from conformance.progress import progress_bar
from conformance.reports.gaps import gaps_of
from conformance.reports.text import printable
from conformance.scenarios.clauses import is_shipped, register
from conformance.scenarios.gathering import Gathered, gather
from conformance.scenarios.scenario import Scenario
from conformance.scenarios.selection import select
from conformance.verification.checking.checklist import DECIDABLE
from conformance.verification.checking.exhaustive import ExhaustiveSearch
from conformance.verification.checking.random_runs import search_at_random
from conformance.verification.checking.summary import summarise
from conformance.verification.checking.systems import systems
from conformance.verification.checking.tally import Tally
from conformance.verification.checking.variants import VARIANTS
from conformance.verification.exploring.narration import abridged
from conformance.verification.exploring.scenarios import Conclusion, check_scenario
from refengine import Engine

_RUNS_A_TASK = 20

_Checked = tuple[list[Conclusion], dict[str, list[str]]]  # With the rulings that each scenario leans on.


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--suite", is_flag=True, help="Run the shipped scenarios under all schedules.")
@click.option("--variant", type=click.Choice(list(VARIANTS)), help="Check an engine with a known fault.")
@click.option(
    "--actors", type=click.IntRange(1), default=3, show_default=True, help="Tracks that race in a system."
)
@click.option("--examples", type=click.IntRange(0), default=300, show_default=True, help="Random runs.")
@click.option("--seed", type=int, default=0, show_default=True, help="Of the random runs.")
@max_states_option
@max_memory_option
@click.option("--jobs", type=click.IntRange(1), default=os.cpu_count(), metavar="N", help="Processes to use.")
@click.option("--diagrams", is_flag=True, help="Show counterexamples as Mermaid sequence diagrams too.")
def command(
    paths: tuple[Path, ...],
    suite: bool,
    variant: str | None,
    actors: int,
    examples: int,
    seed: int,
    max_states: int,
    max_memory: int,
    jobs: int,
    diagrams: bool,
) -> None:
    """Model-check the properties of the specifications, on the reference engine's own code.

    Given feature files or folders in PATHS, check instead that their scenarios hold under all schedules.
    Of the options, only --suite, --jobs and the bounds then apply.

    Exit status 2 means that nothing failed, but a bound cut a search short or a scenario could not be run.
    """
    if paths or suite:
        if variant:
            raise click.UsageError("--variant is for the properties, not for scenarios")
        sys.exit(_check_scenarios(gather(paths, suite), max_states, max_memory, jobs))
    engine_type = VARIANTS[variant] if variant else Engine
    small = list(systems(actors))
    search = ExhaustiveSearch(engine_type, max_states, max_memory)
    tally = Tally()
    runs = [range(examples)[first : first + _RUNS_A_TASK] for first in range(0, examples, _RUNS_A_TASK)]
    with workers(jobs) as pool, progress_bar("Searches", len(small) + len(runs)) as advance:
        for found in search.of_all(small, pool.map):
            tally.add(found)
            advance()
        decided = DECIDABLE.intersection(tally.examples)
        for found in pool.map(partial(search_at_random, engine_type, seed, decided=decided), runs):
            tally.add(found)
            advance()
            if found.broken:
                break
    click.echo(
        f"Exhaustive: {len(small):,} systems of up to {actors} actors, "
        f"{tally.subsumed:,} of them within others; {tally.states:,} states.\n"
        f"Random: up to {examples:,} generated runs, seed {seed}; {tally.random_moves:,} states.\n"
    )
    text, failed = summarise(tally, diagrams)
    click.echo(text)
    sys.exit(DID_NOT_HOLD if failed else NOT_JUDGED if tally.cut_short else HELD)


def _check_batch(max_states: int, max_memory: int, scenarios: Sequence[Scenario]) -> _Checked:
    conclusions = [check_scenario(scenario, max_states, max_memory) for scenario in scenarios]
    holding = (each for each, found in zip(scenarios, conclusions, strict=True) if not found.observed)
    own = [each for each in holding if not is_shipped(each.file)]
    return conclusions, leanings(DISSENTERS, own) if own else {}


def _check_scenarios(gathered: Gathered, max_states: int, max_memory: int, jobs: int) -> int:
    scenarios = select(gathered.scenarios)
    batches = in_batches("Scenarios", partial(_check_batch, max_states, max_memory), scenarios, jobs)
    conclusions = [conclusion for batch, _ in batches for conclusion in batch]
    for scenario, conclusion in zip(scenarios, conclusions, strict=True):
        if conclusion.observed:
            click.echo(printable("\n  ".join(_explain(scenario, conclusion))) + "\n")
    _show_leanings(scenarios, {name: rulings for _, found in batches for name, rulings in found.items()})
    for sentence in gaps_of(unjudged(gathered)):
        click.echo(printable(sentence))
    problems = [each for each in conclusions if each.observed]
    held, states = len(conclusions) - len(problems), sum(each.states for each in conclusions)
    click.echo(f"{held} of {len(scenarios)} scenarios hold under all schedules; {states:,} states.")
    return DID_NOT_HOLD if any(each.judged for each in problems) else NOT_JUDGED if problems else HELD


def _show_leanings(scenarios: list[Scenario], found: dict[str, list[str]]) -> None:
    """No failure: the user's specification may well demand what ours leave open."""
    for scenario in (each for each in scenarios if each.id in found):
        lines = [f"LEANS {scenario.id}", f"at:       {scenario.file}:{scenario.line}"]
        lines += [f"on:       {name}: {register()[name].requires}" for name in found[scenario.id]]
        click.echo(printable("\n  ".join(lines)) + "\n")
    if found:
        click.echo(
            "An engine may differ from a ruling and still follow BPMN. If your specification demands it, "
            "cite the ruling with a tag; if not, loosen the scenario.\n"
        )


def _explain(scenario: Scenario, conclusion: Conclusion) -> list[str]:
    return [
        f"{'FAIL' if conclusion.judged else 'NOT JUDGED'} {scenario.id}",
        f"at:       {scenario.file}:{(conclusion.step or scenario).line}",
        *([f"step:     {conclusion.step}"] if conclusion.step else []),
        f"{'observed:' if conclusion.judged else 'because:':9} {conclusion.observed}",
        *abridged(list(conclusion.schedule)),
    ]
