from uuid import uuid4

from django.db import models
from django.utils import timezone

from profiles.models import Profile


class Run(models.Model):
    """One consolidation of one profile. It holds ids and counts, and no text."""

    class Trigger(models.TextChoices):
        SCHEDULE = "schedule"
        SIZE = "size"
        API = "api"
        ADMIN = "admin"
        COMMAND = "command"

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    profile = models.ForeignKey(Profile, on_delete=models.CASCADE)
    trigger = models.CharField(max_length=10, choices=Trigger)
    is_dry = models.BooleanField("dry run", default=False)
    version = models.PositiveBigIntegerField(default=0)
    """The profile's version up to which all has been looked at."""
    groups = models.JSONField(default=list)
    """For each: its `strategy`, `outcome` and `reason`, its `memories`, and the id of its `result` or null."""
    errors = models.JSONField(default=list)
    """For each: its `strategy`, its `memories` and the class of the `error`."""
    merged_count = models.PositiveIntegerField(default=0)
    new_memory_count = models.PositiveIntegerField(default=0)
    started_at = models.DateTimeField(default=timezone.now, db_index=True)
    finished_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return str(self.id)

    @property
    def duration(self) -> float | None:
        """In seconds."""
        return (self.finished_at - self.started_at).total_seconds() if self.finished_at else None
