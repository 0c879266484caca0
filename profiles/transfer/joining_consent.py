"""Before two profiles are joined, each gives way to what the other deleted, withheld or never wants remembered."""

from dataclasses import replace

from profiles.index.cache import index_of
from profiles.index.opened import OpenMemory, Sharing
from profiles.memory.admission import unwanted
from profiles.memory.copies import same_claims
from profiles.memory.deleting import delete_all, wipe
from profiles.memory.ledger import Ledger
from profiles.memory.notes import delete_notes, deleted_among, drop_notes
from profiles.memory.reading import with_earlier_versions
from profiles.memory.retracting import tombstones_for
from profiles.memory.subjects import Subject
from profiles.memory.tombstones import tombstones_against
from profiles.models import Action, Fingerprint, Profile, Reason, Source, Status

STRICTEST_FIRST = (Sharing.NONE, Sharing.HEARD, Sharing.ALL)


def heed_guest(ledger: Ledger, guest: Profile) -> None:
    """In the person's profile. Words that the guest deleted go. A likeness is a guess, so it is only hidden."""
    subjects = _further_subjects(ledger, guest)
    doomed, hidden = list[OpenMemory](), list[OpenMemory]()
    for memory in ledger.all():
        if _was_deleted(guest, memory):
            words = {digest for each in guest.with_guests for digest in tombstones_for(each, [memory.text])}
            is_word_for_word = not memory.successor_id and Fingerprint.objects.filter(digest__in=words).exists()
            (doomed if is_word_for_word else hidden).append(memory)
        elif any(subject.surely_covers(memory) for subject in subjects):
            hidden.append(memory)
    for memory in hidden:
        if not memory.is_current:
            ledger.save(memory.saying(was_hidden=True))
        elif memory.status != Status.PAUSED:
            ledger.save(replace(memory, status=Status.PAUSED), Action.PAUSED, Reason.IMPORT)
    if doomed:
        delete_all(ledger, doomed)
    delete_notes(ledger, deleted_among(guest, ledger.notes()))
    drop_notes(ledger, [note.id for note in ledger.notes() if any(each.surely_covers(note) for each in subjects)])
    _share_restrictions(ledger, guest)


def heed_person(ledger: Ledger, person: Profile) -> None:
    """In the guest's profile. What the person's would refuse goes, with the notes and quotes that repeat it."""
    subjects = _further_subjects(ledger, person)
    refused = [
        memory
        for memory in ledger.all()
        if _was_deleted(person, memory) or any(subject.covers(memory) for subject in subjects)
    ]
    if refused:
        wipe(ledger, with_earlier_versions(refused, ledger.all()))
    _share_restrictions(ledger, person)


def _further_subjects(ledger: Ledger, other: Profile) -> list[Subject]:
    """What a profile holds in spite of its own list, the person has chosen to keep."""
    own = ledger.profile.details.privacy.never_remember
    return [subject for phrase, subject in unwanted(other).items() if phrase not in own]


def _was_deleted(other: Profile, memory: OpenMemory) -> bool:
    """As an import is judged: whenever it was said."""
    return bool(tombstones_against(other, replace(memory, source=Source.IMPORT), by_person=False))


def _share_restrictions(ledger: Ledger, other: Profile) -> None:
    """Where both hold one claim, it is paused if either paused it, and shared no further than either allows."""
    for theirs in index_of(other).all():
        content, is_paused = theirs.content, theirs.status == Status.PAUSED
        if not (theirs.is_current and (is_paused or content.sensitive or content.sharing == Sharing.NONE)):
            continue
        for memory in same_claims(ledger, theirs):
            guarded = memory.saying(
                sensitive=memory.content.sensitive or content.sensitive,
                sharing=min(memory.content.sharing, content.sharing, key=STRICTEST_FIRST.index),
            )
            if is_paused and memory.status != Status.PAUSED:
                ledger.save(replace(guarded, status=Status.PAUSED), Action.PAUSED, Reason.IMPORT)
            elif guarded.content != memory.content:
                ledger.save(guarded, Action.EDITED, Reason.IMPORT)
