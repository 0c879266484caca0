import logging
import sys

from prefsite.logs import PrivateFormatter


def formatted(name, message, *arguments, error=None):
    return PrivateFormatter().format(logging.LogRecord(name, logging.ERROR, "here.py", 1, message, arguments, error))


def test_an_exception_is_logged_without_its_text():
    words = "I keep bees"
    try:
        raise KeyError(words)
    except KeyError:
        line = formatted("profiles.jobs", "Job %d failed", 7, error=sys.exc_info())
    assert "Job 7 failed" in line
    assert "KeyError" in line
    assert words not in line


def test_a_librarys_message_is_logged_without_its_values():
    assert "kim" not in formatted("django.request", "Internal Server Error: %s", "/api/v1/users/kim")
    assert "kim" not in formatted("asyncio", "Failed on kim")
