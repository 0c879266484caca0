"""Queue, lease and finish jobs."""

import logging
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime, timedelta
from functools import partial
from typing import Any, TypeVar
from uuid import UUID

from celery import current_app
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from kombu.exceptions import OperationalError

from profiles.access.outages import Breaker
from profiles.access.reach import Access
from profiles.errors import Invalid, Missing, Refusal
from profiles.jobs import sharing
from profiles.models import Agent, Job, Profile

LEASE = timedelta(seconds=60)
LONGEST_WAIT = timedelta(hours=1)
MOST_TRIES = 12
"""In a row, with no step done. The waits between them come to a little over an hour."""
TURN = timedelta(seconds=1)
TURN_TO_SETUP = 4
"""A job that is slow to find its place again, as in a large file, gets a turn this many times as long as that took."""
logger = logging.getLogger(__name__)

Step = TypeVar("Step")
Work = Callable[[Job], None]
_work: dict[str, Work] = {}
_broker = Breaker(OperationalError, "Redis does not answer, so jobs wait in the database")


class LeaseLost(Exception):
    """Another worker has the job now, or it was cancelled."""


class NotYet(Exception):
    """The work cannot be done just now, and should be tried again. That is no failure, however often it happens."""

    def __init__(self, seconds: float | None = None) -> None:
        self.seconds = seconds


def handles(kind: str, *, one_at_a_time: bool = False) -> Callable[[Work], Work]:
    """Registers the function for a kind of job. It may be run again after any point, so it must be safe to repeat."""
    if one_at_a_time:
        sharing.one_at_a_time.add(kind)
    return lambda work: _work.setdefault(kind, work)


def enqueue(
    kind: str,
    profile: Profile,
    *,
    agent: Agent | None = None,
    payload: Any = None,
    total: int = 1,
    report: dict[str, Any] | None = None,
) -> Job:
    job = Job(kind=kind, profile=profile, agent=agent, total=total, report=report or {})
    if payload is not None:
        job.seal(payload)
    job.save(force_insert=True)
    transaction.on_commit(wake_worker, robust=True)
    return job


def job_of(access: Access, job_id: UUID) -> Job:
    if not (job := Job.objects.filter(id=job_id, profile_id=access.profile.id, agent=access.agent).first()):
        raise Missing(_("There is no such job."))
    return job


def wake_worker() -> None:
    """Only to start sooner: if this message is lost, a tick sends another."""
    _broker.attempt(partial(current_app.send_task, "profiles.tasks.run_jobs"))


def due() -> list[UUID]:
    return list(Job.objects.filter(due_at__lte=timezone.now()).order_by("due_at").values_list("id", flat=True)[:100])


def run_next() -> bool:
    """Whether there was one."""
    with sharing.next_job() as job_id:
        if job_id:
            run(job_id)
    return bool(job_id)


def run(job_id: UUID) -> None:
    now = timezone.now()
    if not (job := Job.objects.filter(id=job_id, due_at__lte=now).select_related("profile", "agent").first()):
        return
    # A try is counted before it is made, since it may kill the process. Any later write of the report clears the count.
    tries = job.report.pop("tries", 0) + 1
    untaken = _leased(job).filter(due_at=job.due_at)
    job.attempts, job.due_at = job.attempts + 1, now + LEASE
    if not untaken.update(attempts=job.attempts, due_at=job.due_at, report=job.report | {"tries": tries}):
        return
    try:
        if tries > MOST_TRIES:
            _fail(job, Job.Failure.ERROR)
        elif job.sealed and job.open_or_report(job.profile) is None:
            _fail(job, Job.Failure.DAMAGED)
        else:
            _work[job.kind](job)
            _leased(job).update(due_at=None, sealed=b"", done=F("total"), report=job.report)
    except LeaseLost:
        return
    except NotYet as delay:
        wait = 2 ** min(job.attempts, 20) if delay.seconds is None else delay.seconds
        _leased(job).update(due_at=_after(wait), report=job.report)
    except Refusal as refusal:
        _fail(job, failure_from(refusal))
    except Exception:
        logger.exception("Job %s (%s) failed on attempt %d", job.id, job.kind, job.attempts)
        _leased(job).update(due_at=_after(2**tries if tries < MOST_TRIES else 0))


def advance(job: Job, report: dict[str, Any] | None = None) -> None:
    """Call in the transaction that does a step, so that the step is done exactly once. Renews the lease."""
    report = job.report if report is None else report
    if not _leased(job).filter(done=job.done).update(done=job.done + 1, due_at=timezone.now() + LEASE, report=report):
        raise LeaseLost
    job.done, job.report = job.done + 1, report


def giving_way(job: Job, steps: Iterable[Step]) -> Iterator[Step]:
    """The steps of one turn at a worker. Then, if another job is due, this one goes to the back of the queue."""
    taken_at, turn_ends = (job.due_at or timezone.now()) - LEASE, None
    for step in steps:
        now = timezone.now()
        if turn_ends is None:
            turn_ends = now + max(TURN, TURN_TO_SETUP * (now - taken_at))
        elif now >= turn_ends and due():
            raise NotYet(0)
        yield step


def failure_from(refusal: Refusal) -> Job.Failure:
    """A code, because the report is not sealed."""
    return Job.Failure.FULL if isinstance(refusal, Invalid) and refusal.field == "memories" else Job.Failure.REFUSED


def _fail(job: Job, failure: Job.Failure) -> None:
    if _leased(job).update(due_at=None, sealed=b"", report=job.report | {"failure": failure}):
        logger.warning("Job %s (%s) was given up: %s", job.id, job.kind, failure.value)


def _leased(job: Job) -> QuerySet[Job]:
    return Job.objects.filter(id=job.id, attempts=job.attempts)


def _after(seconds: float) -> datetime:
    return timezone.now() + min(timedelta(seconds=seconds), LONGEST_WAIT)
