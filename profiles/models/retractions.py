from django.db import models


class Retraction(models.Model):
    """An entry on its way to the ledger outside the database. It is written, or rolled back, with what it records."""

    entry = models.JSONField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return str(self.pk)
