"""For the person: what each agent was told, and what it is not told."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet, TextChoices
from django.utils.translation import gettext_lazy as _

from profiles.access.reach import Access, on_try_it
from profiles.index.cache import index_of
from profiles.index.notebook import notebook_of
from profiles.index.notes import OpenNote
from profiles.index.opened import CURRENT, OpenMemory, Sharing
from profiles.memory.privacy.consent import may_see
from profiles.memory.privacy.gate import LINE, NOTE
from profiles.memory.reading.memories import memories_of
from profiles.memory.writing.lines import Line, recent
from profiles.models import Agent, Disclosure, Profile, Scope, Status

MOST_LISTED = 20


class WhyWithheld(TextChoices):
    NO_READING = "no_reading", _("This agent may not read")
    PAUSED = "paused", _("You paused it")
    OBSERVED = "observed", _("It is not in use yet")
    PRIVATE = "private", _("It is for you only")
    SECTION = "section", _("You keep its section from this agent")
    SCENE = "scene", _("You keep its scene from this agent")
    SENSITIVE = "sensitive", _("It is sensitive")


@dataclass(frozen=True)
class Withheld:
    memory: OpenMemory
    why: WhyWithheld


@dataclass(frozen=True)
class LoggedLook:
    """One entry of the access log. With no agent it was an admin who looked, and gave a reason."""

    at: datetime
    route: str
    agent: Agent | None
    count: int
    memories: list[OpenMemory | None]
    """The first few, as they read at the time. None is one that has been deleted since."""
    note_count: int
    notes: list[str | None]
    """The first few, and lines too."""
    defaults: list[str]
    scene: str | None
    admin: str
    reason: str

    @property
    def unlisted(self) -> int:
        return self.count - len(self.memories)


def withheld_from(access: Access, agent: Agent) -> list[Withheld]:
    access.require_person()
    eyes, index = on_try_it(access, agent), index_of(access.profile)
    hidden = (memory for memory in memories_of(access, statuses=CURRENT) if not may_see(eyes, index, memory))
    return [Withheld(memory, why_withheld(eyes, memory)) for memory in hidden]


def log_of(access: Access) -> QuerySet[Disclosure]:
    """Newest first. Take a page of it, and give that to `logged_looks`."""
    access.require_person()
    return Disclosure.objects.filter(profile=access.profile).select_related("agent").order_by("-at", "id")


def logged_looks(access: Access, rows: Iterable[Disclosure]) -> list[LoggedLook]:
    access.require_person()
    index, versions = index_of(access.profile), {}
    for memory in index.all():
        # An edit leaves the old words as a copy, which was created when its successor was.
        successor = index.get(memory.successor_id) if memory.successor_id else None
        if successor and successor.created_at == memory.created_at:
            versions[str(successor.id), memory.revision] = memory
        versions[str(memory.id), memory.revision] = memory
    found, rows = [], list(rows)
    words = words_of_conversations(access.profile, rows)
    for row in rows:
        payload = row.open_or_report(access.profile) or {}
        served = [
            *dict.fromkeys((each["id"], each["revision"]) for each in row.served if each["reason"] not in (NOTE, LINE))
        ]
        said = [each["id"] for each in row.served if each["reason"] in (NOTE, LINE)]
        found.append(
            LoggedLook(
                at=row.at,
                route=row.route,
                agent=row.agent,
                count=len(served),
                memories=[*map(versions.get, served[:MOST_LISTED])],
                note_count=len(said),
                notes=[*map(words.get, said[:MOST_LISTED])],
                defaults=payload.get("defaults", []),
                scene=payload.get("scene"),
                admin=payload.get("admin", ""),
                reason=payload.get("reason", ""),
            )
        )
    return found


def words_of_conversations(profile: Profile, rows: Iterable[Disclosure]) -> dict[str, str]:
    """By id, the notes and lines that these entries of the log name, as far as they are still kept."""
    reasons = {each["id"]: each["reason"] for row in rows for each in row.served}
    said: list[OpenNote | Line] = [
        *(notebook_of(profile).all() if NOTE in reasons.values() else ()),
        *(recent(profile, None) if LINE in reasons.values() else ()),
    ]
    return {str(each.id): each.text for each in said if str(each.id) in reasons and each.text}


def why_withheld(eyes: Access, memory: OpenMemory) -> WhyWithheld:
    """Consent has decided already. This only names the likeliest cause."""
    content, grant = memory.content, eyes.grant
    causes = {
        WhyWithheld.PAUSED: memory.status == Status.PAUSED,
        WhyWithheld.OBSERVED: memory.status == Status.OBSERVED,
        WhyWithheld.PRIVATE: content.sharing == Sharing.NONE,
        WhyWithheld.NO_READING: not eyes.may(Scope.READ),
        WhyWithheld.SECTION: content.section in grant.barred_sections,
        WhyWithheld.SCENE: bool(content.scenes) and all(map(grant.bars, content.scenes)),
    }
    return next((why for why, holds in causes.items() if holds), WhyWithheld.SENSITIVE)
