"""Celery's tasks. Their messages carry ids and nothing else."""

from uuid import UUID

from celery import shared_task

from profiles.jobs import queue
from profiles.upkeep import upkeep
from profiles.webhooks import deliver_due


@shared_task
def run_job(job_id: str) -> None:
    queue.run(UUID(job_id))


@shared_task
def send_due_jobs() -> None:
    for job_id in queue.due():
        queue.send(job_id)


@shared_task
def deliver_webhooks() -> None:
    deliver_due()


@shared_task
def daily_upkeep() -> None:
    upkeep()
