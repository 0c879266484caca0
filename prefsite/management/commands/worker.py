import logging
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from prefsite.celery import THREADS, WORKER, app, require_redis
from prefsite.startup import prepare_to_run

logger = logging.getLogger(__name__)


class Command(BaseCommand):
    help = "Do background jobs for a site with REDIS_URL. Run as many as you need."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--threads", type=int, default=THREADS, help="jobs at once (default: %(default)s)")

    def handle(self, *, threads: int, **options: Any) -> None:
        require_redis("worker")
        if threads < 1:
            raise CommandError("--threads must be 1 or more.")
        prepare_to_run()
        worker = app.Worker(concurrency=threads, quiet=True, **WORKER)
        logger.info("The worker has started")
        worker.start()
        raise SystemExit(worker.exitcode)
