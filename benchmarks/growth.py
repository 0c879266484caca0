"""Prefsite against itself, as memories, people and messages grow."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from benchmarks import crowd, invented
from benchmarks.serving import Person, Server, megabytes, serving
from benchmarks.timing import compare, heading, medians, timed

ROUNDS = 15
FEW, MANY, ACTIVE = 10, 50_000, 5_000
HELD_IN_THE_CROWD = 3
LARGEST_MESSAGE = 4_190_000
TRIES = 3


def measure(folder: Path) -> None:
    heading("as it grows")
    with serving(folder / "few") as few, serving(folder / "many") as many:
        _add_people(folder / "few", FEW - 2, HELD_IN_THE_CROWD)
        _add_people(folder / "many", MANY - 1, HELD_IN_THE_CROWD)
        small, large = (Person(few, _add_people(folder / "few", 1, held)) for held in (1000, 10_000))
        crowded = Person(many, _add_people(folder / "many", 1, 1000))
        asked = invented.queries("en")
        times = medians(
            ROUNDS,
            small=lambda: timed(small.ask, next(asked)),
            large=lambda: timed(large.ask, next(asked)),
            crowded=lambda: timed(crowded.ask, next(asked)),
        )
        compare("`context`, 10,000 memories against 1,000", times["large"], times["small"], 2)
        compare(f"`context`, {MANY:,} profiles against {FEW}", times["crowded"], times["small"], 1.2)
        _lengthen(few)
        _wake_people(many)
        cold = timed(crowded.ask, next(asked)) * 1000
        print(f"`context` for someone with 1,000 memories whom they have pushed out of the cache: {cold:.0f} ms")


def _add_people(home: Path, count: int, held: int) -> str:
    """The first one's name."""
    command = [sys.executable, "-m", crowd.__name__, str(count), str(held)]
    subprocess.run(command, env={**os.environ, "PREFSITE_HOME": str(home)}, check=True)
    return crowd.name_of(0, held)


def _lengthen(server: Server) -> None:
    """Past 200 clauses the answer is a job, so at the limit it is the time to that answer."""
    said = cycle(invented.statements("en"))
    for short, long in ((2, 20), (20, 200)):
        short_time, long_time = (
            _time_to_say(server, [". ".join(islice(said, facts)) for _ in range(TRIES)]) for facts in (short, long)
        )
        compare(f"a message of {long} facts against {short}", long_time, short_time, 12)
    text = ". ".join(islice(said, LARGEST_MESSAGE // 20))
    long_time, short_time = (
        _time_to_say(server, [text[:size]] * TRIES) for size in (LARGEST_MESSAGE, LARGEST_MESSAGE // 10)
    )
    compare("accepting a message of 4 MB against 0.4 MB", long_time, short_time, 12)


def _time_to_say(server: Server, messages: list[str]) -> float:
    times = []
    for message in messages:
        person = Person(server)
        times.append(timed(person.say, message))
        person.call("DELETE", "")  # which cancels any job
    return median(times) * 1000


def _wake_people(server: Server) -> None:
    """Enough of them to fill the cache of opened memories, and then as many again."""

    def ask(number: int) -> None:
        Person(server, crowd.name_of(number, HELD_IN_THE_CROWD)).ask("Where should I eat tonight?")

    print()
    for start in (0, ACTIVE):
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(ask, range(start, start + ACTIVE)))
        print(f"Resident memory after {start + ACTIVE:,} people have been active: {megabytes(server.pid):.0f} MB")
