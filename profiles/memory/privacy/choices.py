"""The person's standing choices about what is kept."""

from dataclasses import replace
from typing import Any

from profiles.access.reach import Access
from profiles.access.retractions import record_choices
from profiles.jobs.scrubbing import scrub_after_commit
from profiles.language.secrets import SecretFilter
from profiles.memory.privacy.consent import notes_kept_since
from profiles.memory.privacy.traces import recording_traces
from profiles.memory.privacy.transcripts import expired_transcripts
from profiles.memory.writing.lines import forget_phrases
from profiles.memory.writing.notes import drop_notes
from profiles.memory.writing.writer import Writer, writing
from profiles.models import Note
from profiles.models.details import Privacy


def set_privacy(access: Access, **changes: Any) -> Privacy:
    access.require_person()
    with writing(access) as writer:
        return change_privacy(writer, replace(writer.profile.details.privacy, **changes))


def change_privacy(writer: Writer, privacy: Privacy) -> Privacy:
    """Switching a thing off also removes what was kept of it."""
    profile = writer.profile
    privacy = replace(privacy, never_remember=SecretFilter().data(privacy.never_remember))
    with recording_traces(writer):
        profile.seal(replace(profile.details, privacy=privacy))
        profile.save(update_fields=["sealed"])
        record_choices(profile)
        expired_transcripts(profile).delete()
        if not privacy.keeps_lines:
            forget_phrases(profile, lambda phrase: True)
        notes = Note.objects.filter(profile=profile)
        doomed = notes.filter(kept_at__lte=notes_kept_since(profile)) if privacy.keeps_lines else notes
        drop_notes(writer, doomed.values_list("id", flat=True))
        scrub_after_commit(profile)
    return privacy
