from contextlib import ExitStack
from functools import cache

import pytest

from conformance.engine_choice import EngineChoice
from tests.engines.driving import Driver
from tests.engines.shipped import PROGRAMS


@pytest.fixture(scope="session")
def connected(require):
    """Gives the client of a shipped adapter, by name. Each is started once."""
    with ExitStack() as stack:

        @cache
        def client(name):
            require(*PROGRAMS[name])
            return stack.enter_context(EngineChoice(name).clients()[0])

        yield client


@pytest.fixture
def driver(connected):
    return lambda name: Driver(connected(name))
