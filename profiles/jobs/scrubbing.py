"""Get deleted bytes out of SQLite's write-ahead log. `secure_delete` has already zeroed them in its pages."""

from django.db import connection, transaction

from profiles.jobs.queue import NotYet, enqueue, handles
from profiles.models import Job, Profile

PATIENCE_MS = 500


def scrub_after_commit(profile: Profile) -> None:
    """At once if no reader is in the way. The job is there for when one is, or the process dies first."""
    if connection.vendor == "sqlite":
        transaction.on_commit(_checkpoint, robust=True)
        enqueue("scrub", profile)


@handles("scrub")
def scrub(job: Job) -> None:
    # The job may have come along in a move to PostgreSQL.
    if connection.vendor == "sqlite" and not _checkpoint():
        raise NotYet


def _checkpoint() -> bool:
    with connection.cursor() as cursor:
        # Writers wait while a checkpoint does, so it must not wait long.
        cursor.execute(f"PRAGMA busy_timeout={PATIENCE_MS}")
        try:
            is_blocked = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
        finally:
            cursor.execute(f"PRAGMA busy_timeout={connection.settings_dict['OPTIONS']['timeout'] * 1000}")
    return not is_blocked
