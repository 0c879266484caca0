from datetime import timedelta

import pytest
from django.utils import timezone


@pytest.fixture
def report(kim):
    def report(type, times=1, *, by=kim, scene=None, **data):
        return [by.call("POST", "/events", {"type": type, "data": data, "scene": scene}) for _ in range(times)][-1]

    return report


@pytest.fixture
def indent(report):
    def indent(margin, times=1, language="python", **options):
        report("code_sample", times, code=f"if x:\n{margin}y\n", language=language, **options)

    return indent


@pytest.fixture
def patterns(kim):
    return lambda by=kim: by.call("GET", "/patterns")["results"]


@pytest.fixture
def wait(monkeypatch):
    def wait(days):
        then = timezone.now() + timedelta(days=days)
        monkeypatch.setattr(timezone, "now", lambda: then)

    return wait
