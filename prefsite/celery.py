"""Celery. Its worker and beat are threads of the server, or, with Redis, processes of their own."""

import os
import threading
from typing import Any

from celery import Celery, signals
from celery.beat import Scheduler, Service
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

THREADS = 3
# Threads share one copy of the encoders, which release the interpreter's lock while they work.
WORKER = {"pool_cls": "threads", "without_heartbeat": True, "without_mingle": True, "without_gossip": True}

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "prefsite.settings")

app = Celery("prefsite")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()


@signals.setup_logging.connect
def keep_own_logging(**arguments: Any) -> None:
    """Any receiver stops Celery from installing its own formatter, which prints the text of exceptions."""


def beat() -> Service:
    """It keeps no file, since a tick that is missed or sent twice does no harm."""
    return Service(app, scheduler_cls=Scheduler)


def start_in_threads() -> None:
    """They die with the process. Work is a row in the database, so whatever they were doing is picked up again."""
    worker = app.WorkController(concurrency=THREADS, **WORKER)
    for name, run in (("worker", worker.start), ("beat", beat().start)):
        threading.Thread(target=run, name=name, daemon=True).start()


def require_redis(command: str) -> None:
    if not settings.REDIS_URL:
        raise ImproperlyConfigured(
            f"`prefsite {command}` needs REDIS_URL and DATABASE_URL. Without Redis, `prefsite serve` does its work."
        )
