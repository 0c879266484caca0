"""A crowd's mixed load, on SQLite and on PostgreSQL. Run as a command, it puts that crowd into a data folder.

2,000 people hold 20 memories each, but for five who hold 900 and get a fifth of the requests. Sixteen clients send
nine `context` requests to one conversation, without pause, for 30 seconds after 8 of warming. So many requests miss
the cache, and the times include waiting in line. Clients, database and server share the cores.
"""

import os
import random
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles
from uuid import uuid4

from benchmarks import invented
from benchmarks.serving import MANAGE, Person, Server, environment_of, serving
from benchmarks.timing import compare, heading, timed

PEOPLE, HEAVY_PEOPLE = 2000, 5
MEMORIES, HEAVY_MEMORIES = 20, 900
HEAVY_SHARE = 0.2
"""Of all requests."""
READS_A_WRITE = 9
CLIENTS = 16
WARMING_SECONDS, SECONDS = 8, 30


@dataclass(frozen=True)
class Times:
    """In milliseconds."""

    reads: list[float]
    writes: list[float]

    @property
    def rate(self) -> float:
        return (len(self.reads) + len(self.writes)) / SECONDS


def measure(folder: Path) -> None:
    from benchmarks.services import PostgreSQL, Redis  # only this benchmark needs the `scale` extra

    print(
        f"\n| {PEOPLE:,} people, {CLIENTS} clients | requests a second | median | 99th percentile "
        "| the same of reads | of writes |\n|---|---|---|---|---|---|"
    )
    said, asked = cycle([*islice(invented.statements("en"), HEAVY_MEMORIES, None)]), cycle([*invented.queries("en")])

    def row(name: str, server: Server) -> Times:
        _load(server, said, asked, WARMING_SECONDS)
        times = _load(server, said, asked, SECONDS)
        both = times.reads + times.writes
        figures = median(both), *(quantiles(each, n=100)[-1] for each in (both, times.reads, times.writes))
        print(f"| {name} | {times.rate:.0f} |", *(f"{each:,.0f} ms |" for each in figures), flush=True)
        return times

    _fill(home := folder / "load-sqlite")
    with serving(home) as server:
        row("SQLite", server)
    with PostgreSQL() as postgresql, Redis(folder) as redis:
        settings = {"DATABASE_URL": postgresql.url, "REDIS_URL": redis.url}
        _fill(home := folder / "load-postgresql", **settings)
        with _worker(home, **settings):
            with serving(home, **settings) as server:
                one = row("PostgreSQL and Redis", server)
            with serving(home, "--workers", "2", **settings) as server:
                two = row("the same, `--workers 2`", server)
    heading(f"on {os.cpu_count()} cores")
    compare("time for a request, two processes against one", 1000 / two.rate, 1000 / one.rate, 1)


def _load(server: Server, said: Iterator[str], asked: Iterator[str], seconds: float) -> Times:
    """Each client sends its next request as soon as it has an answer."""
    times = Times([], [])

    def client(number: int) -> None:
        person, chance = Person(server), random.Random(f"{number} {seconds}")
        for is_write in islice(cycle([True] + [False] * READS_A_WRITE), number, None):
            person.name = _name_of(chance.randrange(HEAVY_PEOPLE if chance.random() < HEAVY_SHARE else PEOPLE))
            if time.monotonic() > deadline:
                break
            if is_write:
                times.writes.append(timed(person.say, next(said)) * 1000)
            else:
                times.reads.append(timed(person.ask, next(asked)) * 1000)

    Person(server).ask("Are you there?")  # answered once the server has loaded its models
    deadline = time.monotonic() + seconds
    with ThreadPoolExecutor(CLIENTS) as pool:
        list(pool.map(client, range(CLIENTS)))
    return times


@contextmanager
def _worker(home: Path, **settings: str) -> Iterator[None]:
    environment = environment_of(home, **settings)
    with (
        (home / "worker.log").open("w") as log,
        subprocess.Popen([*MANAGE, "worker"], env=environment, stdout=log, stderr=log) as process,
    ):
        try:
            yield
        finally:
            process.kill()


def _name_of(number: int) -> str:
    return f"crowd-{number}"


def _fill(home: Path, **settings: str) -> None:
    subprocess.run([sys.executable, "-m", "benchmarks.load"], env=environment_of(home, **settings), check=True)


def _add_people() -> None:
    """The heavy come first."""
    from django.db import transaction

    from prefsite.startup import prepare_database
    from profiles.access.reach import as_system, profile_of
    from profiles.conf import reader
    from profiles.index.rows import evidence_row, memory_row
    from profiles.memory.writing.drafting import Origin, draft
    from profiles.models import Evidence, Memory, Profile, Source
    from profiles.models.details import Details

    prepare_database()
    notes = map(reader().statement, islice(invented.statements("en"), HEAVY_MEMORIES))
    drafts = [draft(as_system(Profile()), note, Origin(Source.SPEECH)) for note in notes]
    chance = random.Random(0)
    with transaction.atomic():
        for number in range(PEOPLE):
            profile = profile_of(_name_of(number))
            profile.begin(Details(operator_id=_name_of(number)))
            profile.version = 1
            profile.save()
            chosen = drafts if number < HEAVY_PEOPLE else chance.sample(drafts, MEMORIES)
            held = [replace(each, id=uuid4()) for each in chosen]
            Memory.objects.bulk_create(memory_row(profile, each) for each in held)
            Evidence.objects.bulk_create(
                evidence_row(profile, each, replace(each.evidence[0], id=uuid4())) for each in held
            )


if __name__ == "__main__":
    import django

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "prefsite.settings")
    django.setup()
    _add_people()
