"""Each caller's share of this process's threads. A request waits for its turn on the event loop, which costs nothing.

It passes first-come queues for its person, its caller and the site. Each lets only a few through to the next, so a
crowd of requests waits at its own queue, and someone else's request finds only those few ahead of it.
"""

import asyncio
from collections.abc import AsyncIterator, Hashable
from contextlib import AsyncExitStack, asynccontextmanager
from enum import Enum, auto
from weakref import WeakValueDictionary


class Work(Enum):
    READ = auto()
    WRITE = auto()
    TRANSFER = auto()
    """An import or an export."""


AT_ONCE = {Work.READ: 4, Work.WRITE: 2, Work.TRANSFER: 2}
"""For one person, and for one caller. Writes cost several times as much as reads, and on SQLite hold them up."""
SLOW_SECONDS = 1
"""A request that has run this long makes room for another of its caller's, up to as many again."""
TRANSFERS_AT_ONCE = 8
"""Of all callers. Other work is bounded by its pool of threads."""

_queues = WeakValueDictionary[Hashable, asyncio.Semaphore]()


@asynccontextmanager
async def turn(work: Work, caller: Hashable, person: str | None) -> AsyncIterator[None]:
    share = AT_ONCE[work]
    async with AsyncExitStack() as held:
        if person:
            await held.enter_async_context(_queue(share, "person", work, caller, person))
        await held.enter_async_context(_queue(2 * share, "caller", work, caller))
        await held.enter_async_context(_until_slow(_queue(share, "caller's quick", work, caller)))
        if work is Work.TRANSFER:
            await held.enter_async_context(_queue(TRANSFERS_AT_ONCE, "site"))
        yield


def _queue(places: int, *name: Hashable) -> asyncio.Semaphore:
    """It lasts while a request holds it or waits for it."""
    return _queues.setdefault(name, asyncio.Semaphore(places))


@asynccontextmanager
async def _until_slow(queue: asyncio.Semaphore) -> AsyncIterator[None]:
    await queue.acquire()
    held = [queue]

    def release() -> None:
        if held:
            held.pop().release()

    timer = asyncio.get_running_loop().call_later(SLOW_SECONDS, release)
    try:
        yield
    finally:
        timer.cancel()
        release()
