"""For the person: what each agent was told, and what it is not told."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet, TextChoices
from django.utils.translation import gettext_lazy as _

from profiles.access.reach import Access, on_try_it
from profiles.index.cache import index_of
from profiles.index.opened import CURRENT, OpenMemory, Sharing
from profiles.memory.consent import may_see
from profiles.memory.reading import memories_of
from profiles.models import Agent, Disclosure, Scope, Status

MOST_LISTED = 20


class Why(TextChoices):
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
    why: Why


@dataclass(frozen=True)
class Telling:
    """One entry of the access log. With no agent it was an admin who looked, and gave a reason."""

    at: datetime
    route: str
    agent: Agent | None
    count: int
    memories: list[OpenMemory | None]
    """The first few, as they read at the time. None is one that has been deleted since."""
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
    """Newest first. Take a page of it, and give that to `tellings`."""
    access.require_person()
    return Disclosure.objects.filter(profile=access.profile).select_related("agent").order_by("-at", "id")


def tellings(access: Access, rows: Iterable[Disclosure]) -> list[Telling]:
    access.require_person()
    index, versions = index_of(access.profile), {}
    for memory in index.all():
        # An edit leaves the old words as a copy, which was created when its successor was.
        successor = index.get(memory.successor_id) if memory.successor_id else None
        if successor and successor.created_at == memory.created_at:
            versions[str(successor.id), memory.revision] = memory
        versions[str(memory.id), memory.revision] = memory
    found = []
    for row in rows:
        payload = row.open_or_report(access.profile) or {}
        served = [*dict.fromkeys((each["id"], each["revision"]) for each in row.served)]
        found.append(
            Telling(
                at=row.at,
                route=row.route,
                agent=row.agent,
                count=len(served),
                memories=[*map(versions.get, served[:MOST_LISTED])],
                scene=payload.get("scene"),
                admin=payload.get("admin", ""),
                reason=payload.get("reason", ""),
            )
        )
    return found


def why_withheld(eyes: Access, memory: OpenMemory) -> Why:
    """Consent has decided already. This only names the likeliest cause."""
    content, grant = memory.content, eyes.grant
    causes = {
        Why.PAUSED: memory.status == Status.PAUSED,
        Why.OBSERVED: memory.status == Status.OBSERVED,
        Why.PRIVATE: content.sharing == Sharing.NONE,
        Why.NO_READING: not eyes.may(Scope.READ),
        Why.SECTION: content.section in grant.barred_sections,
        Why.SCENE: bool(content.scenes) and content.scenes <= set(grant.barred_scenes),
    }
    return next((why for why, holds in causes.items() if holds), Why.SENSITIVE)
