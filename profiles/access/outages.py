"""Go on without a service that is down."""

import logging
import time
from collections.abc import Callable
from typing import TypeVar

REST_SECONDS = 5
logger = logging.getLogger(__name__)

Result = TypeVar("Result")


class Breaker:
    """After a failure it leaves the service alone for a while, so that requests do not each wait out a timeout."""

    def __init__(self, failure: type[Exception], warning: str) -> None:
        self._failure, self._warning = failure, warning
        self._rests_until = 0.0

    def attempt(self, call: Callable[[], Result]) -> Result | None:
        """None if the service is down."""
        if self._rests_until:
            if time.monotonic() < self._rests_until:
                return None
            self._rest()  # for the other threads, while this one finds out
        try:
            result = call()
        except self._failure:
            self._rest()
            logger.warning(self._warning)
            return None
        self._rests_until = 0.0
        return result

    def _rest(self) -> None:
        self._rests_until = time.monotonic() + REST_SECONDS
