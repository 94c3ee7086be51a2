import os
import sys
from collections import Counter
from functools import partial, reduce
from operator import add
from pathlib import Path

import click

from conformance.cli import DID_NOT_HOLD, HELD
from conformance.cli.workers import in_batches
from conformance.judging.results import unjudged
from conformance.mutants import DISSENTERS, MUTANTS, SHAKEN_MUTANTS, mutant_named
from conformance.mutants.hunt import SEEN_ONLY_THROUGH, WITHHELD, Hunt, hunt_all
from conformance.reports import catches
from conformance.reports.text import listed, printable
from conformance.scenarios.clauses import is_shipped
from conformance.scenarios.gathering import Gathered, gather
from conformance.scenarios.selection import select

_SHOWN = 3


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--only", multiple=True, metavar="NAME", help="Judge only this mutant. May be repeated.")
@click.option("--dissenters", is_flag=True, help="Take the legal engines that differ from one ruling each.")
@click.option("--list", "list_only", is_flag=True, help="Describe the mutants, and run nothing.")
@click.option("-v", "--verbose", is_flag=True, help=f"Name every catching scenario, not the first {_SHOWN}.")
@click.option("--jobs", type=click.IntRange(1), default=os.cpu_count(), metavar="N", help="Processes to use.")
def command(
    paths: tuple[Path, ...],
    only: tuple[str, ...],
    dissenters: bool,
    list_only: bool,
    verbose: bool,
    jobs: int,
) -> None:
    """Run the suite, or the feature files in PATHS, against deliberately wrong engines.

    Each must be caught by a scenario that cites the clause it breaks. Of your own scenarios, that is
    asked only for the shipped clauses that they cite, and for the mutants that --only names.
    """
    mutants = [mutant_named(name) for name in dict.fromkeys(only)] or list(
        DISSENTERS if dissenters else (*MUTANTS, *SHAKEN_MUTANTS)
    )
    if list_only:
        for mutant in mutants:
            click.echo(f"{mutant.name} ({mutant.clause})\n  {mutant.description}")
        return
    gathered = gather(paths)
    scenarios = select(gathered.scenarios)
    by_batch = in_batches("Scenarios", partial(hunt_all, mutants), scenarios, jobs)
    hunts = [reduce(add, parts) for parts in zip(*by_batch, strict=True)]
    if gathered.registers or not (only or all(is_shipped(each.file) for each in scenarios)):
        sys.exit(_show_own(hunts, gathered, bool(only), verbose))
    counts = Counter(each.outcome for each in hunts)
    score = (
        f"{len(hunts)} mutants, {len(scenarios)} scenarios: {counts['caught']} caught "
        f"({counts['caught'] * 1000 // len(hunts) / 10:g}%), "
        f"{counts['uncited']} caught only under other clauses, {counts['survived']} survived"
    )
    click.echo(f"{score}\n{_crashes(hunts)}\n")
    for each in sorted(hunts, key=lambda each: each.outcome != "caught"):
        click.echo(printable(_account(each, None if verbose else _SHOWN)))
    click.echo(f"\nWithheld unless stated: {', '.join(sorted(WITHHELD))}.\n{score}")
    sys.exit(HELD if counts["caught"] == len(hunts) else DID_NOT_HOLD)


def _show_own(hunts: list[Hunt], gathered: Gathered, named: bool, verbose: bool) -> int:
    scenarios, shown = gathered.scenarios, None if verbose else _SHOWN
    whole, given = unjudged(gathered), {each.id for each in scenarios}
    judging = {
        f"{name} ({whole.rows[name].title})": names
        for name, names in whole.judging.items()
        if not whole.rows[name].not_applicable and (given.intersection(names) or name in whole.uncovered)
    }
    if others := given.difference(*whole.judging.values()):
        judging["Under no clause"] = tuple(others)
    missed = [each for each in hunts if not each.catching] if named else catches.missed(hunts, scenarios)
    caught = sum(bool(each.catching) for each in hunts)
    lines = [
        *catches.by_clause(hunts, judging, shown),
        "",
        *(_account(each, shown) for each in missed),
        *(() if named else catches.what_is_left(hunts, scenarios, verbose)),
        f"Withheld unless stated: {', '.join(sorted(WITHHELD))}.",
        *([_crashes(hunts)] if any(each.crashes for each in hunts) else []),
        f"{len(hunts)} mutants, {len(scenarios)} scenarios: {caught} caught"
        + (f", {len(missed)} missed that they should catch" if missed else ""),
    ]
    click.echo(printable("\n".join(lines)))
    return DID_NOT_HOLD if missed else HELD


def _crashes(hunts: list[Hunt]) -> str:
    crashing = [each for each in hunts if each.crashes]
    return (
        f"A crash is no catch: {len(crashing)} crashed or did not settle in some scenario, "
        f"and {sum(not each.catching for each in crashing)} of those showed in no other way."
    )


def _account(found: Hunt, shown: int | None) -> str:
    mutant = found.mutant
    label = "caught" if found.outcome == "caught" else found.outcome.upper()
    lines = [f"{label} {mutant.name} ({mutant.clause})", f"  {mutant.description}"]
    if capability := SEEN_ONLY_THROUGH.get(mutant.clause):
        lines.append(f"  judged with the capability {capability}: its clause shows through nothing else")
    if mutant.shake:
        lines.append(f"  judged with --shake {mutant.shake}")
    groups = {
        "citing its clause": found.citing,
        "citing others": found.others,
        "crashed or did not settle, not counted": found.crashes,
    }
    for title, names in groups.items():
        if names:
            lines.append(f"  {title}: {listed(names, shown)}")
    return "\n".join(lines)
