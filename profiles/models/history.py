from django.db import models
from django.utils.translation import gettext_lazy as _

from profiles.models.agents import Agent
from profiles.models.memories import Memory
from profiles.models.people import Profile


class Action(models.TextChoices):
    ADDED = "added", _("Added")
    REINFORCED = "reinforced", _("Said again")
    REPLACED = "replaced", _("Replaced")
    EDITED = "edited", _("Edited")
    PAUSED = "paused", _("Paused")
    RESUMED = "resumed", _("Put back in use")
    CONFIRMED = "confirmed", _("Confirmed")
    MERGED = "merged", _("Merged")
    SUMMARISED = "summarised", _("Joined with related memories")
    FADED = "faded", _("Faded")
    UNDONE = "undone", _("Undone")
    RAISED = "raised", _("Found helpful")
    LOWERED = "lowered", _("Found unhelpful")


class Actor(models.TextChoices):
    PERSON = "person", _("Person")
    AGENT = "agent", _("Agent")
    SYSTEM = "system", _("System")


class Reason(models.TextChoices):
    SAID = "said", _("It was said in a conversation")
    WRITTEN = "written", _("It was written directly")
    NEWER = "newer", _("Something said later took its place")
    REDUNDANCY = "redundancy", _("It was held in several wordings")
    CONFLICT = "conflict", _("Two memories disagreed")
    SUMMARY = "summary", _("It belongs with others")
    STRATEGY = "strategy", _("This site's own tidying chose it")
    ANSWER = "answer", _("A question was answered")
    TIME = "time", _("Time passed")
    FEEDBACK = "feedback", _("An answer was rated")
    BEHAVIOUR = "behaviour", _("It was inferred from what you do")
    IMPORT = "import", _("It was imported")
    MODEL = "model", _("A language model proposed it")


class Change(models.Model):
    """One step in a memory's life. It holds no text."""

    memory = models.ForeignKey(Memory, on_delete=models.CASCADE)
    action = models.CharField(max_length=12, choices=Action)
    reason = models.CharField(max_length=12, choices=Reason)
    actor = models.CharField(max_length=6, choices=Actor)
    agent = models.ForeignKey(Agent, null=True, on_delete=models.RESTRICT, db_index=False)
    run = models.UUIDField(null=True)
    """The consolidation that made it."""
    confidence = models.FloatField()
    chance = models.FloatField(null=True)
    """The judge's, if the step rests on it."""
    at = models.DateTimeField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.memory_id} {self.action}"


class Removal(models.Model):
    """Tells every process that has a memory open that it was deleted."""

    id = models.UUIDField(primary_key=True)
    profile = models.ForeignKey(Profile, on_delete=models.CASCADE, db_index=False)
    version = models.PositiveBigIntegerField()

    class Meta:
        indexes = [models.Index(fields=["profile", "version"])]

    def __str__(self) -> str:
        return str(self.id)


class Fingerprint(models.Model):
    """The keyed hash of a turn that was learnt from, or of words or a claim that were deleted."""

    digest = models.CharField(max_length=100, primary_key=True)
    profile = models.ForeignKey(Profile, on_delete=models.CASCADE)

    def __str__(self) -> str:
        return self.digest
