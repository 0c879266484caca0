"""The manual's plug-ins, installed as it says."""

import sys
from types import ModuleType

import pytest

from tests.docs.pages import blocks


@pytest.fixture(autouse=True)
def installed(monkeypatch):
    module = ModuleType("manual")
    exec("".join(blocks("docs/reference/plug-ins.md", "python")), vars(module))
    monkeypatch.setitem(sys.modules, "manual", module)


def test_the_extractor(kim, settings):
    settings.PREFSITE_EXTRACTORS = ["manual.shoe_size"]
    kim.say("Do you have these in size 42 shoes?")
    assert kim.call("GET", "/preferences/shop/shoeSize")["value"] == "42"


def test_the_detector(kim, settings):
    settings.PREFSITE_DETECTORS = ["manual.quotes"]
    for number in range(5):
        kim.call("POST", "/events", {"type": "code_sample", "data": {"code": f"x = '{number}'", "language": "python"}})
    assert kim.call("GET", "/preferences/format/quotes.python")["value"] == "single"


def test_the_strategy(kim, settings):
    settings.PREFSITE_STRATEGIES = ["manual.same_ticket"]
    for text in ("User keeps bees", "User plays the cello"):
        kim.note(text, metadata={"ticket": "81"})
    assert kim.call("POST", "/consolidate")["merged_count"] == 2
