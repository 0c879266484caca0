"""Take back again, in a restored database, what was taken back after its backup."""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any
from uuid import UUID

from allauth.account.models import EmailAddress

from prefsite.operating.ledger_entries import Guest, Sequel, TakenBack
from prefsite.operating.replaying_memories import bar_lost_restrictions, keep_only, replay_memories
from profiles.access.reach import as_system
from profiles.access.retractions import kept_key, unrecorded
from profiles.errors import Refusal
from profiles.memory.privacy.erasing import enrol, erase, remove_account
from profiles.memory.writing.writer import writing
from profiles.models import Agent, Fingerprint, Installation, Job, Profile, User
from profiles.models.details import Grant, Privacy
from profiles.models.installation import KEY_FIELDS, ONLY_ROW
from profiles.transfer.joining import join_again
from profiles.vault.ledger import Entry
from profiles.vault.sealing import BrokenSeal


def replay(sequel: Sequel) -> list[str]:
    """Returns what could not be replayed, in words."""
    failures: list[str] = []
    with unrecorded():
        for agent, fields in sequel.agents.items():
            Agent.objects.filter(id=agent).update(**fields)
            Job.objects.filter(agent__id=agent, agent__is_active=False, due_at__isnull=False).delete()
        # Those with guests first, since a guest must be moved before it is erased.
        for (field, value), taken in sorted(sequel.people.items(), key=lambda each: not each[1].guests):
            if profile := Profile.objects.filter(**{field: value}).first():
                failures += _replay_person(profile, taken, has_lost_key=taken.was_enrolled)
            elif field == "lookup":
                # They came after the backup, and their agents will call again under the same id.
                profile = as_system(Profile(id=UUID(taken.profile_id), lookup=value)).enrolled().profile
                failures += _replay_person(profile, taken, has_lost_key=True)
        # An erased guest's tombstones went with its rows, and belong to the person that it was joined to.
        for (field, value), taken in sequel.people.items():
            if profile := Profile.objects.filter(**{field: value}, erased_at=None).first():
                Fingerprint.keep(profile, Fingerprint.Kind.TOMBSTONE, taken.tombstones)
        for user in User.objects.all():
            if entry := sequel.accounts.get(f"{user.pk} {user.date_joined.isoformat()}"):
                _replay_account(user, entry)
    return failures


def _replay_account(user: User, entry: Entry) -> None:
    """It gains no right that it lacked in the backup."""
    if entry["is_deleted"]:
        remove_account(user)
        return
    named = json.loads(
        Installation.key().open(bytes.fromhex(entry["named"]), owner=ONLY_ROW, label="account", row=ONLY_ROW)
    )
    switched_off = {name: False for name, is_on in entry["switches"].items() if not is_on}
    User.objects.filter(pk=user.pk).update(**named, **switched_off)
    EmailAddress.objects.filter(user=user).exclude(email__iexact=named["email"]).delete()
    user.groups.set(user.groups.filter(name__in=entry["groups"]))
    user.user_permissions.set(user.user_permissions.filter(codename__in=entry["permissions"]))


def _replay_person(profile: Profile, taken: TakenBack, *, has_lost_key: bool) -> Iterator[str]:
    if taken.revoked is not None:
        Profile.objects.filter(id=profile.id).update(revoked=taken.revoked)
    if taken.was_erased:
        erase(as_system(profile))
    if taken.was_enrolled:
        enrol(as_system(profile))
    if not (profile := Profile.objects.get(id=profile.id)).has_memory:
        return
    if has_lost_key and profile.lookup and not _take_back_key(profile):
        yield (
            f"Profile {profile.id} came after the backup, and its key is not in the ledger's folder. "
            "Any subjects and scenes that it barred, and the bar on its deleted words, are lost."
        )
    # Run again, a job would learn its text under new ids, which no entry names.
    Job.objects.filter(profile=profile, due_at__isnull=False).delete()
    try:
        with writing(as_system(profile)) as writer:
            if taken.choices:
                _choose(writer.profile, taken.choices)
            replay_memories(writer, taken)
    except BrokenSeal:
        yield f"Profile {profile.id} does not open, so nothing was replayed on it."
        return
    for guest in taken.guests:
        try:
            _replay_join(profile, guest.heeding(taken))
        except (BrokenSeal, Refusal):
            yield f"Guest {guest.profile_id} could not be joined again to profile {profile.id}, so its memory is lost."
    with writing(as_system(profile)) as writer:
        bar_lost_restrictions(writer, taken)


def _replay_join(person: Profile, guest: Guest) -> None:
    """A row moves again only if it moved the first time, and has not been taken back since."""
    if not (profile := Profile.objects.filter(id=guest.profile_id, erased_at=None).first()):
        return
    Profile.objects.filter(id=profile.id).update(joining=None)  # the backup may be from the middle of the join
    Job.objects.filter(profile=profile, due_at__isnull=False).delete()
    with writing(as_system(profile)) as writer:
        for taken in guest.taken:
            replay_memories(writer, taken)
            bar_lost_restrictions(writer, taken)
        keep_only(writer, guest.became)
    join_again(person, Profile.objects.get(id=profile.id))


def _take_back_key(profile: Profile) -> bool:
    """For a profile that has just been made, and holds nothing yet."""
    try:
        key = kept_key(str(profile.id))
    except (BrokenSeal, ValueError):
        return False
    if key:
        details, profile.key = profile.details, key
        profile.hold(key)
        profile.seal(details)
        profile.save(update_fields=[*KEY_FIELDS, "sealed"])
    return bool(key)


def _choose(profile: Profile, choices: Entry) -> None:
    held, named = profile.details, _named(profile, choices)
    grants = dict(held.grants)
    for agent, flags in choices["grants"].items():
        grant = Grant(**flags, **named["grants"].get(agent, {}))
        # A scene may have been renamed since, and here its memories have the old name.
        barred = sorted({*grant.barred_scenes, *held.grants.get(agent, grant).barred_scenes})
        grants[agent] = replace(grant, barred_scenes=barred)
    privacy = Privacy(**choices["privacy"], never_remember=named["never_remember"])
    profile.seal(replace(held, privacy=privacy, grants=grants, guests=named.get("guests", held.guests)))
    profile.save(update_fields=["sealed"])


def _named(profile: Profile, choices: Entry) -> Any:
    try:
        sealed = bytes.fromhex(choices["named"])
        return json.loads(profile.key.open(sealed, owner=profile.id, label="choices", row=profile.id))
    except BrokenSeal:  # their key was made after the backup
        return {"never_remember": profile.details.privacy.never_remember, "grants": {}}
