"""Prefsite over HTTP, beside mem0 in its own process, with 1,000 memories each.

Prefsite's time includes the token, the consent checks, the encryption and a write to the access log that is synced to
disk. mem0 has `infer=False`, no telemetry, local Qdrant, `paraphrase-multilingual-MiniLM-L12-v2` on torch, and none of
its optional extras. So its `add` stores the text and learns nothing.
"""

import time
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path
from statistics import median, quantiles

from benchmarks import invented, peer
from benchmarks.serving import Person, Server, fill, megabytes, serving
from benchmarks.timing import compare, heading, medians, timed

HELD = 1000
ROUNDS = 15
CLIENTS, REQUESTS_A_CLIENT = 32, 50


def measure(folder: Path, peer_environment: Path) -> None:
    with serving(folder / "speed") as server:
        heading("beside mem0")
        english, _ = [_race(server, language, folder, peer_environment) for language in ("en", "zh")]
        _crowd_in(server, english)


def _race(server: Server, language: str, folder: Path, peer_environment: Path) -> Person:
    kim, said, asked = Person(server), invented.statements(language), invented.queries(language)
    fill(kim, said, HELD)
    with peer.running(peer_environment, folder / f"mem0-{language}") as mem0:
        for text in islice(invented.statements(language), HELD):
            mem0.seconds("add", text)

        def after_write() -> float:
            kim.note(next(said))
            return timed(kim.ask, next(asked))

        their_asked, foreign = invented.queries(language), invented.queries("en")
        reads = medians(
            ROUNDS,
            context=lambda: timed(kim.ask, next(asked)),
            search=lambda: mem0.seconds("search", next(their_asked)),
            **({"mixed": lambda: timed(kim.ask, next(foreign))} if language == "zh" else {}),
            after_write=after_write,
        )

        def unjudged() -> float:
            """A person's first memory has none to be judged against."""
            newcomer = Person(server)
            newcomer.call("PUT", "", {})
            return timed(newcomer.say, next(said))

        writes = medians(
            ROUNDS // 3,
            first=unjudged,
            learn=lambda: timed(kim.say, next(said)),
            add=lambda: mem0.seconds("add", next(said)),
        )
        compare(f"`context` against search, {language}", reads["context"], reads["search"], 0.35)
        compare(f"`context` after a write, against before, {language}", reads["after_write"], reads["context"], 1.3)
        compare(f"learning a first sentence against add, {language}", writes["first"], writes["add"], 1.5)
        compare(f"learning one that is judged against add, {language}", writes["learn"], writes["add"], 3)
        if language == "zh":
            compare("`context` in English over Chinese memories", reads["mixed"], reads["search"], 0.7)
            compare("resident memory", megabytes(server.pid), megabytes(mem0.pid), 0.7, "MB")
    return kim


def _crowd_in(server: Server, person: Person) -> None:
    asked = list(islice(invented.queries("en"), 1000, 1000 + CLIENTS * REQUESTS_A_CLIENT))

    def client(number: int) -> list[float]:
        own = Person(server, person.name)
        return [timed(own.ask, query) * 1000 for query in asked[number::CLIENTS]]

    started = time.perf_counter()
    with ThreadPoolExecutor(CLIENTS) as pool:
        times = [each for some in pool.map(client, range(CLIENTS)) for each in some]
    print(
        f"\n{CLIENTS} clients: {len(times) / (time.perf_counter() - started):.0f} contexts a second, "
        f"median {median(times):.0f} ms, 99th percentile {quantiles(times, n=100)[-1]:.0f} ms"
    )
