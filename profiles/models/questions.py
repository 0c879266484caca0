from uuid import uuid4

from django.db import models
from django.utils import timezone

from profiles.models.memories import Memory
from profiles.models.people import Profile


class Question(models.Model):
    """A doubt that only the person can settle. Its words come from its memories, and so go when they do."""

    class Kind(models.TextChoices):
        CONFLICT = "conflict"  # two memories may disagree
        CONFIRM = "confirm"  # something observed keeps recurring, or is proposed
        REVIEW = "review"  # used often, and said long ago
        UNHELPFUL = "unhelpful"
        CONSENT = "consent"  # the person wants to be asked before anything is remembered
        FORGET = "forget"  # an agent was asked to, and it is paused meanwhile
        STYLE = "style"  # a newcomer is offered one of these two
        ORDER = "order"
        GAP = "gap"  # they know the rival's subject and are starting on the memory's

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    profile = models.ForeignKey(Profile, on_delete=models.CASCADE)
    kind = models.CharField(max_length=10, choices=Kind)
    memory = models.ForeignKey(Memory, null=True, on_delete=models.CASCADE)
    rival = models.ForeignKey(Memory, null=True, on_delete=models.CASCADE, related_name="+")
    """The earlier memory that this one may contradict."""
    chance = models.FloatField(null=True)
    """The judge's, if it raised the doubt."""
    answer = models.CharField(max_length=20, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now)
    acts_at = models.DateTimeField(null=True)
    """When no answer counts as a yes."""
    offered_at = models.DateTimeField(null=True)
    answered_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return str(self.id)
