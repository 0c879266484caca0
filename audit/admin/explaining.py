"""From a context's entry in the access log to the versions that it served, and what lost to what."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from profiles.index.cache import index_of
from profiles.memory.privacy.gate import LINE, NOTE
from profiles.models import Disclosure, Memory
from profiles.recall.arbitration import Overruled


@dataclass(frozen=True)
class Served:
    id: UUID
    revision: int
    reason: str
    current: Memory | None
    """None once it is deleted."""
    wording: UUID | None
    """The row that holds the words as they were served, if they are still kept."""


def served_in(context: Disclosure) -> list[Served]:
    rows = Memory.objects.filter(profile=context.profile).prefetch_related("predecessors")
    entries = [entry for entry in context.served if entry["reason"] not in (NOTE, LINE)]
    held = rows.in_bulk([entry["id"] for entry in entries])
    found = []
    for entry in entries:
        memory_id, revision = UUID(entry["id"]), entry["revision"]
        current = held.get(memory_id)
        found.append(
            Served(memory_id, revision, entry["reason"], current, _wording(current, revision) if current else None)
        )
    return found


def notes_in(context: Disclosure) -> list[dict[str, Any]]:
    """And lines."""
    return [entry for entry in context.served if entry["reason"] in (NOTE, LINE)]


def overruled_in(context: Disclosure) -> list[Overruled]:
    def ground(entry: dict[str, str]) -> str:
        """The log has one name for both kinds of closer fit."""
        winner = index_of(context.profile).get(UUID(entry["by"])) if entry["reason"] == "scene" else None
        return "condition" if winner and winner.content.rule and not winner.content.scenes else entry["reason"]

    return [
        Overruled(UUID(entry["id"]), UUID(entry["by"]), ground(entry))
        for entry in (context.open_or_report(context.profile) or {}).get("overruled", [])
    ]


def _wording(memory: Memory, revision: int) -> UUID | None:
    # An edit leaves a copy with the same date of creation. Any other predecessor is a memory of its own.
    copies = (each for each in memory.predecessors.all() if each.created_at == memory.created_at)
    return next((each.id for each in (memory, *copies) if each.revision == revision), None)
