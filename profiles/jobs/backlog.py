"""How far behind the workers are."""

from dataclasses import dataclass

from django.db.models import Count, Min, Q
from django.utils import timezone

from profiles.models import Job


@dataclass(frozen=True)
class Backlog:
    due: int
    failing: int
    """Only from its second try on, since a row does not tell a first failure from a job that is running."""
    delay: float


def backlog() -> Backlog:
    now = timezone.now()
    is_due = Q(due_at__lte=now)
    found = Job.objects.filter(due_at__isnull=False).aggregate(
        due=Count("id", filter=is_due),
        failing=Count("id", filter=Q(report__tries__gt=1)),
        oldest=Min("due_at", filter=is_due),
    )
    return Backlog(found["due"], found["failing"], (now - (found["oldest"] or now)).total_seconds())
