"""The person's own turns, kept for as many days as they choose. By default, none."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from profiles.access.reach import Access
from profiles.models import Agent, Profile, Transcript
from profiles.models.sealed import intact


@dataclass(frozen=True)
class KeptTurn:
    id: UUID
    text: str
    scene: str | None
    conversation: str
    said_at: datetime
    agent: Agent | None
    kept_at: datetime
    utc_offset: int = 0


def keep_turn(
    access: Access,
    text: str,
    *,
    conversation: str,
    scene: str | None,
    said_at: datetime,
    utc_offset: int = 0,
    kept_at: datetime | None = None,
) -> None:
    if access.profile.details.privacy.transcript_days and _has_words(text):
        row = Transcript(
            profile=access.profile,
            agent=access.agent,
            conversation=conversation,
            said_at=said_at,
            kept_at=kept_at or timezone.now(),
        )
        row.seal({"text": text, "scene": scene, "utc_offset": utc_offset})
        row.save(force_insert=True)


def transcripts_of(access: Access) -> list[KeptTurn]:
    """Oldest first. No agent gets any."""
    profile = access.profile
    if access.agent or not profile.has_memory:
        return []
    rows = Transcript.objects.filter(profile=profile, kept_at__gt=_oldest_kept(profile)).select_related("agent")
    return [
        KeptTurn(
            id=row.id,
            conversation=row.conversation,
            said_at=row.said_at,
            agent=row.agent,
            kept_at=row.kept_at,
            **payload,
        )
        for row, payload in intact(profile, rows.order_by("said_at", "kept_at"))
        if _has_words(payload["text"])
    ]


def rewrite_transcripts(profile: Profile, rewrite: Callable[[str], str]) -> None:
    """A turn of which nothing is left is deleted, and so is a damaged one, which may hold the words."""
    for row in Transcript.objects.filter(profile=profile):
        payload = row.open_or_report(profile)
        if not (payload and _has_words(text := rewrite(payload["text"]))):
            row.delete()
        elif text != payload["text"]:
            row.profile = profile
            row.seal(payload | {"text": text})
            row.save(update_fields=["sealed"])


def expired_transcripts(profile: Profile) -> QuerySet[Transcript]:
    return Transcript.objects.filter(profile=profile, kept_at__lte=_oldest_kept(profile))


def _has_words(text: str) -> bool:
    """Besides the gaps where words were cut out."""
    return any(map(str.isalnum, text)) if "…" in text else bool(text)


def _oldest_kept(profile: Profile) -> datetime:
    return timezone.now() - timedelta(days=profile.details.privacy.transcript_days)
