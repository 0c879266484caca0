"""A life over time: homes, jobs and projects, what changed and when, and what is coming up."""

from dataclasses import dataclass
from datetime import date, datetime
from uuid import UUID

from django.db.models import TextChoices
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from profiles.access.reach import Access
from profiles.index.notes import OpenNote
from profiles.index.opened import OpenMemory
from profiles.language.dates import pinned_day
from profiles.language.labels import Section
from profiles.memory.reading.conversations import notes_of
from profiles.memory.reading.memories import memories_of
from profiles.models import Status


class Lane(TextChoices):
    HOMES = "homes", _("Homes")
    JOBS = "jobs", _("Jobs and studies")
    PROJECTS = "projects", _("Projects")


@dataclass(frozen=True)
class Span:
    memory: OpenMemory
    first: date
    last: date | None
    """None while it holds."""


@dataclass(frozen=True)
class Replacement:
    """One memory took another's place."""

    at: datetime
    before: OpenMemory
    after: OpenMemory


@dataclass(frozen=True)
class Coming:
    day: date
    said: OpenMemory | OpenNote
    is_end: bool = False
    """The memory stops holding on that day."""


@dataclass(frozen=True)
class Timeline:
    lanes: dict[Lane, list[Span]]
    """Those that hold something, oldest first."""
    changes: list[Replacement]
    """Newest first."""
    coming: list[Coming]


def timeline_of(access: Access) -> Timeline:
    access.require_person()
    held = {memory.id: memory for memory in memories_of(access)}
    today, lanes, changes = timezone.localdate(), {lane: list[Span]() for lane in Lane}, []

    # A correction is no change of life: the corrected words hold from when the first were said.
    corrected = [
        each for each in held.values() if each.is_earlier_wording_of(held.get(each.successor_id or each.id, each))
    ]
    starts: dict[UUID | None, datetime] = {
        each.successor_id: each.valid_from for each in sorted(corrected, key=lambda each: -each.revision)
    }
    for memory in held.values():
        if memory in corrected or memory.status in (Status.OBSERVED, Status.MERGED):
            continue
        ended = (
            None
            if memory.is_current
            else max(starts.get(memory.successor_id) or memory.valid_until or memory.updated_at, memory.valid_from)
        )
        if lane := _lane_of(memory):
            first = timezone.localdate(starts.get(memory.id, memory.valid_from))
            lanes[lane].append(Span(memory, first, ended and timezone.localdate(ended)))
        if ended and memory.successor_id in held:
            changes.append(Replacement(ended, memory, held[memory.successor_id]))

    active = [memory for memory in held.values() if memory.is_active]
    said: list[OpenMemory | OpenNote] = [*active, *(note for note in notes_of(access) if not note.forget_at)]
    coming = [Coming(day, each) for each in said if (day := pinned_day(each.text)) and _is_ahead(each, day, today)]
    coming += [
        Coming(timezone.localdate(each.expires_at), each, is_end=True)
        for each in active
        if each.expires_at and each.is_their_word
    ]
    return Timeline(
        lanes={lane: sorted(spans, key=lambda span: span.first) for lane, spans in lanes.items() if spans},
        changes=sorted(changes, key=lambda change: change.at, reverse=True),
        coming=sorted(coming, key=lambda each: each.day),
    )


def _lane_of(memory: OpenMemory) -> Lane | None:
    content = memory.content
    if content.rule or content.setting or not memory.claim.holds_of_self:
        return None
    if content.attribute in ("home", "job", "employer", "school"):
        return Lane.HOMES if content.attribute == "home" else Lane.JOBS
    return Lane.PROJECTS if content.section == Section.PROJECT else None


def _is_ahead(said: OpenMemory | OpenNote, day: date, today: date) -> bool:
    """What was said of "today" has mostly happened already."""
    return day >= today and day > timezone.localdate(said.said_at)
