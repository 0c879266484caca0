"""Make a backup, while serving."""

from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

from allauth.idp.oidc.models import Token
from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from prefsite.operating.archive import DATABASE, Manifest, pack
from prefsite.operating.copying import OWN_APPS, copy_out, opened
from prefsite.operating.rotation import keys_in_use
from profiles.access.retractions import flush
from profiles.models import Installation, Retraction, SignInLink
from profiles.vault import ledger
from profiles.vault.files import put_in_place

MARK = "backup"


def back_up(path: Path) -> Manifest:
    """It needs no master key, and migrates nothing. Uploads that wait to be imported are left out.

    It works in a hidden folder beside the file, which a kill leaves behind.
    """
    if path.exists():
        raise CommandError(f"{path} exists already. Give another name.")
    if Installation._meta.db_table not in connection.introspection.table_names():
        raise CommandError(
            "The database is empty, so there is nothing to back up. Check PREFSITE_HOME and DATABASE_URL."
        )
    if is_of_later_release():
        raise CommandError("A later release of Prefsite has migrated this database. Back it up with that release.")
    backup_id, made_at = uuid4().hex, timezone.now().isoformat()
    with TemporaryDirectory(dir=path.parent, prefix=f".{path.name}.") as folder:
        database, draft = Path(folder, DATABASE), Path(folder, "draft")
        # The mark comes first, so that whatever the copy lacks comes after it.
        flush_if_any()
        with ledger.lock():
            ledger.append([{"kind": MARK, "at": made_at, "id": backup_id}])
        copy_out(database)
        with opened(database, DEFAULT_DB_ALIAS):
            _drop_what_must_not_return()
            manifest = Manifest(backup_id, made_at, sorted(keys_in_use()))
        pack(manifest, database, draft)
        put_in_place(draft, path)
    return manifest


def is_of_later_release() -> bool:
    loader = MigrationLoader(connection)
    return any(app in OWN_APPS for app, _name in loader.applied_migrations.keys() - loader.disk_migrations.keys())


def flush_if_any() -> None:
    if Retraction._meta.db_table in connection.introspection.table_names():
        flush()


def _drop_what_must_not_return() -> None:
    """A sign-in may have ended, and a link or OAuth token been spent. Ledger entries would return out of order."""
    tables = {model._meta.db_table for model in (Session, Token, SignInLink, Retraction)}
    with connection.cursor() as cursor:
        for table in {*tables, str(settings.CACHES["default"]["LOCATION"])} & {*connection.introspection.table_names()}:
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(table)}")
