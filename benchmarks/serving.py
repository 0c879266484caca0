"""A real server in a process of its own, and an agent's connection to it. Linux only: memory is read from /proc."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from itertools import islice
from pathlib import Path
from typing import Any
from uuid import uuid4

MANAGE = [sys.executable, str(Path(__file__).parent.parent / "manage.py")]


@dataclass(frozen=True)
class Server:
    address: str
    token: str
    pid: int


class Person:
    """One person's routes, over a connection that is kept alive. The standard library's client adds least to a time."""

    def __init__(self, server: Server, name: str = "") -> None:
        self.name = name or uuid4().hex
        self._headers = {"Authorization": f"Bearer {server.token}", "Content-Type": "application/json"}
        self._connection = HTTPConnection(server.address, timeout=900)

    def call(self, method: str, route: str, body: dict[str, Any] | Iterable[bytes] | None = None) -> Any:
        content = json.dumps(body, ensure_ascii=False).encode() if isinstance(body, dict) else body
        try:
            status, answer = self._send(method, route, content)
        except ConnectionError:  # the server closes a connection that has long been idle
            self._connection.close()
            status, answer = self._send(method, route, content)
        if status >= 400:
            raise Refused(f"{method} {route}: {status} {answer!r}")
        return json.loads(answer or "null")

    def say(self, text: str) -> Any:
        return self.call("POST", "/conversations", {"messages": [{"role": "user", "content": text}]})

    def note(self, text: str) -> Any:
        return self.call("POST", "/memories", {"text": text})

    def ask(self, query: str) -> Any:
        return self.call("POST", "/context", {"query": query, "limit": 5})

    def _send(self, method: str, route: str, content: bytes | Iterable[bytes] | None) -> tuple[int, bytes]:
        self._connection.request(method, f"/api/v1/users/{self.name}{route}", content, self._headers)
        response = self._connection.getresponse()
        return response.status, response.read()


class Refused(Exception):
    pass


@contextmanager
def serving(home: Path, *options: str, **settings: str) -> Iterator[Server]:
    environment = environment_of(home, **settings)
    token = add_agent(environment)
    command = [*MANAGE, "serve", "--port", "0", *options]
    with (
        (home / "server.log").open("w") as log,
        subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=log) as process,
    ):
        try:
            assert process.stdout
            [address] = re.findall(r"http://([\d.:]+)", process.stdout.readline().decode())
            yield Server(address, token, process.pid)
        finally:
            process.kill()


def environment_of(home: Path, **settings: str) -> dict[str, str]:
    return {**os.environ, "PREFSITE_HOME": str(home), "PREFSITE_RATE_LIMIT": "1000000/minute", **settings}


def add_agent(environment: dict[str, str]) -> str:
    """Its token."""
    command = [*MANAGE, "add-agent", f"Benchmark {uuid4().hex}", "--portal"]
    return subprocess.check_output(command, env=environment, text=True).split()[-1]


def fill(person: Person, statements: Iterator[str], count: int) -> None:
    """Passing 1,000 memories starts a consolidation, which is got out of the way here."""
    for text in islice(statements, count + 1):
        person.note(text)
    person.call("POST", "/consolidate")
    while not person.call("GET", f"/memories?offset={count - 1}")["results"]:  # some were merged
        person.note(next(statements))


def megabytes(pid: int, figure: str = "VmRSS") -> float:
    return int(re.findall(rf"{figure}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) / 1024
