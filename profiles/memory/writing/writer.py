"""The one way to write to a person's memory: a transaction that sees its own changes."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from profiles.access.reach import Access
from profiles.conf import tuning
from profiles.errors import Invalid, Missing
from profiles.index.cache import index_of
from profiles.index.notebook import notebook_of
from profiles.index.notes import OpenNote, note_row
from profiles.index.opened import OpenMemory
from profiles.index.rows import evidence_row, memory_row
from profiles.language.keys import Setting
from profiles.memory.privacy.consent import as_hidden_as, may_see
from profiles.memory.privacy.retracting import record_restrictions
from profiles.memory.writing.judging import nearby
from profiles.models import Action, Change, Evidence, Memory, Note, Profile, Reason, Removal, Scope, Status, Tally

BATCH = 1000
MOST_WRITES_BEHIND = 100
MOST_OPENED_LATE = 1000
"""A deletion goes through all memories, and a few other writes do. Only so many may be opened under the lock."""


@dataclass(frozen=True)
class Touched:
    memory: OpenMemory
    change: Action


class Writer:
    def __init__(self, access: Access, profile: Profile, run: UUID | None) -> None:
        self.access = replace(access, profile=profile)
        self.run = run
        self.profile = profile
        self.index = index_of(profile)
        self.changes: dict[UUID, OpenMemory | None] = {}
        self._notes: dict[UUID, OpenNote | None] = {}
        self.tallies = Counter[tuple[str, str, str]]()
        # The profile keeps its old version until the end, so that a read from inside leaves the shared index alone.
        self._version = profile.version + 1

    @property
    def written(self) -> set[UUID]:
        """The memories and notes that this transaction has touched."""
        return {*self.changes, *self._notes}

    def get(self, memory_id: UUID) -> OpenMemory | None:
        return self.changes[memory_id] if memory_id in self.changes else self.index.get(memory_id)

    def find(self, memory_id: UUID) -> OpenMemory:
        """A memory that the caller named, if it is theirs to see."""
        if not ((memory := self.get(memory_id)) and may_see(self.access, self.index, memory)):
            raise Missing(_("There is no such memory."))
        return memory

    def all(self) -> list[OpenMemory]:
        return self._up_to_date(self.index.all())

    def with_attribute(self, attribute: str) -> list[OpenMemory]:
        found = self._up_to_date(self.index.group(attribute))
        return [memory for memory in found if memory.is_current and memory.content.attribute == attribute]

    def lapsed(self, setting: Setting) -> list[OpenMemory]:
        """Those with this key and value that have faded by the calendar, and that saying it again would renew."""
        found = self._up_to_date(self.index.group(setting.name))
        return [
            each
            for each in found
            if each.content.setting == setting and each.status == Status.ACTIVE and not each.is_active
        ]

    def candidates(self, memory: OpenMemory) -> list[OpenMemory]:
        """The current memories that this one may repeat or contradict, oldest first."""
        found = self._up_to_date(nearby(self.index, memory))
        unique = {other.id: other for other in found if other.is_current and other.id != memory.id}
        return sorted(unique.values(), key=lambda other: (other.said_at, other.updated_at))

    def save(
        self,
        memory: OpenMemory,
        action: Action | None = None,
        reason: Reason = Reason.WRITTEN,
        chance: float | None = None,
    ) -> OpenMemory:
        """`chance` is the judge's, if the action rests on it."""
        before = self.get(memory.id)
        if before:
            memory = as_hidden_as(before, memory)
        else:
            self._require_room()
        now = timezone.now()
        memory = self.changes[memory.id] = replace(
            memory,
            updated_at=now,
            subject=None,
            ended_at=None,
            said_in=None,
            may_be_resent=False,
            is_asked_for=False,
            cuts=frozenset(),
        )
        row = memory_row(self.profile, memory)
        row.version = self._version
        row.save(force_insert=not before, force_update=bool(before))
        had, has = set(before.evidence if before else ()), set(memory.evidence)
        if gone := had - has:
            Evidence.objects.filter(id__in=[quote.id for quote in gone]).delete()
        Evidence.objects.bulk_create(evidence_row(self.profile, memory, quote) for quote in has - had)
        if action:
            Change.objects.create(
                memory_id=memory.id,
                action=action,
                reason=reason,
                actor=self.access.actor,
                agent=self.access.agent,
                run=self.run,
                confidence=memory.confidence,
                chance=chance,
                at=now,
            )
            self.count_act(action, chance)
        return memory

    def count_act(self, act: str, chance: float | None, *, was_rejected: bool = False) -> None:
        """Of the judge, by tenths of its chance."""
        if chance is not None:
            self.tallies[f"{act} rejected" if was_rejected else act, "judge", str(min(int(10 * chance), 9))] += 1

    def remove(self, memories: Iterable[OpenMemory]) -> None:
        ids = [memory.id for memory in memories]
        Memory.objects.filter(profile=self.profile, id__in=ids).delete()
        Removal.objects.bulk_create(Removal(id=each, profile=self.profile, version=self._version) for each in ids)
        self.changes.update(dict.fromkeys(ids))

    def notes(self) -> list[OpenNote]:
        """Whoever may see them, in the order of their arrival."""
        held = {note.id: note for note in notebook_of(self.profile).all()}
        return [note for note in (held | self._notes).values() if note]

    def add_notes(self, notes: list[OpenNote]) -> None:
        """One that is held already stays as it is."""
        rows = [note_row(self.profile, note, self.profile.notes_version + 1) for note in notes]
        Note.objects.bulk_create(rows, ignore_conflicts=True)
        self._notes |= {note.id: note for note in notes}

    def change_notes(self, notes: list[OpenNote]) -> None:
        self.remove_notes(note.id for note in notes)
        self.add_notes(notes)

    def remove_notes(self, ids: Iterable[UUID]) -> None:
        notebook_of(self.profile)  # first, so that it sees nothing that may yet be rolled back
        gone = list(ids)
        for start in range(0, len(gone), BATCH):
            Note.objects.filter(profile=self.profile, id__in=gone[start : start + BATCH]).delete()
        self._notes |= dict.fromkeys(gone)

    def close(self) -> None:
        # Everyone shares these rows. Taken last and in order, no two transactions can wait for each other.
        for (what, by, name), times in () if self.profile.is_invented else sorted(self.tallies.items()):
            Tally.add(what, by=by, name=name, times=times)
        if self._notes:
            self.profile.notes_version += 1
            self.profile.save(update_fields=["notes_version"])
        if self.changes:
            written = filter(None, self.changes.values())
            changed = [(before, after) for after in written if (before := self.index.get(after.id))]
            record_restrictions(self.access, changed, self.all)
            self.profile.version, self.profile.changed_at = self._version, timezone.now()
            self.profile.save(update_fields=["version", "changed_at"])
            transaction.on_commit(partial(self.index.apply, self._version - 1, self._version, self.changes))

    def _up_to_date(self, indexed: Iterable[OpenMemory]) -> list[OpenMemory]:
        """These without what this transaction changed, and then all that it did change."""
        return [memory for memory in indexed if memory.id not in self.changes] + list(
            filter(None, self.changes.values())
        )

    def _require_room(self) -> None:
        limit = tuning().most_memories
        if (
            self.index.current_count + len(self.changes) >= limit
            and sum(each.is_current for each in self.all()) >= limit
        ):
            raise Invalid("memories", _("This person has reached the limit of %(limit)d memories.") % {"limit": limit})


@contextmanager
def writing(access: Access, scope: Scope = Scope.WRITE, *, run: UUID | None = None) -> Iterator[Writer]:
    """Encode before this, not inside it: on SQLite every other writer waits.

    For the same reason the index is loaded first, and the lock is given back if the index proves to be far behind.
    """
    access = access.for_writing(scope)
    seen = access.profile
    while True:
        # Held here, they stay open however full the cache gets.
        index, notebook = index_of(seen), notebook_of(seen)
        if scope == Scope.DELETE or len(index) > MOST_OPENED_LATE:
            index.all()
        if scope == Scope.DELETE:
            notebook.all()
        with access.locked() as seen:
            if seen.version - index.version + seen.notes_version - notebook.version <= MOST_WRITES_BEHIND:
                writer = Writer(access, seen, run)
                yield writer
                writer.close()
                return
