"""One agent's `context`, while another does its worst.

It asks about a person with 100 memories, 30 times alone and 30 times beside the other, in three rounds.
"""

import socket
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import median
from threading import Event
from time import sleep

from benchmarks import invented
from benchmarks.serving import Person, Server, add_agent, environment_of, serving
from benchmarks.timing import compare, heading, timed

HELD, WRITERS, UPLOADS = 100, 32, 200
ROUNDS, ASKED_A_ROUND = 3, 30
SETTLING_SECONDS = 2


def measure(folder: Path) -> None:
    home = folder / "fairness"
    with serving(home) as server:
        rival = replace(server, token=add_agent(environment_of(home)))
        kim, said, asked = Person(server), invented.statements("en"), invented.queries("en")
        for text in islice(said, HELD):
            kim.note(text)

        def row(name: str, nuisance: Callable[[], AbstractContextManager[None]], target: float) -> None:
            alone, beside = [], []
            for _ in range(ROUNDS):
                alone += [timed(kim.ask, query) for query in islice(asked, ASKED_A_ROUND)]
                with nuisance():
                    sleep(SETTLING_SECONDS)
                    beside += [timed(kim.ask, query) for query in islice(asked, ASKED_A_ROUND)]
            compare(f"`context` while {name}, against alone", median(beside) * 1000, median(alone) * 1000, target)

        heading("beside a greedy agent")
        row(f"another agent writes on {WRITERS} connections", partial(_writing, rival), 3)
        row(f"{UPLOADS} uploads trickle", partial(_trickling, rival), 1.2)


@contextmanager
def _writing(server: Server) -> Iterator[None]:
    """Each connection is about a new person, so that no write waits for another's profile."""
    enough = Event()

    def write(statements: list[str]) -> None:
        person = Person(server)
        for text in statements:
            if not enough.is_set():
                person.say(text)

    said = list(invented.statements("en"))
    with ThreadPoolExecutor(WRITERS) as pool:
        writers = pool.map(write, [said[number::WRITERS] for number in range(WRITERS)])
        try:
            yield
        finally:
            enough.set()
        list(writers)  # raises if a write was refused


@contextmanager
def _trickling(server: Server) -> Iterator[None]:
    """Each upload sends a line a second."""
    host, port = server.address.split(":")
    enough = Event()

    def trickle() -> None:
        while not enough.is_set():
            for upload in uploads:
                upload.sendall(b"Keeps bees\n")
                sleep(1 / UPLOADS)

    with ExitStack() as stack:
        uploads = [stack.enter_context(socket.create_connection((host, int(port)))) for _ in range(UPLOADS)]
        for number, upload in enumerate(uploads):
            head = f"POST /api/v1/users/uploader-{number}/import HTTP/1.1\r\nHost: {host}\r\nContent-Length: 999999"
            upload.sendall(f"{head}\r\nAuthorization: Bearer {server.token}\r\n\r\n".encode())
        sender = stack.enter_context(ThreadPoolExecutor(1)).submit(trickle)
        try:
            _wait_for_imports(server)
            yield
        finally:
            enough.set()
        sender.result()
    _wait_for_imports(server)


def _wait_for_imports(server: Server) -> None:
    """An import that is sent last takes its turn after the others have begun, or been cleared away."""
    Person(server).call("POST", "/import", [b"Keeps bees"])
