from django.db import models
from django.db.models import F
from django.utils import timezone


class Tally(models.Model):
    """A daily count for the admin's quality page. It names no person, so it outlasts what it counts."""

    class Verdict(models.TextChoices):
        CONFIRMED = "confirmed"
        EDITED = "edited"
        DELETED = "deleted"
        UNDONE = "undone"

    day = models.DateField()
    what = models.CharField(max_length=30)
    """A verdict of the person's, or another outcome worth counting."""
    by = models.CharField(max_length=10)
    """`source`, `agent`, `strategy` or `judge`."""
    name = models.CharField(max_length=100)
    count = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["day", "what", "by", "name"], name="one_tally_a_day")]

    def __str__(self) -> str:
        return f"{self.day} {self.what}"

    @staticmethod
    def add(what: str, *, by: str, name: str, times: int = 1) -> None:
        key = {"day": timezone.now().date(), "what": what, "by": by, "name": name}
        Tally.objects.bulk_create([Tally(**key)], ignore_conflicts=True)
        Tally.objects.filter(**key).update(count=F("count") + times)
