"""A PostgreSQL and a Redis that a benchmark or a test starts for itself, and may stop."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Self

import redis
from redis.backoff import ConstantBackoff
from redis.retry import Retry


class NotInstalled(Exception):
    pass


def program(name: str) -> str:
    """Debian keeps PostgreSQL's programs off the path."""
    folders = [os.environ["PATH"], *map(str, Path("/usr/lib/postgresql").glob("*/bin"))]
    if not (path := shutil.which(name, path=os.pathsep.join(folders))):
        raise NotInstalled(f"{name} is not installed")
    return path


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


class PostgreSQL:
    def __init__(self) -> None:
        self.program, self.port = program("pg_ctl"), free_port()
        self.url = f"postgres://postgres@127.0.0.1:{self.port}/postgres"
        self.user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root

    def __enter__(self) -> Self:
        self.folder = tempfile.mkdtemp(prefix="prefsite-postgresql-")
        if self.user:
            shutil.chown(self.folder, self.user)
        self._control("init", "-o", "--username=postgres --auth=trust --encoding=UTF8 --no-locale --no-sync")
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()
        shutil.rmtree(self.folder)

    def start(self) -> None:
        self._control("start", "--log", "log", "-o", f"-F -h 127.0.0.1 -p {self.port} -k {self.folder}")

    def stop(self) -> None:
        self._control("stop")

    def _control(self, *arguments: str) -> None:
        command = [self.program, "--pgdata", "data", *arguments]
        subprocess.run(command, cwd=self.folder, user=self.user, stdout=subprocess.DEVNULL, check=True)


class Redis:
    """It saves nothing, so a restart loses every message."""

    def __init__(self, folder: Path) -> None:
        self.program, self.folder, self.port = program("redis-server"), folder, free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()

    def start(self) -> None:
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", "", "--logfile", "redis.log"]
        self.process = subprocess.Popen([self.program, *options], cwd=self.folder)
        with redis.Redis("127.0.0.1", self.port) as client:
            Retry(ConstantBackoff(0.05), retries=2400).call_with_retry(client.ping, lambda error: None)

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()

    @contextmanager
    def stopped(self) -> Iterator[None]:
        self.stop()
        try:
            yield
        finally:
            self.start()

    def frozen(self) -> AbstractContextManager[None]:
        return frozen(self.process)


@contextmanager
def frozen(server: subprocess.Popen[bytes]) -> Iterator[None]:
    """Meanwhile it takes connections and never answers."""
    server.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        server.send_signal(signal.SIGCONT)
