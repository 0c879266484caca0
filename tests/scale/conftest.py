import uuid
from contextlib import ExitStack
from dataclasses import dataclass

import pytest

from benchmarks.services import NotInstalled, PostgreSQL, Redis
from tests import databases
from tests.servers import HttpApi, Server, skip_unless_required, wait_for


@dataclass
class Site:
    one: Server
    other: Server
    worker: Server
    beat: Server

    def start_worker(self):
        self.worker.launch("worker")
        self.wait_for_worker()

    def wait_for_worker(self):
        wait_for(lambda: "has started" in self.worker.log.read_text() or self.worker.process.poll() is not None)
        assert self.worker.process.poll() is None, self.worker.log.read_text()

    def through_both(self, token):
        user = uuid.uuid4().hex
        return HttpApi(self.one, token, user), HttpApi(self.other, token, user)


def installed(service, *arguments):
    try:
        return service(*arguments)
    except NotInstalled as error:
        skip_unless_required(str(error))


@pytest.fixture(scope="package")
def postgresql():
    with installed(PostgreSQL) as running:
        yield running


@pytest.fixture(scope="package")
def redis(tmp_path_factory):
    with installed(Redis, tmp_path_factory.mktemp("redis")) as running:
        yield running


@pytest.fixture(scope="package")
def site(tmp_path_factory, postgresql, redis):
    """Two web processes, a worker and the beat, all started at once on an empty database and an empty folder."""
    shared = {
        "DATABASE_URL": databases.create(postgresql.url),
        "REDIS_URL": redis.url,
        "PREFSITE_HOME": str(tmp_path_factory.mktemp("home")),
        "PREFSITE_RATE_LIMIT": "300/day",
    }
    serve = ("serve", "--port", "0")
    commands = {"one": serve, "other": serve, "worker": ["worker"], "beat": ["beat"]}
    site = Site(**{name: Server(tmp_path_factory.mktemp(name), **shared) for name in commands})
    with ExitStack() as running:
        for name, command in commands.items():
            getattr(site, name).launch(*command)
            running.callback(getattr(site, name).kill)
        site.one.wait_until_serving()
        site.other.wait_until_serving()
        site.wait_for_worker()
        yield site


@pytest.fixture
def both(site):
    """A new agent, talking about a new person through each web process."""
    return site.through_both(site.one.agent(uuid.uuid4().hex).token)
