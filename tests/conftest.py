import uuid
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import settings as hypothesis_settings

from profiles import conf
from profiles.jobs import queue
from profiles.language.encoding.encoder import DIMENSIONS
from profiles.memory.privacy import likenesses
from tests.clients import AgentApi
from tests.servers import DATABASE_URL, Server

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
hypothesis_settings.load_profile("seeded")


def pytest_runtest_setup(item):
    if DATABASE_URL and item.get_closest_marker("sqlite"):
        pytest.skip("it is about SQLite, and DATABASE_URL is set")


@pytest.fixture
def kim(db):
    """The agent Helpdesk, talking about kim."""
    return AgentApi()


@pytest.fixture
def other_agent(db):
    """The agent Shop, which is no portal, talking about kim too."""
    return AgentApi("Shop", portal=False)


@pytest.fixture
def signed_in(client, kim):
    """kim's own browser."""
    client.force_login(kim.account())
    return client


@pytest.fixture
def reader():
    return conf.reader()


@pytest.fixture
def tune(settings):
    def tune(**figures):
        settings.PREFSITE_TUNING = replace(settings.PREFSITE_TUNING, **figures)

    return tune


@pytest.fixture
def seeded_likenesses(monkeypatch):
    """Whether a deletion bars a borderline wording depends on the person's key, which is new in every run."""
    planes = np.random.default_rng(1).choice([-0.5, 0.5], (likenesses.PLANES, DIMENSIONS))
    monkeypatch.setattr(likenesses, "_planes", lambda profile: planes)


@pytest.fixture
def run_jobs():
    def run_jobs():
        while due := queue.due():
            for job_id in due:
                queue.run(job_id)

    return run_jobs


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        running.helpdesk = running.agent()
        yield running


@pytest.fixture
def live(server):
    """Helpdesk over HTTP, talking about a new person."""
    return server.helpdesk.about(uuid.uuid4().hex)
