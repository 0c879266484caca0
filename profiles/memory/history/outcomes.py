"""What an action did to a person's memory, by comparing before with after, so that a page says only what happened."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from uuid import UUID

from profiles.access.reach import Access, afresh
from profiles.index.cache import index_of
from profiles.index.opened import OpenMemory
from profiles.models import Status


@dataclass
class Outcome:
    learnt: list[OpenMemory] = field(default_factory=list)
    said_again: list[OpenMemory] = field(default_factory=list)
    replaced: list[OpenMemory] = field(default_factory=list)
    waiting: list[OpenMemory] = field(default_factory=list)
    """For the person's consent."""
    unused: list[OpenMemory] = field(default_factory=list)
    """New, but paused like the memory that it matches, or outranked."""
    paused: list[OpenMemory] = field(default_factory=list)

    def __bool__(self) -> bool:
        return any(vars(self).values())

    def add(self, before: OpenMemory | None, after: OpenMemory) -> None:
        if before is None:
            if after.is_current:
                (
                    self.learnt if after.is_active else self.waiting if after.content.awaits_answer else self.unused
                ).append(after)
        elif after.status != before.status and after.status in (Status.REPLACED, Status.PAUSED):
            (self.replaced if after.status == Status.REPLACED else self.paused).append(after)
        elif after.said_at > before.said_at and after.is_current:
            self.said_again.append(after)


@contextmanager
def watching(access: Access) -> Iterator[Outcome]:
    """The outcome is filled in when the block ends."""
    access.require_person()
    outcome, before = Outcome(), _held(access)
    yield outcome
    for memory in _held(afresh(access)).values():
        outcome.add(before.get(memory.id), memory)


def _held(access: Access) -> dict[UUID, OpenMemory]:
    return {memory.id: memory for memory in index_of(access.profile).all()}
