"""Rows as the database gives them. Converting each id and time takes longer than unsealing the row, so it waits."""

from datetime import UTC, datetime
from typing import Any
from uuid import UUID

from django.db import connection
from django.db.models import QuerySet

from profiles.models import Profile
from profiles.models.sealed import report_damage
from profiles.vault.sealing import BrokenSeal

Row = tuple[Any, ...]


def fetch_rows(rows: QuerySet[Any], *columns: str) -> list[Row]:
    with connection.cursor() as cursor:
        cursor.execute(*rows.values_list(*columns).query.sql_with_params())
        found: list[Row] = cursor.fetchall()
    return found


def as_uuid(value: Any) -> Any:
    """SQLite gives it as text. None stays None."""
    return UUID(value) if isinstance(value, str) else value


def as_time(value: datetime | None) -> Any:
    """SQLite gives it without its zone. None stays None."""
    return value.replace(tzinfo=UTC) if value and not value.tzinfo else value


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
