"""Memories that have a category, a key and a value."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from profiles.access.reach import Access
from profiles.errors import Missing
from profiles.index.opened import OpenMemory
from profiles.memory.reading import memories_of
from profiles.models import Status


def preferences_of(access: Access, *, category: str | None = None, top: int | None = None) -> list[OpenMemory]:
    """The one in force for each key and scene; by name, or with `top` the strongest first."""
    winners: dict[tuple[str, str, tuple[str, ...]], OpenMemory] = {}
    for memory in by_precedence(memories_of(access, statuses=[Status.ACTIVE])):
        if (setting := memory.content.setting) and category in (None, setting.category):
            winners.setdefault((setting.category, setting.key, tuple(sorted(memory.content.scenes))), memory)
    found = [winners[name] for name in sorted(winners)]
    return found if top is None else sorted(found, key=lambda memory: -memory.strength)[:top]


def preference_of(access: Access, category: str, key: str) -> OpenMemory:
    """The universal value, or failing that one from a scene."""
    for memory in preferences_of(access, category=category):
        if memory.content.setting and memory.content.setting.key == key:
            return memory
    raise Missing(_("This preference is not set."))


def by_precedence(memories: Iterable[OpenMemory]) -> list[OpenMemory]:
    return sorted(memories, key=lambda memory: (memory.rank, memory.confidence, memory.said_at), reverse=True)
