import pytest

from conformance.adapters.jvm import launch
from conformance.engine_choice import EngineChoice
from tests.engines.jvm.driving import TOOLS, Adapter


@pytest.fixture(scope="session")
def running(require):
    require(*TOOLS)
    clients = {}

    def fresh(name):
        if name not in clients:
            [clients[name]] = EngineChoice(name).clients()
        clients[name].request("reset")
        return Adapter(clients[name])

    yield fresh
    for client in clients.values():
        client.close()


@pytest.fixture(params=launch.PINNED)
def adapter(request, running):
    return running(request.param)
