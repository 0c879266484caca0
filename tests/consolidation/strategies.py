"""An operator's own strategies."""

import time

from django.conf import settings

from consolidation.strategies.interface import Group, Outcome


def by_first_letter(survey):
    for letter in sorted({memory.text[0] for memory in survey.memories}):
        yield Group(Outcome.MERGED, tuple(memory for memory in survey.memories if memory.text[0] == letter))


def broken(survey):
    raise RuntimeError(survey.memories[0].text)


def stalling(survey):
    """Holds a run between two strategies, for as long as a file exists."""
    while (gate := settings.PREFSITE_HOME / "gate").exists():
        gate.with_name("waiting").touch()
        time.sleep(0.05)
    return []
