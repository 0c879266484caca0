"""Record what is taken back, outside the database, so that restoring a backup revives none of it.

The operator's app hears of the same things, by webhook.
An entry holds ids, flags and keyed hashes. Its kinds and fields are part of the stored format.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import asdict
from enum import StrEnum
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from profiles.models import Agent, Installation, Profile, Retraction, User
from profiles.models.installation import ONLY_ROW
from profiles.vault import ledger
from profiles.vault.sealing import Key
from profiles.webhooks import Webhook, announce

_is_recording = ContextVar("is_recording", default=True)


class Retracted(StrEnum):
    DELETED = "deleted"
    TRACES = "traces"
    CLEARED = "cleared"
    RESTRICTED = "restricted"
    ABSORBED = "absorbed"
    CHOICES = "choices"
    ERASED = "erased"
    ENROLLED = "enrolled"
    JOINED = "joined"
    AGENT = "agent"
    ACCOUNT = "account"


WEBHOOKS = {
    Retracted.DELETED: Webhook.DELETED,
    Retracted.TRACES: Webhook.TRACES_DELETED,
    Retracted.ABSORBED: Webhook.REPLACED,
    Retracted.CHOICES: Webhook.CHOICES_CHANGED,
    Retracted.CLEARED: Webhook.CLEARED,
    Retracted.ERASED: Webhook.ERASED,
    Retracted.JOINED: Webhook.JOINED,
}
RESTRICTION_WEBHOOKS = {
    ("corrected", True): Webhook.CORRECTED,
    ("paused", True): Webhook.PAUSED,
    ("paused", False): Webhook.RESUMED,
    ("replaced", True): Webhook.REPLACED,
    ("replaced", False): Webhook.RESUMED,
}


def record(kind: Retracted, profile: Profile | None, **facts: Any) -> None:
    """Call in the transaction that does it. If the process dies after the commit, the row waits for the next flush."""
    if _is_recording.get():
        whose = {"profile": str(profile.id), "lookup": profile.lookup} if profile else {}
        Retraction.objects.create(entry={"kind": kind, "at": timezone.now().isoformat(), **whose, **facts})
        flush_after_commit()
        if profile:
            _announce(kind, profile, facts)


def record_choices(profile: Profile) -> None:
    """Privacy, grants and revocations as they now stand. The subjects and scenes that the person named are sealed."""
    privacy = asdict(profile.details.privacy)
    grants = {agent: asdict(grant) for agent, grant in profile.details.grants.items()}
    named = {
        "never_remember": privacy.pop("never_remember"),
        "guests": profile.details.guests,
        "grants": {
            agent: {name: grant.pop(name) for name in ("barred_scenes", "default_scene")}
            for agent, grant in grants.items()
        },
    }
    sealed = b""
    if profile.has_memory:
        sealed = profile.key.seal(json.dumps(named).encode(), owner=profile.id, label="choices", row=profile.id)
    record(Retracted.CHOICES, profile, revoked=profile.revoked, privacy=privacy, grants=grants, named=sealed.hex())


@transaction.atomic
def save_agent(agent: Agent, *fields: str) -> None:
    """For a change to its token, its rights, or whether it works at all."""
    agent.save(update_fields=fields)
    record(Retracted.AGENT, None, agent=str(agent.id), fields={name: getattr(agent, name) for name in fields})


def record_account(user: User, *, is_deleted: bool = False) -> None:
    """As it now stands. The password's hash and the address are sealed with the installation's key."""
    named = json.dumps({"password": user.password, "email": user.email}).encode()
    record(
        Retracted.ACCOUNT,
        None,
        account=f"{user.pk} {user.date_joined.isoformat()}",
        is_deleted=is_deleted,
        switches={name: getattr(user, name) for name in ("is_active", "is_staff", "is_superuser")},
        groups=[*user.groups.values_list("name", flat=True)],
        permissions=[*user.user_permissions.values_list("codename", flat=True)],
        named="" if is_deleted else Installation.key().seal(named, owner=ONLY_ROW, label="account", row=ONLY_ROW).hex(),
    )


class PasswordRecorder:
    """Django tells its password validators of each new password, whichever page or command has set it."""

    def validate(self, password: str, user: User | None = None) -> None:
        """Any is fine."""

    def get_help_text(self) -> str:
        return ""

    def password_changed(self, password: str, user: User) -> None:
        record_account(user)


def flush_after_commit() -> None:
    """A failure is logged and stops nothing, since the rows wait."""
    transaction.on_commit(flush, robust=True)


def flush() -> None:
    """A row goes only once its line is on disk. So a kill may repeat a line, and never loses one."""
    with ledger.lock():
        if waiting := dict(Retraction.objects.values_list("id", "entry")):
            _keep_keys({entry["profile"] for entry in waiting.values() if entry.get("lookup")})
            ledger.append(list(waiting.values()))
            Retraction.objects.filter(id__in=waiting).delete()


def kept_key(profile_id: str) -> Key | None:
    """That of someone who came after a backup, without which their entries mean nothing."""
    if not (sealed := ledger.kept_key(profile_id)):
        return None
    return Key(Installation.key().open(sealed, owner=UUID(profile_id), label="key", row=ONLY_ROW))


def _announce(kind: Retracted, profile: Profile, facts: dict[str, Any]) -> None:
    ids = [*facts.get("memories", ()), *facts.get("left", ())]
    if kind == Retracted.RESTRICTED:
        changes = facts["restrictions"].items()
        for webhook in dict.fromkeys(RESTRICTION_WEBHOOKS.get(each, Webhook.SHARING_CHANGED) for each in changes):
            announce(webhook, profile, ids)
    elif kind in WEBHOOKS and (ids or kind != Retracted.DELETED):  # tombstones alone change nothing that was told
        announce(WEBHOOKS[kind], profile, ids)


def _keep_keys(profile_ids: set[str]) -> None:
    for profile in Profile.objects.filter(id__in=profile_ids):
        sealed = profile.has_memory and Installation.key().seal(
            profile.key.secret, owner=profile.id, label="key", row=ONLY_ROW
        )
        ledger.keep_key(str(profile.id), profile.generation, sealed or None)


@contextmanager
def unrecorded() -> Iterator[None]:
    """For a replay, whose steps are in the ledger already, and have been announced."""
    token = _is_recording.set(False)
    try:
        yield
    finally:
        _is_recording.reset(token)
