"""An invented log, with the kinds of line that people paste."""

import random
from itertools import count

LINES = (
    "2026-03-14 09:{m:02}:{s:02},{n:03} {level} [worker-{k}] app.{part}.handlers: request {id:08x} took {n} ms",
    '10.0.{k}.{s} - - [14/Mar/2026:09:{m:02}:{s:02} +0000] "GET /{part}/{n} HTTP/1.1" {status} {n}',
    "2026-03-14 09:{m:02}:{s:02},{n:03} {level} [pool-{k}] Connection to {part} was closed, retrying in {k} seconds",
    "\tat com.example.{part}.Service.handle(Service.java:{n})",
)
PARTS = ("orders", "billing", "search", "accounts", "mail", "reports")


def log(size: int, seed: int = 0) -> str:
    chance, lines = random.Random(seed), []
    for number in count():
        line = chance.choice(LINES).format(
            m=number // 60 % 60,
            s=number % 60,
            n=chance.randrange(1000),
            k=chance.randrange(9),
            id=chance.getrandbits(32),
            level=chance.choice(("INFO", "INFO", "WARN", "ERROR")),
            part=chance.choice(PARTS),
            status=chance.choice((200, 200, 404, 500)),
        )
        if (size := size - len(line) - 1) < 0:
            break
        lines.append(line)
    return "\n".join(lines)
