"""Import a generated ChatGPT export into a real server, and watch its memory and its `context` meanwhile.

python -m benchmarks.importing [--megabytes 100]
"""

import argparse
import json
import random
import statistics
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from benchmarks.serving import Person, megabytes, serving
from benchmarks.timing import timed

SUBJECTS = ("Postgres indexes", "sourdough", "tide tables", "Rust lifetimes", "bicycle gears", "tax brackets", "fugues")
ASKS = ("Explain {} in simple terms.", "What are common mistakes with {}?", "Summarise an article on {}.")
FACTS = ("I love oolong tea.", "I live in Tromsø.", "I keep bees.", "I prefer short answers.", "我喜欢爬山。")
TURNS = 5
REPLY_WORDS = 1500


def conversation(number: int, chance: random.Random) -> dict[str, Any]:
    """Invented, and mostly the assistant's words, as a real one is."""
    subject, started = chance.choice(SUBJECTS), 1_700_000_000 + number * 30_000
    mapping: dict[str, Any] = {}
    for turn in range(2 * TURNS):
        if turn % 2:
            text = " ".join(chance.choices(" ".join(SUBJECTS + ASKS).split(), k=REPLY_WORDS))
        else:
            text = f"{chance.choice(FACTS) if chance.random() < 0.05 else ''} {chance.choice(ASKS).format(subject)}"
        message = {
            "author": {"role": "assistant" if turn % 2 else "user"},
            "create_time": started + turn,
            "content": {"content_type": "text", "parts": [text]},
        }
        mapping[str(turn)] = {"parent": str(turn - 1) if turn else None, "message": message}
    return {"id": str(number), "title": subject, "current_node": str(2 * TURNS - 1), "mapping": mapping}


def export(size_in_megabytes: int) -> Iterator[bytes]:
    chance, size, number = random.Random(0), 0, 0
    while size < size_in_megabytes * 2**20:
        piece = (b"," if number else b"[") + json.dumps(conversation(number, chance)).encode()
        size, number = size + len(piece), number + 1
        yield piece
    yield b"]"


def import_all(person: Person, size: int) -> Any:
    job = person.call("POST", "/import", export(size))["job"]
    while job["status"] != "finished":
        time.sleep(1)
        job = person.call("GET", f"/import/{job['id']}")
    return job["report"]


def time_context(person: Person) -> float:
    return timed(person.ask, "What should I drink?") * 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=int, default=100)
    size = parser.parse_args().megabytes
    with tempfile.TemporaryDirectory() as home, serving(Path(home)) as server, ThreadPoolExecutor(1) as pool:
        kim = Person(server)
        kim.say("I'm vegan.")
        idle = [time_context(kim) for _ in range(50)]
        Path(f"/proc/{server.pid}/clear_refs").write_text("5")  # forgets the peak of loading the encoders
        before, started, busy = megabytes(server.pid), time.monotonic(), []
        importing = pool.submit(import_all, Person(server, kim.name), size)
        while not importing.done():
            busy.append(time_context(kim))
            time.sleep(0.2)
        print(f"{size} MB in {time.monotonic() - started:.0f} s: {importing.result()}")
        print(f"peak extra memory: {megabytes(server.pid, 'VmHWM') - before:.0f} MB, over {before:.0f} MB")
        print(f"context when idle: median {statistics.median(idle):.0f} ms")
        print(
            f"context meanwhile: {len(busy)} answers, median {statistics.median(busy):.0f} ms, "
            f"95th percentile {statistics.quantiles(busy, n=20)[-1]:.0f} ms, slowest {max(busy):.0f} ms"
        )


if __name__ == "__main__":
    main()
