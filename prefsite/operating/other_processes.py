"""Whether another process has the database open. A pooler or an idle `psql` counts."""

import sqlite3
from contextlib import closing

from django.db import connection

OTHER_CLIENTS = """
    SELECT count(*) FROM pg_stat_activity
    WHERE datname = current_database() AND pid <> pg_backend_pid() AND usename IS NOT NULL
"""


def is_in_use() -> bool:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(OTHER_CLIENTS)
            return bool(cursor.fetchone()[0])
    connection.close()
    # In WAL mode even an idle connection holds a shared lock on the file.
    with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=1)) as probe:
        try:
            probe.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
        except sqlite3.DatabaseError as error:
            return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False
