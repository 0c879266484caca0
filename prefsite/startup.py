"""Bring the data folder up to date. Each step is safe to interrupt and to repeat."""

from django.conf import settings
from django.core.management import call_command
from filelock import FileLock

from profiles.models import Installation


def prepare_database() -> None:
    with FileLock(settings.PREFSITE_HOME / "start.lock"):
        call_command("migrate", interactive=False, verbosity=0)
        call_command("createcachetable", verbosity=0)
        Installation.key()
