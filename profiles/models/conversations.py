from django.db import models

from profiles.models.sealed import SealedRow


class Conversation(SealedRow):
    """What is kept of a conversation besides its memories. `profiles.memory.conversations` has the payload."""

    LABEL = "conversation"

    lookup = models.CharField(max_length=40)
    """The keyed hash of its id."""
    agent = models.ForeignKey("Agent", null=True, on_delete=models.RESTRICT, db_index=False)
    at = models.DateTimeField(db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["profile", "lookup"], name="one_row_a_conversation")]


class Transcript(SealedRow):
    """One turn, without secrets, for a person who has chosen to keep them."""

    LABEL = "transcript"

    conversation = models.CharField(max_length=40)
    agent = models.ForeignKey("Agent", null=True, on_delete=models.RESTRICT, db_index=False)
    said_at = models.DateTimeField()
    kept_at = models.DateTimeField()
