"""Get ready to run. Each step is safe to interrupt, to repeat, and to take in several processes at once."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from filelock import FileLock

from profiles import conf
from profiles.language.encoding.store import ENGLISH, MULTILINGUAL, READER, ModelStore, ModelUnavailable
from profiles.models import Installation
from profiles.upkeep import pick_up

ADVISORY_LOCK = int.from_bytes(b"prefsite")


def prepare_to_run(*, load_models: bool = True) -> None:
    """A process that only starts others gets the models ready, and does not load them."""
    prepare_database()
    pick_up()
    conf.extractors()
    try:
        if load_models:
            conf.reader().models.load()
        else:
            for name in (ENGLISH, MULTILINGUAL, READER):
                ModelStore.from_environment().folder(name)
    except ModelUnavailable as error:
        raise CommandError(error) from error


def prepare_database() -> None:
    with _advisory_lock() if settings.POSTGRESQL else FileLock(settings.PREFSITE_HOME / "start.lock"):
        call_command("migrate", interactive=False, verbosity=0)
        call_command("createcachetable", verbosity=0)
        Installation.key()


@contextmanager
def _advisory_lock() -> Iterator[None]:
    """It holds across hosts, and ends with its connection if the process is killed."""
    try:
        connection.ensure_connection()
    except OperationalError as error:
        raise CommandError(f"Cannot reach the database that DATABASE_URL names: {error}") from error
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [ADVISORY_LOCK])
