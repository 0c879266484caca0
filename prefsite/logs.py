"""Logs that hold nothing a person said, and nothing that names them."""

import json
import logging
import traceback
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

OWN_LOGGERS = ("prefsite", "profiles", "consolidation", "audit")


class PrivateFormatter(logging.Formatter):
    """Leaves out the text of exceptions, and the values that libraries put into their messages."""

    def format(self, record: logging.LogRecord) -> str:
        lines = [f"{self.formatTime(record)} {record.levelname} {record.name} {_message(record)}\n"]
        for error in _errors(record):
            lines += [*traceback.format_tb(error.__traceback__), f"{type(error).__qualname__}\n"]
        return "".join(lines).rstrip()


class JsonFormatter(logging.Formatter):
    """The same, as one object a line. A message that is given its values by name has them as fields too."""

    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, Any] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "message": _message(record),
        }
        if record.name.startswith(OWN_LOGGERS) and isinstance(record.args, dict):
            line |= record.args
        if errors := [_described(error) for error in _errors(record)]:
            line["errors"] = errors
        return json.dumps(line, default=str)


FORMATS = {"text": PrivateFormatter, "json": JsonFormatter}


def _message(record: logging.LogRecord) -> str:
    if record.name.startswith(OWN_LOGGERS):
        return record.getMessage()
    if record.name.startswith("django.security.DisallowedHost"):
        return "A request named an unknown host. Set PREFSITE_URL or PREFSITE_ALLOWED_HOSTS."
    # A message with no arguments may have had its values written into it already.
    return str(record.msg) if record.args else f"at {record.module}:{record.lineno}"


def _errors(record: logging.LogRecord) -> Iterator[BaseException]:
    error = record.exc_info[1] if record.exc_info else None
    while error:
        yield error
        error = error.__cause__


def _described(error: BaseException) -> dict[str, Any]:
    frames = traceback.extract_tb(error.__traceback__)
    return {"type": type(error).__qualname__, "frames": [f"{at.filename}:{at.lineno} {at.name}" for at in frames]}
