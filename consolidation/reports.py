"""A run, as far as the caller may know of it."""

from dataclasses import dataclass, replace
from typing import Any
from uuid import UUID

from consolidation.models import Run
from consolidation.running import counts
from profiles.access.reach import Access
from profiles.index.cache import index_of
from profiles.memory.privacy.consent import may_see
from profiles.models import Profile


@dataclass(frozen=True)
class Report:
    id: UUID
    merged_count: int
    new_memory_count: int
    groups: list[dict[str, Any]]
    errors: list[dict[str, Any]]
    duration: float | None


def report(access: Access, run: Run) -> Report:
    """A group with a hidden memory is left out whole, and is not counted."""
    access = replace(access, profile=Profile.objects.get(id=run.profile_id))

    def is_visible(record: dict[str, Any]) -> bool:
        index = index_of(access.profile)
        ids = [UUID(each) for each in (*record["memories"], record.get("result")) if each]
        held = [may_see(access, index, memory) for memory in map(index.get, ids) if memory]
        return all(held) and bool(held or not ids)

    groups = list(filter(is_visible, run.groups))
    return Report(
        run.id, groups=groups, errors=list(filter(is_visible, run.errors)), duration=run.duration, **counts(groups)
    )
