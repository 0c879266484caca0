"""Bring a file into a person's memory. It is read to the end first, so that a broken one changes nothing."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from itertools import islice

from django.db import transaction
from django.utils import timezone

from profiles.access.reach import Access, as_person, erased, for_job
from profiles.conf import tuning
from profiles.errors import Refusal
from profiles.index.opened import Sharing
from profiles.jobs.queue import LeaseLost, advance, does, due
from profiles.models import Job
from profiles.transfer.chats import keep_chat
from profiles.transfer.document import Settings
from profiles.transfer.items import Chat, Item, Lineage, Note, Records, Remarks, Topics
from profiles.transfer.marks import is_known
from profiles.transfer.notes import keep_note
from profiles.transfer.restoring import restore
from profiles.transfer.restoring_rest import restore_notes, restore_records, restore_topics
from profiles.transfer.settings import restore_settings
from profiles.transfer.surveying import Choice, chosen, survey_of
from profiles.transfer.unpacking import Opener
from profiles.transfer.uploads import content_of, discard, file_of, hand_over
from profiles.vault.uploads import SealedFile

TURN = timedelta(minutes=1)
"""How long an import keeps a worker from other jobs."""


@dataclass(frozen=True)
class Report:
    format: str = ""
    imported: int = 0
    conversations: int = 0
    notes: int = 0
    known: int = 0
    refused: int = 0
    job: Job | None = None
    """For a large file. The same counts then grow in `job.report`, with `stopped` if it could not go on."""


def import_upload(access: Access, upload: SealedFile, choice: Choice) -> Report:
    """At once if it is small, and otherwise in a job. If it is refused, the upload still waits."""
    access = access.for_writing()
    survey = survey_of(access, content_of(upload), choice)
    if survey.clauses > tuning().clauses_at_once:
        ticked = None if choice.ticked is None else sorted(choice.ticked)
        payload = vars(choice) | {"ticked": ticked, "by_person": access.by_person}
        return Report(survey.format, job=hand_over(access, upload, "import", payload=payload, total=survey.total))
    counts = sum((keep(access, item, choice) for item in chosen(access, content_of(upload), choice)), Counter[str]())
    discard(upload)
    return Report(survey.format, job=None, **counts)


def import_file(access: Access, opener: Opener, choice: Choice, progress: Callable[[int, int], object]) -> Report:
    """In the caller's thread, whatever the size. Run again after an interruption, it goes on from there."""
    access = access.for_writing()
    survey, counts = survey_of(access, opener, choice), Counter[str]()
    for done, item in enumerate(chosen(access, opener, choice), 1):
        counts += keep(access, item, choice)
        progress(done, survey.total)
    return Report(survey.format, job=None, **counts)


@does("import")
def import_queued(job: Job) -> None:
    payload, upload = job.open(job.profile), file_of(job.profile, job.id)
    ticked = None if payload["ticked"] is None else frozenset(payload["ticked"])
    choice = Choice(ticked, payload["user_id"], Sharing(payload["sharing"]), payload.get("picks", {}))
    turn_ends = timezone.now() + TURN
    try:
        for item in islice(chosen(for_job(job), content_of(upload), choice), job.done, None):
            counts = keep(_access_now(job, by_person=payload["by_person"]), item, choice)
            with transaction.atomic():
                advance(job)
                _add_to_report(job, counts)
            if timezone.now() > turn_ends and due():
                Job.objects.filter(id=job.id, attempts=job.attempts).update(due_at=timezone.now())
                raise LeaseLost
    except Refusal:
        _add_to_report(job, Counter(stopped=job.done < job.total))
    upload.remove()


def keep(access: Access, item: Item, choice: Choice) -> Counter[str]:
    """Safe to repeat. Returns what to add to the report."""
    if is_known(access, item):
        return Counter(known=1)
    match item:
        case Note():
            return keep_note(access, item, choice.sharing)
        case Chat():
            return keep_chat(access, item, choice.sharing)
        case Lineage():
            return restore(access, item)
        case Topics() if access.by_person:
            restore_topics(access, item)
        case Remarks():
            return restore_notes(access, item)
        case Records() if access.by_person:
            return restore_records(access, item)
        case Settings() if access.by_person:
            restore_settings(access, item, choice.picks)
    return Counter()


def _access_now(job: Job, *, by_person: bool) -> Access:
    """Read afresh, since the person may pause learning, revoke the agent or erase everything meanwhile."""
    if not (now := Job.objects.filter(id=job.id).select_related("profile__user", "agent").first()):
        raise erased()
    return as_person(now.profile.user) if by_person and now.profile.user else for_job(now)


def _add_to_report(job: Job, counts: Counter[str]) -> None:
    job.report = dict(Counter(job.report) + counts)
    Job.objects.filter(id=job.id).update(report=job.report)
