"""Keep and remove notes: the dated things that were said in a conversation and may matter later."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from datetime import date, datetime
from functools import cache
from uuid import UUID

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from profiles.access.reach import Access, as_system
from profiles.access.retractions import Retracted, record
from profiles.conf import tuning
from profiles.errors import Missing
from profiles.index.notes import KINDS_BY_TOPIC, OpenNote, pack
from profiles.jobs.scrubbing import scrub_after_commit
from profiles.language.dates import undated
from profiles.language.reader import Statement
from profiles.language.terms import keywords
from profiles.language.text import wording
from profiles.memory.privacy.consent import is_talk_within_grant, notes_kept_since
from profiles.memory.privacy.subjects import NamedSubject
from profiles.memory.privacy.tombstones import keep_tombstones
from profiles.memory.writing.admission import is_unwanted
from profiles.memory.writing.writer import Writer, writing
from profiles.models import Fingerprint, Note, Profile, Scope

SENSITIVE_TOPICS = frozenset(KINDS_BY_TOPIC)

DELETED, HELD_BACK = "deleted note", "held-back note"


@dataclass(frozen=True)
class Circumstances:
    """Where and when a note was said."""

    conversation: str
    conversation_id: str
    scene: str | None
    said_at: datetime
    said_on: date


def draft_note(access: Access, statement: Statement, said: Circumstances, *, is_assistants: bool = False) -> OpenNote:
    """The same words to the same agent on the same day have the same id, and so make one note."""
    agent_id = access.agent.id if access.agent else None
    name = f"{agent_id} {said.said_on} {said.conversation_id}\0{wording(statement.text)}"
    return OpenNote(
        id=UUID(access.profile.key.digest("note", name)[-32:]),
        text=statement.text,
        keywords=tuple(sorted(keywords(statement.text))),
        facets=tuple(sorted(statement.facets)),
        packed=pack(statement.vectors),
        agent_id=agent_id,
        is_assistants=is_assistants,
        sensitive=statement.sensitive
        or bool(SENSITIVE_TOPICS & statement.topics)
        or _health().surely_covers(statement),
        **vars(said),
    )


def keep_notes(writer: Writer, notes: list[OpenNote], *, despite: Collection[str] | None = None) -> list[OpenNote]:
    """Returns those that were kept. Nobody is asked about a note, so where the person would be, none is kept.

    The person's own import needs no asking, and comes with the subjects `despite` which its notes were held.
    """
    privacy = writer.profile.details.privacy
    if not (notes and privacy.keeps_lines):
        return []
    held_back = _marked(writer.profile, [note for note in notes if not note.forget_at], HELD_BACK)
    barred = {*deleted_among(writer.profile, notes), *held_back}
    kept = [
        note
        for note in notes
        if (despite is not None or privacy.ask_first in (("never",) if note.sensitive else ("never", "sensitive")))
        and note not in barred
        and is_talk_within_grant(writer.access, note.scene, sensitive=note.sensitive, kinds=note.kinds)
        and not is_unwanted(writer, note, despite=despite or ())
    ]
    writer.add_notes(kept)
    rows, limit = Note.objects.filter(profile=writer.profile), tuning().most_notes
    if kept and (count := rows.count()) > limit:
        # A hundredth more, since each removal makes every process sort its notes again.
        oldest = rows.order_by("said_at", "kept_at").values_list("id", flat=True)[: count - limit + limit // 100]
        writer.remove_notes(oldest)
    return kept


def deleted_among(profile: Profile, notes: list[OpenNote]) -> list[OpenNote]:
    """Those whose words were deleted from this profile, or by a guest that was joined to it."""
    return _marked(profile, notes, DELETED)


def delete_notes(writer: Writer, notes: list[OpenNote]) -> None:
    """For good: neither a resent history nor a restored backup brings them back."""
    if notes:
        _bar(writer, notes, DELETED)
        drop_notes(writer, [note.id for note in notes])


def drop_notes(writer: Writer, ids: Iterable[UUID]) -> None:
    """Their words may be noted again, if they are said again."""
    if ids := list(ids):
        writer.remove_notes(ids)
        record(Retracted.TRACES, writer.profile, left=dict.fromkeys(map(str, ids), False))
        scrub_after_commit(writer.profile)


def hold_back(writer: Writer, notes: list[OpenNote], *, until: datetime) -> None:
    """Their words are barred meanwhile, since a resend or an import would note them under another id."""
    if notes:
        _bar(writer, notes, HELD_BACK)
        writer.change_notes([replace(note, forget_at=until) for note in notes])
        record(Retracted.TRACES, writer.profile, left={str(note.id): False for note in notes})


def delete_note(access: Access, note_id: UUID) -> None:
    access.require_person()
    with writing(access, Scope.DELETE) as writer:
        delete_notes(writer, [_find(writer, note_id)])


def keep_after_all(access: Access, note_id: UUID) -> None:
    """Undoes a spoken request to forget it."""
    access.require_person()
    with writing(access) as writer:
        note = _find(writer, note_id)
        writer.change_notes([replace(note, forget_at=None)])
        marks = [_tombstone(owner, note, HELD_BACK) for owner in writer.profile.with_guests]
        Fingerprint.objects.filter(digest__in=marks).delete()


def prune_notes(profile: Profile) -> int:
    """Those that have been kept for long enough, and those that were to be forgotten. Returns how many."""
    due = Q(kept_at__lte=notes_kept_since(profile)) | Q(forget_at__lte=timezone.now())
    if not (ids := {*Note.objects.filter(due, profile=profile).values_list("id", flat=True)}):
        return 0
    with writing(as_system(profile), Scope.DELETE) as writer:
        delete_notes(writer, [note for note in writer.notes() if note.id in ids and note.forget_at])
        writer.remove_notes(Note.objects.filter(due, profile=profile).values_list("id", flat=True))
    return len(ids)


@cache
def _health() -> NamedSubject:
    """The reader has learnt the sensitivity of statements, and misses some in events and requests."""
    return NamedSubject.named("my health")


def _find(writer: Writer, note_id: UUID) -> OpenNote:
    if not (note := next((each for each in writer.notes() if each.id == note_id), None)):
        raise Missing(_("There is no such note."))
    return note


def _bar(writer: Writer, notes: list[OpenNote], why: str) -> None:
    tombstones = sorted({_tombstone(writer.profile, note, why) for note in notes})
    keep_tombstones(writer, tombstones)
    record(Retracted.DELETED, writer.profile, memories=[], tombstones=tombstones)


def _marked(profile: Profile, notes: list[OpenNote], why: str) -> list[OpenNote]:
    owners = profile.with_guests
    tombstones = {note: {_tombstone(owner, note, why) for owner in owners} for note in notes}
    found = Fingerprint.known(set().union(*tombstones.values()))
    return [note for note in notes if tombstones[note] & found]


def _tombstone(profile: Profile, note: OpenNote, why: str) -> str:
    return profile.key.digest(why, wording(undated(note.text)))
