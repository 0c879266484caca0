"""A memory as mem0 shows one. What mem0 has a field for and Prefsite has not is kept in the memory's metadata."""

from collections.abc import Iterable, Iterator
from datetime import UTC, date, datetime, timedelta
from typing import Any
from uuid import uuid5

from profiles.access.reach import Access
from profiles.index.opened import OpenMemory
from profiles.memory.writing.labels import LABELS, stored_label


def labels_of(memory: OpenMemory) -> dict[str, Any]:
    return {name: memory.content.metadata[name] for name in LABELS if name in memory.content.metadata}


def categories_of(memory: OpenMemory) -> list[Any]:
    """Those that it was imported with, or else its topics."""
    imported = memory.content.metadata.get("categories")
    return imported if isinstance(imported, list) else sorted(memory.content.topics)


def created_at(memory: OpenMemory) -> datetime:
    """mem0 dates a memory by the `timestamp` that it was added with."""
    return min(memory.valid_from, memory.created_at)


def user_id(access: Access) -> str:
    return access.operator_id or "me"


def record(access: Access, memory: OpenMemory, labels: Iterable[str] = ()) -> dict[str, Any]:
    """The `labels` that the caller named are shown as they were spelt, though a hash may stand in for them."""
    spelt = {stored_label(label): label for label in labels}
    return {
        "id": memory.id,
        "memory": memory.text,
        "user_id": user_id(access),
        **{name: spelt.get(str(label), label) for name, label in labels_of(memory).items()},
        "metadata": {name: value for name, value in memory.content.metadata.items() if name not in LABELS} or None,
        "categories": categories_of(memory),
        "created_at": created_at(memory),
        "updated_at": memory.updated_at,
        "expiration_date": memory.expires_at and _last_day(memory.expires_at),
    }


def history(access: Access, versions: list[OpenMemory]) -> Iterator[dict[str, Any]]:
    """A step for each of a memory's versions, which come oldest first."""
    for number, version in enumerate(versions):
        yield {
            "id": uuid5(versions[-1].id, str(number)),
            "memory_id": versions[-1].id,
            "event": "UPDATE" if number else "ADD",
            "old_memory": versions[number - 1].text if number else None,
            "new_memory": version.text,
            "input": [{"role": "user", "content": quote.quote} for quote in version.evidence],
            "user_id": user_id(access),
            "metadata": record(access, version)["metadata"],
            "created_at": version.valid_from,
            "updated_at": version.valid_from,
        }


def _last_day(end: datetime) -> date:
    """What ends at midnight holds through the day before."""
    return (end - timedelta.resolution).astimezone(UTC).date()
