"""Copy the whole database to an SQLite file, and put such a file in its place."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model
from django.db.utils import load_backend

from profiles.vault.files import put_in_place

COPY = "copy"
OWN_APPS = ("profiles", "consolidation", "audit")
BATCH = 1000
# A copy is of no use until it is finished, and is synced then.
OPTIONS = {"timeout": 60, "init_command": "PRAGMA synchronous=OFF; PRAGMA secure_delete=ON"}


@contextmanager
def opened(path: Path, alias: str = COPY) -> Iterator[BaseDatabaseWrapper]:
    """Under the default alias, every query of this thread goes to the file instead of the live database."""
    live, engine = connections[DEFAULT_DB_ALIAS], "django.db.backends.sqlite3"
    described = live.settings_dict | {"ENGINE": engine, "NAME": path, "OPTIONS": OPTIONS}
    copy = connections[alias] = load_backend(engine).DatabaseWrapper(described, alias)
    try:
        yield copy
    finally:
        copy.close()
        del connections[alias]
        connections[DEFAULT_DB_ALIAS] = live


def copy_out(path: Path) -> None:
    """As it was at one moment, with the tables that it has now, which may be an earlier release's. No writer waits."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM INTO %s", [str(path)])
        return
    with opened(path) as copy, transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        executor, applied = MigrationExecutor(copy), MigrationRecorder(connection).applied_migrations()
        everything = executor.migration_plan(executor.loader.graph.leaf_nodes())
        plan = [(step, backwards) for step, backwards in everything if (step.app_label, step.name) in applied]
        models = executor.migrate([], plan).apps.get_models(include_auto_created=True)
        _copy_rows(models, source=DEFAULT_DB_ALIAS, target=COPY)


def copy_in(path: Path) -> None:
    """All at once or not at all. Nothing else may have the database open."""
    if connection.vendor == "sqlite":
        connection.close()
        live = Path(connection.settings_dict["NAME"])
        # Closing has emptied the log, unless the database is damaged. It must not be applied to the new file.
        for suffix in ("-wal", "-shm"):
            Path(f"{live}{suffix}").unlink(missing_ok=True)
        put_in_place(path, live)
        return
    models = apps.get_models(include_auto_created=True)
    with opened(path) as copy, transaction.atomic(), connection.cursor() as cursor:
        # A later release's tables go too, so that a restore can undo an upgrade.
        known, prefixes = copy.introspection.table_names(), tuple(f"{app}_" for app in OWN_APPS)
        for table in connection.introspection.table_names():
            if table in known or table.startswith(prefixes):
                cursor.execute(f"DROP TABLE {connection.ops.quote_name(table)} CASCADE")
        migrate()
        _copy_rows(models, source=COPY, target=DEFAULT_DB_ALIAS)
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def migrate() -> None:
    call_command("migrate", interactive=False, verbosity=0)
    call_command("createcachetable", verbosity=0)


def _copy_rows(models: list[type[Model]], *, source: str, target: str) -> None:
    """In SQL, since `bulk_create` would give `auto_now` fields the present time. Foreign keys wait for the commit."""
    database, quoted = connections[target], connections[target].ops.quote_name
    with transaction.atomic(target), database.cursor() as cursor:
        for model in (each for each in models if not each._meta.proxy):
            table, fields = quoted(model._meta.db_table), model._meta.local_concrete_fields
            columns, places = ", ".join(quoted(str(each.column)) for each in fields), ", ".join("%s" for _ in fields)
            rows = model._base_manager.using(source).order_by().values_list(*(each.attname for each in fields))
            prepared = (
                [field.get_db_prep_save(value, database) for field, value in zip(fields, row, strict=True)]
                for row in rows.iterator(BATCH)
            )
            cursor.execute(f"DELETE FROM {table}")  # what migrating put there
            while batch := list(islice(prepared, BATCH)):
                cursor.executemany(f"INSERT INTO {table} ({columns}) VALUES ({places})", batch)
