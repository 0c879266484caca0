from django.db import models
from django.utils import timezone

from profiles.models.sealed import SealedRow


class Job(SealedRow):
    """Work that must be done even if the process dies. Its payload is dropped when it finishes."""

    LABEL = "job"

    kind = models.CharField(max_length=30)
    agent = models.ForeignKey("Agent", null=True, on_delete=models.RESTRICT, db_index=False)
    due_at = models.DateTimeField(null=True, default=timezone.now, db_index=True)
    """Taking a job moves this to the end of its lease. None once it has finished."""
    attempts = models.PositiveIntegerField(default=0)
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=1)
    report = models.JSONField(default=dict)
    """Counts, for whoever follows the job. Never text."""
    created_at = models.DateTimeField(default=timezone.now)

    @property
    def status(self) -> str:
        return "finished" if self.due_at is None else "running" if self.attempts else "queued"
