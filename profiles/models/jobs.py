from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from profiles.models.sealed import SealedRow


class Job(SealedRow):
    """Work that must be done even if the process dies. Its payload is dropped when it finishes."""

    LABEL = "job"

    class Failure(models.TextChoices):
        FULL = "full", _("The memory is full. Delete some memories, and send it again.")
        REFUSED = "refused", _("It was no longer allowed: learning was paused, or the agent lost its rights.")
        DAMAGED = "damaged", _("What was stored for it is damaged. Send it again.")
        ERROR = "error", _("Every attempt ended in a fault on the server. Its log has the details.")

    kind = models.CharField(max_length=30)
    agent = models.ForeignKey("Agent", null=True, on_delete=models.RESTRICT, db_index=False)
    due_at = models.DateTimeField(null=True, default=timezone.now, db_index=True)
    """Taking a job moves this to the end of its lease. None once it has finished."""
    attempts = models.PositiveIntegerField(default=0)
    """How often it was taken, which also tells its present worker from an earlier one."""
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=1)
    report = models.JSONField(default=dict)
    """Counts, codes and keyed hashes. Never text."""
    created_at = models.DateTimeField(default=timezone.now)

    @property
    def failure(self) -> Failure | None:
        return self.Failure(self.report["failure"]) if "failure" in self.report else None

    @property
    def has_stopped(self) -> bool:
        return bool(self.failure or self.report.get("stopped"))

    @property
    def status(self) -> str:
        """An import that was not let go on is finished, and its report says that it stopped."""
        if self.failure and not self.report.get("stopped"):
            return "failed"
        return "finished" if self.due_at is None else "running" if self.attempts else "queued"
