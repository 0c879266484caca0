"""A memory's family, from the columns that are clear: what led to it, and what it became."""

from collections import defaultdict
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Prefetch

from profiles.models import Change, Evidence, Memory

MOST_VERSIONS = 100


@dataclass(frozen=True)
class Version:
    memory: Memory
    evidence: list[Evidence]
    changes: list[Change]


def family_of(memory: Memory) -> list[Version]:
    """Oldest first, so that each comes before its successor. Of a very large family, those nearest to this one."""
    successors = dict(
        Memory.objects.filter(profile=memory.profile).exclude(successor=None).values_list("id", "successor")
    )
    neighbours = defaultdict(list)
    for earlier, later in successors.items():
        neighbours[earlier].append(later)
        neighbours[later].append(earlier)
    ids = [memory.id]
    for each in ids:  # which grows as it is walked
        ids += [other for other in neighbours[each] if other not in ids][: MOST_VERSIONS - len(ids)]
    rows = Memory.objects.filter(id__in=ids).prefetch_related(
        Prefetch("evidence_set", Evidence.objects.select_related("agent").order_by("said_at")),
        Prefetch("change_set", Change.objects.select_related("agent")),
    )
    return [
        Version(row, list(row.evidence_set.all()), list(row.change_set.all()))
        for row in sorted(rows, key=lambda row: (-_steps_to_last(row.id, successors), row.said_at))
    ]


def _steps_to_last(memory_id: UUID, successors: dict[UUID, UUID]) -> int:
    steps = 0
    while memory_id in successors:
        memory_id, steps = successors[memory_id], steps + 1
    return steps
