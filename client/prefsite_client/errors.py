from typing import Any


class PrefsiteError(Exception):
    """A call failed. `status` is the HTTP status and `body` the answer's JSON, each None if there was none."""

    def __init__(
        self, message: str, status: int | None = None, body: Any = None, retry_after: float | None = None
    ) -> None:
        super().__init__(message)
        self.status, self.body, self.retry_after = status, body, retry_after


class Refused(PrefsiteError):
    """Prefsite said no, and would say so again: to bad input, a bad token, or what the person has not allowed."""


class Unavailable(PrefsiteError):
    """Prefsite is unreachable, failing or past its rate limit, or something else answered in its place."""
