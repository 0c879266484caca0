"""The person's memory at a glance."""

from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from profiles.access.reach import Access
from profiles.index.opened import OpenMemory
from profiles.language.labels import Section
from profiles.memory.audience import Looker, lookers_of
from profiles.memory.precedence import by_precedence
from profiles.memory.reading import memories_of
from profiles.models import Source, Status

WEEK = timedelta(days=7)


@dataclass(frozen=True)
class Glance:
    sections: dict[Section, list[OpenMemory]]
    """Those that hold something, each with the surest of what holds everywhere first."""
    learnt_this_week: list[OpenMemory]
    lookers_this_week: list[Looker]


def glance_at(access: Access) -> Glance:
    memories, since = memories_of(access, statuses=[Status.ACTIVE]), timezone.now() - WEEK
    ranked = sorted(by_precedence(memories), key=lambda memory: bool(memory.content.scenes))
    sections = {section: [memory for memory in ranked if memory.content.section == section] for section in Section}
    return Glance(
        sections={section: held for section, held in sections.items() if held},
        learnt_this_week=[each for each in memories if each.created_at >= since and each.source != Source.PERSON],
        lookers_this_week=lookers_of(access, since=since),
    )
