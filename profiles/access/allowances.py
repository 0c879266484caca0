"""Count each agent's calls: in Redis, where every process sees them, and in this process while there is none.

Not DRF's throttle, which lets calls through under concurrent requests and guards only DRF.
"""

import threading
import time
from functools import cache
from uuid import UUID

from django.conf import settings
from django.utils.translation import gettext as _
from limits.errors import StorageError
from limits.storage import RedisStorage
from limits.strategies import FixedWindowRateLimiter, RateLimiter

from profiles.access.outages import Breaker
from profiles.errors import TooFast
from profiles.models import Agent

_redis = Breaker(StorageError, "Redis does not answer, so each process counts rate limits alone")
_windows: dict[UUID, tuple[float, int]] = {}
"""For each agent, when its window ends and its calls within it."""
_counting = threading.Lock()


def count_call(agent: Agent) -> None:
    wait = _redis.attempt(lambda: _count_in_redis(agent)) if settings.REDIS_URL else None
    if wait is None:
        wait = _count_here(agent)
    if wait:
        limit = settings.PREFSITE_RATE_LIMIT
        raise TooFast(_("This agent is past its limit of %(limit)s.") % {"limit": limit}, wait=max(wait, 1))


def _count_in_redis(agent: Agent) -> float:
    """The seconds to wait, or 0."""
    allowance, name = settings.PREFSITE_RATE_LIMIT, str(agent.id)
    if _shared().hit(allowance, name):
        return 0
    return max(_shared().get_window_stats(allowance, name).reset_time - time.time(), 1)


def _count_here(agent: Agent) -> float:
    """Not with the library's MemoryStorage, which starts a thread on nearly every call."""
    allowance, now = settings.PREFSITE_RATE_LIMIT, time.monotonic()
    with _counting:
        ends, calls = _windows.get(agent.id, (now, 0))
        if ends <= now:
            ends, calls = now + allowance.get_expiry(), 0
        _windows[agent.id] = ends, calls + 1
    return 0 if calls < allowance.amount else ends - now


@cache
def _shared() -> RateLimiter:
    return FixedWindowRateLimiter(RedisStorage(settings.REDIS_URL, wrap_exceptions=True, **settings.REDIS_OPTIONS))
