"""The person's memory at a glance."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import TextChoices
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from profiles.access.reach import Access
from profiles.index.opened import VITAL, OpenMemory
from profiles.language.labels import Section
from profiles.memory.privacy.audience import Looker, lookers_of
from profiles.memory.reading.memories import memories_of
from profiles.memory.reading.precedence import by_precedence
from profiles.memory.writing.people_and_pets import Companion, companions_of
from profiles.models import Source

WEEK = timedelta(days=7)
FIRST = ("name", "job", "employer", "home", "age", "allergy", "diet")
"""The attributes that lead their part of the portrait."""
WORK = ("employer", "job", "industry", "school")


class Part(TextChoices):
    """Of the portrait."""

    SELF = "self", _("Who I am")
    PEOPLE = "people", _("My people and pets")
    HEALTH = "health", _("Health and diet")
    WORK = "work", _("Work and projects")
    ANSWERS = "answers", _("How to answer me")
    LIKES = "likes", _("Likes and habits")


@dataclass(frozen=True)
class Portrait:
    parts: dict[Part, list[OpenMemory]]
    """Those that hold something, each with what matters most first."""
    companions: list[Companion]
    learnt_this_week: list[OpenMemory]
    lookers_this_week: list[Looker]


def portrait_of(access: Access) -> Portrait:
    held, since = memories_of(access), timezone.now() - WEEK
    memories = [memory for memory in held if memory.is_active]
    portrait: dict[Part, list[OpenMemory]] = {part: [] for part in Part}
    for memory in sorted(by_precedence(memories), key=_prominence):
        portrait[part_of(memory)].append(memory)
    # One that the person corrected was learnt in its earlier words.
    by_id = {memory.id: memory for memory in memories}
    learnt = {
        newer.id
        if (newer := by_id.get(each.successor_id or each.id)) and each.is_earlier_wording_of(newer)
        else each.id
        for each in held
        if any(quote.source != Source.PERSON for quote in each.evidence)
    }
    return Portrait(
        parts={part: lines for part, lines in portrait.items() if lines},
        companions=companions_of(access, memories),
        learnt_this_week=[each for each in memories if each.created_at >= since and each.id in learnt],
        lookers_this_week=lookers_of(access, since=since),
    )


def part_of(memory: OpenMemory) -> Part:
    content = memory.content
    if content.rule or content.section == Section.STYLE:
        return Part.ANSWERS
    if memory.subject:
        return Part.PEOPLE
    if content.attribute in VITAL or content.sensitivity in ("health", "addiction") or content.topics == {"health"}:
        return Part.HEALTH
    if content.attribute in WORK or content.section in (Section.PROJECT, Section.TECH, Section.SKILL):
        return Part.WORK
    return Part.SELF if content.section == Section.BASIC else Part.LIKES


def _prominence(memory: OpenMemory) -> tuple[int, bool]:
    attribute = memory.content.attribute
    return FIRST.index(attribute) if attribute in FIRST else len(FIRST), bool(memory.content.scenes)
