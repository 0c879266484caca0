"""What an agent may see of a memory, and who may change it. No other module decides either."""

from collections.abc import Iterable
from dataclasses import replace

from django.utils.translation import gettext as _

from profiles.access.reach import Access
from profiles.errors import Forbidden
from profiles.index.cache import Index
from profiles.index.opened import OpenMemory, Sharing
from profiles.models import Rank, Source, Status

HIDDEN = (Status.PAUSED, Status.OBSERVED)


def shown(access: Access, index: Index, memories: Iterable[OpenMemory]) -> list[OpenMemory]:
    """Those that the caller may see, as the caller may see them."""
    return [_view(access, memory) for memory in memories if may_see(access, index, memory)]


def may_see(access: Access, index: Index, memory: OpenMemory) -> bool:
    """History is no more visible than what it became."""
    if access.agent is None:
        return True
    version: OpenMemory | None = memory
    while version:
        if version.status in HIDDEN or not _is_shared_with(str(access.agent.id), version):
            return False
        version = index.get(version.successor_id) if version.successor_id else None
    return True


def as_written(access: Access, index: Index, stored: OpenMemory, written: OpenMemory) -> OpenMemory:
    """The answer to a write. If the writer may not see the memory that it became, they get only their own words."""
    return next(iter(shown(access, index, [stored])), replace(written, id=stored.id, status=stored.status))


def require_may_change(access: Access, memory: OpenMemory) -> None:
    if not access.by_person and memory.rank == Rank.SET:
        raise Forbidden(_("The person set this themselves, so only they can change it."))


def outranks(new: OpenMemory, old: OpenMemory) -> bool:
    """Whether the newer of two memories that disagree may take the other's place."""
    if new.status == Status.OBSERVED:
        return old.status == Status.OBSERVED
    is_their_word = new.source == Source.SPEECH and new.rank == Rank.STATED
    return new.rank >= old.rank or is_their_word or old.status == Status.OBSERVED


def with_restrictions_of(old: OpenMemory, new: OpenMemory) -> OpenMemory:
    """Saying a thing again, or its opposite, must not get round a pause or a restriction."""
    if old.status == Status.PAUSED and new.rank != Rank.SET:
        new = replace(new, status=Status.PAUSED)
    if old.content.sensitive and not (new.rank == Rank.SET and new.content.sensitive):
        new = new.saying(sensitive=True, sharing=old.content.sharing)
    return new


def _is_shared_with(agent_id: str, memory: OpenMemory) -> bool:
    content = memory.content
    if content.sharing == Sharing.NONE:
        return False
    return not content.sensitive or content.sharing == Sharing.ALL or agent_id in content.heard_by


def _view(access: Access, memory: OpenMemory) -> OpenMemory:
    if access.agent is None or not memory.content.sensitive or memory.content.sharing == Sharing.ALL:
        return memory
    return replace(memory, evidence=tuple(quote for quote in memory.evidence if quote.agent_id == access.agent.id))
