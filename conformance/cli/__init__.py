"""The command line. Each command is a module of the same name, imported only when it is called."""

import atexit
import gc
import importlib
import sys
from typing import Any

import click

from conformance import __version__
from conformance.cli.interrupts import treat_signals_as_interrupts
from conformance.errors import AdapterError, InputError
from conformance.reports.text import printable

HELD, DID_NOT_HOLD, NOT_JUDGED, INTERRUPTED = 0, 1, 2, 130

COMMANDS = {
    "run": "Run the suite, or your own feature files, on an engine.",
    "bug-report": "Write a shrunk model and a page on a failure, for the engine's tracker.",
    "doctor": "Check that an adapter works.",
    "serve": "Speak the adapter protocol on standard input and output.",
    "steps": "List the steps that scenarios are written in.",
    "validate": "Say whether the reference engine can run a model and, if not, why.",
    "explore": "List every outcome of a model or, with --open, its deadlocks and failures.",
    "check": "Model-check the properties of the specifications.",
    "fuzz": "Compare an engine with the reference on generated scenarios.",
    "mutants": "Run the suite against deliberately wrong engines.",
    "report": "Merge and render results.",
    "diff": "Say which status rows changed between two results.",
    "export": "Write the suite as .bpmn files and JSON.",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        module = f"{__name__}.{cmd_name.replace('-', '_')}"
        return importlib.import_module(module).command if cmd_name in COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        # Scenarios, models and states live long and hold no cycles: collecting often only re-reads them.
        gc.set_threshold(500_000)
        atexit.register(gc.freeze)
        treat_signals_as_interrupts()
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            sys.exit(INTERRUPTED)
        except BrokenPipeError:
            raise
        except (InputError, AdapterError, OSError) as error:
            complain(error)
            sys.exit(NOT_JUDGED)


def complain(error: Exception) -> None:
    log = error.log if isinstance(error, AdapterError) else ""
    click.echo(printable(f"Error: {error}\n{log}".rstrip()), err=True)


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(__version__, prog_name="bpmn-conformance")
def main() -> None:
    """A conformance kit for BPMN execution.

    Exit status: 0 all held; 1 something was judged and did not hold; 2 nothing could be judged.
    """
