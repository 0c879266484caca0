"""The only way from a person's text to an admin. The person's access log is written first."""

from collections.abc import Iterable
from dataclasses import dataclass
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

from profiles.access.reach import as_system
from profiles.index.cache import index_of
from profiles.index.opened import OpenMemory
from profiles.language.secrets import without_secrets
from profiles.models import Disclosure, Profile
from profiles.transfer.export import export_json

PERMISSION = "consolidation.reveal_text"


@dataclass(frozen=True)
class Looking:
    """Who looks, and why."""

    admin: str
    reason: str

    @classmethod
    def by(cls, request: HttpRequest, *, reason: str) -> "Looking":
        if not request.user.has_perm(PERMISSION):
            raise PermissionDenied
        return cls(request.user.get_username(), reason)


def reveal(looking: Looking, profile: Profile, memory_ids: Iterable[UUID]) -> dict[UUID, str]:
    """The words of these memories and of their evidence, each under its own id."""
    memories = list(filter(None, map(index_of(profile).get, memory_ids)))
    log_look(looking, profile, memories)
    quotes = {quote.id: quote.quote for memory in memories for quote in memory.evidence}
    return {memory.id: memory.text for memory in memories} | quotes


def reveal_all(looking: Looking, profile: Profile) -> bytes:
    """The person's export."""
    log_look(looking, profile, index_of(profile).all())
    return export_json(as_system(profile))


def log_look(looking: Looking, profile: Profile, memories: Iterable[OpenMemory] = ()) -> None:
    route = Disclosure.Route.REVEAL
    served = [{"id": str(memory.id), "revision": memory.revision, "reason": route.value} for memory in memories]
    with as_system(profile).locked() as locked:
        row = Disclosure(profile=locked, route=route, served=served)
        row.seal({"admin": looking.admin, "reason": without_secrets(looking.reason)})
        row.save(force_insert=True)
