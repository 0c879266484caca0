from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from profiles.memory.writing.drafting import Origin, draft
from profiles.memory.writing.writer import writing
from profiles.models import Action, Source


@pytest.fixture
def hold(kim, reader):
    """Stores a memory without comparing it with the others, so that a run has something to find."""

    def hold(text, *, confidence=None, days_ago=0, source=Source.SPEECH, content=None, **fields):
        origin = Origin(source, timezone.now() - timedelta(days=days_ago), confidence=confidence)
        memory = draft(kim.access, reader.statement(text), origin).saying(**content or {})
        with writing(kim.access) as writer:
            return writer.save(replace(memory, **fields), Action.ADDED)

    return hold
