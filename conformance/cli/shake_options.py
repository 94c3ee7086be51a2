"""`--shake` and its seeds, for the commands that take them."""

import functools
from collections.abc import Callable
from typing import Any

import click

from conformance.cli.options import with_options
from conformance.judging.shaking import DEFAULT_SEEDS, MAX_SEED, MODES, Shake

_Command = Callable[..., None]
_MOST_SEEDS = 1_000_000


def shake_options(with_seed: bool = True) -> Callable[[_Command], _Command]:
    """The command gets them as one argument, `shake`. `fuzz` has a `--seed` of its own."""
    options = [
        click.option(
            "--shake",
            "mode",
            type=click.Choice(list(MODES)),
            help="Disturb the engine: restart it after every request, or run it under other schedules.",
        ),
        click.option(
            "--seeds",
            type=click.IntRange(1, _MOST_SEEDS),
            metavar="N",
            help=f"For --shake schedule: try the seeds 1 to N.  [default: {DEFAULT_SEEDS}]",
        ),
    ]
    if with_seed:
        options.append(
            click.option(
                "--seed",
                "first_seed",
                type=click.IntRange(1, MAX_SEED),
                metavar="SEED",
                help="For --shake schedule: try this seed alone or, with --seeds, N from this one on.",
            )
        )

    def add_to(command: _Command) -> _Command:
        @functools.wraps(command)
        def with_shake(
            mode: str | None, seeds: int | None, first_seed: int | None = None, **others: Any
        ) -> None:
            if mode != "schedule" and (seeds or first_seed):
                raise click.UsageError(f"{'--seeds' if seeds else '--seed'} needs --shake schedule")
            first, count = first_seed or 1, seeds or (1 if first_seed else DEFAULT_SEEDS)
            chosen = range(first, min(first + count, MAX_SEED + 1)) if mode == "schedule" else ()
            command(shake=Shake(mode, chosen) if mode else None, **others)

        return with_options(with_shake, options)

    return add_to
