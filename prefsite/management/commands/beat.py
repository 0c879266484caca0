import logging
import signal
import sys
from typing import Any

from django.core.management.base import BaseCommand

from prefsite.celery import app, beat, require_redis

logger = logging.getLogger(__name__)


class Command(BaseCommand):
    help = "Tell the workers when retries and daily jobs are due, for a site with REDIS_URL. Run one."

    def handle(self, **options: Any) -> None:
        require_redis("beat")
        app.loader.import_default_modules()
        # A container's first process ignores a signal that it has no handler for.
        signal.signal(signal.SIGTERM, lambda *caught: sys.exit())
        logger.info("The beat has started")
        beat().start()
