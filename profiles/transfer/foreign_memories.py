"""Keep a memory that came from another program, or from a memory pack."""

from collections import Counter
from dataclasses import replace

from django.utils import timezone
from django.utils.translation import gettext as _

from profiles.access.reach import Access
from profiles.conf import reader, tuning
from profiles.errors import Invalid, Refusal
from profiles.index.cache import index_of
from profiles.index.opened import OpenMemory, Sharing
from profiles.language.secrets import SecretFilter
from profiles.memory.privacy.forget_requests import heed_waiting_requests
from profiles.memory.writing.admission import admit
from profiles.memory.writing.drafting import Origin, draft
from profiles.memory.writing.judging import Verdict, foresee, verdicts
from profiles.memory.writing.labels import LABELS, stored_label
from profiles.memory.writing.remembering import clean_scenes, clean_text
from profiles.memory.writing.rules import draft_rule
from profiles.memory.writing.settling import settle
from profiles.memory.writing.writer import Writer, writing
from profiles.models import Action, Reason, Source, Status
from profiles.transfer.items import ForeignMemory
from profiles.transfer.marks import is_known, mark


class NotKept(Refusal):
    """One item is refused. The import goes on."""


def keep_foreign_memory(access: Access, note: ForeignMemory, sharing: Sharing) -> Counter[str]:
    if not (drafts := drafts_of(access, note)):
        raise NotKept(_("It is blank, or nothing but a secret."))
    memory = drafts[0].saying(sharing=sharing) if drafts[0].content.sensitive else drafts[0]
    foresee(index_of(access.profile), [memory])
    with writing(access) as writer:
        # Asked again under the lock, since the same file may have arrived twice at once.
        if is_known(writer.access, note):
            return Counter(known=1)
        try:
            memory = admit(writer, memory)
        except Refusal as refusal:
            raise NotKept(refusal.message) from refusal
        mark(writer.profile, note)
        if note.is_suggestion and _is_held(writer, memory):
            return Counter(known=1)
        if note.expires_at and note.expires_at <= timezone.now():
            # It is history already, so it replaces nothing and nobody is asked about it.
            expired = memory.saying(was_hidden=memory.status != Status.ACTIVE)
            writer.save(replace(expired, status=Status.FADED), Action.ADDED, Reason.IMPORT)
        else:
            settle(writer, memory, keep_wording=True, reason=Reason.IMPORT)
        heed_waiting_requests(writer)
    return Counter(imported=1)


def drafts_of(access: Access, note: ForeignMemory) -> list[OpenMemory]:
    """Its memory, or none if it is blank or nothing but a secret."""
    try:
        text = clean_text(note.text)
    except Invalid:
        return []
    rates = tuning()
    most = rates.observed_confidence if note.is_suggestion else rates.imported_confidence
    origin = Origin(
        Source.IMPORT,
        note.said_at or note.held_at,
        occasion=Reason.IMPORT,  # one for all: two copies of a memory are not two pieces of evidence
        scenes=clean_scenes(access, note.scenes),
        confidence=most if note.confidence is None else min(note.confidence, most),
        is_inferred=note.is_suggestion,
    )
    if note.rule:
        memory = draft_rule(access, note.rule, origin, text=text)
    else:
        statement = reader().statement(text, note.setting)
        memory = draft(
            access, replace(statement, setting=None, rule=None) if note.may_be_anothers else statement, origin
        )
    labels = {
        name: stored_label(value) for name, value in note.metadata.items() if name in LABELS and isinstance(value, str)
    }
    memory = memory.saying(
        section=note.section or memory.content.section, metadata=SecretFilter().data(note.metadata | labels)
    )
    now = timezone.now()
    return [
        replace(
            memory,
            base_strength=note.strength or memory.base_strength,
            renewed_at=now,  # or an old file would arrive already faded
            created_at=min(note.created_at or now, now),
            expires_at=note.expires_at,
        )
    ]


def _is_held(writer: Writer, suggestion: OpenMemory) -> bool:
    """Someone else's taste is no evidence for the person's own."""
    return any(ruling.verdict == Verdict.SAME for _held, ruling in verdicts(suggestion, writer.candidates(suggestion)))
