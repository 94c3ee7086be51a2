"""Jobs that time a whole process, and verify what it printed or wrote."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from tempfile import mkdtemp
from time import perf_counter

from tests.benchmarks import models
from tests.benchmarks.measuring import Job, NotDone, verify

KIT = [str(Path(sys.executable).with_name("bpmn-conformance"))]
PYTEST = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "-p", "pytest_bdd.plugin"]
# Other installed plugins would be charged to pytest-bdd.
_ENVIRONMENT = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}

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


def process(command, folder: Path, prints: str, statuses=(0,)) -> Job:
    """`prints` is a pattern that the output must contain."""

    def job():
        began = perf_counter()
        result = subprocess.run(
            command, cwd=folder, env=_ENVIRONMENT, input="", capture_output=True, text=True, timeout=600
        )
        elapsed = perf_counter() - began
        output = result.stdout + result.stderr
        if result.returncode not in statuses or not re.search(prints, output):
            raise NotDone(f"exit status {result.returncode}, and looked for {prints!r} in: {output[-500:]}")
        return elapsed

    return job


def written(file: Path, text: str) -> Path:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)
    return file


class Scenarios:
    """Every way in that takes feature files, on one folder or file of them."""

    def __init__(self, folder: Path, features: Path, count: int) -> None:
        self.folder, self.features, self.count = folder, features, count
        folder.mkdir(exist_ok=True)

    def kit(self, *arguments, prints, statuses=(0,)) -> Job:
        return process([*KIT, *arguments], self.folder, prints, statuses)

    @property
    def paths(self):
        """The shipped suite is the default, and is named only where it must be."""
        return [] if self.features.is_dir() else [self.features]

    def run(self, *options) -> Job:
        return self.kit("run", *self.paths, *options, prints=f" {self.count} scenarios: {self.count} pass")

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


def explore(file: Path) -> Job:
    """The model must have one outcome, in which its instance has completed."""
    return process([*KIT, "explore", file], file.parent, r"(?s)main: completed.*\n1 outcome in")


def fuzz(folder: Path, cases: int) -> Job:
    command = [*KIT, "fuzz", "--seed", "1", "--cases", str(cases)]
    # Those whose outcomes are too many to explore are tried, but not judged.
    most = "|".join(f"{cases - left} cases judged, {left} not judged" for left in range(cases // 2 + 1))
    return process(command, folder, f" ({most}), 0 disagreements")
