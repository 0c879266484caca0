"""The daily scores.

Their tables are named after `consolidation`, whose migrations make them. An earlier release knows them by those names,
so it can still restore its own backup over this database.
"""

from django.db import models

from profiles.models import Profile


class Snapshot(models.Model):
    """The whole site's quality on one day."""

    day = models.DateField(unique=True)
    figures = models.JSONField(default=dict)

    class Meta:
        db_table = "consolidation_snapshot"
        permissions = [("reveal_text", "Can reveal and export a person's text")]

    def __str__(self) -> str:
        return str(self.day)


class ProfileQuality(models.Model):
    """One profile's quality when it was last scored. It holds ids and scores, and no text."""

    profile = models.OneToOneField(Profile, primary_key=True, on_delete=models.CASCADE)
    day = models.DateField()
    version = models.PositiveBigIntegerField(default=0)
    """The profile's. Pairs of memories that are no newer need not be judged again."""
    memories = models.PositiveIntegerField()
    score = models.FloatField(db_index=True)
    parts = models.JSONField(default=dict)
    faults = models.JSONField(default=dict)

    class Meta:
        db_table = "consolidation_profilequality"

    def __str__(self) -> str:
        return str(self.profile_id)
