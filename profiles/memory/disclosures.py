"""The access log: which versions of which memories each agent was given."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from profiles.access.reach import Access
from profiles.index.opened import OpenMemory
from profiles.models import Disclosure


def disclose(
    access: Access,
    route: Disclosure.Route,
    served: Iterable[tuple[OpenMemory, str]],
    *,
    conversation: str = "",
    **details: Any,
) -> UUID:
    """Nothing is logged of a person reading their own page, or of someone who has no memory."""
    row = Disclosure(
        route=route, served=[{"id": str(m.id), "revision": m.revision, "reason": why} for m, why in served]
    )
    if access.agent and access.profile.has_memory:
        row.profile, row.agent = access.profile, access.agent
        row.conversation = conversation
        row.seal(details)
        row.save(force_insert=True)
    return row.id


def disclose_read(access: Access, memories: list[OpenMemory], route: Disclosure.Route = Disclosure.Route.READ) -> None:
    if memories:
        disclose(access, route, ((memory, route.value) for memory in memories))


def disclose_answer(access: Access, memories: Iterable[OpenMemory]) -> None:
    """The answer to a write tells an agent something, unless it holds only that agent's own words."""
    own = access.agent.id if access.agent else None
    disclose_read(access, [memory for memory in memories if any(quote.agent_id != own for quote in memory.evidence)])


def conversation_digest(access: Access, conversation_id: str) -> str:
    return access.profile.key.digest("conversation", conversation_id)


def access_log(access: Access) -> list[Disclosure]:
    """All of it for the person; for an agent, its own part."""
    rows = Disclosure.objects.filter(profile_id=access.profile.id).select_related("agent").order_by("at")
    return list(rows.filter(agent=access.agent) if access.agent else rows) if access.profile.has_memory else []
