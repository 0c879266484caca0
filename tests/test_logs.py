import json
import logging
import sys

import pytest

from prefsite.logs import FORMATS

each_format = pytest.mark.parametrize("form", FORMATS)


def formatted(form, name, message, *arguments, error=None):
    return FORMATS[form]().format(logging.LogRecord(name, logging.ERROR, "here.py", 1, message, arguments, error))


@each_format
def test_an_exception_and_its_cause_are_logged_without_their_text(form):
    words = "I keep bees"
    try:
        raise KeyError(words) from ValueError(words)
    except KeyError:
        line = formatted(form, "profiles.jobs", "Job %d failed", 7, error=sys.exc_info())
    assert all(part in line for part in ("Job 7 failed", "KeyError", "ValueError", "test_logs.py"))
    assert words not in line


@each_format
def test_a_librarys_message_is_logged_without_its_values(form):
    assert "kim" not in formatted(form, "django.request", "Internal Server Error: %s", "/api/v1/users/kim")
    assert "kim" not in formatted(form, "celery.app.trace", "Task raised %(error)s", {"error": "kim"})
    assert "kim" not in formatted(form, "asyncio", "Failed on kim")


def test_named_values_become_fields():
    line = json.loads(formatted("json", "profiles.upkeep", "%(faded)d faded", {"faded": 3}))
    assert (line["level"], line["message"], line["faded"]) == ("ERROR", "3 faded", 3)
