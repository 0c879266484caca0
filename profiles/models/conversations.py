from django.db import models

from profiles.models.sealed import SealedRow


class Conversation(SealedRow):
    """What is kept of a conversation besides its memories. `profiles.memory.writing.lines` has the payload."""

    LABEL = "conversation"

    lookup = models.CharField(max_length=40)
    """The keyed hash of its id."""
    agent = models.ForeignKey("Agent", null=True, on_delete=models.RESTRICT, db_index=False)
    at = models.DateTimeField(db_index=True)
    has_words = models.BooleanField(default=True, db_default=True)
    """Most have none, and recall need not open those."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["profile", "lookup"], name="one_row_a_conversation")]


class Note(SealedRow):
    """A dated thing that was said in a conversation. `profiles.index.notes` has the payload."""

    LABEL = "note"

    vectors = models.BinaryField()
    conversation = models.CharField(max_length=40)
    agent = models.ForeignKey("Agent", null=True, on_delete=models.RESTRICT, db_index=False)
    version = models.PositiveBigIntegerField()
    """The profile's `notes_version` when this row last changed."""
    said_at = models.DateTimeField()
    kept_at = models.DateTimeField()
    forget_at = models.DateTimeField(null=True)
    """Set when the person has told an agent to forget it. Until then they can undo that, and no agent gets it."""

    class Meta:
        indexes = [models.Index(fields=["profile", "version"])]


class Transcript(SealedRow):
    """One turn, without secrets, for a person who has chosen to keep them."""

    LABEL = "transcript"

    conversation = models.CharField(max_length=40)
    agent = models.ForeignKey("Agent", null=True, on_delete=models.RESTRICT, db_index=False)
    said_at = models.DateTimeField()
    kept_at = models.DateTimeField()
