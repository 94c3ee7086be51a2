import json
import os
import select
import shlex
import signal
import sys
from contextlib import suppress
from pathlib import Path

import pytest

SCENARIO = """
  @id:{name}-{number}
  Scenario: {name}
    Given the process "order":
      | id    | element     | trigger       | next |
      | start | start event |               | wait |
      | wait  | catch event | signal {name} | done |
      | done  | end event   |               |      |
    And an instance started with note = "{note}"
    When the signal "{name}" is broadcast
    Then "wait" has fired once
"""


class Bench:
    """A folder with a feature file that has one scenario for each signal name."""

    def __init__(self, folder, cli):
        self.folder, self.cli = folder, cli

    def arguments(self, *names, note=""):
        scenarios = (
            SCENARIO.format(name=name, number=number, note=note) for number, name in enumerate(names)
        )
        (self.folder / "own.feature").write_text("Feature: Own\n" + "".join(scenarios))
        return ["run", str(self.folder / "own.feature"), "--json", str(self.folder / "results.json")]

    def fake(self, fault):
        program = [sys.executable, str(Path(__file__).with_name("fake.py")), fault, str(self.folder)]
        return ["--adapter", shlex.join(program)]

    def run(self, fault, *names, timeout=60, note=""):
        return self.cli(*self.arguments(*names, note=note), *self.fake(fault), "--timeout", timeout)

    @property
    def results(self):
        return json.loads((self.folder / "results.json").read_text())

    @property
    def verdicts(self):
        return [scenario["verdict"] for scenario in self.results["scenarios"]]

    def noted(self, kind):
        file = self.folder / kind
        return list(map(int, file.read_text().split())) if file.exists() else []

    def survivors(self):
        return [pid for pid in self.noted("adapters") + self.noted("children") if not ends(pid)]


def ends(pid):
    """A process that was killed may take a moment to go."""
    try:
        handle = os.pidfd_open(pid)
    except ProcessLookupError:
        return True
    ended = select.select([handle], [], [], 10)[0]
    os.close(handle)
    return bool(ended)


@pytest.fixture
def bench(tmp_path, cli):
    if not hasattr(os, "pidfd_open"):
        pytest.skip("watching for processes left running needs Linux")
    bench = Bench(tmp_path, cli)
    yield bench
    survivors = bench.survivors()
    for pid in survivors + bench.noted("daemons"):
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)
    assert not survivors, "the harness left these running"
