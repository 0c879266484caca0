from django.db import models

from profiles.models.sealed import SealedRow


class Event(SealedRow):
    """Something that the person did. The payload holds its data and scene."""

    LABEL = "event"

    type = models.CharField(max_length=20)
    agent = models.ForeignKey("Agent", null=True, on_delete=models.RESTRICT, db_index=False)
    occurred_at = models.DateTimeField()

    class Meta:
        indexes = [models.Index(fields=["profile", "type", "occurred_at"])]


class Pattern(SealedRow):
    """What events have shown of one habit."""

    LABEL = "pattern"

    lookup = models.CharField(max_length=40, unique=True)
    """The keyed hash of its type, context and scene."""
    seen_at = models.DateTimeField()


class Vote(SealedRow):
    """One person's latest vote on one of the operator's features, for the admin's totals."""

    LABEL = "vote"

    lookup = models.CharField(max_length=40, unique=True)
    """The keyed hash of the feature."""
