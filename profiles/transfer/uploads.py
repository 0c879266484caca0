"""A file that waits to be imported. It shares its id with a job, and stays only while that job is unfinished."""

from collections.abc import Iterable, Iterator
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.core.files.uploadedfile import UploadedFile
from django.core.files.uploadhandler import FileUploadHandler
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from profiles.access.reach import Access
from profiles.errors import Missing
from profiles.jobs.queue import handles, wake_worker
from profiles.models import Job, Profile
from profiles.transfer.archives import Opener
from profiles.transfer.reports import Tally, stored
from profiles.vault.sealing import BrokenSeal
from profiles.vault.uploads import SealedFile, Sealer, stored_files

WAITING = "expire_upload"
LIFE = timedelta(hours=2)


class SealedUpload(UploadedFile):  # type: ignore[type-arg]
    """What `request.FILES` holds. It cannot be read: pass `upload` to the import."""

    def __init__(self, upload: SealedFile, size: int) -> None:
        super().__init__(name="upload", size=size)
        self.upload = upload

    def close(self) -> None:
        """There is nothing open."""


class SealingUploadHandler(FileUploadHandler):
    """Set it as `request.upload_handlers` before anything, the CSRF check included, reads `request.POST`."""

    def __init__(self, access: Access) -> None:
        super().__init__()
        self._access = access

    def new_file(self, *args: Any, **kwargs: Any) -> None:
        super().new_file(*args, **kwargs)
        self._upload = _begin(self._access)
        self._sealer = Sealer(self._upload)

    def receive_data_chunk(self, raw_data: bytes, start: int) -> None:
        self._sealer.write(raw_data)

    def file_complete(self, file_size: int) -> SealedUpload:
        self._sealer.finish()
        return SealedUpload(self._upload, file_size)


def receive(access: Access, chunks: Iterable[bytes]) -> SealedFile:
    upload = _begin(access)
    sealer = Sealer(upload)
    try:
        for chunk in chunks:
            sealer.write(chunk)
        sealer.finish()
    except Exception:
        discard(upload)
        raise
    return upload


def upload_of(access: Access, upload_id: UUID) -> SealedFile:
    if not _waiting(upload_id).filter(profile_id=access.profile.id, agent=access.agent).exists():
        raise _gone()
    return file_of(access.profile, upload_id)


def file_of(profile: Profile, job_id: UUID) -> SealedFile:
    return SealedFile(profile.key, profile.id, job_id)


def content_of(upload: SealedFile) -> Opener:
    def chunks() -> Iterator[bytes]:
        try:
            yield from upload.chunks()
        except BrokenSeal:  # it never arrived whole, or another request has just finished with it
            raise _gone() from None

    return chunks


def discard(upload: SealedFile) -> None:
    """Unless a job has taken it over."""
    deleted, _by_model = _waiting(upload.id).delete()
    if deleted:
        upload.remove()


def hand_over(access: Access, upload: SealedFile, kind: str, payload: Any, *, total: int, tally: Tally) -> Job:
    """The job that would have removed the upload becomes the one that works on it."""
    with access.locked():
        if not (job := _waiting(upload.id).select_for_update().first()):
            raise _gone()
        job.kind, job.total, job.due_at = kind, total, timezone.now()
        job.report = stored(job, tally)
        job.seal(payload)
        job.save()
        transaction.on_commit(wake_worker, robust=True)
    return job


def leave_report(upload: SealedFile, kind: str, *, total: int, tally: Tally) -> None:
    """The upload goes, and its job stays as a finished one."""
    if job := _waiting(upload.id).first():
        _waiting(upload.id).update(kind=kind, due_at=None, done=total, total=total, report=stored(job, tally))
        upload.remove()


@handles(WAITING)
def expire(job: Job) -> None:
    file_of(job.profile, job.id).remove()
    sweep()


def sweep() -> None:
    """Removes the files that have lost their job, to an erasure or a crash."""
    files = stored_files()  # listed first, since a job is always older than its file
    wanted = set(Job.objects.filter(id__in=files, due_at__isnull=False).values_list("id", flat=True))
    for orphan in files.keys() - wanted:
        files[orphan].unlink(missing_ok=True)


def _begin(access: Access) -> SealedFile:
    access = access.for_writing()
    sweep()
    with access.locked() as profile:
        job = Job.objects.create(kind=WAITING, profile=profile, agent=access.agent, due_at=timezone.now() + LIFE)
    return file_of(profile, job.id)


def _waiting(upload_id: UUID) -> QuerySet[Job]:
    return Job.objects.filter(id=upload_id, kind=WAITING, attempts=0)


def _gone() -> Missing:
    return Missing(_("This upload has been imported, or has expired. Upload the file again."))
