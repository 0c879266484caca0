import json
from typing import Any, ClassVar
from uuid import uuid4

from django.db import models

from profiles.models.people import Profile


class SealedRow(models.Model):
    """A row with one JSON payload, which opens only for its own profile, table and id."""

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
