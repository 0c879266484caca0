"""Delete the rows that have outlived their use."""

from datetime import timedelta
from typing import Any

from allauth.idp.oidc.models import Token
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from profiles.access.connections import unclaimed_clients
from profiles.conf import tuning
from profiles.memory.writing.lines import expired_lines
from profiles.models import Disclosure, Event, Job, SignInLink, Submission

BATCH = 1000
UNCLAIMED_CLIENT_LIFE = timedelta(days=7)


def prune() -> int:
    now, ages = timezone.now(), tuning()
    expired: list[QuerySet[Any]] = [
        expired_lines(),
        Disclosure.objects.filter(at__lt=now - timedelta(days=ages.access_log_days)),
        Event.objects.filter(occurred_at__lt=now - timedelta(days=ages.event_days)),
        Job.objects.filter(due_at=None, created_at__lt=now - timedelta(days=ages.finished_job_days)),
        SignInLink.objects.filter(expires_at__lt=now),
        Token.objects.expired(),
        unclaimed_clients().filter(created_at__lt=now - UNCLAIMED_CLIENT_LIFE),
        Session.objects.filter(expire_date__lt=now),
        Submission.objects.filter(at__lt=now - timedelta(seconds=settings.SESSION_COOKIE_AGE)),
    ]
    return sum(map(_delete, expired))


def _delete(rows: QuerySet[Any]) -> int:
    """A batch a transaction, since on SQLite every other writer waits."""
    count = 0
    while ids := list(rows.values_list("pk", flat=True)[:BATCH]):
        count += rows.filter(pk__in=ids).delete()[0]
    return count
