from uuid import uuid4

from django.db import models
from django.utils import timezone

from profiles.models.memories import Memory
from profiles.models.people import Profile


class Question(models.Model):
    """A doubt that only the person can settle. Its words come from its memories, and so go when they do."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    profile = models.ForeignKey(Profile, on_delete=models.CASCADE)
    memory = models.ForeignKey(Memory, on_delete=models.CASCADE)
    rival = models.ForeignKey(Memory, null=True, on_delete=models.CASCADE, related_name="+")
    """The earlier memory that this one may contradict."""
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.id)
