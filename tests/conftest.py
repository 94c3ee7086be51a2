import os
import shutil
import subprocess
import sys
from functools import partial

import pytest
from hypothesis import HealthCheck, settings

from conformance.scenarios.feature_files import read_scenarios

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


# Tests run pytest as a user would, and those runs are no workers of this one.
os.environ.pop("PYTEST_XDIST_TESTRUNUID", None)


@pytest.fixture(scope="session")
def cli():
    """Runs the command as a user would, and makes sure that it shows no traceback."""

    def run(*arguments, **options):
        command = [sys.executable, "-m", "conformance", *map(str, arguments)]
        result = subprocess.run(command, capture_output=True, text=True, timeout=600, **options)
        assert "Traceback" not in result.stdout + result.stderr
        return result

    return run


@pytest.fixture
def command(cli, tmp_path):
    """As `cli`, in the test's own folder."""
    return partial(cli, cwd=tmp_path)


@pytest.fixture(scope="session")
def suite():
    return read_scenarios()


@pytest.fixture(scope="session")
def suite_by_id(suite):
    return {scenario.id: scenario for scenario in suite}


@pytest.fixture(scope="session")
def require():
    """Skips a test whose programs are missing. `.ci/run` installs them all, so there that is a failure."""

    def check(*programs):
        if missing := [program for program in programs if not shutil.which(program)]:
            stop = pytest.fail if os.environ.get("BPMN_CONFORMANCE_NO_SKIPS") else pytest.skip
            stop(f"{', '.join(missing)} is not installed")

    return check
