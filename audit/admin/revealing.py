"""The only way from a person's text to an admin. The person's access log is written first."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.http import HttpRequest

from audit.admin.pages import lacking
from profiles.access.reach import as_system
from profiles.index.cache import index_of
from profiles.index.notebook import notebook_of
from profiles.index.opened import OpenMemory
from profiles.language.secrets import without_secrets
from profiles.memory.privacy.access_log import words_of_conversations
from profiles.memory.privacy.gate import NOTE
from profiles.memory.reading.names import wording_of
from profiles.models import Disclosure, Profile
from profiles.transfer.export import export_json

PERMISSION = "audit.reveal_text"


@dataclass(frozen=True)
class Looking:
    """Who looks, and why."""

    admin: str
    reason: str

    @classmethod
    def by(cls, request: HttpRequest, *, reason: str) -> "Looking":
        if not request.user.has_perm(PERMISSION):
            raise lacking(PERMISSION)
        return cls(request.user.get_username(), reason)


def reveal(
    looking: Looking, profile: Profile, memory_ids: Iterable[UUID], context: Disclosure | None = None
) -> dict[UUID, str]:
    """The words of these memories, their evidence, and the context's notes and lines, each under its own id."""
    memories = list(filter(None, map(index_of(profile).get, memory_ids)))
    notes = words_of_conversations(profile, [context] if context else [])
    log_look(
        looking, profile, memories, [entry for entry in (context.served if context else ()) if entry["id"] in notes]
    )
    quotes = {quote.id: quote.quote for memory in memories for quote in memory.evidence}
    return {memory.id: _as_served(memory) for memory in memories} | quotes | {UUID(each): notes[each] for each in notes}


def reveal_all(looking: Looking, profile: Profile) -> bytes:
    """The person's export."""
    notes = [{"id": str(note.id), "revision": 1, "reason": NOTE} for note in notebook_of(profile).all()]
    log_look(looking, profile, index_of(profile).all(), notes)
    return export_json(as_system(profile))


def log_look(
    looking: Looking, profile: Profile, memories: Iterable[OpenMemory] = (), notes: Iterable[dict[str, Any]] = ()
) -> None:
    route = Disclosure.Route.REVEAL
    served = [{"id": str(memory.id), "revision": memory.revision, "reason": route.value} for memory in memories]
    with as_system(profile).locked() as locked:
        row = Disclosure(profile=locked, route=route, served=[*served, *notes])
        row.seal({"admin": looking.admin, "reason": without_secrets(looking.reason)})
        row.save(force_insert=True)


def _as_served(memory: OpenMemory) -> str:
    rule = memory.content.rule
    return f"{wording_of(memory)} = {rule.instruction}" if rule and rule.instruction not in memory.text else memory.text
