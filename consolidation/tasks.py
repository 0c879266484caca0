"""Celery's tasks, and when they run. They only queue jobs, which outlive the process."""

from celery import current_app, shared_task
from celery.schedules import crontab
from django.conf import settings

from consolidation import triggers
from consolidation.models import Run
from consolidation.running import queue_consolidation

SIZE_CHECK_SECONDS = 10
DAY_SECONDS = 24 * 3600


@shared_task
def consolidate_changed() -> None:
    for profile in triggers.changed_profiles():
        queue_consolidation(profile, Run.Trigger.SCHEDULE)


@shared_task
def consolidate_grown() -> None:
    for profile in triggers.grown_profiles():
        queue_consolidation(profile, Run.Trigger.SIZE)


# A tick expires when the next is sent, so that those of an outage are not all run after it.
current_app.add_periodic_task(
    crontab(minute=0, hour=settings.PREFSITE_QUIET_HOUR), consolidate_changed.s(), expires=DAY_SECONDS
)
current_app.add_periodic_task(SIZE_CHECK_SECONDS, consolidate_grown.s(), expires=SIZE_CHECK_SECONDS)
