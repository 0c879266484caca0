"""Install mem0 in a virtual environment of its own, and time it there."""

import json
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

REQUIREMENTS = ("mem0ai==2.2.1", "sentence-transformers==6.3.0", "torch==2.13.0")


class Peer:
    """Time it with one person's memories and nobody else's: local Qdrant slows with all that it holds."""

    def __init__(self, process: subprocess.Popen[str]) -> None:
        self._process = process
        self.pid = process.pid

    def seconds(self, call: str, text: str) -> float:
        return self.call(call, text)[0]

    def call(self, call: str, text: str, user: str = "kim", limit: int = 5) -> tuple[float, list[str]]:
        """How long it took, and the texts that it gave."""
        assert self._process.stdin
        assert self._process.stdout
        print(json.dumps([call, text, user, limit]), file=self._process.stdin, flush=True)
        if not (answer := self._process.stdout.readline()):
            raise RuntimeError("mem0 has stopped. Its own error is above.")
        seconds, texts = json.loads(answer)
        return seconds, texts


def install(environment: Path) -> None:
    if not environment.exists():
        subprocess.run([sys.executable, "-m", "venv", environment], check=True)
    subprocess.run([environment / "bin" / "pip", "install", "--quiet", *REQUIREMENTS], check=True)


@contextmanager
def running(environment: Path, folder: Path) -> Iterator[Peer]:
    folder.mkdir()
    command = [environment / "bin" / "python", Path(__file__).with_name("mem0_process.py"), folder]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Peer(process)
        finally:
            process.kill()
