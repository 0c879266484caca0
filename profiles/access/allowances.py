"""Count each agent's calls: in Redis, where every process sees them, and in this process while there is none.

Not DRF's throttle, which lets calls through under concurrent requests and guards only DRF.
"""

import time
from functools import cache

from django.conf import settings
from django.utils.translation import gettext as _
from limits.errors import StorageError
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter, RateLimiter

from profiles.access.outages import Breaker
from profiles.errors import TooFast
from profiles.models import Agent

_local = FixedWindowRateLimiter(MemoryStorage())
_redis = Breaker(StorageError, "Redis does not answer, so each process counts rate limits alone")


def count_call(agent: Agent) -> None:
    wait = _redis.attempt(lambda: _seconds_to_wait(_shared(), agent)) if settings.REDIS_URL else None
    if wait is None:
        wait = _seconds_to_wait(_local, agent)
    if wait:
        limit = settings.PREFSITE_RATE_LIMIT
        raise TooFast(_("This agent is past its limit of %(limit)s.") % {"limit": limit}, wait=wait)


def _seconds_to_wait(limiter: RateLimiter, agent: Agent) -> float:
    allowance, name = settings.PREFSITE_RATE_LIMIT, str(agent.id)
    if limiter.hit(allowance, name):
        return 0
    return max(limiter.get_window_stats(allowance, name).reset_time - time.time(), 1)


@cache
def _shared() -> RateLimiter:
    return FixedWindowRateLimiter(RedisStorage(settings.REDIS_URL, wrap_exceptions=True, **settings.REDIS_OPTIONS))
