"""The bounds of a search, as `explore` and `check` take them."""

import click

from conformance.verification.exploring.search import MAX_MEMORY, MAX_STATES

max_states_option = click.option(
    "--max-states",
    type=click.IntRange(1),
    default=MAX_STATES,
    show_default=True,
    metavar="N",
    help="States that a search may visit.",
)
max_memory_option = click.option(
    "--max-memory",
    type=click.IntRange(1),
    default=MAX_MEMORY,
    show_default=True,
    metavar="MIB",
    help="Memory that a search may use, by estimate.",
)
