"""Before two profiles are joined, each gives way to what the other deleted, withheld or never wants remembered."""

from dataclasses import replace

from profiles.index.cache import index_of
from profiles.index.opened import OpenMemory, Sharing
from profiles.memory.privacy.copies import same_claims
from profiles.memory.privacy.deleting import delete_all, wipe
from profiles.memory.privacy.retracting import tombstones_for
from profiles.memory.privacy.subjects import NamedSubject
from profiles.memory.privacy.tombstones import tombstones_against
from profiles.memory.reading.memories import with_earlier_versions
from profiles.memory.writing.admission import unwanted
from profiles.memory.writing.notes import delete_notes, deleted_among, drop_notes
from profiles.memory.writing.writer import Writer
from profiles.models import Action, Fingerprint, Profile, Reason, Source, Status

STRICTEST_FIRST = (Sharing.NONE, Sharing.HEARD, Sharing.ALL)


def heed_guest(writer: Writer, guest: Profile) -> None:
    """In the person's profile. Words that the guest deleted go. A likeness is a guess, so it is only hidden."""
    subjects = _further_subjects(writer, guest)
    doomed, hidden = list[OpenMemory](), list[OpenMemory]()
    for memory in writer.all():
        if _was_deleted(guest, memory):
            words = {digest for each in guest.with_guests for digest in tombstones_for(each, [memory.text])}
            is_word_for_word = not memory.successor_id and Fingerprint.objects.filter(digest__in=words).exists()
            (doomed if is_word_for_word else hidden).append(memory)
        elif any(subject.surely_covers(memory) for subject in subjects):
            hidden.append(memory)
    for memory in hidden:
        if not memory.is_current:
            writer.save(memory.saying(was_hidden=True))
        elif memory.status != Status.PAUSED:
            writer.save(replace(memory, status=Status.PAUSED), Action.PAUSED, Reason.IMPORT)
    if doomed:
        delete_all(writer, doomed)
    delete_notes(writer, deleted_among(guest, writer.notes()))
    drop_notes(writer, [note.id for note in writer.notes() if any(each.surely_covers(note) for each in subjects)])
    _share_restrictions(writer, guest)


def heed_person(writer: Writer, person: Profile) -> None:
    """In the guest's profile. What the person's would refuse goes, with the notes and quotes that repeat it."""
    subjects = _further_subjects(writer, person)
    refused = [
        memory
        for memory in writer.all()
        if _was_deleted(person, memory) or any(subject.covers(memory) for subject in subjects)
    ]
    if refused:
        wipe(writer, with_earlier_versions(refused, writer.all()))
    _share_restrictions(writer, person)


def _further_subjects(writer: Writer, other: Profile) -> list[NamedSubject]:
    """What a profile holds in spite of its own list, the person has chosen to keep."""
    own = writer.profile.details.privacy.never_remember
    return [subject for phrase, subject in unwanted(other).items() if phrase not in own]


def _was_deleted(other: Profile, memory: OpenMemory) -> bool:
    """As an import is judged: whenever it was said."""
    return bool(tombstones_against(other, replace(memory, source=Source.IMPORT), by_person=False))


def _share_restrictions(writer: Writer, other: Profile) -> None:
    """Where both hold one claim, it is paused if either paused it, and shared no further than either allows."""
    for theirs in index_of(other).all():
        content, is_paused = theirs.content, theirs.status == Status.PAUSED
        if not (theirs.is_current and (is_paused or content.sensitive or content.sharing == Sharing.NONE)):
            continue
        for memory in same_claims(writer, theirs):
            guarded = memory.saying(
                sensitive=memory.content.sensitive or content.sensitive,
                sharing=min(memory.content.sharing, content.sharing, key=STRICTEST_FIRST.index),
            )
            if is_paused and memory.status != Status.PAUSED:
                writer.save(replace(guarded, status=Status.PAUSED), Action.PAUSED, Reason.IMPORT)
            elif guarded.content != memory.content:
                writer.save(guarded, Action.EDITED, Reason.IMPORT)
