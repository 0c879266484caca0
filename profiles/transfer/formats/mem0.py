"""What mem0's `get_all` returns: a list of memories, bare or under `results`."""

from collections.abc import Iterator
from typing import Any

from profiles.transfer.fields import Data, Moment, Record, Text, UserId
from profiles.transfer.items import Note

NAME = "mem0"


class Memory(Record):
    memory: Text
    user_id: UserId = ""
    metadata: Data | None = None
    created_at: Moment | None = None
    updated_at: Moment | None = None


class Page(Record):
    results: list[Memory]


def recognises(record: dict[str, Any]) -> bool:
    return "results" in record or "memory" in record


def read(record: dict[str, Any]) -> Iterator[Note]:
    for found in Page.model_validate(record).results if "results" in record else [Memory.model_validate(record)]:
        yield Note(found.memory, found.updated_at or found.created_at, found.user_id, metadata=found.metadata or {})
