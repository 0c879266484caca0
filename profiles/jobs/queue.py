"""Queue, lease and finish jobs."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial
from typing import Any
from uuid import UUID

from celery import current_app
from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _
from kombu.exceptions import OperationalError

from profiles.access.outages import Breaker
from profiles.access.reach import Access
from profiles.errors import Missing
from profiles.models import Agent, Job, Profile

LEASE = timedelta(seconds=60)
LONGEST_WAIT = timedelta(hours=1)
logger = logging.getLogger(__name__)

Work = Callable[[Job], None]
_work: dict[str, Work] = {}
_broker = Breaker(OperationalError, "Redis does not answer, so jobs wait in the database")


class LeaseLost(Exception):
    """Another worker has the job now, or it was cancelled."""


class NotYet(Exception):
    """The work cannot be done just now, and should be tried again."""

    def __init__(self, seconds: float = 0) -> None:
        self.seconds = seconds


def does(kind: str) -> Callable[[Work], Work]:
    """Registers the function for a kind of job. It may be run again after any point, so it must be safe to repeat."""
    return lambda work: _work.setdefault(kind, work)


def enqueue(kind: str, profile: Profile, *, agent: Agent | None = None, payload: Any = None, total: int = 1) -> Job:
    job = Job(kind=kind, profile=profile, agent=agent, total=total)
    if payload is not None:
        job.seal(payload)
    job.save(force_insert=True)
    transaction.on_commit(partial(send, job.id), robust=True)
    return job


def job_of(access: Access, job_id: UUID) -> Job:
    if not (job := Job.objects.filter(id=job_id, profile_id=access.profile.id, agent=access.agent).first()):
        raise Missing(_("There is no such job."))
    return job


def send(job_id: UUID) -> None:
    """Only to start it sooner: if this message is lost, a tick sends another."""
    _broker.attempt(partial(current_app.send_task, "profiles.tasks.run_job", [str(job_id)]))


def due() -> list[UUID]:
    return list(Job.objects.filter(due_at__lte=timezone.now()).order_by("due_at").values_list("id", flat=True)[:100])


def run(job_id: UUID) -> None:
    now, row = timezone.now(), Job.objects.filter(id=job_id)
    taken = row.filter(due_at__lte=now).update(due_at=now + LEASE, attempts=F("attempts") + 1)
    if not taken or not (job := row.select_related("profile", "agent").first()):
        return
    row = row.filter(attempts=job.attempts)
    try:
        if job.sealed and job.open_or_report(job.profile) is None:  # no later try would mend it
            row.update(due_at=None, sealed=b"", report=job.report | {"stopped": True})
            return
        _work[job.kind](job)
    except LeaseLost:
        return
    except NotYet as delay:
        row.update(due_at=_next_try(job, delay.seconds))
    except Exception:
        logger.exception("Job %s (%s) failed on attempt %d", job.id, job.kind, job.attempts)
        row.update(due_at=_next_try(job))
    else:
        row.update(due_at=None, sealed=b"", done=F("total"))


def advance(job: Job) -> None:
    """Call in the transaction that does a step, so that the step is done exactly once. Renews the lease."""
    row = Job.objects.filter(id=job.id, attempts=job.attempts, done=job.done)
    if not row.update(done=job.done + 1, due_at=timezone.now() + LEASE):
        raise LeaseLost
    job.done += 1


def _next_try(job: Job, seconds: float = 0) -> datetime:
    return timezone.now() + timedelta(seconds=min(seconds or 2 ** min(job.attempts, 20), LONGEST_WAIT.total_seconds()))
