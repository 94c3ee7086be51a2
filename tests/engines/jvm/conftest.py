import pytest

from conformance.adapters.jvm import launch
from tests.engines.jvm.driving import Adapter


@pytest.fixture
def running(connected):
    return lambda name: Adapter(connected(name))


@pytest.fixture(params=launch.PINNED)
def adapter(request, running):
    return running(request.param)
