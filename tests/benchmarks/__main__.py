"""The benchmarks: `python -m tests.benchmarks`, from the root of the repository."""

import os
import platform
import re
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from tests.benchmarks import commands, engines, release, scaling
from tests.benchmarks.measuring import ROUNDS, Bench

SECTIONS = {"release": release, "engines": engines, "commands": commands, "scaling": scaling}


@click.command()
@click.argument("sections", nargs=-1, type=click.Choice(list(SECTIONS)))
@click.option("--quick", is_flag=True, help="One round at tiny sizes, to see that the workloads run.")
def main(sections, quick):
    """Measure the kit and its peers, and print Markdown tables. With no section named, all are run.

    Install the extra [benchmarks]. camunda-python is measured on Python 3.12 or later,
    bpmn-engine if Node.js is installed, and Operaton and Flowable if Java and Maven are.
    The exit status is 1 if some work was not done.
    """
    with TemporaryDirectory() as folder:
        bench = Bench(quick, Path(folder))
        click.echo(_setting(bench))
        for name in dict.fromkeys(sections or SECTIONS):
            click.echo(f"\n## {name.capitalize()}\n\n{SECTIONS[name].section(bench)}")
    for failure in bench.failures:
        click.echo(f"FAILED {failure}", err=True)
    sys.exit(bool(bench.failures))


def _setting(bench: Bench) -> str:
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    runtimes = [f"{platform.python_implementation()} {platform.python_version()}"]
    for program, name in ("node", "Node.js "), ("java", ""):
        if shutil.which(program):
            printed = subprocess.run([program, "--version"], capture_output=True, text=True).stdout
            runtimes.append(name + printed.partition("\n")[0])
    packages = [engine.title for engine in engines.contestants(bench).values() if engine]
    packages += [f"{name} {version(name)}" for name in ("pytest-bdd", "behave")]
    method = f"Medians of up to {ROUNDS} interleaved rounds. † marks a slow job that ran only once or twice."
    return "\n".join(
        [
            f"- {_processor()}, {os.cpu_count()} cores, {memory:.0f} GiB, {platform.system()}",
            f"- {', '.join(runtimes)}",
            f"- {', '.join(packages)}",
            f"- {bench.size(method, 'A quick run: its figures mean nothing.')}",
        ]
    )


def _processor() -> str:
    listing = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.+)", listing.read_text()) if listing.exists() else None
    return named[1] if named else platform.machine()


if __name__ == "__main__":
    main()
