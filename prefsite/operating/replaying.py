"""Take back again, in a restored database, what was taken back after its backup."""

import json
import logging
from dataclasses import replace
from typing import Any

from prefsite.operating.ledger import Sequel, TakenBack
from prefsite.operating.replaying_memories import replay_memories
from profiles.access.reach import as_system
from profiles.access.retractions import unrecorded
from profiles.memory.erasing import enrol, erase
from profiles.memory.ledger import writing
from profiles.models import Agent, Job, Profile
from profiles.models.details import Grant, Privacy
from profiles.vault.journal import Entry
from profiles.vault.sealing import BrokenSeal

logger = logging.getLogger(__name__)


def replay(sequel: Sequel) -> None:
    with unrecorded():
        for agent, fields in sequel.agents.items():
            Agent.objects.filter(id=agent).update(**fields)
            Job.objects.filter(agent__id=agent, agent__is_active=False, due_at__isnull=False).delete()
        for (field, value), taken in sequel.people.items():
            if profile := Profile.objects.filter(**{field: value}).first():
                _replay_person(profile, taken)
            elif field == "lookup" and (taken.was_erased or taken.choices):
                # They came after the backup, and their agents will call again under the same id.
                _replay_person(as_system(Profile(lookup=value)).enrolled().profile, taken)


def _replay_person(profile: Profile, taken: TakenBack) -> None:
    if taken.revoked is not None:
        Profile.objects.filter(id=profile.id).update(revoked=taken.revoked)
    if taken.was_erased:
        erase(as_system(profile))
    if taken.was_enrolled:
        enrol(as_system(profile))
    if not (profile := Profile.objects.get(id=profile.id)).has_memory:
        return
    # Run again, a job would learn its text under new ids, which no entry names.
    Job.objects.filter(profile=profile, due_at__isnull=False).delete()
    try:
        with writing(as_system(profile)) as ledger:
            if taken.choices:
                _choose(ledger.profile, taken.choices)
            replay_memories(ledger, taken)
    except BrokenSeal:
        logger.exception("Profile %s does not open, so the ledger was not replayed on it", profile.id)


def _choose(profile: Profile, choices: Entry) -> None:
    held, named = profile.details, _named(profile, choices)
    grants = dict(held.grants)
    for agent, flags in choices["grants"].items():
        grant = Grant(**flags, **named["grants"].get(agent, {}))
        # A scene may have been renamed since, and here its memories have the old name.
        barred = sorted({*grant.barred_scenes, *held.grants.get(agent, grant).barred_scenes})
        grants[agent] = replace(grant, barred_scenes=barred)
    privacy = Privacy(**choices["privacy"], never_remember=named["never_remember"])
    profile.seal(replace(held, privacy=privacy, grants=grants))
    profile.save(update_fields=["sealed"])


def _named(profile: Profile, choices: Entry) -> Any:
    try:
        sealed = bytes.fromhex(choices["named"])
        return json.loads(profile.key.open(sealed, owner=profile.id, label="choices", row=profile.id))
    except BrokenSeal:  # their key was made after the backup
        return {"never_remember": profile.details.privacy.never_remember, "grants": {}}
