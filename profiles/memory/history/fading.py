"""Fading is computed from dates when a memory is read. This only records it, and renews what is used."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import timedelta

from django.utils import timezone

from profiles.access.reach import as_system
from profiles.index.cache import index_of
from profiles.index.opened import OpenMemory
from profiles.memory.writing.writer import writing
from profiles.models import Action, Profile, Reason, Status

RENEWAL = timedelta(hours=1)
"""A use is recorded no more often than this, so that most requests write nothing to a memory."""


def fade(profile: Profile) -> int:
    """How many faded. A second run finds none."""
    if not _newly_faded(index_of(profile).all()):
        return 0
    with writing(as_system(profile)) as writer:
        faded = _newly_faded(writer.all())
        for memory in faded:
            writer.save(replace(memory, status=Status.FADED), Action.FADED, Reason.TIME)
    return len(faded)


def renew(profile: Profile, used: Iterable[OpenMemory]) -> None:
    now = timezone.now()
    if due := [
        memory.id for memory in used if memory.content.setting and memory.decay and memory.renewed_at < now - RENEWAL
    ]:
        with writing(as_system(profile)) as writer:
            for memory in filter(None, map(writer.get, due)):
                writer.save(replace(memory, renewed_at=now))


def _newly_faded(memories: list[OpenMemory]) -> list[OpenMemory]:
    return [memory for memory in memories if memory.status == Status.ACTIVE and memory.status_now == Status.FADED]
