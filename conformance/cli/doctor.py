import sys
from collections import Counter
from textwrap import fill, indent

import click

from conformance.cli import DID_NOT_HOLD, HELD, NOT_JUDGED
from conformance.cli.options import engine_options
from conformance.engine_choice import EngineChoice
from conformance.judging.doctor.checks import CUT_SHORT, examine
from conformance.judging.doctor.findings import Finding
from conformance.reports.text import one_line, printable

_COLOURS = {
    "ok": "green",
    "deviates": "yellow",
    "declined": None,
    "undeclared": "yellow",
    "skipped": None,
    "failed": "red",
}
_MARGIN = " " * 11


@click.command()
@engine_options
@click.option(
    "--deviates",
    "deviating",
    multiple=True,
    metavar="CHECK",
    help="You have seen the engine fail this check without the adapter. May be repeated.",
)
@click.option("--verbose", "-v", is_flag=True, help="Show the scenario of each check that did not hold.")
def command(choice: EngineChoice, deviating: tuple[str, ...], verbose: bool) -> None:
    """Check that an adapter works, and that it declines no capability that its engine takes.

    An engine that deviates from the specifications passes, if its adapter reports it faithfully.
    """
    outcomes: Counter[str] = Counter()
    with choice.clients()[0] as client:
        hello = client.hello
        click.echo(one_line(f"{hello.name} {hello.version}, dialect {hello.dialect}"))
        for assist in hello.assists:
            click.echo(f"assist: {one_line(assist)}")
        click.echo()
        for finding in examine(client, deviating):
            outcomes[finding.outcome] += 1
            _show(finding, verbose)
    click.echo("\n" + ", ".join(f"{outcomes[name]} {name}" for name in _COLOURS if outcomes[name]))
    sys.exit(DID_NOT_HOLD if outcomes["failed"] else NOT_JUDGED if finding is CUT_SHORT else HELD)


def _show(finding: Finding, verbose: bool) -> None:
    click.echo(click.style(finding.outcome.ljust(len(_MARGIN)), _COLOURS[finding.outcome]) + finding.check)
    meaning = finding.meaning and fill(f"probably: {finding.meaning}", 100, subsequent_indent="  ")
    gherkin = finding.probe.gherkin() if verbose and finding.probe else ""
    for text in filter(None, [finding.detail, meaning, gherkin]):
        click.echo(indent(printable(text), _MARGIN + "  "))
