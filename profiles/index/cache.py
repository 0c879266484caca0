"""Keep one person's memories searchable, and bring them up to date on every use."""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar
from uuid import UUID

from profiles.index import shelf
from profiles.index.cards import ANSWERS, IN_SCENES, NAMED, PINNED, RULES
from profiles.index.entries import Entry
from profiles.index.opened import CURRENT, OpenMemory
from profiles.index.rows import entries_since
from profiles.index.table import Signals, Table
from profiles.language.encoding.encoder import Vectors
from profiles.models import Profile, Removal, Status

__all__ = ["ANSWERS", "IN_SCENES", "NAMED", "PINNED", "RULES", "Index", "close", "index_of"]

BYTES_AN_INDEX = 60_000
BYTES_AN_ENTRY, BYTES_ONCE_OPEN = 8000, 12_000
"""Traced. The second is with its claim worked out."""

Source = TypeVar("Source")
Value = TypeVar("Value")


class Index:
    def __init__(self) -> None:
        self.version = 0
        self._lock = threading.RLock()
        self._entries: dict[UUID, Entry] = {}
        self._bytes_each = BYTES_AN_ENTRY
        self._table = Table()
        self._derived: dict[str, tuple[Any, Any]] = {}
        self._groups: dict[str, dict[UUID, Entry]] = defaultdict(dict)

    def __len__(self) -> int:
        return len(self._entries)

    @property
    def size(self) -> int:
        return BYTES_AN_INDEX + len(self) * self._bytes_each

    @property
    def current_count(self) -> int:
        return len(self._table)

    @property
    def is_all_english(self) -> bool:
        with self._lock:
            return self._table.is_all_english

    def get(self, memory_id: UUID) -> OpenMemory | None:
        with self._lock:
            entry = self._entries.get(memory_id)
        return entry.open() if entry else None

    def all(self) -> list[OpenMemory]:
        with self._lock:
            entries, self._bytes_each = [*self._entries.values()], BYTES_ONCE_OPEN
        return [entry.open() for entry in entries]

    def with_status(self, status: Status) -> list[OpenMemory]:
        with self._lock:
            return [entry.open() for entry in self._entries.values() if entry.status == status]

    def refused_by(self, admits: Callable[[OpenMemory], bool]) -> list[OpenMemory]:
        """Consent is asked once for all that have the same audience, so the others need not be opened."""
        alike: dict[object, list[Entry]] = defaultdict(list)
        with self._lock:
            for entry in self._entries.values():
                alike[self._audience_of(entry)].append(entry)
            return [entry.open() for entries in alike.values() if not admits(entries[0].open()) for entry in entries]

    def group(self, name: str) -> list[OpenMemory]:
        """The current memories with this attribute, or in one of the groups that a card names."""
        with self._lock:
            return [entry.open() for entry in self._groups.get(name, {}).values()]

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
                changed = entries_since(profile, self.version)
                # Read second, so that a memory deleted between the two reads is dropped.
                removed = Removal.objects.filter(profile=profile, version__gt=self.version).values_list("id", flat=True)
                self._change(profile.version, changed, {*removed})

    def apply(self, since: int, version: int, changes: Mapping[UUID, OpenMemory | None]) -> None:
        """Takes in the changes, unless it is at another version than they were made to. None is a deletion."""
        with self._lock:
            if self.version == since:
                removed = {memory_id for memory_id, memory in changes.items() if not memory}
                self._change(version, [Entry.of(memory) for memory in changes.values() if memory], removed)

    def _audience_of(self, entry: Entry) -> tuple[str, ...]:
        """Consent looks at a memory and at all that it became."""
        audience: tuple[str, ...] = (entry.status, entry.card.audience)
        while entry.successor_id:
            if entry.successor_id not in self._entries:
                return (*audience, "lost")
            entry = self._entries[entry.successor_id]
            audience += (entry.status, entry.card.audience)
        return audience

    def _change(self, version: int, changed: list[Entry], removed: set[UUID]) -> None:
        for memory_id in [*removed, *(entry.id for entry in changed)] if self._entries else ():
            self._discard(memory_id)
        added = [entry for entry in changed if entry.id not in removed] if removed else changed
        current = [entry for entry in added if entry.status in CURRENT]
        self._entries |= {entry.id: entry for entry in added}
        self._table.add(current)
        for entry in current:
            for name in _groups_of(entry):
                self._groups[name][entry.id] = entry
        self.version = version

    def _discard(self, memory_id: UUID) -> None:
        if entry := self._entries.pop(memory_id, None):
            self._table.discard(entry)
            for name in _groups_of(entry):
                self._groups[name].pop(memory_id, None)
                if not self._groups[name]:
                    del self._groups[name]


def _groups_of(entry: Entry) -> list[str]:
    names = entry.card.groups.split()
    return [*names, entry.card.attribute] if entry.card.attribute else names


def index_of(profile: Profile) -> Index:
    """At least as new as `profile`."""
    return shelf.fetch(Index, profile) if profile.has_memory else Index()


def close(profile: Profile) -> None:
    shelf.drop(Index, profile)
