"""After a change of encoder, give memories new vectors: one person after another, so that no other job waits long."""

from dataclasses import replace

from profiles.access.reach import as_system
from profiles.conf import reader
from profiles.index.cache import index_of
from profiles.index.opened import OpenMemory
from profiles.index.rows import memory_row
from profiles.jobs.queue import advance, does, enqueue
from profiles.language.text import is_english
from profiles.models import Job, Memory, Profile
from profiles.models.people import current_encoders

JOB = "reembed"
BATCH = 64


def resume_reembedding() -> None:
    """Two queries, and no profile is opened."""
    if not Job.objects.filter(kind=JOB, due_at__isnull=False).exists():
        _queue_next()


def check_vectors(profile: Profile) -> None:
    """For the few that come late: written by a process of the old release, or brought back from history."""
    if any(map(_lacks_vectors, index_of(profile).all())):
        Profile.objects.filter(id=profile.id).update(encoders="")


@does(JOB)
def reembed(job: Job) -> None:
    profile = job.profile
    # First, so that a profile that does not open is not the next one for ever.
    Profile.objects.filter(id=profile.id).update(encoders=current_encoders())
    lacking = [*filter(_lacks_vectors, index_of(profile).all())]
    for start in range(0, len(lacking), BATCH):
        _renew(job, lacking[start : start + BATCH])
    _queue_next()


def _queue_next() -> None:
    if profile := Profile.objects.filter(erased_at=None).exclude(encoders=current_encoders()).first():
        enqueue(JOB, profile)


def _lacks_vectors(memory: OpenMemory) -> bool:
    return memory.vectors.multilingual is None or (memory.vectors.english is None and is_english(memory.text))


def _renew(job: Job, memories: list[OpenMemory]) -> None:
    """Not through a Ledger, which would give each memory and the profile a new time of change."""
    encoded = reader().encoders.statements([memory.text for memory in memories])
    with as_system(job.profile).locked() as profile:
        advance(job)
        index = index_of(profile)
        profile.version += 1
        for seen, vectors in zip(memories, encoded, strict=True):
            if (memory := index.get(seen.id)) and memory.text == seen.text:
                row = memory_row(profile, replace(memory, vectors=vectors))
                # Undo knows by their version which memories one write displaced, and history is never searched.
                version = {} if memory.successor_id else {"version": profile.version}
                Memory.objects.filter(id=row.id).update(sealed=row.sealed, vectors=row.vectors, **version)
        profile.save(update_fields=["version"])
