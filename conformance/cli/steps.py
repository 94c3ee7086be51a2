import click

from conformance.scenarios.vocabulary import STEPS


@click.command()
@click.option("--markdown", is_flag=True, help="As a Markdown table.")
def command(markdown: bool) -> None:
    """List the steps that scenarios are written in.

    Words in [brackets] are optional, (a|b) is a choice, and {braces} stand for a name or a value.
    """
    if markdown:
        click.echo("| Step | Example | Meaning |\n|---|---|---|")
    for step in STEPS:
        wording = f"{step.keyword} {step.wording}{':' if step.argument else ''}"
        if markdown:
            cells = f"`{wording}`", f"`{step.example()}`", step.meaning
            click.echo("| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |")
        else:
            click.echo(f"{click.style(wording, bold=True)}\n    {step.meaning}\n    e.g. {step.example()}\n")
