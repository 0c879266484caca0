"""Rows as the database gives them. Converting each id and time takes longer than unsealing the row, so it waits."""

from datetime import datetime
from typing import Any
from uuid import UUID

from django.db import connection
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from profiles.models import Profile
from profiles.models.sealed import report_damage
from profiles.vault.sealing import BrokenSeal

Row = tuple[Any, ...]


def fetch_rows(rows: QuerySet[Any], *columns: str) -> list[Row]:
    """Ids and times come as text."""
    selected = [Cast(name, TextField()) if name.endswith(("id", "_at", "summary")) else name for name in columns]
    with connection.cursor() as cursor:
        cursor.execute(*rows.values_list(*selected).query.sql_with_params())
        found: list[Row] = cursor.fetchall()
    return found


def as_uuid(text: str | None) -> Any:
    return text and UUID(text)


def as_time(text: str | None) -> Any:
    """Django's connections are in UTC. PostgreSQL says so, and SQLite does not."""
    return text and datetime.fromisoformat(f"{text.removesuffix('+00')}Z")


class Unsealer:
    """Opens the values of one profile, and reports those that are damaged."""

    def __init__(self, profile: Profile) -> None:
        self._key, self._owner = profile.key, profile.id

    def open(self, sealed: bytes, label: str, row: UUID) -> bytes | None:
        try:
            return self._key.open(sealed, owner=self._owner, label=label, row=row)
        except BrokenSeal as error:
            report_damage(self._owner, error)
            return None
