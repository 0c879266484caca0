import json
from dataclasses import asdict
from functools import cached_property
from uuid import uuid4

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone

from profiles.language.encoding.store import reader_version
from profiles.language.heads import ENCODERS
from profiles.models.details import Details
from profiles.models.installation import Installation, KeyHolder
from profiles.vault.sealing import Key


def current_encoders() -> str:
    return " ".join([*ENCODERS, reader_version()])


class User(AbstractUser):
    """Someone who signs in: with a password, through a provider, or by a portal link."""

    @property
    def came_by_portal(self) -> bool:
        """Only a link makes an account without a password for a profile that is under the operator's id."""
        if self.has_usable_password() or self.is_staff or self.is_superuser:
            return False
        return Profile.objects.filter(user=self.pk, lookup__isnull=False).exists()


class Profile(KeyHolder):
    """One person's memory. Once erased it has no key, and stays only so that nothing is learnt under its id."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    lookup = models.CharField(max_length=40, unique=True, null=True, editable=False)
    """The keyed hash of the operator's id. A password account has none, so no operator's agent can reach it."""
    user = models.OneToOneField(User, null=True, on_delete=models.PROTECT, editable=False)
    sealed = models.BinaryField()
    version = models.PositiveBigIntegerField(default=0, editable=False)
    """Counts the writes to its memories."""
    notes_version = models.PositiveBigIntegerField(default=0, db_default=0, editable=False)
    generation = models.PositiveIntegerField(default=0, editable=False)
    """Changes at an erasure and at a restore, after which nothing that a process holds of it is true."""
    encoders = models.CharField(max_length=200, default=current_encoders, editable=False)
    """The models that have read its memories."""
    revoked = models.JSONField(default=list, editable=False)
    """The ids of the agents that the person has shut out. Not sealed, so that it outlasts an erasure."""
    is_invented = models.BooleanField(default=False, db_default=False, editable=False)
    """A sandbox or one of the demo's people. It counts in none of the admin's figures."""
    joining = models.UUIDField(null=True, db_index=True, editable=False)
    """The id of the profile to which this guest's is being joined. Until that is done, it takes no write."""
    asked_at = models.DateTimeField(null=True, editable=False)
    """When an agent was last offered a question."""
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    changed_at = models.DateTimeField(null=True, editable=False)
    erased_at = models.DateTimeField(null=True, editable=False)

    def __str__(self) -> str:
        return str(self.id)

    @cached_property
    def key(self) -> Key:
        return self.unwrap()

    @property
    def has_memory(self) -> bool:
        return not (self._state.adding or self.erased_at)

    @property
    def sandbox_lookup(self) -> str:
        """Of the profile that holds this person's sample on "Try it"."""
        return Installation.key().digest("sandbox", str(self.id))

    @cached_property
    def details(self) -> Details:
        if not self.has_memory:
            return Details()
        return Details.read(json.loads(self.key.open(bytes(self.sealed), owner=self.id, label="profile", row=self.id)))

    @property
    def with_guests(self) -> list["Profile"]:
        """Itself, and a stand-in for each guest that was joined to it, good only for finding that guest's hashes."""
        found = [self]
        for hashing, clearings in self.details.guests.items():
            guest = Profile()
            guest.key, guest.details = Key.for_hashing(bytes.fromhex(hashing)), Details(clearings=clearings)
            found.append(guest)
        return found

    def seal(self, details: Details) -> None:
        self.details = details
        self.sealed = self.key.seal(json.dumps(asdict(details)).encode(), owner=self.id, label="profile", row=self.id)

    def begin(self, details: Details) -> None:
        self.key = Key.generate()
        self.hold(self.key)
        self.seal(details)
        self.erased_at = None


class SignInLink(models.Model):
    """The one without a profile creates the first account, and is spent by being deleted."""

    token_hash = models.CharField(max_length=64, primary_key=True)
    profile = models.ForeignKey(Profile, null=True, on_delete=models.CASCADE)
    agent = models.ForeignKey("Agent", null=True, on_delete=models.CASCADE, db_index=False)
    """The one that minted it."""
    expires_at = models.DateTimeField()
    spent_by = models.CharField(max_length=64, blank=True, db_default="")
    """The hash of a secret of the browser that used it."""

    def __str__(self) -> str:
        return f"Link until {self.expires_at}"
