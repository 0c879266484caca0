"""Why an operation did not happen. A message is shown to the caller, and never holds a person's text."""

from django.utils.functional import Promise


class Refusal(Exception):
    def __init__(self, message: str | Promise) -> None:
        super().__init__(message)
        self.message = str(message)


class Invalid(Refusal):
    def __init__(self, field: str, message: str | Promise) -> None:
        super().__init__(message)
        self.field = field


class Missing(Refusal):
    """It does not exist, or the caller may not know that it does."""


class Forbidden(Refusal):
    pass


class Conflict(Refusal):
    pass


class Stale(Refusal):
    """It has changed since the caller last read it."""


class TooFast(Refusal):
    def __init__(self, message: str | Promise, wait: float) -> None:
        super().__init__(message)
        self.wait = wait
