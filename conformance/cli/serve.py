import os
import sys

import click

from conformance.engine_choice import PROGRAMS, EngineChoice, new_adapter
from conformance.protocol.serving import claim_standard_input, claim_standard_output, serve


@click.command()
@click.option("--engine", default="reference", show_default=True, metavar="NAME", help="As for `run`.")
def command(engine: str) -> None:
    """Speak the adapter protocol on standard input and output.

    With the reference engine, that shows what a right reply looks like.
    """
    if engine in PROGRAMS:
        words = EngineChoice(engine).command()
        os.execvp(words[0], words)
    requests, replies = claim_standard_input(), claim_standard_output()
    sys.path.append("")  # So that module:Class finds a file in the current folder.
    serve(new_adapter(engine), requests, replies)
