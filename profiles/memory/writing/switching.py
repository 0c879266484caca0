"""The person's one-click changes, to one memory or to many."""

from collections.abc import Iterable
from enum import StrEnum
from uuid import UUID

from profiles.access.reach import Access, afresh
from profiles.index.opened import OpenMemory, Sharing
from profiles.memory.history.undoing import can_undo, undo
from profiles.memory.privacy.deleting import delete_all
from profiles.memory.reading.memories import memory_of
from profiles.memory.writing.editing import Edit, edit
from profiles.memory.writing.writer import writing
from profiles.models import Scope, Status


class Switch(StrEnum):
    PAUSE = "pause"
    RESUME = "resume"
    PIN = "pin"
    UNPIN = "unpin"
    GUARD = "guard"
    UNGUARD = "unguard"


def switch(access: Access, memory_id: UUID, how: Switch) -> OpenMemory:
    """One that is so already is left alone, and its history gains nothing."""
    access.require_person()
    memory = memory_of(access, memory_id)
    content = memory.content
    # Marking it sensitive takes back "all my assistants", and never loosens "only me".
    guarded = Edit(sensitive=True, sharing=Sharing.HEARD if content.sharing == Sharing.ALL else None)
    is_so, changes = {
        Switch.PAUSE: (memory.status == Status.PAUSED, Edit(status=Status.PAUSED)),
        Switch.RESUME: (memory.is_active, Edit(status=Status.ACTIVE)),
        Switch.PIN: (content.pinned, Edit(pinned=True)),
        Switch.UNPIN: (not content.pinned, Edit(pinned=False)),
        Switch.GUARD: (content.sensitive, guarded),
        Switch.UNGUARD: (not content.sensitive, Edit(sensitive=False)),
    }[how]
    return memory if is_so else edit(access, memory_id, changes)


def switch_many(access: Access, ids: Iterable[UUID], how: Switch) -> int:
    """Returns how many changed. Nothing does unless all are theirs.

    To put a replaced memory in use is to undo its replacement. Any other earlier version is passed over.
    """
    before = [memory_of(access, each) for each in ids]
    for seen in before:
        if not (memory := memory_of(access, seen.id)).successor_id:
            switch(access, memory.id, how)
        elif how == Switch.RESUME and seen.status == Status.REPLACED and can_undo(access, memory):
            undo(access, memory.id)
        access = afresh(access)
    return sum(memory_of(access, seen.id).updated_at != seen.updated_at for seen in before)


def delete_many(access: Access, ids: Iterable[UUID]) -> None:
    with writing(access, Scope.DELETE) as writer:
        delete_all(writer, [*map(writer.find, ids)])
