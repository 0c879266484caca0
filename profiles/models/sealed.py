import json
import logging
from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, TypeVar
from uuid import UUID, uuid4

from django.db import models

from profiles.models.people import Profile
from profiles.vault.sealing import BrokenSeal

logger = logging.getLogger(__name__)


class SealedRow(models.Model):
    """A row with one JSON payload, which opens only for its own profile, table and id.

    Payloads that an earlier release sealed must keep opening. So never rename a field, and give each new one a default.
    """

    LABEL: ClassVar[str]
    """Part of the seal, so it can never change."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    profile = models.ForeignKey(Profile, on_delete=models.CASCADE, editable=False)
    sealed = models.BinaryField()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return str(self.id)

    def seal(self, payload: Any) -> None:
        value = json.dumps(payload, ensure_ascii=False, separators=(",", ":")).encode()
        self.sealed = self.profile.key.seal(value, owner=self.profile.id, label=self.LABEL, row=self.id)

    def open(self, profile: Profile) -> Any:
        return json.loads(profile.key.open(bytes(self.sealed), owner=profile.id, label=self.LABEL, row=self.id))

    def open_or_report(self, profile: Profile) -> Any:
        """None if this row is damaged. A key that is missing says nothing of the row, and still raises."""
        key = profile.key
        try:
            return json.loads(key.open(bytes(self.sealed), owner=profile.id, label=self.LABEL, row=self.id))
        except BrokenSeal as error:
            report_damage(profile.id, error)
            return None


Row = TypeVar("Row", bound=SealedRow)


def intact(profile: Profile, rows: Iterable[Row]) -> Iterator[tuple[Row, Any]]:
    """Each with its payload. A damaged one is reported and left out, so that it takes no other with it."""
    return ((row, payload) for row in rows if (payload := row.open_or_report(profile)) is not None)


def report_damage(profile_id: UUID, error: BrokenSeal) -> None:
    logger.error("In profile %s, %s", profile_id, error)
