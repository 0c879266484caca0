"""A memory as the index holds it. A request needs few of them whole, so each is opened when it is first asked for."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, cast
from uuid import UUID

from profiles.index.cards import Card, card_of
from profiles.index.opened import OpenMemory

Opened = TypeVar("Opened")
_lock = threading.Lock()


@dataclass(eq=False, slots=True)
class Deferred(Generic[Opened]):
    _value: Opened | Callable[[], Opened]

    def open(self) -> Opened:
        """Always the same object, since memories and notes are compared by identity."""
        if callable(opening := self._value):
            opened = opening()
            with _lock:
                if self._value is opening:
                    self._value = opened
        return cast(Opened, self._value)


@dataclass(eq=False, slots=True)
class Entry(Deferred[OpenMemory]):
    id: UUID
    status: str
    successor_id: UUID | None
    card: Card
    packed: bytes
    """Its multilingual vector, and then its English one if it has one, in half precision."""

    @classmethod
    def of(cls, memory: OpenMemory) -> "Entry":
        vectors = memory.vectors.joined().astype("<f2").reshape(2, -1)
        packed = vectors[: 1 if memory.vectors.english is None else 2].tobytes()
        return cls(memory, memory.id, memory.status, memory.successor_id, card_of(memory.content), packed)


class Memories(Sequence[OpenMemory]):
    """Opens those that are looked at."""

    def __init__(self, entries: list[Entry]) -> None:
        self._entries = entries

    def __len__(self) -> int:
        return len(self._entries)

    def __getitem__(self, row: Any) -> Any:
        return self._entries[row].open()
