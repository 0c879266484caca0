"""Celery's tasks. Their messages carry nothing: a worker asks the database whose job is next."""

from celery import shared_task
from django.utils import timezone

from profiles.jobs import queue
from profiles.upkeep import upkeep
from profiles.webhooks import deliver_due


@shared_task
def run_jobs() -> None:
    """After a turn it goes on in a new message, so that other tasks get the thread too."""
    turn_ends = timezone.now() + queue.TURN
    while queue.run_next():
        if timezone.now() >= turn_ends:
            queue.wake_worker()
            return


@shared_task
def send_due_jobs() -> None:
    for _job in queue.due():
        queue.wake_worker()


@shared_task
def deliver_webhooks() -> None:
    deliver_due()


@shared_task
def daily_upkeep() -> None:
    upkeep()
