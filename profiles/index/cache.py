"""Keep the opened memories of recent people, and bring them up to date on every use."""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any, TypeVar
from uuid import UUID

from cachetools import TTLCache

from profiles.conf import tuning
from profiles.index.opened import CURRENT, OpenMemory
from profiles.index.rows import changed_since
from profiles.index.table import Signals, Table
from profiles.language.encoding.encoder import Vectors
from profiles.models import Profile, Removal

IDLE_SECONDS = 15 * 60
BYTES_AN_INDEX = 40_000
BYTES_A_MEMORY = 11_000
"""Traced, with its claim worked out."""
PINNED, ANSWERS, RULES, IN_SCENES, NAMED = "@pinned", "@answers", "@rules", "@scenes", "@named"

Source = TypeVar("Source")
Value = TypeVar("Value")


class Index:
    def __init__(self) -> None:
        self.version = 0
        self._lock = threading.RLock()
        self._memories: dict[UUID, OpenMemory] = {}
        self._table = Table()
        self._derived: dict[str, tuple[Any, Any]] = {}
        self._groups: dict[str, dict[UUID, OpenMemory]] = defaultdict(dict)

    def __len__(self) -> int:
        return len(self._memories)

    @property
    def current_count(self) -> int:
        return len(self._table)

    @property
    def is_all_english(self) -> bool:
        with self._lock:
            return self._table.is_all_english

    def get(self, memory_id: UUID) -> OpenMemory | None:
        with self._lock:
            return self._memories.get(memory_id)

    def all(self) -> list[OpenMemory]:
        with self._lock:
            return list(self._memories.values())

    def group(self, name: str) -> list[OpenMemory]:
        """The current memories with this attribute, or in one of the groups named above."""
        with self._lock:
            return list(self._groups.get(name, {}).values())

    def signals(self, vectors: Vectors, words: Iterable[str]) -> Signals:
        with self._lock:
            return self._table.signals(vectors, words)

    def derived(self, name: str, source: Source, derive: Callable[[Source], Value]) -> Value:
        """Something costly to work out about this person, kept until its source changes or the index closes."""
        with self._lock:
            if name not in self._derived or self._derived[name][0] != source:
                self._derived[name] = source, derive(source)
            value: Value = self._derived[name][1]
            return value

    def catch_up(self, profile: Profile) -> None:
        with self._lock:
            if self.version < profile.version:
                changed = changed_since(profile, self.version)
                # Read second, so that a memory deleted between the two reads is dropped.
                removed = Removal.objects.filter(profile=profile, version__gt=self.version).values_list("id", flat=True)
                self.apply(
                    self.version, profile.version, {memory.id: memory for memory in changed} | dict.fromkeys(removed)
                )

    def apply(self, since: int, version: int, changes: Mapping[UUID, OpenMemory | None]) -> None:
        """Takes in the changes, unless it is at another version than they were made to. None is a deletion."""
        with self._lock:
            if self.version != since:
                return
            for memory_id, memory in changes.items():
                self._discard(memory_id)
                if memory:
                    self._add(memory)
            self.version = version

    def _add(self, memory: OpenMemory) -> None:
        self._memories[memory.id] = memory
        if memory.status in CURRENT:
            self._table.add(memory)
            for name in _groups_of(memory):
                self._groups[name][memory.id] = memory

    def _discard(self, memory_id: UUID) -> None:
        if memory := self._memories.pop(memory_id, None):
            self._table.discard(memory_id)
            for name in _groups_of(memory):
                self._groups[name].pop(memory_id, None)
                if not self._groups[name]:
                    del self._groups[name]


def _groups_of(memory: OpenMemory) -> list[str]:
    content = memory.content
    names = [content.attribute, content.pinned and PINNED, "answers" in content.topics and ANSWERS]
    names += [RULES if content.rule else None, IN_SCENES if content.scenes else None]
    subject = content.sealed_reading and content.sealed_reading.subject
    names += [NAMED if content.chosen_subject or (subject and subject.name and subject.role) else None]
    return [name for name in names if name]


_lock = threading.Lock()


@cache
def _indexes() -> TTLCache[tuple[UUID, int], Index]:
    budget = tuning().index_megabytes * 2**20
    return TTLCache(
        budget, IDLE_SECONDS, getsizeof=lambda index: min(BYTES_AN_INDEX + BYTES_A_MEMORY * len(index), budget)
    )


def index_of(profile: Profile) -> Index:
    """At least as new as `profile`, which each request reads afresh: so no process serves a deleted memory."""
    if not profile.has_memory:
        return Index()
    key = (profile.id, profile.generation)
    with _lock:
        index = _indexes().setdefault(key, Index())
    index.catch_up(profile)
    with _lock:
        _indexes()[key] = index  # again, for its new size and a new lease of life
    return index


def close(profile: Profile) -> None:
    with _lock:
        _indexes().pop((profile.id, profile.generation), None)
