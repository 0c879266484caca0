"""The people and pets in a person's life: what is known of each, and renaming, joining or forgetting one."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from uuid import UUID

from django.utils.translation import gettext as _

from profiles.access.reach import Access
from profiles.errors import Invalid, Missing
from profiles.index.notes import OpenNote
from profiles.index.opened import OpenMemory
from profiles.language.reading import WIDER_ROLES, Subject
from profiles.language.secrets import without_secrets
from profiles.language.terms import keywords
from profiles.language.text import fold
from profiles.memory.privacy.deleting import delete_all
from profiles.memory.privacy.traces import recording_traces
from profiles.memory.privacy.transcripts import rewrite_transcripts
from profiles.memory.reading.conversations import notes_of
from profiles.memory.reading.memories import memories_of
from profiles.memory.writing.notes import delete_notes
from profiles.memory.writing.writer import writing
from profiles.models import Action, Scope

PETS = ("dog", "cat", "pet")


@dataclass(frozen=True)
class Companion:
    subject: Subject
    memories: list[OpenMemory]
    """Oldest first."""

    @property
    def id(self) -> UUID:
        """Any of their memories finds them, so no address needs their name."""
        return self.memories[0].id

    @property
    def is_pet(self) -> bool:
        return self.subject.role in PETS

    @property
    def current(self) -> list[OpenMemory]:
        return [memory for memory in self.memories if memory.is_current]

    @property
    def history(self) -> list[OpenMemory]:
        return [memory for memory in self.memories if not memory.is_current]

    def is_named_in(self, words: Iterable[str]) -> bool:
        """By the name that they have, or one that they had before it was changed."""
        subjects = {self.subject, *(memory.content.reading.subject for memory in self.memories)}
        return any(name and name.issubset(words) for name in (keywords(each.name) for each in subjects if each))


@dataclass(frozen=True)
class Mentioned:
    """What names someone without being about them."""

    memories: list[OpenMemory]
    notes: list[OpenNote]


def companions_of(access: Access, among: list[OpenMemory] | None = None) -> list[Companion]:
    """Those of whom most is known come first."""
    access.require_person()
    held = defaultdict(list)
    for memory in sorted(memories_of(access) if among is None else among, key=lambda each: (each.created_at, each.id)):
        if (subject := memory.subject) and not memory.content.rule:
            held[subject.role, fold(subject.name), fold(subject.kind)].append(memory)
    found = (Companion(memories[0].subject or Subject(), memories) for memories in held.values())
    return sorted(found, key=lambda each: -len(each.current))


def companion_of(access: Access, memory_id: UUID) -> Companion:
    for companion in companions_of(access):
        if any(memory.id == memory_id for memory in companion.memories):
            return companion
    raise Missing(_("Nothing is known of this person or pet."))


def mentions_of(access: Access, companion: Companion) -> Mentioned:
    own = {memory.id for memory in companion.memories}
    others = [memory for memory in memories_of(access) if memory.id not in own]
    return Mentioned(
        [memory for memory in others if companion.is_named_in(memory.keywords)],
        [note for note in notes_of(access)[::-1] if companion.is_named_in(note.keywords)],
    )


def rename_companion(access: Access, memory_id: UUID, *, name: str, role: str) -> None:
    """The memories keep the words that were said. Agents are told the name beside them."""
    companion = companion_of(access, memory_id)
    if without_secrets(name) != name:
        raise Invalid("name", _("Nothing is left to remember: secrets such as passwords are never kept."))
    kind = companion.subject.kind if role == companion.subject.role else ""
    _assign(access, companion.memories, Subject(role, name, kind))


def join_companions(access: Access, memory_id: UUID, *, other: UUID) -> None:
    """The first one's name holds, if it has one, and the closer of the two roles."""
    one, two = companion_of(access, memory_id), companion_of(access, other)
    closer = max(
        one.subject, two.subject, key=lambda each: (each.role not in ("", "someone"), each.role in WIDER_ROLES)
    )
    _assign(access, one.memories + two.memories, replace(closer, name=one.subject.name or two.subject.name))


def forget_companion(access: Access, memory_id: UUID) -> None:
    """With the memories, notes and kept turns that name them."""
    companion = companion_of(access, memory_id)
    mentioned = mentions_of(access, companion)
    with writing(access, Scope.DELETE) as writer, recording_traces(writer):
        delete_notes(writer, mentioned.notes)
        rewrite_transcripts(writer.profile, lambda text: "" if companion.is_named_in(keywords(text)) else text)
        delete_all(writer, [*filter(None, (writer.get(each.id) for each in companion.memories + mentioned.memories))])


def _assign(access: Access, memories: list[OpenMemory], subject: Subject) -> None:
    with writing(access) as writer:
        for memory in filter(None, (writer.get(each.id) for each in memories)):
            # History is left alone, since Undo knows by their version which memories one write displaced.
            if not memory.successor_id and memory.content.chosen_subject != subject:
                writer.save(memory.saying(chosen_subject=subject), Action.EDITED)
