"""Import a generated ChatGPT export into a real server, and watch its memory and its `context` meanwhile.

python -m benchmarks.importing [--megabytes 100]      (Linux: it reads /proc)
"""

import argparse
import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from os import environ
from pathlib import Path
from typing import Any

import httpx

MANAGE = [sys.executable, str(Path(__file__).parent.parent / "manage.py")]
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


def export(megabytes: int) -> Iterator[bytes]:
    chance, size, number = random.Random(0), 0, 0
    while size < megabytes * 2**20:
        piece = (b"," if number else b"[") + json.dumps(conversation(number, chance)).encode()
        size, number = size + len(piece), number + 1
        yield piece
    yield b"]"


@contextmanager
def serving() -> Iterator[tuple[httpx.Client, Path]]:
    with tempfile.TemporaryDirectory() as home:
        environment = {**environ, "PREFSITE_HOME": home}
        token = subprocess.check_output([*MANAGE, "add-agent", "Benchmark"], env=environment, text=True).split()[-1]
        command = [*MANAGE, "serve", "--port", "0"]
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
            try:
                assert server.stdout
                [url] = re.findall(r"http://[\d.:]+", server.stdout.readline().decode())
                headers = {"Authorization": f"Bearer {token}"}
                with httpx.Client(
                    base_url=f"{url}/api/v1/users/kim", headers=headers, timeout=600, trust_env=False
                ) as api:
                    yield api, Path(f"/proc/{server.pid}")
            finally:
                server.kill()


def megabytes_of(process: Path, figure: str) -> float:
    return int(re.findall(rf"{figure}:\s*(\d+)", (process / "status").read_text())[0]) / 1024


def import_all(api: httpx.Client, megabytes: int) -> Any:
    job = api.post("/import", content=export(megabytes)).raise_for_status().json()["job"]
    while job["status"] != "finished":
        time.sleep(1)
        job = api.get(f"/import/{job['id']}").json()
    return job["report"]


def time_context(api: httpx.Client) -> float:
    started = time.perf_counter()
    api.post("/context", json={"query": "What should I drink?"}).raise_for_status()
    return (time.perf_counter() - started) * 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=int, default=100)
    megabytes = parser.parse_args().megabytes
    with serving() as (api, process), ThreadPoolExecutor(1) as pool:
        api.post("/conversations", json={"messages": [{"role": "user", "content": "I'm vegan."}]}).raise_for_status()
        idle = [time_context(api) for _ in range(50)]
        (process / "clear_refs").write_text("5")  # forgets the peak of loading the encoders
        before, started, busy = megabytes_of(process, "VmRSS"), time.monotonic(), []
        importing = pool.submit(import_all, api, megabytes)
        while not importing.done():
            busy.append(time_context(api))
            time.sleep(0.2)
        print(f"{megabytes} MB in {time.monotonic() - started:.0f} s: {importing.result()}")
        print(f"peak extra memory: {megabytes_of(process, 'VmHWM') - before:.0f} MB, over {before:.0f} MB")
        print(f"context when idle: median {statistics.median(idle):.0f} ms")
        print(
            f"context meanwhile: {len(busy)} answers, median {statistics.median(busy):.0f} ms, "
            f"95th percentile {statistics.quantiles(busy, n=20)[-1]:.0f} ms, slowest {max(busy):.0f} ms"
        )


if __name__ == "__main__":
    main()
