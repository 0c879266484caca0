from django.db import models
from django.utils.translation import gettext_lazy as _

from profiles.models.agents import Agent
from profiles.models.sealed import SealedRow


class Status(models.TextChoices):
    ACTIVE = "active", _("In use")
    OBSERVED = "observed", _("Not used yet")
    PAUSED = "paused", _("Paused")
    REPLACED = "replaced", _("Replaced")
    MERGED = "merged", _("Merged")
    FADED = "faded", _("Faded")


class Source(models.TextChoices):
    PERSON = "person", _("Set by the person")
    IMPORT = "bootstrapped", _("Imported")
    SPEECH = "user_input", _("Said by the person")
    AGENT = "agent", _("An agent's note")
    TOOL = "tool_output", _("A tool's output")


class Rank(models.IntegerChoices):
    """Comes before confidence when two memories disagree."""

    INFERRED = 1
    STATED = 2
    SET = 3


class Memory(SealedRow):
    """A fact, preference or rule. `profiles.index.opened` has the form that operations work with."""

    LABEL = "memory"

    vectors = models.BinaryField()
    status = models.CharField(max_length=10, choices=Status)
    source = models.CharField(max_length=15, choices=Source)
    rank = models.PositiveSmallIntegerField(choices=Rank)
    base_confidence = models.FloatField()
    corroborations = models.PositiveIntegerField()
    base_strength = models.FloatField()
    successor = models.ForeignKey("self", null=True, on_delete=models.SET_NULL, related_name="predecessors")
    revision = models.PositiveIntegerField()
    """Counts the edits to what it says."""
    version = models.PositiveBigIntegerField()
    """The profile's version when this row last changed."""
    said_at = models.DateTimeField()
    renewed_at = models.DateTimeField()
    """When it was last stated, confirmed or given to an agent. Fading counts from here."""
    summary = models.UUIDField(null=True)
    """Shared by the memories that read as one entry."""
    expires_at = models.DateTimeField(null=True)
    created_at = models.DateTimeField()
    updated_at = models.DateTimeField()

    class Meta:
        verbose_name_plural = _("memories")
        indexes = [models.Index(fields=["profile", "version"])]


class Evidence(SealedRow):
    """The payload holds the quote."""

    LABEL = "evidence"

    memory = models.ForeignKey(Memory, on_delete=models.CASCADE)
    agent = models.ForeignKey(Agent, null=True, on_delete=models.RESTRICT, db_index=False)
    source = models.CharField(max_length=15, choices=Source)
    occasion = models.CharField(max_length=40)
    """Two pieces from one occasion, such as one conversation, are not independent."""
    said_at = models.DateTimeField()
