"""Restore a backup. All is checked and done on a copy, which takes the live database's place in one last step."""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection
from filelock import FileLock

from prefsite.operating.archive import DATABASE, Manifest, too_new, unpack
from prefsite.operating.backups import flush_if_any, is_of_later_release
from prefsite.operating.copying import copy_in, migrate, opened
from prefsite.operating.ledger_entries import Sequel, sequel_of
from prefsite.operating.other_processes import is_in_use
from prefsite.operating.replaying import replay
from prefsite.operating.rotation import fits
from profiles.models import Agent, Profile, User
from profiles.vault import master


@dataclass(frozen=True)
class Restored:
    manifest: Manifest
    sequel: Sequel
    failures: list[str]


def restore(path: Path, *, replace: bool = False, without_ledger: bool = False) -> Restored:
    with FileLock(settings.PREFSITE_HOME / "start.lock"), _workplace() as folder:
        database = folder / DATABASE
        manifest = unpack(path, database)
        _require_alone()
        if _holds_data() and not replace:
            raise CommandError(
                "The database here holds data, which a restore would replace. "
                "Back it up if you may want it, then run this again with --replace."
            )
        with suppress(DatabaseError):  # a damaged database is the usual reason for a restore
            flush_if_any()
        sequel = sequel_of(manifest)
        with opened(database, DEFAULT_DB_ALIAS):
            _bring_up_to_date(manifest)
            if not (sequel.is_marked or without_ledger):
                raise CommandError(
                    f"The ledger in {settings.PREFSITE_LEDGER} does not go back to this backup, so what people have "
                    "deleted since would return. Put its files there, or accept that with --without-ledger."
                )
            # Versions start again from the backup's, so an index that some process still holds must not match.
            Profile.objects.update(generation=secrets.randbelow(2**30))
            failures = replay(sequel)
        _require_alone()
        copy_in(database)
    return Restored(manifest, sequel, failures)


@contextmanager
def _workplace() -> Iterator[Path]:
    """On the database's disk, and under one name, so that the next restore clears what a kill left."""
    folder = settings.PREFSITE_HOME / "data" / "restoring"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(0o700, parents=True)
    try:
        yield folder
    finally:
        shutil.rmtree(folder)


def _require_alone() -> None:
    if is_in_use():
        raise CommandError("Another process has the database open. Stop the server, and any worker and beat, first.")


def _holds_data() -> bool:
    try:
        tables = connection.introspection.table_names()
        return any(model._meta.db_table in tables and model.objects.exists() for model in (Profile, User, Agent))
    except DatabaseError:
        return True


def _bring_up_to_date(manifest: Manifest) -> None:
    with connection.cursor() as cursor:
        if (finding := cursor.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
            raise CommandError(f"The database in this backup is damaged: {finding}")
    if is_of_later_release():
        raise too_new()
    if lacking := [name for name in manifest.master_keys if not fits(name)]:
        raise CommandError(
            f"This backup needs the master keys {', '.join(lacking)}, which are missing from {master.whereabouts()} "
            "or differ from those of that name there. Add each on a line of its own, after any that are there."
        )
    migrate()
