"""After a change of model, read memories again: one person after another, so that no other job waits long.

They get new vectors and a new reading. No text, status, history or tombstone changes.
"""

from dataclasses import replace
from uuid import UUID

from profiles.access.reach import as_system
from profiles.conf import reader
from profiles.index.cache import index_of
from profiles.index.opened import OpenMemory
from profiles.index.rows import memory_row
from profiles.jobs.queue import advance, enqueue, handles
from profiles.language.claims import attribute_of
from profiles.language.encoding.store import reader_version
from profiles.language.reader import Statement
from profiles.language.text import is_english
from profiles.models import Action, Actor, Change, Job, Memory, Profile, Rank
from profiles.models.people import current_encoders

JOB = "reembed"
"""Stored in the jobs of earlier releases."""
BATCH = 64


def resume_rereading() -> None:
    """Two queries, and no profile is opened."""
    if not Job.objects.filter(kind=JOB, due_at__isnull=False).exists():
        _queue_next()


def check_readings(profile: Profile) -> None:
    """For the few that come late: written by a process of the old release, or brought back from history."""
    if any(map(_is_stale, index_of(profile).all())):
        Profile.objects.filter(id=profile.id).update(encoders="")


@handles(JOB)
def reread(job: Job) -> None:
    profile = job.profile
    # First, so that a profile that does not open is not the next one for ever.
    Profile.objects.filter(id=profile.id).update(encoders=current_encoders())
    lacking = [*filter(_is_stale, index_of(profile).all())]
    for start in range(0, len(lacking), BATCH):
        _renew(job, lacking[start : start + BATCH])
    _queue_next()


def _queue_next() -> None:
    if profile := Profile.objects.filter(erased_at=None).exclude(encoders=current_encoders()).first():
        enqueue(JOB, profile)


def _is_stale(memory: OpenMemory) -> bool:
    reading, vectors = memory.content.sealed_reading, memory.vectors
    lacks_vectors = vectors.multilingual is None or (vectors.english is None and is_english(memory.text))
    return lacks_vectors or not reading or reading.version != reader_version()


def _read_again(memory: OpenMemory, statement: Statement, edited: set[UUID]) -> OpenMemory:
    """What is now seen to be sensitive becomes so, unless the person has had their say on it."""
    content, held = memory.content, memory.content.sealed_reading
    reading = reader().reading(content.rule.instruction) if content.rule else statement.reading
    is_theirs = memory.rank == Rank.SET or memory.id in edited
    # Its text alone does not show which words were the answer, or that a move came before "we're in Salem".
    reading = replace(reading, own_words=held.own_words) if held else reading
    if not reading.attribute and content.attribute in ("home", "employer"):
        reading = replace(reading, attribute=content.attribute, is_sure=False)
    return replace(
        memory.saying(
            sealed_reading=reading,
            attribute=content.attribute if content.setting or content.rule else attribute_of(reading),
            sensitive=content.sensitive or (statement.sensitive and not is_theirs),
        ),
        vectors=statement.vectors,
    )


def _renew(job: Job, memories: list[OpenMemory]) -> None:
    """Not through a Writer, which would give each memory and the profile a new time of change."""
    statements = [reader().statement(memory.text) for memory in memories]
    edits = Change.objects.filter(
        memory_id__in=[each.id for each in memories], action=Action.EDITED, actor=Actor.PERSON
    )
    with as_system(job.profile).locked() as profile:
        advance(job)
        index = index_of(profile)
        profile.version += 1
        edited = set(edits.values_list("memory_id", flat=True))
        for seen, statement in zip(memories, statements, strict=True):
            if (memory := index.get(seen.id)) and memory.text == seen.text:
                row = memory_row(profile, _read_again(memory, statement, edited))
                # Undo knows by their version which memories one write displaced, and history is never searched.
                version = {} if memory.successor_id else {"version": profile.version}
                Memory.objects.filter(id=row.id).update(sealed=row.sealed, vectors=row.vectors, **version)
        profile.save(update_fields=["version"])
