"""A memory as the index holds it. A request needs few of them whole, so each is opened when it is first asked for."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from profiles.index.cards import Card, card_of
from profiles.index.opened import OpenMemory

_lock = threading.Lock()


@dataclass(eq=False, slots=True)
class Entry:
    id: UUID
    status: str
    has_successor: bool
    card: Card
    packed: bytes
    """Its multilingual vector, and then its English one if it has one, in half precision."""
    _memory: OpenMemory | Callable[[], OpenMemory]

    @classmethod
    def of(cls, memory: OpenMemory) -> "Entry":
        vectors = memory.vectors.joined().astype("<f2").reshape(2, -1)
        packed = vectors[: 1 if memory.vectors.english is None else 2].tobytes()
        return cls(memory.id, memory.status, bool(memory.successor_id), card_of(memory.content), packed, memory)

    def open(self) -> OpenMemory:
        """Always the same object, since memories are compared by identity."""
        if not isinstance(self._memory, OpenMemory):
            with _lock:
                if not isinstance(self._memory, OpenMemory):
                    self._memory = self._memory()
        return self._memory


class Memories(Sequence[OpenMemory]):
    """Opens those that are looked at."""

    def __init__(self, entries: list[Entry]) -> None:
        self._entries = entries

    def __len__(self) -> int:
        return len(self._entries)

    def __getitem__(self, row: Any) -> Any:
        return self._entries[row].open()
