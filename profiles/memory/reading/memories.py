"""Read memories, as far as the caller may."""

from collections import defaultdict
from collections.abc import Iterable
from uuid import UUID

from django.utils.translation import gettext as _

from profiles.access.reach import Access
from profiles.errors import Missing
from profiles.index.cache import index_of
from profiles.index.opened import Kind, OpenMemory
from profiles.language.labels import Section
from profiles.memory.privacy.consent import is_own_step, shown
from profiles.memory.privacy.gate import disclose_read
from profiles.memory.reading.narrowing import without_beaten_habits
from profiles.models import Change, Status


def memories_of(
    access: Access, *, statuses: Iterable[Status] = Status, kind: Kind | None = None, section: Section | None = None
) -> list[OpenMemory]:
    """Newest first. The caller logs the part of it that is handed over."""
    index, wanted = index_of(access.profile), set(statuses)
    seen = shown(access, index, (memory for memory in index.all() if memory.status_now in wanted))
    found = (
        memory
        for memory in (without_beaten_habits(seen) if wanted == {Status.ACTIVE} else seen)
        if kind in (None, memory.content.kind) and section in (None, memory.content.section)
    )
    return sorted(found, key=lambda memory: (memory.created_at, memory.id), reverse=True)


def memory_of(access: Access, memory_id: UUID, *, log: bool = True) -> OpenMemory:
    index = index_of(access.profile)
    if not (found := shown(access, index, filter(None, [index.get(memory_id)]))):
        raise Missing(_("There is no such memory."))
    if log:
        disclose_read(access, found)
    return found[0]


def earlier_versions(access: Access, memory: OpenMemory) -> list[OpenMemory]:
    return with_earlier_versions([memory], memories_of(access))[1:]


def with_earlier_versions(memories: list[OpenMemory], among: Iterable[OpenMemory]) -> list[OpenMemory]:
    predecessors = defaultdict(list)
    for other in among:
        predecessors[other.successor_id].append(other)
    found = list(memories)
    for memory in found:  # which grows as it is walked
        found += predecessors.pop(memory.id, [])
    return list({memory.id: memory for memory in found}.values())


def histories(access: Access, memories: list[OpenMemory]) -> dict[UUID, list[Change]]:
    """Each memory's changes, oldest first."""
    rows = Change.objects.select_related("agent")
    if len(memories) <= 100:  # with the profile too, SQLite would go through all of its memories
        rows = rows.filter(memory_id__in=[memory.id for memory in memories])
    else:
        rows = rows.filter(memory__profile_id=access.profile.id)
    found = defaultdict(list)
    for change in rows:
        found[change.memory_id].append(change)
    return {memory.id: [each for each in found[memory.id] if is_own_step(access, memory, each)] for memory in memories}
