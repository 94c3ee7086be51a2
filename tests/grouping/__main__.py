"""Measures the guessed groups against causes that are hidden from them. See docs/figures.md."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import mean

import click

from conformance.judging.baseline.file import read_baseline
from conformance.judging.grouping.groups import groups_of
from conformance.judging.results_file import read_results
from conformance.progress import progress_bar
from conformance.reports.text import markdown_table
from conformance.scenarios.feature_files import read_scenarios
from tests.grouping.fitting import Sample, fitted
from tests.grouping.mutant_engines import random_engine
from tests.grouping.scoring import score

BASELINES = Path(__file__).parents[1] / "baselines"
HEAD = ("Engine", "Failures", "Causes", "With their own cause", "Groups", "Groups over causes")
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


def row(name, found):
    share = f"{found.with_own_cause} ({found.share:.1%})"
    return name, str(found.failures), str(found.causes), share, str(found.groups), f"{found.ratio:.2f}"


def causes_in(file):
    if file.suffix == ".toml":
        return {name: entry.cause for name, entry in read_baseline(file).deviations.items()}
    return json.loads(file.read_bytes())


def measured(results_file, causes_file):
    results, causes = read_results(results_file), causes_in(causes_file)
    began = time.process_time()
    groups = groups_of(results.scenarios)
    click.echo(f"{results.title}: grouped in {time.process_time() - began:.2f} s of CPU time", err=True)
    if unlabelled := sum(name not in causes for group in groups for name in group.scenarios):
        click.echo(f"{results.title}: {unlabelled} failures have no cause, and are not scored", err=True)
    return row(results.engine.name, score(groups, causes))


@click.group(help=__doc__)
def main():
    pass


@main.command()
def engines():
    """Run each engine that has a baseline here, and score against its causes."""
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for baseline in sorted(BASELINES.glob("*.toml")):
            click.echo(f"Running {baseline.stem}", err=True)
            file = Path(folder) / f"{baseline.stem}.json"
            command = [sys.executable, "-m", "conformance", "run", "--engine", baseline.stem, "--json", file]
            subprocess.run(command, stdout=subprocess.DEVNULL, check=False)
            rows.append(measured(file, baseline))
    click.echo(markdown_table(HEAD, rows))


@main.command()
@click.argument("results", type=FILE)
@click.argument("causes", type=FILE)
def stored(results, causes):
    """Score RESULTS against CAUSES: a baseline, or a JSON object from scenario id to cause."""
    click.echo(markdown_table(HEAD, [measured(results, causes)]))


@main.command()
@click.option("--first-seed", default=3000, show_default=True, help="Those below 40 were tuned on.")
@click.option("--count", default=30, show_default=True, type=click.IntRange(1))
def mutants(first_seed, count):
    """Score engines made of three or four random mutants."""
    scenarios, scores = read_scenarios(), {}
    with progress_bar("Engines", count) as advance:
        for seed in range(first_seed, first_seed + count):
            results, causes = random_engine(seed, scenarios)
            scores[f"{seed}: {results.engine.name}"] = score(groups_of(results.scenarios), causes)
            advance()
    each = list(scores.values())
    pooled = sum(each[1:], each[0])
    click.echo(markdown_table(HEAD, [*map(row, scores, each), row("Pooled", pooled)]))
    shares = [found.share for found in each]
    reached = sum(share >= 0.9 for share in shares)
    click.echo(f"Mean {mean(shares):.1%}, worst {min(shares):.1%}; {reached} of {count} reach 90%.")


@main.command()
@click.option("--run", "runs", type=(FILE, FILE), multiple=True, required=True, help="Results, and causes.")
@click.option("--mutants", default=10, show_default=True, type=click.IntRange(0, 40), help="From seed 0.")
@click.option("--rounds", default=100, show_default=True, type=click.IntRange(0))
def fit(runs, mutants, rounds):
    """Search from the present weights for better ones. The last line has WEIGHTS and CAUTION."""
    real = [Sample.of(read_results(results), causes_in(causes)) for results, causes in runs]
    scenarios = read_scenarios()
    made = [Sample.of(*random_engine(seed, scenarios)) for seed in range(mutants)]
    for merit, weights in fitted(real, made, rounds):
        click.echo(f"{merit:.4f} {json.dumps(weights)}")


if __name__ == "__main__":
    main()
