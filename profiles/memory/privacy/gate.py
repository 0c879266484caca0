"""The gate that all passes which an agent is told: it applies consent, and writes the access log."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from profiles.access.reach import Access
from profiles.errors import Conflict
from profiles.index.cache import index_of
from profiles.index.notes import OpenNote
from profiles.index.opened import OpenMemory
from profiles.language.terms import keywords
from profiles.memory.privacy.consent import may_see, may_see_line, may_see_note, notes_kept_since
from profiles.memory.privacy.mentions import Mentions
from profiles.memory.writing.lines import Line
from profiles.models import Disclosure, Status

Told = OpenMemory | OpenNote | Line
NOTE, LINE = "note", "line"
"""The reasons under which the log has what is no memory."""


class Gate:
    """For one request."""

    def __init__(self, access: Access) -> None:
        self.access, self.index = access, index_of(access.profile)
        self.notes_since = notes_kept_since(access.profile)
        self._screened: dict[OpenNote, bool] = {}

    def admits(self, told: Told) -> bool:
        """A note or a line must not give away a memory that is kept from the agent."""
        if isinstance(told, OpenMemory):
            return may_see(self.access, self.index, told)
        if isinstance(told, Line):
            is_theirs = may_see_line(self.access, told.agent_id, told.talk.scene, sensitive=told.talk.sensitive)
            return is_theirs and not self.hidden.has_word_of(keywords(told.text))
        if told not in self._screened:
            is_theirs = told.kept_at > self.notes_since and may_see_note(self.access, told)
            self._screened[told] = is_theirs and not (self.hidden.include(told) or self._echoes_history(told))
        return self._screened[told]

    def tell(
        self, route: Disclosure.Route, served: Iterable[tuple[Told, str]], *, conversation: str = "", **details: Any
    ) -> UUID:
        """Each comes with the reason for which it is given. A person reading their own page is not logged."""
        row = Disclosure(route=route, conversation=conversation)
        for told, reason in served:
            if not self.admits(told):
                raise Conflict(_("The person's memory changed meanwhile. Try again."))
            row.served.append({"id": str(told.id), "revision": getattr(told, "revision", 1), "reason": reason})
        if self.access.agent and self.access.profile.has_memory:
            row.profile, row.agent = self.access.profile, self.access.agent
            row.seal(details)
            row.save(force_insert=True)
        return row.id

    @cached_property
    def hidden(self) -> Mentions:
        if not (agent := self.access.agent):
            return Mentions([])
        standing = self.index.version, self.access.grant, agent.scopes, self.access.is_revoked
        return self.index.derived(
            f"hidden from {agent.id}", standing, lambda _: Mentions(self.index.refused_by(self.admits))
        )

    def _echoes_history(self, note: OpenNote) -> bool:
        """An assistant repeats what it knows, and so a replaced fact could come back in its words."""
        if not (note.has_assistants_words and self.access.agent):
            return False
        index = self.index
        return index.derived("replaced", index.version, lambda _: Mentions(index.with_status(Status.REPLACED))).include(
            note
        )


def disclose_read(access: Access, told: Sequence[Told], route: Disclosure.Route = Disclosure.Route.READ) -> None:
    if told:
        reasons: dict[type, str] = {OpenNote: NOTE, Line: LINE}
        Gate(access).tell(route, ((each, reasons.get(type(each), route.value)) for each in told))


def disclose_answer(access: Access, memories: Iterable[OpenMemory]) -> None:
    """The answer to a write tells an agent something, unless it holds only that agent's own words."""
    own = access.agent.id if access.agent else None
    disclose_read(access, [memory for memory in memories if any(quote.agent_id != own for quote in memory.evidence)])


def conversation_digest(access: Access, conversation_id: str) -> str:
    return access.profile.key.digest("conversation", conversation_id)


def part_digest(access: Access, conversation: str) -> str:
    """Of this agent's part, where another agent used the conversation's id first."""
    return access.profile.key.digest("part", f"{conversation} {access.agent.id if access.agent else None}")


def conversation_digests(access: Access, conversation_id: str) -> set[str]:
    """Each under which this agent's turns of it may be kept."""
    conversation = conversation_digest(access, conversation_id)
    return {conversation, part_digest(access, conversation)}


def access_log(access: Access) -> QuerySet[Disclosure]:
    """All of it for the person; for an agent, its own part."""
    rows = Disclosure.objects.filter(profile_id=access.profile.id).select_related("agent").order_by("at")
    return (rows.filter(agent=access.agent) if access.agent else rows) if access.profile.has_memory else rows.none()
