import importlib

import pytest


@pytest.fixture(scope="session")
def mem0(tmp_path_factory):
    """Importing it reads these. Otherwise it reports to its makers, and writes to the home folder."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MEM0_TELEMETRY", "False")
        patch.setenv("MEM0_DIR", str(tmp_path_factory.mktemp("mem0")))
        return importlib.import_module("mem0")


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")


@pytest.fixture
def client(mem0, server, live):
    made = mem0.MemoryClient(api_key=live.token, host=server.url)
    yield made
    made.client.close()
