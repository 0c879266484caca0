"""Logs that hold nothing a person said, and nothing that names them."""

import logging
import time
import traceback
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

OWN_LOGGERS = ("prefsite", "profiles", "consolidation")
logger = logging.getLogger("prefsite.requests")

View = Callable[[HttpRequest], HttpResponse]


class PrivateFormatter(logging.Formatter):
    """Leaves out the text of exceptions, and the values that libraries put into their messages."""

    def format(self, record: logging.LogRecord) -> str:
        message = record.getMessage() if record.name.startswith(OWN_LOGGERS) else _template(record)
        lines = [f"{self.formatTime(record)} {record.levelname} {record.name} {message}\n"]
        error = record.exc_info[1] if record.exc_info else None
        while error:
            lines += [*traceback.format_tb(error.__traceback__), f"{type(error).__qualname__}\n"]
            error = error.__cause__
        return "".join(lines).rstrip()


def _template(record: logging.LogRecord) -> str:
    if record.name.startswith("django.security.DisallowedHost"):
        return "A request named an unknown host. Set PREFSITE_URL or PREFSITE_ALLOWED_HOSTS."
    # A message with no arguments may have had its values written into it already.
    return str(record.msg) if record.args else f"at {record.module}:{record.lineno}"


def log_requests(get_response: View) -> View:
    """Logs the route's name, since its path holds a person's id or a sign-in token."""

    def middleware(request: HttpRequest) -> HttpResponse:
        started = time.perf_counter()
        response = get_response(request)
        if (route := request.resolver_match) and route.view_name != "healthz":
            milliseconds = (time.perf_counter() - started) * 1000
            logger.info("%s %s %d %.0fms", request.method, route.view_name, response.status_code, milliseconds)
        return response

    return middleware
