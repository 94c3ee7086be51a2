import subprocess
import sys
from pathlib import Path

import pytest

from tests.benchmarks.drivers.reference import Driver
from tests.benchmarks.measuring import Bench, duration
from tests.benchmarks.workloads import Workloads


def test_every_workload_runs_and_passes_its_checks():
    """But for those of the first release, which has no small sizes."""
    command = [sys.executable, "-m", "tests.benchmarks", "--quick", "engines", "commands", "scaling"]
    result = subprocess.run(
        command, cwd=Path(__file__).parents[2], capture_output=True, text=True, timeout=600
    )
    assert result.returncode == 0, result.stderr
    assert result.stdout.count("\n| --- |") == 3


@pytest.mark.parametrize(("workload", "skipped"), [("commits", "commit"), ("signal", "signal")])
def test_an_engine_that_skips_the_work_gets_no_figure(workload, skipped, tmp_path):
    idle = Workloads(type("Idle", (Driver,), {skipped: lambda *_: None}), span=0)
    bench = Bench(quick=True, folder=tmp_path)
    figures = bench.measure({workload: lambda: getattr(idle, workload)(3)})
    assert figures[workload].shown(duration) == "FAILED"
    assert len(bench.failures) == 1
