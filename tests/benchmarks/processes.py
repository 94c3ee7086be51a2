"""Jobs that time a whole process, and verify what it printed or wrote."""

import json
import os
import re
import subprocess
import sys
from compileall import compile_dir
from functools import cache
from pathlib import Path
from tempfile import mkdtemp
from time import perf_counter

from attrs import frozen

from conformance.cache import CACHE_VARIABLE
from conformance.engine_choice import EngineChoice
from conformance.errors import InputError
from tests.benchmarks import models
from tests.benchmarks.measuring import Job, NotDone, verify

ROOT = Path(__file__).parents[2]
KIT = [sys.executable, "-c", "from conformance.cli import main; main()"]
PYTEST = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "-p", "pytest_bdd.plugin"]

# A child starts with its parent's peak, so the one that is weighed needs a small parent.
_WEIGHING = """\
import resource, subprocess, sys, time
began = time.perf_counter()
try:
    subprocess.run(sys.argv[2:], check=True, timeout=float(sys.argv[1]))
except subprocess.TimeoutExpired:
    print("weighed: inf inf")
else:
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print("weighed:", time.perf_counter() - began, peak)
"""

_EMPTY_STEPS = """\
from pytest_bdd import given, scenarios, then, when

scenarios("empty.feature")

@given("a model")
@given("an instance")
@when("it is changed")
@when("it is completed")
@then("it has fired")
@then("it has ended")
def nothing():
    pass
"""


@frozen
class Kit:
    """One checkout, run from a folder elsewhere."""

    folder: Path
    root: Path = ROOT

    def __attrs_post_init__(self):
        self.folder.mkdir(parents=True, exist_ok=True)
        _compile(self.root)

    def launch(self, command, prints: str, statuses=(0,), **variables) -> tuple[float, re.Match]:
        """`prints` is a pattern that the output must contain."""
        # Other installed plugins would be charged to pytest-bdd.
        variables |= {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONPATH": str(self.root)}
        options = {"cwd": self.folder, "env": os.environ | variables, "timeout": 600}
        began = perf_counter()
        result = subprocess.run(command, input="", capture_output=True, text=True, **options)
        elapsed = perf_counter() - began
        output = result.stdout + result.stderr
        if result.returncode not in statuses or not (found := re.search(prints, output)):
            raise NotDone(f"exit status {result.returncode}, and looked for {prints!r} in: {output[-500:]}")
        return elapsed, found

    def run(self, *arguments, **checks) -> tuple[float, re.Match]:
        return self.launch([*KIT, *arguments], **checks)

    def job(self, *arguments, **checks) -> Job:
        return lambda: self.run(*arguments, **checks)[0]

    def weigh(self, *arguments, prints: str, limit: float | None) -> tuple[float, float]:
        """Seconds, and the peak of resident bytes. Both are infinite if the limit of seconds is reached."""
        command = [sys.executable, "-c", _WEIGHING, str(limit or 500), *KIT, *arguments]
        ending = rf"(?:{prints}.*|(?=weighed: inf))" if limit else f"{prints}.*"
        _, found = self.launch(command, rf"(?s){ending}weighed: (\S+) (\S+)")
        return float(found[1]), float(found[2])


@cache
def _compile(root: Path) -> None:
    """As an installer does. Where Python may write no bytecode, each start would compile the sources."""
    for package in "conformance", "refengine":
        compile_dir(root / package, quiet=2)


def process(command, folder: Path, prints: str, statuses=(0,)) -> Job:
    return lambda: Kit(folder).launch(command, prints, statuses)[0]


def starts(engine: str) -> bool:
    """This builds its adapter, if that has not been done."""
    try:
        with EngineChoice(engine).clients()[0] as client:
            return bool(client.hello)
    except InputError:
        return False


def written(file: Path, text: str) -> Path:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)
    return file


class Scenarios:
    """Every way in that takes feature files, on one folder or file of them."""

    def __init__(self, folder: Path, features: Path, count: int) -> None:
        self.folder, self.features, self.count = folder, features, count
        folder.mkdir(parents=True, exist_ok=True)

    def kit(self, *arguments, prints, statuses=(0,)) -> Job:
        return process([*KIT, *arguments], self.folder, prints, statuses)

    @property
    def paths(self):
        """The shipped suite is the default, and is named only where it must be."""
        return [] if self.features.is_dir() else [self.features]

    def run(self, *options) -> Job:
        return self.kit("run", *self.paths, *options, prints=f" {self.count} scenarios?: {self.count} pass")

    def first_run(self) -> Job:
        def job():
            empty = {CACHE_VARIABLE: mkdtemp(dir=self.folder)}
            return Kit(self.folder).run("run", *self.paths, prints=f": {self.count} pass", **empty)[0]

        return job

    def failing(self, *options) -> Job:
        """Every generated scenario fails on this engine, so all of them are there to be grouped."""
        engine, prints = "mutant:boundary-always-interrupts", f" 0 pass, {self.count} fail"
        return self.kit("run", *self.paths, "--engine", engine, *options, prints=prints, statuses=(1,))

    def check(self) -> Job:
        return self.kit("check", *(self.paths or ["--suite"]), prints=f"{self.count} of {self.count} scen")

    def export(self) -> Job:
        def job():
            with_no_earlier_export = mkdtemp(dir=self.folder)
            prints = f": {self.count} scenarios"
            return self.kit("export", with_no_earlier_export, *self.paths, prints=prints)()

        return job

    def pytest_bdd(self) -> Job:
        text = f"from conformance.bindings.pytest_bdd import scenarios\nscenarios({str(self.features)!r})\n"
        return self._pytest(written(self.folder / "test_bound.py", text))

    def empty_pytest_bdd(self) -> Job:
        written(self.folder / "empty.feature", models.feature(self.count, empty=True))
        return self._pytest(written(self.folder / "test_empty.py", _EMPTY_STEPS))

    def _pytest(self, module: Path) -> Job:
        return process([*PYTEST, module], self.folder, rf"\b{self.count} passed")

    def behave(self) -> Job:
        root = self.folder / "features"
        written(root / "steps" / "bpmn.py", "from conformance.bindings.behave import bind\nbind()\n")
        (root / self.features.name).symlink_to(self.features)
        command = [sys.executable, "-m", "behave", "--format", "progress"]
        return process(command, self.folder, rf"\b{self.count} scenarios passed, 0 failed")

    def reports(self) -> dict[str, Job]:
        """Each format, rendered from the results of one run."""
        self.run("--json", "results.json")()
        last = json.loads((self.folder / "results.json").read_text())["scenarios"][-1]["id"]
        passed, tests = f"Scenarios: {self.count} pass", f'tests="{self.count}"'
        marks = {"json": last, "status": passed, "junit": tests, "badge": "</svg>", "html": last}
        return {f"`report --{form}`": self._report(form, mark) for form, mark in marks.items()}

    def _report(self, form: str, mark: str) -> Job:
        file = self.folder / f"report.{form}"

        def job():
            file.unlink(missing_ok=True)
            elapsed = self.kit("report", "results.json", f"--{form}", file, prints="")()
            verify(mark in file.read_text(), True, f"{mark!r} is in the report")
            return elapsed

        return job


def validate(file: Path) -> Job:
    return process([*KIT, "validate", file], file.parent, ": ok")


def explore(file: Path, *options) -> Job:
    """The model must have one outcome, in which its instance has completed."""
    return process([*KIT, "explore", file, *options], file.parent, r"(?s)main: completed.*\n1 outcome in")


def explore_open(file: Path) -> Job:
    """Only a complete search that finds no fault has the exit status 0."""
    return process([*KIT, "explore", "--open", file], file.parent, "states")


def fuzz_models(folder: Path) -> Job:
    command = [*KIT, "fuzz", "--model", folder, "--seed", "1", "--cases", "10"]
    return process(command, folder, r"\b[1-9]\d* cases.* 0 disagreements")


def fuzz(folder: Path, cases: int) -> Job:
    command = [*KIT, "fuzz", "--seed", "1", "--cases", str(cases)]
    # Those whose outcomes are too many to explore are tried, but not judged.
    most = "|".join(f"{cases - left} cases judged, {left} not judged" for left in range(cases // 2 + 1))
    return process(command, folder, f" ({most}), 0 disagreements")
