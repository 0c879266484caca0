from collections.abc import Iterable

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
    """A keyed hash, by which something is known again although nothing readable is kept of it."""

    class Kind(models.TextChoices):
        TURN = "turn"  # a turn or a reply was heard, or was withheld
        TOMBSTONE = "tombstone"  # these words, or this claim, were deleted
        IMPORTED = "imported"
        ANSWERED = "answered"  # the person has said that the older of two memories stands
        UNDONE = "undone"
        FEEDBACK = "feedback"  # it has been counted
        LLM = "llm"  # the model has been asked, or may be sent no more replies

    digest = models.CharField(max_length=100, primary_key=True)
    profile = models.ForeignKey(Profile, on_delete=models.CASCADE)
    kind = models.CharField(max_length=10, choices=Kind, blank=True, db_default="")
    """Empty in a row from release 0.1. Those that a restore replays are all tombstones."""

    def __str__(self) -> str:
        return self.digest

    @staticmethod
    def keep(profile: Profile, kind: Kind, digests: Iterable[str]) -> None:
        rows = (Fingerprint(digest=digest, profile=profile, kind=kind) for digest in digests)
        Fingerprint.objects.bulk_create(rows, ignore_conflicts=True)

    @staticmethod
    def keep_new(profile: Profile, kind: Kind, digest: str) -> bool:
        """Whether it is new."""
        return Fingerprint.objects.get_or_create(digest=digest, profile=profile, defaults={"kind": kind})[1]

    @staticmethod
    def known(digests: Iterable[str]) -> set[str]:
        return set(Fingerprint.objects.filter(digest__in=digests).values_list("digest", flat=True))
