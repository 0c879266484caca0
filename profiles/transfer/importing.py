"""Bring a file into a person's memory. It is read to the end first, so that a broken one changes nothing."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from functools import partial
from itertools import islice
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from profiles.access.reach import Access, as_person, erased, for_job
from profiles.conf import tuning
from profiles.errors import Missing, Refusal
from profiles.index.opened import Sharing
from profiles.jobs.queue import LEASE, advance, failure_from, giving_way, handles, job_of
from profiles.memory.privacy.tombstones import cleared_among
from profiles.memory.writing.their_language import in_their_language
from profiles.models import Job
from profiles.transfer.archives import Opener
from profiles.transfer.chats import keep_chat
from profiles.transfer.document import Memory, Settings
from profiles.transfer.foreign_memories import NotKept, keep_foreign_memory
from profiles.transfer.items import Chat, ForeignMemory, Item, Lineage, Records, Remarks, Topics, place_of
from profiles.transfer.marks import is_known
from profiles.transfer.reports import Dropped, Report, Tally, stored, tally_of
from profiles.transfer.restoring import restore
from profiles.transfer.restoring_rest import restore_notes, restore_records, restore_topics
from profiles.transfer.settings import restore_settings
from profiles.transfer.surveying import Choice, chosen, survey_of
from profiles.transfer.uploads import content_of, discard, file_of, hand_over, leave_report
from profiles.vault.uploads import SealedFile

JOB = "import"


def import_upload(access: Access, upload: SealedFile, choice: Choice) -> Report:
    """At once if it is small, and otherwise in a job. If it is refused, the upload still waits."""
    access = access.for_writing()
    survey = survey_of(access, content_of(upload), choice)
    tally = Tally.of(survey.omissions)
    if survey.clauses > tuning().clauses_at_once:
        ticked = None if choice.ticked is None else sorted(choice.ticked)
        payload = vars(choice) | {"ticked": ticked, "by_person": access.by_person}
        return tally.report(survey.format, hand_over(access, upload, JOB, payload, total=survey.total, tally=tally))
    for item in chosen(access, content_of(upload), choice):
        tally.add(keep(access, item, choice))
    if access.by_person:  # whose page shows the report again when it is reloaded
        leave_report(upload, JOB, total=survey.total, tally=tally)
    else:
        discard(upload)
    return tally.report(survey.format)


def import_file(access: Access, opener: Opener, choice: Choice, progress: Callable[[int, int], object]) -> Report:
    """In the caller's thread, whatever the size. Run again after an interruption, it goes on from there."""
    access = access.for_writing()
    survey = survey_of(access, opener, choice)
    tally = Tally.of(survey.omissions)
    for done, item in enumerate(chosen(access, opener, choice), 1):
        tally.add(keep(access, item, choice))
        progress(done, survey.total)
    return tally.report(survey.format)


def import_of(access: Access, job_id: UUID) -> Job:
    """One that has been started, and may have ended."""
    if (job := job_of(access, job_id)).kind != JOB:
        raise Missing(_("There is no such job."))
    return job


@handles(JOB)
def import_queued(job: Job) -> None:
    payload, upload = job.open(job.profile), file_of(job.profile, job.id)
    ticked = None if payload["ticked"] is None else frozenset(payload["ticked"])
    choice = Choice(ticked, payload["user_id"], Sharing(payload["sharing"]), payload.get("picks", {}))
    tally = tally_of(job)
    try:
        items = chosen(for_job(job), partial(_keeping_lease, job, upload), choice)
        for item in giving_way(job, islice(items, job.done, None)):
            access = _access_now(job, by_person=payload["by_person"])
            with in_their_language(access) if access.by_person else nullcontext():
                tally.add(keep(access, item, choice))
            advance(job, stored(job, tally))
    except Refusal as refusal:
        if job.done < job.total:
            job.report |= {"stopped": 1, "failure": failure_from(refusal)}
    upload.remove()


def keep(access: Access, item: Item, choice: Choice) -> Tally:
    """Safe to repeat. Returns what to add to the report."""
    if is_known(access, item):
        return Tally(Counter(known=1))
    if isinstance(item, Topics | Records | Settings) and not access.by_person:
        return left_out(item, _("Only the person can do this."), skipped=1)
    memory = item.latest if isinstance(item, Lineage) else item
    if isinstance(memory, Memory | ForeignMemory) and cleared_among(access, [memory.text]):
        return left_out(item, _("The person has cleared this, so only they can import it."), refused=1)
    try:
        counts = _kept(access, item, choice)
    except NotKept as refusal:
        return left_out(item, refusal.message, refused=1)
    if counts["refused"]:
        return left_out(item, _("Some or all of it was deleted here, or is not wanted."), **counts)
    return Tally(counts)


def left_out(item: Item, reason: str, **counts: int) -> Tally:
    return Tally(Counter(counts), [Dropped(place_of(item), reason)])


def _kept(access: Access, item: Item, choice: Choice) -> Counter[str]:
    match item:
        case ForeignMemory():
            return keep_foreign_memory(access, item, choice.sharing)
        case Chat():
            return keep_chat(access, item, choice.sharing)
        case Lineage():
            return restore(access, item)
        case Topics():
            restore_topics(access, item)
        case Remarks():
            return restore_notes(access, item)
        case Records():
            return restore_records(access, item)
        case Settings():
            restore_settings(access, item, choice.picks)
    return Counter()


def _keeping_lease(job: Job, upload: SealedFile) -> Iterator[bytes]:
    """In a file of gigabytes, the way to the next item may take longer than a lease."""
    renew_at = timezone.now()
    for chunk in content_of(upload)():
        if (now := timezone.now()) >= renew_at:
            Job.objects.filter(id=job.id, attempts=job.attempts).update(due_at=now + LEASE)
            renew_at = now + LEASE / 4
        yield chunk


def _access_now(job: Job, *, by_person: bool) -> Access:
    """Read afresh, since the person may pause learning, revoke the agent or erase everything meanwhile."""
    if not (now := Job.objects.filter(id=job.id).select_related("profile__user", "agent").first()):
        raise erased()
    return as_person(now.profile.user) if by_person and now.profile.user else for_job(now)
