"""A PostgreSQL and a Redis of the tests' own, which they may stop."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import redis

from tests.servers import skip_unless_required, wait_for


def program(name):
    """Debian keeps PostgreSQL's programs off the path."""
    folders = [os.environ["PATH"], *map(str, Path("/usr/lib/postgresql").glob("*/bin"))]
    return shutil.which(name, path=os.pathsep.join(folders)) or skip_unless_required(f"{name} is not installed")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class PostgreSQL:
    def __init__(self):
        self.program, self.port = program("pg_ctl"), free_port()
        self.url = f"postgres://postgres@127.0.0.1:{self.port}/postgres"
        self.user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root

    def __enter__(self):
        self.folder = tempfile.mkdtemp(prefix="prefsite-postgresql-")
        if self.user:
            shutil.chown(self.folder, self.user)
        self._control("init", "-o", "--username=postgres --auth=trust --encoding=UTF8 --no-locale --no-sync")
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        self._control("start", "--log", "log", "-o", f"-F -h 127.0.0.1 -p {self.port} -k {self.folder}")

    def stop(self):
        self._control("stop")

    def _control(self, *arguments):
        subprocess.run([self.program, "--pgdata", "data", *arguments], cwd=self.folder, user=self.user, check=True)


class Redis:
    """It saves nothing, so a restart loses every message."""

    def __init__(self, folder):
        self.program, self.folder, self.port = program("redis-server"), folder, free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()

    def start(self):
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", "", "--logfile", "redis.log"]
        self.process = subprocess.Popen([self.program, *options], cwd=self.folder)
        wait_for(self._answers)

    def stop(self):
        self.process.kill()
        self.process.wait()

    @contextmanager
    def stopped(self):
        self.stop()
        try:
            yield
        finally:
            self.start()

    @contextmanager
    def frozen(self):
        """It takes connections and never answers."""
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)

    def _answers(self):
        with suppress(redis.ConnectionError), redis.from_url(self.url) as client:
            return client.ping()
