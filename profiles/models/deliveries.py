import json
from typing import Any
from uuid import uuid4

from django.db import models
from django.utils import timezone

from profiles.models.installation import ONLY_ROW, Installation


class Delivery(models.Model):
    """A webhook that the operator's app has yet to accept.

    It must outlast a clearing and an erasure, so it is no job, has no profile, and is sealed by the installation's key.
    """

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    sealed = models.BinaryField()
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    attempts = models.PositiveIntegerField(default=0)
    leased_until = models.DateTimeField(null=True, db_index=True)
    """Set while a worker is sending it."""

    class Meta:
        verbose_name_plural = "deliveries"

    def __str__(self) -> str:
        return str(self.id)

    def seal(self, body: dict[str, Any]) -> None:
        self.sealed = Installation.key().seal(json.dumps(body).encode(), owner=ONLY_ROW, label="delivery", row=self.id)

    def open(self) -> bytes:
        return Installation.key().open(bytes(self.sealed), owner=ONLY_ROW, label="delivery", row=self.id)
