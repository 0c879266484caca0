"""Score every profile each day, a few at a time, so that other work gets its turn."""

import logging
from uuid import UUID

from celery import current_app, shared_task
from celery.schedules import crontab
from django.conf import settings
from django.utils import timezone

from audit.models import Snapshot
from audit.quality.snapshots import score_profile, take_snapshot
from profiles.conf import tuning
from profiles.errors import Conflict
from profiles.models import Profile

logger = logging.getLogger(__name__)


@shared_task
def score_site(after: str = str(UUID(int=0))) -> None:
    batch = list(
        Profile.objects.filter(erased_at=None, is_invented=False, id__gt=after).order_by("id")[
            : tuning().consolidation_batch
        ]
    )
    for profile in batch:
        try:
            score_profile(profile)
        except Conflict:
            continue  # it was erased meanwhile
        except Exception:
            logger.exception("Profile %s could not be scored", profile.id)
    if batch:
        score_site.delay(str(batch[-1].id))
    else:
        take_snapshot()


@shared_task
def score_site_if_due() -> None:
    if not Snapshot.objects.filter(day=timezone.localdate()).exists():
        score_site.delay()


# Hourly from the quiet hour on, so that a day is not lost when the server was down or killed just then.
current_app.add_periodic_task(
    crontab(minute=30, hour=f"{settings.PREFSITE_QUIET_HOUR}-23"),
    score_site_if_due.s(),
    name="score-quality",
    expires=3600,
)
