"""Where the event loop sends all that touches the database."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.db import close_old_connections

Result = TypeVar("Result")

# Not the SDK's threads, which end when idle and leave their database connections open.
_pool = ThreadPoolExecutor(8, thread_name_prefix="mcp")


async def in_thread(work: Callable[..., Result], *arguments: Any) -> Result:
    def run() -> Result:
        close_old_connections()  # as Django does when a request starts, so that a broken one is replaced
        return work(*arguments)

    return await asyncio.wrap_future(_pool.submit(run))
