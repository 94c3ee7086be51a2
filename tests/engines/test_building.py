"""An adapter's build that never ends."""

import sys

import pytest

from conformance.adapters import building
from conformance.errors import InputError


def test_a_build_that_hangs_is_stopped_and_not_kept(tmp_path, monkeypatch):
    monkeypatch.setenv("BPMN_CONFORMANCE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(building, "BUILD_SECONDS", 0.2)
    (tmp_path / "sources").mkdir()
    hanging = [sys.executable, "-c", "import signal; signal.pause()"]
    for _ in range(2):
        with pytest.raises(InputError, match=r"the adapter for slow: .* did not end within 0\.2 seconds"):
            building.built("slow", tmp_path / "sources", [hanging])
