from uuid import uuid4

from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from profiles.models.sealed import SealedRow


class Scope(models.TextChoices):
    READ = "read", _("Read")
    WRITE = "write", _("Write")
    DELETE = "delete", _("Delete")
    EXPORT = "export", _("Export")


class Agent(models.Model):
    """An operator's agent, or, if it has an owner, that person's own token."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    name = models.CharField(_("name"), max_length=100)
    token_hash = models.CharField(max_length=64, unique=True, null=True, editable=False)
    """None for "Try it", which only the pages use."""
    client_id = models.CharField(max_length=100, blank=True, db_default="", default="", editable=False)
    """The OAuth client, if the owner has connected an app. allauth holds its tokens, so it has no `token_hash`."""
    is_portal = models.BooleanField(_("portal"), default=False, help_text=_("May mint sign-in links, erase and enrol."))
    owner = models.ForeignKey("Profile", null=True, on_delete=models.CASCADE, editable=False, related_name="tokens")
    scopes = models.JSONField(default=list, editable=False)
    """A personal token's. An operator's agent has them all."""
    is_active = models.BooleanField(_("active"), default=True)
    is_suspended = models.BooleanField(default=False, db_default=False, editable=False)
    """A personal token, after a password reset, until the person has confirmed that it is theirs."""
    created_at = models.DateTimeField(_("created at"), default=timezone.now, editable=False)

    class Meta:
        verbose_name = _("agent")
        verbose_name_plural = _("agents")
        constraints = [models.UniqueConstraint(Lower("name"), condition=models.Q(owner=None), name="one_agent_a_name")]

    def __str__(self) -> str:
        return self.name


class Disclosure(SealedRow):
    """What an agent was given. The payload holds the scene and the intent, never the request."""

    LABEL = "disclosure"

    class Route(models.TextChoices):
        CONTEXT = "context"
        READ = "read"
        EXPORT = "export"
        REVEAL = "reveal"
        SIGN_IN = "sign_in"
        """By a link that the agent minted. Whoever used it could read everything."""
        JOIN = "join"
        """The agent joined a guest's profile to this one, and was told nothing."""

    NOT_READS = (Route.SIGN_IN, Route.JOIN)

    agent = models.ForeignKey(Agent, null=True, on_delete=models.RESTRICT, db_index=False)
    """None when it was an admin who looked: the payload then holds the `admin` and their `reason`."""
    route = models.CharField(max_length=10, choices=Route)
    at = models.DateTimeField(default=timezone.now)
    conversation = models.CharField(max_length=40, blank=True)
    """The keyed hash of the conversation's id."""
    served = models.JSONField(default=list)
    """For each memory, note or line: its `id`, its `revision` and the `reason` that it was given."""
    helpful = models.BooleanField(null=True)
    """What feedback said of a context."""

    class Meta:
        indexes = [models.Index(fields=["profile", "conversation"])]
