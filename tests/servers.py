"""The real command, in a process of its own."""

import os
import re
import subprocess
import sys
import time
from pathlib import Path

import httpx
import pytest

from tests import databases
from tests.clients import Api

ROOT = Path(__file__).resolve().parent.parent
DATABASE_URL = os.environ.get("DATABASE_URL")


def skip_unless_required(reason):
    """CI sets PREFSITE_TEST_EVERYTHING, and then nothing is skipped."""
    if os.environ.get("PREFSITE_TEST_EVERYTHING"):
        pytest.fail(reason)
    pytest.skip(reason)


def wait_for(find, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := find()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)
    return found


class Server:
    """On a database of its own, of the kind that the tests run on. `DATABASE_URL=""` makes it SQLite."""

    def __init__(self, folder, command=(sys.executable, str(ROOT / "manage.py")), **environment):
        self.folder, self.command = folder, list(command)
        self.home, self.log = Path(environment.get("PREFSITE_HOME", folder / "home")), folder / "server.log"
        self.environment = {**os.environ, "PREFSITE_HOME": str(self.home), **environment}
        self.environment.pop("DJANGO_SETTINGS_MODULE", None)
        if DATABASE_URL and "DATABASE_URL" not in environment:
            self.environment["DATABASE_URL"] = databases.create_for_this_run(DATABASE_URL)
        self.database = self.environment.get("DATABASE_URL") or self.home / "data/prefsite.sqlite3"
        self.process = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.kill()

    def run(self, *arguments, **environment):
        return subprocess.run(
            [*self.command, *arguments],
            env=self.environment | environment,
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=300,
        )

    def start(self):
        self.launch("serve", "--port", "0")
        self.wait_until_serving()

    def launch(self, *arguments):
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [*self.command, *arguments], env=self.environment, cwd=self.folder, stdout=log, stderr=log
            )

    def wait_until_serving(self):
        self.url = wait_for(self._address, 900)
        assert httpx.get(f"{self.url}/healthz", timeout=60, trust_env=False).status_code == 200

    def kill(self):
        self.process.kill()
        self.process.wait()

    def agent(self, name="Helpdesk", user="kim"):
        return HttpApi(self, self.run("add-agent", name, "--portal").stdout.splitlines()[-1], user)

    def first_link(self):
        return re.search(r"http\S+/welcome/\S+", self.log.read_text())[0]

    def sql(self, statement):
        return databases.execute(self.database, statement)

    def stored_bytes(self):
        files = b"".join(path.read_bytes() for path in self.home.rglob("*") if path.is_file())
        return files if isinstance(self.database, Path) else files + databases.rows_as_bytes(self.database)

    def _address(self):
        assert self.process.poll() is None, self.log.read_text()
        return (found := re.search(r"(?:is|listens) at (http://[\d.:]+),", self.log.read_text())) and found[1]


class HttpApi(Api):
    def __init__(self, server, token, user):
        super().__init__(token, user)
        self.server = server
        self.http = httpx.Client(timeout=120, trust_env=False)

    def about(self, user):
        return HttpApi(self.server, self.token, user)

    def request(self, method, route="", body=None, **headers):
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"} | headers
        content = {"json": body} if isinstance(body, dict) else {"content": body}
        return self.http.request(method, self.server.url + self.root + route, headers=headers, **content)
