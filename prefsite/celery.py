"""Celery, and its worker and beat as threads of the server."""

import os
import threading

from celery import Celery
from celery.beat import Scheduler, Service

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "prefsite.settings")

app = Celery("prefsite")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()


def start_in_threads() -> None:
    """They die with the process. Work is a row in the database, so whatever they were doing is picked up again."""
    worker = app.WorkController(
        pool_cls="threads", concurrency=3, without_heartbeat=True, without_mingle=True, without_gossip=True
    )
    beat = Service(app, scheduler_cls=Scheduler)
    for name, run in (("worker", worker.start), ("beat", beat.start)):
        threading.Thread(target=run, name=name, daemon=True).start()
