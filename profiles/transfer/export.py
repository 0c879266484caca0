"""All that the caller may see of a person, with its history."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from django.utils import timezone

from profiles.access.reach import Access
from profiles.index.opened import OpenMemory
from profiles.memory.disclosures import access_log, disclose_read
from profiles.memory.reading import histories, memories_of
from profiles.models import Change, Disclosure, Scope

FORMAT = "prefsite"
VERSION = 1


@dataclass(frozen=True)
class Exported:
    memory: OpenMemory
    history: list[Change]


@dataclass(frozen=True)
class Logged:
    id: UUID
    at: datetime
    agent: str
    route: str
    memories: list[dict[str, Any]]


@dataclass(frozen=True)
class Export:
    exported_at: datetime
    memories: list[Exported]
    access_log: list[Logged]
    format: str = FORMAT
    version: int = VERSION


def export(access: Access) -> Export:
    access.require(Scope.EXPORT)
    memories = memories_of(access)[::-1]
    history = histories(access, memories)
    log = [
        Logged(row.id, row.at, row.agent.name if row.agent else "admin", row.route, row.served)
        for row in access_log(access)
    ]
    disclose_read(access, memories, Disclosure.Route.EXPORT)
    return Export(timezone.now(), [Exported(memory, history[memory.id]) for memory in memories], log)
