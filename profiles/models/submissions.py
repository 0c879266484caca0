from django.db import models
from django.utils import timezone


class Submission(models.Model):
    """A form that was sent, so that sending it again does nothing more."""

    digest = models.CharField(max_length=64, primary_key=True)
    """Keyed, and of fields that include a random one, so it tells nothing of what was typed."""
    is_done = models.BooleanField(default=False)
    location = models.TextField(blank=True)
    """Where its answer redirected to, if it did."""
    at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.digest
