from uuid import uuid4

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from profiles.models import Profile


class Run(models.Model):
    """One consolidation of one profile. It holds ids and counts, and no text."""

    class Trigger(models.TextChoices):
        SCHEDULE = "schedule", _("Schedule")
        SIZE = "size", _("Size")
        API = "api", "API"
        ADMIN = "admin", _("Admin")
        COMMAND = "command", _("Command")

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    profile = models.ForeignKey(Profile, on_delete=models.CASCADE)
    trigger = models.CharField(_("trigger"), max_length=10, choices=Trigger)
    is_dry = models.BooleanField(_("dry run"), default=False)
    version = models.PositiveBigIntegerField(default=0)
    """The profile's version up to which all has been looked at."""
    groups = models.JSONField(default=list)
    """For each: its `strategy`, `outcome` and `reason`, its `memories`, and the id of its `result` or null."""
    errors = models.JSONField(default=list)
    """For each: its `strategy`, its `memories` and the class of the `error`."""
    merged_count = models.PositiveIntegerField(_("memories merged"), default=0)
    new_memory_count = models.PositiveIntegerField(_("new memories"), default=0)
    started_at = models.DateTimeField(_("started at"), default=timezone.now, db_index=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name = _("run")
        verbose_name_plural = _("runs")

    def __str__(self) -> str:
        return str(self.id)

    @property
    def duration(self) -> float | None:
        """In seconds."""
        return (self.finished_at - self.started_at).total_seconds() if self.finished_at else None
